"""Another separator, filler or `end`."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from grader.feedback.edits import Document, Edit
from grader.feedback.slips.evidence import Candidate, Evidence, Failure
from grader.feedback.slips.templates import callee_of
from grader.results import SlipKind

LONGEST = 4
MAX_GAPS = 3
PUNCTUATION = re.compile(rf"(?<![^\w])[^\w]{{1,{LONGEST}}}(?![^\w])")
NEGATIVE = re.compile(r"(?<![\w-])-\d")
DEFAULTS = {"sep": " ", "end": "\n"}
# These read their text, where others pass it on towards the screen.
READERS = {"split", "rsplit", "strip", "lstrip", "rstrip", "partition", "find", "index", "count"}
READERS |= {"startswith", "endswith", "open", "input"}


class _Gap(NamedTuple):
    """The characters that one output has too many of, and too few."""

    surplus: frozenset[str]
    missing: frozenset[str]

    def is_closed_by(self, old: str, new: str) -> bool:
        less, more = set(Counter(old) - Counter(new)), set(Counter(new) - Counter(old))
        # Spaces at the end of a line, and blank lines, have not been counted.
        fits = self.surplus <= less and self.missing <= more
        return (
            fits
            and _ink(less) <= self.surplus
            and _ink(more) <= self.missing
            and not any(map(str.isalnum, new))
        )


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    gaps: dict[_Gap, Failure] = {}
    for failure in evidence.failures:
        if gap := _gap(failure):
            gaps.setdefault(gap, failure)
    for gap, failure in list(gaps.items())[:MAX_GAPS]:
        if _is_an_answer(gap, list(gaps)):
            continue
        text = "\n".join(failure.expected)
        options = sorted(
            {"", *gap.missing, *PUNCTUATION.findall(text)}, key=lambda new: (len(new), new)
        )
        for document in evidence.documents:
            for old, new, edits in _changes(document, gap, options):
                yield Candidate(SlipKind.LAYOUT, edits, failure.outcome, {"old": old, "new": new})


def _ink(characters: set[str] | frozenset[str]) -> set[str]:
    return {character for character in characters if not character.isspace()}


def _gap(failure: Failure) -> _Gap | None:
    """None unless the two outputs have the same words and numbers."""
    printed, expected = ("\n".join(side).casefold() for side in (failure.printed, failure.expected))
    gap = _Gap(
        frozenset(Counter(printed) - Counter(expected)),
        frozenset(Counter(expected) - Counter(printed)),
    )
    is_lettered_filler = len(gap.surplus) == 1 and bool(_ink(gap.missing))
    if any(map(str.isalnum, gap.missing)) or (
        any(map(str.isalnum, gap.surplus)) and not is_lettered_filler
    ):
        return None
    has_same_signs = len(NEGATIVE.findall(printed)) == len(NEGATIVE.findall(expected))
    return gap if (gap.surplus or gap.missing) and has_same_signs and printed else None


def _is_an_answer(gap: _Gap, gaps: list[_Gap]) -> bool:
    """A symbol that stands now for one and now for another, or that has changed places with one."""
    surplus, missing = _ink(gap.surplus), _ink(gap.missing)
    return bool(surplus and missing) and any(
        (_ink(other.surplus) == surplus and _ink(other.missing) not in (missing, set()))
        or (_ink(other.surplus), _ink(other.missing)) == (missing, surplus)
        for other in gaps
    )


def _changes(
    document: Document, gap: _Gap, options: list[str]
) -> Iterator[tuple[str, str, tuple[Edit, ...]]]:
    texts = [
        (node, node.value)
        for node in document.nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    texts = [(node, old) for node, old in texts if len(old) == 1 or not any(map(str.isalnum, old))]
    for node, old in texts:
        for new in options if len(old) <= LONGEST and _is_printable(document, node) else ():
            if gap.is_closed_by(old.casefold(), new):
                yield old, new, (document.replacing(node, ast.Constant(new)),)
    for call in document.nodes:
        if isinstance(call, ast.Call) and callee_of(call) == "print":
            yield from _keywords(document, call, gap, options)
    if len(gap.surplus) == len(gap.missing) == 1 and _ink(gap.surplus):  # one filler, everywhere
        (old,), (new,) = gap.surplus, gap.missing
        holders = [(node, text) for node, text in texts if old in text]
        edits = tuple(
            document.replacing(node, ast.Constant(text.replace(old, new))) for node, text in holders
        )
        if edits and (len(edits) > 1 or len(holders[0][1]) > LONGEST):
            yield old, new, edits


def _keywords(
    document: Document, call: ast.Call, gap: _Gap, options: list[str]
) -> Iterator[tuple[str, str, tuple[Edit, ...]]]:
    has_several = len(call.args) > 1 or any(
        isinstance(argument, ast.Starred) for argument in call.args
    )
    for name, old in DEFAULTS.items():
        if any(keyword.arg == name for keyword in call.keywords) or not (
            has_several if name == "sep" else call.args
        ):
            continue
        for new in options:
            if gap.is_closed_by(old, new):
                changed = ast.Call(
                    call.func, call.args, [*call.keywords, ast.keyword(name, ast.Constant(new))]
                )
                yield old, new, (document.replacing(call, changed),)


def _is_printable(document: Document, node: ast.Constant) -> bool:
    parent = document.parent(node)
    arguments = getattr(parent, "args", [])
    is_sought = callee_of(parent) == "replace" and arguments[:1] == [node]
    is_read = callee_of(parent) in READERS and node in arguments
    is_form = any(
        isinstance(outer, ast.FormattedValue) and outer.format_spec is parent
        for outer in document.ancestors(node)
    )
    return not (
        is_sought
        or is_read
        or is_form
        or isinstance(parent, ast.Compare | ast.Subscript | ast.Expr)
    )

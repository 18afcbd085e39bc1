"""Another separator, filler or `end`."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.feedback.edits import Document, Edit
from grader.feedback.slips.evidence import Candidate, Evidence, Failure
from grader.feedback.slips.handout import Handout
from grader.feedback.slips.resemblance import form_of
from grader.results import SlipKind
from grader.submissions.source import callee_of

LONGEST = 4
MAX_GAPS = 3
MAX_OPTIONS = 20
PUNCTUATION = re.compile(rf"(?<![^\w])[^\w]{{1,{LONGEST}}}(?![^\w])")
NEGATIVE = re.compile(r"(?<![\w-])-\d")
# These read their text, where others pass it on towards the screen.
READERS = {"split", "rsplit", "strip", "lstrip", "rstrip", "partition", "find", "index", "count"}
READERS |= {"startswith", "endswith", "open", "input"}


class _Gap(NamedTuple):
    """The characters that one output has too many of, and too few."""

    surplus: frozenset[str]
    missing: frozenset[str]

    def is_closed_by(self, old: str, new: str) -> bool:
        less, more = set(Counter(old) - Counter(new)), set(Counter(new) - Counter(old))
        is_enough = self.surplus <= less and self.missing <= more
        # Spaces at the end of a line, and blank lines, have not been counted.
        return is_enough and _ink(less) <= self.surplus and _ink(more) <= self.missing


class _Change(NamedTuple):
    old: str
    new: str
    edits: tuple[Edit, ...]


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    gaps: dict[_Gap, Failure] = {}
    for failure in evidence.failures:
        if gap := _gap(failure):
            gaps.setdefault(gap, failure)
    if not gaps or evidence.handout.only_restyles_input:
        return
    for gap, failure in list(gaps.items())[:MAX_GAPS]:
        if _is_a_chosen_symbol(gap, failure, evidence.handout) or _is_a_drawing(gap, failure):
            continue
        options = {"", *gap.missing, *PUNCTUATION.findall("\n".join(failure.expected))}
        shortest = sorted(options, key=lambda new: (len(new), new))[:MAX_OPTIONS]
        for document in evidence.subject.documents:
            for change in _changes(document, gap, shortest):
                facts = {"old": change.old, "new": change.new}
                yield Candidate(SlipKind.LAYOUT, change.edits, failure.outcome, facts)


def _ink(characters: Iterable[str]) -> set[str]:
    return {character for character in characters if not character.isspace()}


def _has_letters(characters: Iterable[str]) -> bool:
    return any(map(str.isalnum, characters))


def _gap(failure: Failure) -> _Gap | None:
    """None unless the two outputs have the same words and numbers."""
    printed, expected = "\n".join(failure.printed), "\n".join(failure.expected)
    ours, theirs = Counter(printed.casefold()), Counter(expected.casefold())
    gap = _Gap(frozenset(ours - theirs), frozenset(theirs - ours))
    is_one_filler = len(gap.surplus) == 1 and bool(_ink(gap.missing))  # which may be a letter
    if _has_letters(gap.missing) or (_has_letters(gap.surplus) and not is_one_filler):
        return None
    has_same_signs = len(NEGATIVE.findall(printed)) == len(NEGATIVE.findall(expected))
    return gap if printed and ours != theirs and has_same_signs else None


def _is_a_chosen_symbol(gap: _Gap, failure: Failure, handout: Handout) -> bool:
    """The wrong lines would be right for another input, as with < for >."""
    lines = [line for line in failure.surplus if _ink(line) & gap.surplus]
    is_swapped = _ink(gap.surplus) and _ink(gap.missing)
    return bool(is_swapped and lines) and all(form_of(line) in handout.forms for line in lines)


def _is_a_drawing(gap: _Gap, failure: Failure) -> bool:
    """The change would make another picture: solid for hollow, or leaning another way."""
    wanted, drawn = _ink("".join(failure.missing)), _ink("".join(failure.surplus))
    if (gap.surplus & wanted and gap.missing) or (gap.missing & drawn and gap.surplus):
        return True
    if _ink(gap.surplus | gap.missing) or len(failure.printed) != len(failure.expected):
        return False
    pairs = zip(failure.printed, failure.expected, strict=True)
    return len({_indent(ours) - _indent(theirs) for ours, theirs in pairs if ours != theirs}) > 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _changes(document: Document, gap: _Gap, options: list[str]) -> Iterator[_Change]:
    symbols = _symbols(document)
    for node, old in symbols.items():
        trimmed = "".join(character for character in old if character not in gap.surplus)
        for new in dict.fromkeys([*options, trimmed]) if len(old) <= LONGEST else ():
            is_layout = _is_printable(document, node) and not _is_a_deletion(document, node, new)
            if is_layout and gap.is_closed_by(old.casefold(), new):
                yield _Change(old, new, (document.replacing(node, ast.Constant(new)),))
    for call in document.nodes:
        if isinstance(call, ast.Call) and callee_of(call) == "print":
            yield from _new_keywords(document, call, gap, options)
            yield from _unpacked(document, call, gap, options)
    if len(gap.surplus) == len(gap.missing) == 1 and _ink(gap.surplus):  # one filler, everywhere
        (old,), (new,) = gap.surplus, gap.missing
        holders = {node: text for node, text in symbols.items() if old in text}
        if sum(map(len, holders.values())) > 1:
            refilled = {
                node: ast.Constant(text.replace(old, new)) for node, text in holders.items()
            }
            yield _Change(old, new, tuple(map(document.replacing, refilled, refilled.values())))


def _symbols(document: Document) -> dict[ast.Constant, str]:
    """The strings that hold no word or number."""
    return {
        node: node.value
        for node in document.nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if len(node.value) == 1 or not _has_letters(node.value)
    }


def _new_keywords(
    document: Document, call: ast.Call, gap: _Gap, options: list[str]
) -> Iterator[_Change]:
    defaults = {"end": "\n"} if call.args else {}
    if len(call.args) > 1 or any(isinstance(argument, ast.Starred) for argument in call.args):
        defaults = {"sep": " "} | defaults
    given = {keyword.arg for keyword in call.keywords}
    for name, old in defaults.items():
        for new in options if name not in given else ():
            if gap.is_closed_by(old, new):
                keywords = [*call.keywords, ast.keyword(name, ast.Constant(new))]
                edit = document.replacing(call, ast.Call(call.func, call.args, keywords))
                yield _Change(old, new, (edit,))


def _unpacked(
    document: Document, call: ast.Call, gap: _Gap, options: list[str]
) -> Iterator[_Change]:
    """For a list that is printed whole, with its brackets."""
    is_one_name = len(call.args) == 1 and isinstance(call.args[0], ast.Name | ast.Subscript)
    for new in options if is_one_name and not call.keywords and gap.surplus >= set("[]") else ():
        if gap.missing <= set(new) and not set(new) & _ink(gap.surplus):
            separator = ast.keyword("sep", ast.Constant(new))
            items = ast.Call(call.func, [ast.Starred(call.args[0])], [separator])
            yield _Change("[]", new, (document.replacing(call, items),))


def _is_a_deletion(document: Document, node: ast.Constant, new: str) -> bool:
    """To drop a character or to put another in its place is the task, unless it only separates."""
    parent = document.parent(node)
    if isinstance(parent, ast.keyword) or getattr(parent, "attr", "") == "join":
        return False
    is_beside_a_value = isinstance(parent, ast.BinOp | ast.JoinedStr) or (
        callee_of(parent) == "print" and len(getattr(parent, "args", ())) > 1
    )
    old = str(node.value)
    return not is_beside_a_value and (not old or (not new and not old.isspace()))


def _is_printable(document: Document, node: ast.Constant) -> bool:
    parent = document.parent(node)
    if parent is None or isinstance(parent, ast.Compare | ast.Subscript | ast.Expr):
        return False
    if callee_of(parent) == "replace":
        return node is not getattr(parent, "args", [None])[0]
    is_a_format = getattr(document.parent(parent), "format_spec", None) is parent
    return not is_a_format and callee_of(parent) not in READERS

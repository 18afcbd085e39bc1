"""A heading, a debug line or a closing word that the handout does not ask for."""

import ast
import functools
import re
from collections import Counter
from collections.abc import Iterator

from grader.feedback.edits import Edit
from grader.feedback.slips.evidence import (
    NUMBER,
    Candidate,
    Evidence,
    Failure,
    input_tokens,
    printed_lines,
)
from grader.feedback.slips.resemblance import Wording, likeness
from grader.feedback.slips.templates import Site, callee_of, find
from grader.judge.verdicts import Outcome
from grader.results import SlipKind

MAX_WITNESSES = 6
MAX_LINES = 50
SAME_MESSAGE = 0.75
VERDICTS = {"yes", "no", "true", "false", "y", "n"}
PLAINLY_DEBUG = re.compile(r"(?i)debug|^\s*[\[({]")
# Works its arguments out, since one of them may be the call that prints the answer.
NO_PRINT = "(lambda *_, **__: None)"


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    failures = [failure for failure in evidence.failures if _has_too_much(failure)]
    failures.sort(key=lambda failure: failure.missing.total())
    witnesses = _with_distinct_extras(failures)
    found: list[tuple[int, tuple[str, ...], Site, int, Failure]] = []
    for site in evidence.sites if witnesses else ():
        is_output = site.is_print or (
            site.callee == "write"
            and "stdout" in ast.dump(site.document.parent(site.node) or site.node)
        )
        for row, line in enumerate(site.lines) if is_output else ():
            seen = (
                failure
                for failure in witnesses
                if any(find(line.texts, extra) for extra in list(failure.surplus)[:MAX_LINES])
            )
            if witness := next(seen, None):
                found.append((-len("".join(line.texts).strip()), line.texts, site, row, witness))
    found.sort(key=lambda entry: entry[0])  # the most fixed text first: it is the surest match
    tried = set()
    for length, texts, site, row, witness in found:
        twins = [other for _, same, other, _, _ in found if same == texts and length]
        options = [tuple(map(_silenced, twins))] if len(twins) > 1 else []
        options.append((_silenced(site),))
        if len([line for line in site.lines if line.shown]) > 1:
            options.append((site.rewritten(row, None),))
        is_computed = bool(site.lines[row].holes) and not Wording.of_texts(texts).words
        for edits in options:
            if edits not in tried:
                tried.add(edits)
                is_fair = functools.partial(_is_no_rival, evidence, is_computed)
                yield Candidate(SlipKind.EXTRA_PRINT, edits, witness.outcome, {}, is_fair)


def _has_too_much(failure: Failure) -> bool:
    if len(failure.printed) > len(failure.expected):
        return True
    # Or, from a print that leaves its line open, too much within a line.
    printed, expected = (Counter("".join(side)) for side in (failure.printed, failure.expected))
    return bool(printed - expected) and not expected - printed


def _with_distinct_extras(failures: list[Failure]) -> list[Failure]:
    """A stray line may show in some cases only, so each witness shows a new one."""
    forms: set[str] = set()
    witnesses = []
    for failure in failures:
        if not (own := set(map(_form, failure.surplus))) <= forms:
            forms |= own
            witnesses.append(failure)
    return witnesses[:MAX_WITNESSES]


def _silenced(site: Site) -> Edit:
    call = site.node if site.is_print else site.document.parent(site.node)
    assert isinstance(call, ast.Call)
    statement = site.document.parent(call)
    nodes = [node for argument in call.args for node in ast.walk(argument)]
    is_idle = all(callee_of(node) in ("", "len", "str", "format", "join") for node in nodes)
    start, end = site.document.span(call)
    if (
        isinstance(statement, ast.Expr)
        and is_idle
        and not any(isinstance(node, ast.NamedExpr) for node in nodes)
    ):
        return Edit(
            site.document.file,
            start,
            end,
            "pass" + "\n" * site.document.text.count("\n", start, end),
        )
    return Edit(site.document.file, *site.document.span(call.func), NO_PRINT)


def _is_no_rival(evidence: Evidence, is_computed: bool, before: Outcome, after: Outcome) -> bool:
    """A line that offers another answer, in the answer's own form, is a hedge and no slip."""
    old, new = Counter(printed_lines(before)), Counter(printed_lines(after))
    removed = list(old - new)[:MAX_LINES]
    if new - old:  # it stood within lines
        words = [Counter(" ".join(side.elements()).split()) for side in (old, new)]
        removed = [" ".join(words[0] - words[1])]
    case = before.case
    if "number" in case.expected.comparisons:
        return all(PLAINLY_DEBUG.search(line) or not NUMBER.search(line) for line in removed)
    everywhere = {_shape(line) for _, lines in evidence.expected for line in lines}
    here = next(lines for other, lines in evidence.expected if other.name == case.name)
    if any(_shape(line) in everywhere for line in removed):
        return False
    inputs = input_tokens(case)
    return not any(
        _is_in_the_form_of(line, answer, is_computed, inputs)
        for line in removed
        for answer in here[:MAX_LINES]
    )


def _is_in_the_form_of(line: str, answer: str, is_computed: bool, inputs: set[str]) -> bool:
    if {line.casefold().strip(" .!"), answer.casefold().strip(" .!")} <= VERDICTS:
        return True
    if is_computed:  # None is what printing a function that prints leaves behind
        return line != "None" and _form(line) == _form(answer)
    ours, theirs = Wording.of_line(line, inputs), Wording.of_line(answer, inputs)
    return ours.values == theirs.values and likeness(ours, theirs) >= SAME_MESSAGE


def _shape(line: str) -> str:
    return NUMBER.sub("0", line.casefold().strip())


def _form(line: str) -> str:
    return re.sub(r"[^\W\d_]+( [^\W\d_]+)*", "a", _shape(line))

"""Keeps, of a failed case, just enough to show it: windows on its input and on what differs."""

import shlex
from collections.abc import Iterator

from grader.assignment.config import Config
from grader.assignment.suite import Case
from grader.feedback import stops
from grader.files import split_lines
from grader.judge.calls import printed_by_call
from grader.judge.text import content_lines, first_difference
from grader.judge.verdicts import Outcome
from grader.results import CaseDetail, CaseResult, Difference, Excerpt, Exhibit, Verdict
from grader.run.records import Output

MAX_LINES = 64
MAX_COLUMNS = 100
MAX_FILES = 5
MAX_MESSAGE = 1000
DIFFERING = (Verdict.WRONG_OUTPUT, Verdict.PRESENTATION)
OUTPUT = "Output"


def case_result(outcome: Outcome, config: Config) -> CaseResult:
    case = outcome.case
    detail = None if outcome.passed else _detail(outcome, config)
    return CaseResult(
        case.name, case.group, case.hidden, outcome.verdict, case.points, detail, outcome.excused
    )


def inputs_of(case: Case) -> Iterator[Exhibit]:
    invocation, files = case.invocation, dict(case.invocation.files)
    if invocation.call:
        yield _exhibit("Call", invocation.call + "\n")
    if invocation.arguments:
        command = ["python", invocation.driver or invocation.program, *invocation.arguments]
        yield _exhibit("Command", shlex.join(command) + "\n")
    if invocation.driver:
        script = files.pop(invocation.driver).decode(errors="backslashreplace")
        yield _exhibit(f"Test script {invocation.driver}", script.rstrip("\n") + "\n")
    if f"{case.name}.in" in files and invocation.typed == (f"{case.name}.in",):
        text = files.pop(f"{case.name}.in").decode(errors="backslashreplace")
        yield _exhibit(f"Input file {case.name}.in, whose name is typed", text)
    elif invocation.typed:
        yield _exhibit("Input", "".join(line + "\n" for line in invocation.typed))
    for name, data in list(files.items())[:MAX_FILES]:
        if not name.endswith(".py"):
            yield _exhibit(f"Input file {name}", data.decode(errors="backslashreplace"))


def _detail(outcome: Outcome, config: Config) -> CaseDetail:
    case, run = outcome.case, outcome.run
    if outcome.verdict is Verdict.PRESENTATION:
        message = " ".join(outcome.judgement.slips)
    elif outcome.verdict in (Verdict.WRONG_OUTPUT, Verdict.GRADER_ERROR):
        message = outcome.problem
    else:
        message = stops.what_happened(case, run, config.limits.memory_mb)
    by_content = (
        outcome.verdict is Verdict.WRONG_OUTPUT and "exact" not in case.expected.comparisons
    )
    differences = [
        _difference(mismatch.subject, mismatch.expected, mismatch.actual, True, by_content)[0]
        for mismatch in outcome.mismatches
        if mismatch.expected is not None and mismatch.actual is not None
    ]
    if not (outcome.mismatches and outcome.judgement.passed):
        expected, actual = _sides(outcome)
        is_literal = outcome.judgement.is_literal and outcome.verdict in DIFFERING
        difference, where = _difference(OUTPUT, expected, actual, is_literal, by_content)
        if expected or actual:
            differences.insert(0, difference)
        if is_literal and outcome.verdict is Verdict.WRONG_OUTPUT and content_lines(actual):
            message += where
    return CaseDetail(message[:MAX_MESSAGE], tuple(inputs_of(case)), tuple(differences), run.crash)


def _sides(outcome: Outcome) -> tuple[str, str]:
    run, judgement, wanted = outcome.run, outcome.judgement, outcome.case.expected.output
    if outcome.verdict is Verdict.PRESENTATION:
        return wanted.text if judgement.expected is None else judgement.expected, run.console.text
    printed = printed_by_call(run) if run.call else run.console
    if len(wanted.replies) == 1:  # a .out file shows no reads, so neither side may
        printed = Output((printed.text,))
    expected, actual = _on_screen(wanted), _on_screen(printed)
    if outcome.verdict in (Verdict.WRONG_OUTPUT, Verdict.GRADER_ERROR):
        expected = expected if judgement.expected is None else judgement.expected
        actual = actual if judgement.actual is None else judgement.actual
    return expected, actual


def _difference(
    subject: str, expected: str, actual: str, is_literal: bool, by_content: bool
) -> tuple[Difference, str]:
    """Also a sentence that says where the two part."""
    wanted, printed = split_lines(expected), split_lines(actual)
    row, column = first_difference(wanted, printed)
    if by_content:
        row, column = _first_in_content(wanted, printed) or (row, column)
    where = f" First difference below: line {row + 1}, column {column + 1}."
    top = 0 if row < MAX_LINES - 4 else row - MAX_LINES // 2
    left = 0 if column < MAX_COLUMNS - 10 else column - MAX_COLUMNS // 2
    sides = [_window(lines, top, left) for lines in (wanted, printed)]
    if is_literal and wanted == printed:
        where = " They differ only in the newline at the very end." if expected != actual else ""
        sides = [
            side._replace(lacks_final_newline=bool(where) and not text.endswith("\n"))
            for side, text in zip(sides, (expected, actual), strict=True)
        ]
    return Difference(subject, sides[0], sides[1], is_literal), where


def _first_in_content(wanted: list[str], printed: list[str]) -> tuple[int, int] | None:
    """A blank line or a trailing space that comes earlier is not why the case failed."""
    rows = [row for row, line in enumerate(wanted) if content_lines(line)]
    ours, theirs = (content_lines("\n".join(lines)) for lines in (wanted, printed))
    place, column = first_difference(ours, theirs)
    return (rows[place], column) if place < len(rows) else None


def _on_screen(output: Output) -> str:
    """Pressing Enter ends the line that a prompt left open."""
    *asking, last = output.replies
    return "".join(reply if reply[-1:] in ("", "\n") else reply + "\n" for reply in asking) + last


def _exhibit(title: str, text: str) -> Exhibit:
    is_open = bool(text) and not text.endswith("\n")
    return Exhibit(title, _window(split_lines(text), 0, 0)._replace(lacks_final_newline=is_open))


def _window(lines: list[str], top: int, left: int) -> Excerpt:
    """Lines that fit are shown whole, however far to the right the window lies."""
    shown = lines[top : top + MAX_LINES]
    starts = [left if len(line) > min(left, MAX_COLUMNS) else 0 for line in shown]
    return Excerpt(
        lines=tuple(
            line[start : start + MAX_COLUMNS] for line, start in zip(shown, starts, strict=True)
        ),
        first_line=top + 1,
        lines_below=max(0, len(lines) - top - MAX_LINES),
        cut_left=tuple(index for index, start in enumerate(starts) if start),
        cut_right=tuple(
            index for index, line in enumerate(shown) if len(line) > starts[index] + MAX_COLUMNS
        ),
    )

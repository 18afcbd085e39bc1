"""Keeps, of a failed case, just enough to show it: windows on its input and both outputs."""

from grader.assignment.config import Config
from grader.feedback import stops
from grader.files import split_lines
from grader.judge.text import content_lines, first_difference
from grader.judge.verdicts import Outcome
from grader.results import CaseDetail, CaseResult, Excerpt, Verdict

MAX_LINES = 64
MAX_COLUMNS = 100
DIFFERING = (Verdict.WRONG_OUTPUT, Verdict.PRESENTATION)


def case_result(outcome: Outcome, config: Config) -> CaseResult:
    case = outcome.case
    detail = None if outcome.passed else _detail(outcome, config)
    return CaseResult(
        case.name, case.group, case.hidden, outcome.verdict, case.points, detail, outcome.excused
    )


def _detail(outcome: Outcome, config: Config) -> CaseDetail:
    case, run, judgement = outcome.case, outcome.run, outcome.judgement
    expected, actual = _on_screen(case.expected.output.replies), _on_screen(run.console.replies)
    if outcome.verdict is Verdict.PRESENTATION:
        message = " ".join(judgement.slips)
        expected, actual = "".join(case.expected.output.replies), "".join(run.console.replies)
        expected = expected if judgement.expected is None else judgement.expected
    elif outcome.verdict in (Verdict.WRONG_OUTPUT, Verdict.GRADER_ERROR):
        message = judgement.message
        expected = expected if judgement.expected is None else judgement.expected
        actual = actual if judgement.actual is None else judgement.actual
    else:
        message = stops.what_happened(case, run, config.limits.memory_mb)
    wanted, printed = split_lines(expected), split_lines(actual)
    row, column = first_difference(wanted, printed)
    is_literal = judgement.is_literal and outcome.verdict in DIFFERING
    if is_literal and outcome.verdict is Verdict.WRONG_OUTPUT and content_lines(actual):
        message += f" First difference below: line {row + 1}, column {column + 1}."
    top = 0 if row < MAX_LINES - 4 else row - MAX_LINES // 2
    left = 0 if column < MAX_COLUMNS - 10 else column - MAX_COLUMNS // 2
    is_open_file = bool(case.invocation.files) and not case.text.endswith("\n")
    return CaseDetail(
        message[:1000],
        _window(split_lines(case.text), 0, 0)._replace(lacks_final_newline=is_open_file),
        _window(wanted, top, left),
        _window(printed, top, left),
        run.crash,
        is_literal,
    )


def _on_screen(replies: tuple[str, ...]) -> str:
    """Pressing Enter ends the line that a prompt left open."""
    closed = [reply + "\n" * (reply[-1:] not in ("", "\n")) for reply in replies[:-1]]
    return "".join([*closed, *replies[-1:]])


def _window(lines: list[str], top: int, left: int) -> Excerpt:
    shown, right = lines[top : top + MAX_LINES], left + MAX_COLUMNS
    return Excerpt(
        tuple(line[left:right] for line in shown),
        top + 1,
        left + 1,
        max(0, len(lines) - top - MAX_LINES),
        tuple(index for index, line in enumerate(shown) if len(line) > right),
    )

"""Sentences that every report shares."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from grader.notes import NoteKind
from grader.points import show_points
from grader.report.notes import sentence
from grader.results import BANS, CaseResult, Finding, FindingKind
from grader.scoring.records import Grade, LineKind, ScoreLine, Status
from grader.words import counted

MENDED_OUTPUT = "What follows is your program's output with its slips mended."
WORTH_A_LOOK = (
    *BANS,
    FindingKind.FILE_NAME,
    FindingKind.SYNTAX_ERROR,
    FindingKind.EMPTY_FILE,
    FindingKind.TIME_LIMIT,
)


def score_line(grade: Grade) -> str:
    points = f"{show_points(grade.score, grade.max_score)} / {show_points(grade.max_score)}"
    if grade.status is Status.ERROR:
        return "not graded"
    return f"incomplete ({points} so far)" if grade.status is Status.INCOMPLETE else points


def cases_line(cases: Sequence[CaseResult]) -> str:
    visible = [case.passed for case in cases if not case.hidden]
    hidden = [case.passed for case in cases if case.hidden]
    line = f"Passed {sum(visible)} of {len(visible)} visible cases"
    if hidden:
        line += f" and {sum(hidden)} of {len(hidden)} hidden ones"
    return line + (", once its slips were mended." if any(case.mended for case in cases) else ".")


def verdict_of(case: CaseResult) -> str:
    return "passes once mended" if case.mended and case.passed else str(case.verdict.value)


def cost_of(finding: Finding) -> str:
    return f"cost {counted(show_points(finding.cost), 'point')}" if finding.cost else ""


def line_note(line: ScoreLine) -> str:
    if line.kind is LineKind.GROUP:
        return f"{line.cases_passed} of {line.cases} cases"
    return str(line.kind.value)


def repeat_command(command: list[str], case: str) -> str:
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quoted([*command, "--case", case])


def failed_cases(grade: Grade) -> list[CaseResult]:
    """Those that can be shown, the findings' examples first."""
    examples = {finding.example: -rank for rank, finding in enumerate(grade.findings[::-1], 1)}
    failed = [
        case
        for case in grade.result.cases
        if case.detail and (not case.passed or case.name in examples)
    ]
    return sorted(failed, key=lambda case: examples.get(case.name, 0))


def needs_a_look(grade: Grade) -> str:
    """Why a person should see this submission before its grade goes out, if there is a reason."""
    if grade.status is Status.ERROR:
        return f"Not graded. {grade.findings[0].staff_note or grade.findings[0].message}"
    for finding in grade.findings:
        if finding.kind in WORTH_A_LOOK:
            return finding.message
    if late := [note for note in grade.notes if note.kind is NoteKind.FLAGGED_LATE]:
        return sentence(late[0])
    if grade.status is Status.INCOMPLETE:
        return "Marks are missing."
    return "" if any(line.cases_passed for line in grade.lines) else "No case passed."

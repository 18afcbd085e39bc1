"""Sentences that every report shares."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from grader.points import show_points
from grader.results import CaseResult, Finding, FindingKind, Verdict
from grader.scoring.records import Grade, LineKind, ScoreLine, Status
from grader.words import counted

MENDED_OUTPUT = "What follows is your program's output with its slips corrected."
TITLES = {
    FindingKind.WRONG_OUTPUT: "Wrong answers",
    FindingKind.PRESENTATION: "Right answers in the wrong layout",
    FindingKind.CRASH: "Crashes",
    FindingKind.EXTRA_INPUT: "Asks for more input than there is",
    FindingKind.TIME_LIMIT: "Runs out of time",
    FindingKind.MEMORY_LIMIT: "Runs out of memory",
    FindingKind.OUTPUT_LIMIT: "Prints without end",
    FindingKind.DISK_LIMIT: "Writes too much to disk",
    FindingKind.GRADER_ERROR: "The grader failed",
    FindingKind.SYNTAX_ERROR: "Has a syntax error",
    FindingKind.EMPTY_FILE: "The file is empty",
    FindingKind.FILE_NAME: "A file is missing or misnamed",
    FindingKind.UNREADABLE: "Cannot be read",
    FindingKind.BANNED_IMPORT: "Imports a banned module",
    FindingKind.BANNED_CALL: "Calls a banned function",
    FindingKind.REQUIRED_CONSTRUCT: "Lacks a required construct",
    FindingKind.BANNED_CONSTRUCT: "Uses a banned construct",
    FindingKind.STYLE: "Breaks the style rules",
    FindingKind.LITERAL_ROWS: "Prints ready-made rows",
    FindingKind.SLIP: "A slip in wording or layout",
}
UNRUN = (Verdict.NOT_RUN, Verdict.GRADER_ERROR)


def names_of(grade: Grade) -> str:
    return " & ".join(student.name for student in grade.students)


def title_of(finding: Finding) -> str:
    return TITLES.get(finding.kind) or finding.staff_note or finding.message


def score_line(grade: Grade) -> str:
    points = f"{show_points(grade.score, grade.max_score)} / {show_points(grade.max_score)}"
    if grade.status is Status.ERROR:
        return "not graded"
    return f"incomplete ({points} so far)" if grade.status is Status.INCOMPLETE else points


def cases_line(cases: Sequence[CaseResult]) -> str:
    if all(case.verdict in UNRUN for case in cases):
        return "No case was run."
    visible = [case.passed for case in cases if not case.hidden]
    hidden = [case.passed for case in cases if case.hidden]
    line = f"Passed {sum(visible)} of {len(visible)} visible cases"
    if hidden:
        line += f" and {sum(hidden)} of {len(hidden)} hidden ones"
    return line + (
        ", once its slips were corrected." if any(case.mended for case in cases) else "."
    )


def verdict_of(case: CaseResult) -> str:
    return "passes once corrected" if case.mended and case.passed else str(case.verdict.value)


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


def why_not_graded(grade: Grade) -> str:
    causes = (finding.staff_note or finding.message for finding in grade.result.findings)
    return next(causes, "")


def confinements(grades: list[Grade]) -> str:
    return ", ".join(sorted({grade.result.confinement for grade in grades}))

"""Sentences that every report shares."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from grader.results import CaseResult, Finding, Grade, Status, show_points


def score_line(grade: Grade) -> str:
    points = f"{show_points(grade.score, grade.max_score)} / {show_points(grade.max_score)}"
    if grade.status is Status.ERROR:
        return "not graded"
    return f"incomplete ({points} so far)" if grade.status is Status.INCOMPLETE else points


def cases_line(cases: Sequence[CaseResult]) -> str:
    visible = [case.passed for case in cases if not case.hidden]
    hidden = [case.passed for case in cases if case.hidden]
    line = f"Passed {sum(visible)} of {len(visible)} visible cases"
    return line + (f" and {sum(hidden)} of {len(hidden)} hidden ones." if hidden else ".")


def cost_of(finding: Finding) -> str:
    points = show_points(finding.cost)
    return f"cost {points} point{'s' * (points != '1')}" if finding.cost else ""


def repeat_command(command: list[str], case: str) -> str:
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quoted([*command, "--case", case])


def failed_cases(grade: Grade) -> list[CaseResult]:
    """Those that can be shown, the findings' examples first."""
    examples = {finding.example: -rank for rank, finding in enumerate(grade.findings[::-1], 1)}
    failed = [case for case in grade.work.cases if case.detail]
    return sorted(failed, key=lambda case: examples.get(case.name, 0))


def needs_a_look(grade: Grade) -> str:
    """Why a person should see this submission before its grade goes out, if there is a reason."""
    if grade.status is Status.ERROR:
        return f"Not graded. {grade.findings[0].staff_note or grade.findings[0].message}"
    for finding in grade.findings:
        if finding.code.startswith(("banned", "file-name", "syntax", "empty", "time-limit")):
            return finding.message
    if late := [note for note in grade.notes if "calls this late" in note]:
        return late[0]
    if grade.status is Status.INCOMPLETE:
        return "Marks are missing."
    return "" if any(part.cases_passed for part in grade.parts) else "No case passed."

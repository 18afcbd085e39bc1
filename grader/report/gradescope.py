"""Gradescope's results.json."""

import json
from fractions import Fraction
from typing import Any

from grader.assignment.config import Config
from grader.notes import NoteKind
from grader.points import show_points
from grader.report.checks import RULES_GROUP, Check, checks_of
from grader.report.data import number
from grader.report.notes import sentence
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.report.visible import printable
from grader.scoring.records import Grade, Status

MAX_BYTES = 900_000
MAX_CHARACTERS = 20_000
TEXT_ONLY = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
NOT_GRADED = "NOT GRADED: this score does not count. Please tell the course staff."


def failure_json() -> str:
    output = f"{NOT_GRADED} The autograder failed, which is not your fault."
    return json.dumps({"score": 0, "output": output, "extra_data": {"status": "error"}} | TEXT_ONLY)


def results_json(grade: Grade, config: Config, seconds: float) -> str:
    grade = for_student(grade)
    visibility = config.gradescope.hidden
    score = number(grade.score, grade.max_score)
    if visibility != "visible":
        grade = _without_hidden_results(grade)
    checks, diagnosis = checks_of(grade), _diagnosis(grade)
    room = MAX_CHARACTERS
    while True:
        text = json.dumps(
            {
                "score": score,
                "execution_time": round(seconds, 2),
                "output": _cut(diagnosis, MAX_CHARACTERS),
                **TEXT_ONLY,
                "visibility": "visible",
                "stdout_visibility": "hidden",
                "extra_data": {
                    "status": grade.status.value,
                    "confinement": grade.result.confinement,
                    "students": [student.name for student in grade.students],
                },
                "tests": [_test(check, visibility, room) for check in checks],
            }
        )
        if len(text) <= MAX_BYTES or not room:
            return text
        room //= 2


def _without_hidden_results(grade: Grade) -> Grade:
    """Costs, and what hidden cases alone have found, would tell how the hidden tests went."""
    hidden = {case.name for case in grade.result.cases if case.hidden}
    findings = tuple(
        finding._replace(cost=Fraction(0), fixes=tuple(fix for fix in finding.fixes if fix.example))
        for finding in grade.findings
        if not finding.cases or not hidden.issuperset(finding.cases)
    )
    return grade._replace(findings=findings)


def _diagnosis(grade: Grade) -> str:
    lines = [NOT_GRADED] if grade.status is Status.ERROR else []
    for place, finding in enumerate(grade.findings, 1):
        lines += Terminal().finding(finding, f"{place}. ")
        if finding.example:
            lines.append(f"   Smallest example: {finding.example}")
        lines.append("")
    if not grade.findings:
        has_hidden = any(case.hidden for case in grade.result.cases)
        lines.append("All visible cases pass." + (" Hidden cases count too." if has_hidden else ""))
    for step in grade.adjustments:
        # What a step really took off may be the whole score, and so give the hidden results away.
        could_tell = step.reason.kind in (NoteKind.BROKEN_RULE, NoteKind.SLIP)
        cost = "" if could_tell else f": {show_points(step.nominal)} points"
        lines.append(printable(sentence(step.reason)) + cost)
    if len(grade.students) > 1:
        lines.append(printable("Group: " + ", ".join(student.name for student in grade.students)))
    return "\n".join([*lines, *(printable(sentence(note)) for note in grade.notes)]).strip()


def _test(check: Check, hidden_visibility: str, room: int) -> dict[str, Any]:
    return {
        "name": f"Rule: {check.name}" if check.group == RULES_GROUP else check.name,
        "score": number(check.points) if check.passed else 0,
        "max_score": number(check.points),
        "status": "passed" if check.passed else "failed",
        "output": _cut(check.text, room),
        "output_format": "text",
        "tags": [check.group],
        "visibility": hidden_visibility if check.hidden else "visible",
    }


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[:room] + "\n(cut for length)"

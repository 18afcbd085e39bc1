"""results.json, one submission at a time. docs/results.md describes the fields."""

import json
from fractions import Fraction
from typing import Any

from grader.notes import Lists
from grader.points import show_points
from grader.report.notes import sentence, under_headings
from grader.results import CaseResult, Finding, Fix, fixes_of
from grader.scoring.records import Grade

FORMAT = 1
# Each submission then gets a line, which suits grep and diff.
RESULTS_START = f'{{"format": {FORMAT}, "submissions": [\n'


def number(points: Fraction, out_of: Fraction | None = None) -> int | float:
    shown = show_points(points, out_of)
    return float(shown) if "." in shown else int(shown)


def results_end(lists: Lists) -> str:
    return f'\n], "lists": {json.dumps(under_headings(lists))}}}\n'


def standing(status: str, scores: list[str]) -> str:
    return " and ".join(scores) + ("" if status == "graded" else f" ({status})")


def submission_data(grade: Grade) -> dict[str, Any]:
    return {
        "id": grade.id,
        "students": [
            {name: value for name, value in student._asdict().items() if value or name == "name"}
            | ({"score": number(grade.of(place).score, grade.max_score)} if grade.personal else {})
            for place, student in enumerate(grade.students)
        ],
        "status": grade.status.value,
        "score": number(grade.score, grade.max_score),
        "max_score": number(grade.max_score),
        "raw_score": number(grade.raw_score, grade.max_score),
        "parts": [
            {
                "name": line.name,
                "score": None if line.earned is None else number(line.earned, line.possible),
                "max_score": number(line.possible),
            }
            for line in grade.lines
        ],
        "adjustments": [
            {"reason": sentence(step.reason), "points": number(step.points)}
            for step in grade.adjustments
        ],
        "findings": [_finding_data(finding) for finding in grade.findings],
        "fixes": [_fix_data(fix) for fix in fixes_of(grade.findings)],
        "cases": [_case_data(case) for case in grade.result.cases],
        "notes": [sentence(note) for note in grade.notes],
        "comment": grade.comment,
        "confinement": grade.result.confinement,
    }


def _finding_data(finding: Finding) -> dict[str, Any]:
    places = [f"{place.file}, line {place.line}" for place in finding.places[-3:]]
    data = {
        "code": finding.code,
        "message": finding.message + (f" ({'; '.join(places)})" if places else ""),
        "hint": finding.hint,
        "cost": number(finding.cost),
        "example": finding.example,
        "places": [place._asdict() for place in finding.places],
        "staff_note": finding.staff_note,
    }
    return {name: value for name, value in data.items() if value or name == "cost"}


def _fix_data(fix: Fix) -> dict[str, Any]:
    data = {
        "file": fix.place.file,
        "line": fix.place.line,
        "kind": fix.kind.value,
        "hint": fix.hint,
    }
    if fix.example:
        data["example"] = fix.example
    return data | ({"before": fix.before, "after": fix.after} if fix.before or fix.after else {})


def _case_data(case: CaseResult) -> dict[str, Any]:
    data: dict[str, Any] = {
        "name": case.name,
        "group": case.group,
        "hidden": case.hidden,
        "verdict": case.verdict.value,
    }
    if case.mended:
        data["mended"] = True
    if case.detail and not case.passed:
        data["message"] = case.detail.message
    if case.excused:
        data["excused"] = True
    return data

"""results.json, one submission at a time. docs/results.md describes the fields."""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.results import CaseResult, Finding, Grade, show_points

FORMAT = 1


def number(points: Fraction, out_of: Fraction | None = None) -> int | float:
    shown = show_points(points, out_of)
    return float(shown) if "." in shown else int(shown)


def results_json(submissions: list[str], lists: dict[str, list[str]]) -> str:
    """From submissions that are JSON already. Each gets a line, which suits grep and diff."""
    entries = ",\n".join(submissions)
    return f'{{"format": {FORMAT}, "lists": {json.dumps(lists)}, "submissions": [\n{entries}\n]}}\n'


def read_scores(path: Path) -> dict[str, str]:
    """Each submission's standing in an earlier run, if there was one."""
    try:
        # Dropping each case as it is read keeps a large class small in memory.
        data = json.loads(
            path.read_bytes(), object_hook=lambda one: None if "verdict" in one else one
        )
        if data["format"] > FORMAT:
            raise UserError(f"{path} is from a newer grader. Upgrade, or choose another --out.")
        return {
            one["id"]: standing(
                one["status"],
                [str(who["score"]) for who in one["students"] if "score" in who]
                or [str(one["score"])],
            )
            for one in data["submissions"]
        }
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise UserError(
            f"{path} is not ours, or is damaged. Move it, or choose another --out."
        ) from None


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
                "name": part.name,
                "score": None if part.earned is None else number(part.earned, part.possible),
                "max_score": number(part.possible),
            }
            for part in grade.parts
        ],
        "adjustments": [
            {"reason": reason, "points": number(points)} for reason, points in grade.adjustments
        ],
        "findings": [_finding_data(finding) for finding in grade.findings],
        "cases": [_case_data(case) for case in grade.work.cases],
        "notes": grade.notes,
        "comment": grade.comment,
        "confinement": grade.confinement,
    }


def _finding_data(finding: Finding) -> dict[str, Any]:
    places = [f"{place.file}, line {place.line}" for place in finding.places[-3:]]
    data = finding._asdict() | {
        "message": finding.message + (f" ({'; '.join(places)})" if places else ""),
        "cost": number(finding.cost),
        "places": [place._asdict() for place in finding.places],
    }
    del data["cases"]
    return {name: value for name, value in data.items() if value or name == "cost"}


def _case_data(case: CaseResult) -> dict[str, Any]:
    data = {
        "name": case.name,
        "group": case.group,
        "hidden": case.hidden,
        "verdict": case.verdict.value,
    }
    if case.detail:
        data["message"] = case.detail.message
    if case.excused:
        data["excused"] = True
    return data

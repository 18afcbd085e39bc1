"""Puts each failed case under the finding that explains it, so that one mistake is shown once."""

from typing import NamedTuple

from grader.report.wording import failed_cases
from grader.results import CaseResult, Finding, Location
from grader.scoring.records import Grade


class Explained(NamedTuple):
    """One finding, with the cases that are shown under it."""

    finding: Finding
    places: tuple[Location, ...]
    example: CaseResult | None  # None too where an earlier finding has shown it
    others: list[CaseResult]


def explained(grade: Grade) -> tuple[list[Explained], list[CaseResult]]:
    """Also returns the failed cases that no finding explains."""
    failed = {case.name: case for case in failed_cases(grade)}
    left = dict(failed)
    examples = [left.pop(finding.example, None) for finding in grade.findings]
    sections = []
    for finding, example in zip(grade.findings, examples, strict=True):
        others = [left.pop(name) for name in finding.cases if name in left]
        if others and not finding.example:  # only hidden cases show it, and this page is for staff
            example = others.pop(0)
        own = [failed[name] for name in finding.cases if name in failed]
        sections.append(Explained(finding, finding.places or _crash_among(own), example, others))
    return sections, list(left.values())


def lines_at_fault(grade: Grade) -> set[tuple[str, int]]:
    places = [place for finding in grade.findings for place in finding.places]
    places += [fix.place for finding in grade.findings for fix in finding.fixes]
    failed = (case for case in grade.result.cases if case.detail)
    places += [place for case in failed for place in _crash_among([case])]
    return {(place.file, place.line) for place in places}


def _crash_among(cases: list[CaseResult]) -> tuple[Location, ...]:
    crashes = (case.detail.crash for case in cases if case.detail and not case.passed)
    return next((crash.frames for crash in crashes if crash), ())

"""A grade as a flat list of tests, one for each case and rule: for JUnit, pytest and Gradescope."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from grader.points import ZERO
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.results import FindingKind
from grader.scoring.records import Grade, Status

RULES_GROUP, SLIPS_GROUP = "rules", "slips"


class Check(NamedTuple):
    """One test, as a CI system lists it."""

    group: str
    name: str
    hidden: bool
    passed: bool
    points: Fraction
    summary: str
    text: str


def _rule_names(titles: list[str]) -> list[str]:
    """CI systems drop a test whose name repeats."""
    return [
        title if titles.count(title) == 1 else f"{title} {number}"
        for number, title in enumerate(titles, 1)
    ]


def checks_of(grade: Grade) -> list[Check]:
    plain = Terminal(width=90)
    cause = "\n".join(plain.finding(grade.findings[0])) if grade.findings else ""
    checks = []
    for case in grade.result.cases:
        lines = [
            line
            for finding in grade.findings
            if case.name in finding.cases
            for line in plain.finding(finding)
        ]
        text = "\n".join([*lines, *plain.case(case)]) if not case.passed or case.excused else ""
        passed = case.passed and grade.status is not Status.ERROR
        verdict = case.verdict.value
        checks.append(
            Check(case.group, case.name, case.hidden, passed, case.points, verdict, inert(text))
        )
    names = _rule_names([rule.name for rule in grade.result.rules])
    for name, rule in zip(names, grade.result.rules, strict=True):
        passed = rule.checked and not rule.broken
        text = "\n".join(plain.finding(rule.broken)) if rule.broken else "" if passed else cause
        summary = rule.broken.code if rule.broken else "passed" if passed else "not-run"
        checks.append(Check(RULES_GROUP, name, False, passed, rule.points, summary, inert(text)))
    return checks + list(_slip_checks(grade, plain))


def _slip_checks(grade: Grade, plain: Terminal) -> Iterator[Check]:
    """Its cases pass once a slip is mended, so the slip itself has to be a test that fails."""
    cases = {case.name: case for case in grade.result.cases}
    slips = [finding for finding in grade.findings if finding.kind is FindingKind.SLIP]
    for number, slip in enumerate(slips, 1):
        text = inert("\n".join([*plain.finding(slip), *plain.case(cases[slip.example])]))
        yield Check(SLIPS_GROUP, f"slip {number}", False, False, ZERO, slip.code, text)

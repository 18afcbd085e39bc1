"""A grade as a flat list of tests, one for each case and rule: for JUnit, pytest and Gradescope."""

from fractions import Fraction
from typing import NamedTuple

from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.scoring.records import Grade, Status

RULES_GROUP = "rules"


class Check(NamedTuple):
    """One test, as a CI system lists it."""

    group: str
    name: str
    hidden: bool
    passed: bool
    points: Fraction
    summary: str
    text: str


def rule_names(titles: list[str]) -> list[str]:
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
    names = rule_names([rule.name for rule in grade.result.rules])
    for name, rule in zip(names, grade.result.rules, strict=True):
        passed = rule.checked and not rule.broken
        text = "\n".join(plain.finding(rule.broken)) if rule.broken else "" if passed else cause
        summary = rule.broken.code if rule.broken else "passed" if passed else "not-run"
        checks.append(Check(RULES_GROUP, name, False, passed, rule.points, summary, inert(text)))
    return checks

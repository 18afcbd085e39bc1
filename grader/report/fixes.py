"""Fixes as they are told, and a class in groups."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grader.results import Finding, Fix, Location
from grader.scoring.records import Grade, Status

if TYPE_CHECKING:
    from grader.feedback.grouping import Group


def groups(grades: Iterable[Grade]) -> list["Group"]:
    from grader.feedback.grouping import Member, groups_of

    graded = (grade for grade in grades if grade.status is not Status.ERROR)
    return groups_of(Member(grade.id, len(grade.students) or 1, grade.findings) for grade in graded)


def told(finding: Finding) -> dict[str, list[Fix]]:
    """Each sentence once, with one fix for each line that it is about."""
    sentences: dict[str, dict[Location, Fix]] = {}
    for fix in finding.fixes:
        sentence = fix.hint
        if fix.example not in ("", finding.example):
            but = f", but not {finding.example}" if finding.example else ""
            sentence += f" That includes {fix.example}{but}."
        sentences.setdefault(sentence, {})[fix.place] = fix
    return {sentence: [own[at] for at in sorted(own)] for sentence, own in sentences.items()}


def diff_lines(fix: Fix) -> list[tuple[str, str]]:
    """Each line with its sign: "-", "+" or " ". There are none once the fix is redacted."""
    if not fix.before and not fix.after:
        return []
    from difflib import SequenceMatcher

    before, after = fix.before.split("\n"), fix.after.split("\n")
    lines = []
    for tag, *bounds in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[slice(*bounds[:2])], after[slice(*bounds[2:])]
        if tag == "equal":
            lines += [(" ", line) for line in old]
        else:
            lines += [("-", line) for line in old] + [("+", line) for line in new]
    return lines

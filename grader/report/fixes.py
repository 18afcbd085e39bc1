"""A fix as a diff, and a class in groups."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grader.results import Fix
from grader.scoring.records import Grade, Status

if TYPE_CHECKING:
    from grader.feedback.grouping import Group


def groups(grades: Iterable[Grade]) -> list["Group"]:
    from grader.feedback.grouping import Member, groups_of

    graded = (grade for grade in grades if grade.status is not Status.ERROR)
    return groups_of(Member(grade.id, len(grade.students) or 1, grade.findings) for grade in graded)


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

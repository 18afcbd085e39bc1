"""What the class page shows. It reads no cases, so a large class need not keep them in memory."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from grader.feedback.grouping import HABITS, Group
from grader.notes import ListKind, Lists, NoteKind
from grader.report import fixes, wording
from grader.report.notes import HEADINGS, sentence
from grader.results import BANS, Finding, FindingKind, Fix
from grader.scoring.records import Grade, Status
from grader.words import counted

HISTOGRAM_BARS = 10
COSTLY = (*BANS, FindingKind.SYNTAX_ERROR, FindingKind.EMPTY_FILE, FindingKind.TIME_LIMIT)
IN_GROUPS = {*HABITS, FindingKind.SLIP}
WRONG = FindingKind.WRONG_OUTPUT
# Somebody has no grade, or the wrong one, until a person acts on these.
URGENT_LISTS = (
    ListKind.UNMATCHED,
    ListKind.UNASSIGNED,
    ListKind.STALE,
    ListKind.MARKED_OTHER_FILES,
    ListKind.MARKS_UNUSED,
    ListKind.SAVED_OVER,
)


class Urgency(Enum):
    """Why a person should see a submission, the most pressing first."""

    NOT_GRADED = "Not graded"
    COSTLY = "Worth a look before the grade goes out"
    LATE = "Called late by the platform, with no penalty applied"
    UNMARKED = "Marks are missing"
    FILE_NAME = "Graded in spite of a file's name"


class Look(NamedTuple):
    """One thing for a person to look at."""

    reason: str
    grade: Grade | None = None


class Pile(NamedTuple):
    """Things to look at that are equally urgent."""

    heading: str
    looks: list[Look]
    is_urgent: bool


class Mistake(NamedTuple):
    """The submissions that share one mistake."""

    key: str
    title: str
    example: str
    members: tuple[str, ...]  # the first is the example
    students: int
    fix: Fix | None = None


class Scores(NamedTuple):
    """Of the students whose score is final."""

    median: Fraction | None
    bars: list[int]
    pending: int  # students who are left out


def piles(grades: Sequence[Grade], lists: Lists) -> list[Pile]:
    looks: dict[Urgency, list[Look]] = {urgency: [] for urgency in Urgency}
    for grade in grades:
        for urgency, reason in _reasons(grade):
            looks[urgency].append(Look(reason, grade))
    urgent = (Urgency.NOT_GRADED, Urgency.COSTLY, Urgency.LATE)
    found = [Pile(urgency.value, looks[urgency], urgency in urgent) for urgency in Urgency]
    found += [
        Pile(HEADINGS[kind], [Look(entry) for entry in entries], kind in URGENT_LISTS)
        for kind, entries in lists.items()
    ]
    return sorted((pile for pile in found if pile.looks), key=lambda pile: not pile.is_urgent)


def _reasons(grade: Grade) -> Iterator[tuple[Urgency, str]]:
    if grade.status is Status.ERROR:
        yield Urgency.NOT_GRADED, wording.why_not_graded(grade)
        return
    has_passed = any(line.cases_passed for line in grade.lines)
    has_cases = any(line.cases for line in grade.lines)
    names = [finding for finding in grade.findings if finding.kind is FindingKind.FILE_NAME]
    if costly := [finding for finding in grade.findings if finding.kind in COSTLY]:
        yield Urgency.COSTLY, costly[0].message
    elif has_cases and not has_passed:
        causes = [finding.message for finding in grade.findings[:1]]
        yield Urgency.COSTLY, " ".join(["No case passed.", *causes])
    elif absent := [own for own in grade.result.findings if own in names and own.cost]:
        yield Urgency.COSTLY, " ".join(finding.message for finding in absent)
    elif names:
        yield Urgency.FILE_NAME, names[0].message
    if late := [note for note in grade.notes if note.kind is NoteKind.FLAGGED_LATE]:
        yield Urgency.LATE, sentence(late[0])
    if missing := [line.name for line in grade.lines if line.earned is None]:
        yield Urgency.UNMARKED, ", ".join(missing)


def scores(grades: Sequence[Grade]) -> Scores:
    own = [grade.of(place) for grade in grades for place in range(len(grade.students))]
    final = [grade for grade in own if grade.status is Status.GRADED]
    bars = [0] * HISTOGRAM_BARS
    for grade in final:
        bar = int(HISTOGRAM_BARS * grade.score / (grade.max_score or 1))
        bars[min(HISTOGRAM_BARS - 1, bar)] += 1
    median = statistics.median(grade.score for grade in final) if final else None
    return Scores(median, bars, len(own) - len(final))


def pass_rates(grades: Sequence[Grade]) -> dict[str, Fraction]:
    passed: Counter[str] = Counter()
    run: Counter[str] = Counter()
    for grade in grades:
        for line in grade.lines if grade.status is not Status.ERROR else ():
            passed[line.name] += line.cases_passed
            run[line.name] += line.cases
    return {name: Fraction(passed[name], count) for name, count in run.items() if count}


def mistakes(grades: Sequence[Grade]) -> list[Mistake]:
    """The class's groups, and one more for each kind of finding that they leave out."""
    scored = {grade.id: grade for grade in grades if grade.status is not Status.ERROR}
    groups = fixes.groups(scored.values())
    found = [_of_group(group, scored) for group in groups]
    alike = {name for group in groups if group.habit == HABITS[WRONG] for name in group.members}
    others: dict[str, dict[str, Finding]] = {}
    for grade in scored.values():
        for finding in grade.findings:
            is_alone = finding.kind is WRONG and not finding.fixes and grade.id not in alike
            if is_alone or finding.kind not in IN_GROUPS:
                others.setdefault(finding.code, {}).setdefault(grade.id, finding)
    for code, members in others.items():
        first, count = next(iter(members.values())), _students(members, scored)
        what = "Wrong answers of their own" if first.kind is WRONG else wording.title_of(first)
        title = f"{counted(count, 'student')}: {what}"
        found.append(Mistake(code, title, first.message, tuple(members), count))
    return sorted(found, key=lambda mistake: -mistake.students)


def _of_group(group: Group, grades: Mapping[str, Grade]) -> Mistake:
    """An assignment's name for a mistake is a code, so its own words are better where they fit."""
    title = group.title
    own = [
        {finding.message for finding in grades[name].findings if finding.kind is FindingKind.OWN}
        for name in group.members
    ]
    if all(group.example in messages for messages in own):
        title = f"{counted(group.students, 'student')}: \u201c{group.example}\u201d"
    return Mistake(group.key, title, group.example, group.members, group.students, group.fix)


def _students(names: Iterable[str], grades: Mapping[str, Grade]) -> int:
    return sum(len(grades[name].students) for name in names)


def labels(grades: Sequence[Grade]) -> dict[str, str]:
    """The students' names, with the submission's id where another has the same."""
    names = {grade.id: wording.names_of(grade) for grade in grades}
    count = Counter(name.casefold() for name in names.values())
    return {
        submission: f"{name} ({submission})"
        if count[name.casefold()] > 1 and name != submission
        else name
        for submission, name in names.items()
    }

"""What people add to an AutoResult, and the Grade that comes of both."""

from datetime import datetime, timedelta
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from grader.notes import Note
from grader.points import ZERO, total
from grader.results import AutoResult, Finding
from grader.submissions.info import Student


class Marks(NamedTuple):
    """What a person typed into one row of the marks sheet."""

    criteria: dict[str, Fraction] = {}  # noqa: RUF012
    comment: str = ""
    extension: datetime | timedelta | None = None
    adjustment: Fraction = ZERO
    reason: str = ""


class Marking(NamedTuple):
    """One submission's marks: those that partners share, and any partner's own."""

    shared: Marks = Marks()
    personal: dict[int, Marks] = {}  # noqa: RUF012 - by a partner's place among the students


class Status(Enum):
    """Whether a score is final."""

    GRADED = "graded"
    INCOMPLETE = "incomplete"
    ERROR = "error"


class LineKind(Enum):
    """Where a line's points come from."""

    GROUP = "group"
    RULE = "rule"
    MARK = "mark"


class ScoreLine(NamedTuple):
    """One line of the score table: a group, a rule or a criterion of the rubric."""

    kind: LineKind
    name: str
    earned: Fraction | None  # None while a mark is missing
    possible: Fraction
    cases_passed: int = 0
    cases: int = 0


class Adjustment(NamedTuple):
    """One step from the sum of the lines to the score."""

    reason: Note
    points: Fraction
    nominal: Fraction = ZERO  # the same, before it is stopped at a score of zero


class Grade(NamedTuple):
    """A submission's score, with everything that explains it."""

    id: str
    students: tuple[Student, ...]
    status: Status
    score: Fraction
    max_score: Fraction
    lines: tuple[ScoreLine, ...]
    adjustments: tuple[Adjustment, ...]
    findings: tuple[Finding, ...]  # of the cases and the rules, root cause first
    result: AutoResult
    notes: tuple[Note, ...] = ()
    comment: str = ""
    # For partners with an extension or adjustment of their own, by their place in `students`.
    personal: "dict[int, Grade]" = {}  # noqa: RUF012

    def of(self, student: int) -> "Grade":
        return self.personal.get(student, self)

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys(finding.code for finding in self.findings))

    @property
    def raw_score(self) -> Fraction:
        return total(line.earned or ZERO for line in self.lines)

"""The immutable records that flow from running to judging to reporting."""

from datetime import datetime, timedelta
from enum import Enum
from fractions import Fraction
from typing import NamedTuple


class Ending(Enum):
    EXITED = "exited"
    CRASHED = "crashed"
    ASKED = "asked"  # for a line after the last one
    CPU_LIMIT = "cpu-limit"
    WALL_LIMIT = "wall-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    DISK_LIMIT = "disk-limit"


class Place(NamedTuple):
    file: str
    line: int
    source: str = ""


class Crash(NamedTuple):
    exception: str
    message: str
    frames: tuple[Place, ...] = ()  # the student's own, outermost first


class Import(NamedTuple):
    module: str
    place: Place


class Limits(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    output_bytes: int


class Run(NamedTuple):
    """What one process did. Facts only: nothing here says whether they are right."""

    ending: Ending
    exit_code: int
    # Standard output, cut at each read: before the first typed line, after it, and so on.
    replies: tuple[str, ...]
    console: tuple[str, ...]  # the same with standard error woven in
    limits: Limits
    cpu_seconds: float
    idle_seconds: float
    crash: Crash | None
    imports: tuple[Import, ...]  # of watched modules, by the student's own code


class Verdict(Enum):
    PASSED = "passed"
    WRONG_OUTPUT = "wrong-output"
    PRESENTATION = "presentation"
    CRASH = "crash"
    EXTRA_INPUT = "extra-input"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    DISK_LIMIT = "disk-limit"
    NOT_RUN = "not-run"
    GRADER_ERROR = "grader-error"


class Status(Enum):
    GRADED = "graded"
    INCOMPLETE = "incomplete"
    ERROR = "error"


class Excerpt(NamedTuple):
    """A window on a text, with enough about what lies outside it to show the cuts."""

    lines: tuple[str, ...]
    first_line: int = 1
    first_column: int = 1
    lines_below: int = 0
    cut_right: tuple[int, ...] = ()  # indexes into `lines`
    lacks_final_newline: bool = False


class CaseDetail(NamedTuple):
    """Everything about a failed case that could reveal it. Redaction drops this whole."""

    message: str
    input: Excerpt
    expected: Excerpt
    actual: Excerpt
    crash: Crash | None = None
    is_literal: bool = True  # else the outputs need not match letter for letter


class CaseResult(NamedTuple):
    name: str
    group: str
    hidden: bool
    verdict: Verdict
    points: Fraction  # what the case is worth
    detail: CaseDetail | None = None
    excused: bool = False  # passed only because its mistake is charged in another group

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED


class Finding(NamedTuple):
    code: str
    message: str  # never drawn from a hidden case
    hint: str = ""
    cost: Fraction = Fraction(0)
    example: str = ""  # the smallest visible case that shows it
    places: tuple[Place, ...] = ()
    staff_note: str = ""  # what hidden cases add; redaction drops it
    cases: tuple[str, ...] = ()  # the failed ones that it explains


class RuleResult(NamedTuple):
    name: str
    points: Fraction
    broken: Finding | None
    checked: bool = True  # False when there was no program to check


class Work(NamedTuple):
    """What the program earned by itself, before marks and policy. This is what is cached."""

    cases: tuple[CaseResult, ...]
    rules: tuple[RuleResult, ...]
    findings: tuple[Finding, ...]
    failed: bool = False  # we could not grade it


class Student(NamedTuple):
    name: str
    id: str = ""  # the school's own, or a user name
    email: str = ""
    platform: str = ""
    platform_id: str = ""  # means something only on that platform


class Marks(NamedTuple):
    """What a person typed into one row of the marks sheet."""

    criteria: dict[str, Fraction] = {}  # noqa: RUF012
    comment: str = ""
    extension: datetime | timedelta | None = None
    adjustment: Fraction = Fraction(0)
    reason: str = ""


class Marking(NamedTuple):
    shared: Marks = Marks()
    personal: dict[int, Marks] = {}  # noqa: RUF012 - by a partner's place among the students


class Handing(NamedTuple):
    """Who handed a submission in, and when."""

    id: str
    students: tuple[Student, ...]
    time: datetime | None = None  # without a zone, it is in the course's
    notes: tuple[str, ...] = ()
    due: datetime | None = None  # the platform's own due date for these students
    flagged_late: bool = False  # by a platform that gives no time


class Part(NamedTuple):
    """One line of the score table: a group, a rule or a criterion of the rubric."""

    name: str
    earned: Fraction | None  # None while a mark is missing
    possible: Fraction
    note: str = ""
    cases_passed: int = 0
    cases: int = 0


class Adjustment(NamedTuple):
    reason: str
    points: Fraction


class Grade(NamedTuple):
    id: str
    students: tuple[Student, ...]
    status: Status
    score: Fraction
    max_score: Fraction
    parts: tuple[Part, ...]
    adjustments: tuple[Adjustment, ...]  # the steps from the parts' sum to the score
    findings: tuple[Finding, ...]  # of the cases and the rules, root cause first
    work: Work
    confinement: str
    notes: tuple[str, ...] = ()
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
        return sum((part.earned or Fraction(0) for part in self.parts), Fraction(0))


def show_points(points: Fraction, out_of: Fraction | None = None) -> str:
    """The one rounding rule: half up to two decimals, but never up to full marks."""
    top, bottom = points.as_integer_ratio()
    hundredths = _hundredths(abs(top), bottom)
    if out_of is not None and top > 0 and points < out_of:
        hundredths = max(0, min(hundredths, _hundredths(*out_of.as_integer_ratio()) - 1))
    digits = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    return f"-{digits}" if top < 0 and hundredths else digits


def _hundredths(top: int, bottom: int) -> int:
    return (200 * top + bottom) // (2 * bottom)

"""What a submission's programs earned by themselves. Assignments' hooks import from here."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from grader.notes import Note
from grader.points import ZERO, Amount, total


class Location(NamedTuple):
    """A line of a student's file."""

    file: str
    line: int
    source: str = ""


class Crash(NamedTuple):
    """An exception that ended a program."""

    exception: str
    message: str
    frames: tuple[Location, ...] = ()  # the student's own, outermost first


class Verdict(Enum):
    """How one case went."""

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


class Excerpt(NamedTuple):
    """A window on a text, with enough about what lies outside it to show the cuts."""

    lines: tuple[str, ...]
    first_line: int = 1
    lines_below: int = 0
    cut_left: tuple[int, ...] = ()  # indexes into `lines`
    cut_right: tuple[int, ...] = ()
    lacks_final_newline: bool = False


class Exhibit(NamedTuple):
    """One thing that a case gives the program: typed lines, a file, a call or a driver."""

    title: str
    excerpt: Excerpt


class Difference(NamedTuple):
    """Two sides to compare: of the output, a returned value or a written file."""

    title: str
    expected: Excerpt
    actual: Excerpt
    is_literal: bool = True  # else the two need not match letter for letter


class CaseDetail(NamedTuple):
    """Everything about a failed case that could reveal it. Redaction drops this whole."""

    message: str
    inputs: tuple[Exhibit, ...]
    differences: tuple[Difference, ...]
    crash: Crash | None = None


class CaseResult(NamedTuple):
    """One case's verdict, and for a failed one what a report shows of it."""

    name: str
    group: str
    hidden: bool
    verdict: Verdict
    points: Fraction  # what the case is worth
    detail: CaseDetail | None = None
    excused: bool = False  # passed only because its mistake is charged in another group
    # It ran with the slips mended. If it passed so, `detail` shows what it really printed.
    mended: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED


class FindingKind(Enum):
    """What a finding is about. Each value is its code in the reports."""

    WRONG_OUTPUT = "wrong-output"
    PRESENTATION = "presentation"
    CRASH = "crash"
    EXTRA_INPUT = "extra-input"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    DISK_LIMIT = "disk-limit"
    GRADER_ERROR = "grader-error"
    SYNTAX_ERROR = "syntax-error"
    EMPTY_FILE = "empty-file"
    FILE_NAME = "file-name"
    UNREADABLE = "unreadable"
    BANNED_IMPORT = "banned-import"
    BANNED_CALL = "banned-call"
    REQUIRED_CONSTRUCT = "required-construct"
    BANNED_CONSTRUCT = "banned-construct"
    STYLE = "style"
    LITERAL_ROWS = "literal-rows"
    SLIP = "slip"
    OWN = "own"  # named by the assignment's `diagnose`, which gives it a code too


BANS = (FindingKind.BANNED_IMPORT, FindingKind.BANNED_CALL, FindingKind.BANNED_CONSTRUCT)


class FixKind(Enum):
    """What sort of change a fix is. Each value is its `kind` in the reports."""

    COMPARISON = "comparison"
    OFF_BY_ONE = "off-by-one"
    RANGE = "range"
    ARITHMETIC = "arithmetic"
    BRACKETS = "brackets"
    ORDER = "order"
    CONSTANT = "constant"
    TEXT = "text"
    FORMAT = "format"
    MISSING_ITEM = "missing-item"
    AND_OR = "and-or"
    NEGATION = "negation"
    CONDITION = "condition"
    NAME = "name"
    MISSPELT_NAME = "misspelt-name"
    INDEX = "index"
    CALL = "call"
    ARGUMENT = "argument"
    UNCALLED = "uncalled"
    CONVERSION = "conversion"
    ASSIGNMENT = "assignment"
    LOST_RESULT = "lost-result"
    NONE_RESULT = "none-result"
    MISSING_RETURN = "missing-return"
    PRINT_FOR_RETURN = "print-for-return"
    RETURN_VALUE = "return-value"
    MISSING_PRINT = "missing-print"
    EMPTY_INPUT = "empty-input"
    RETURN_IN_LOOP = "return-in-loop"
    INDENTATION = "indentation"
    PLACEMENT = "placement"
    KEYWORD = "keyword"
    MISSING_BREAK = "missing-break"
    EXTRA_BREAK = "extra-break"
    MISSING_STATEMENT = "missing-statement"
    EXTRA_STATEMENT = "extra-statement"


class Fix(NamedTuple):
    """One small change with which more cases pass. It never counts towards a score."""

    kind: FixKind
    place: Location
    hint: str  # where to look, and not what to write; changes that go together share it
    before: str  # whole lines; redaction empties both, unless `shown` is "edit"
    after: str
    example: str = ""  # a visible case that it wins; empty if only hidden ones need it
    shown: str = "line"  # to the student: "line", "edit" or "none"
    habit: str = ""  # for staff: what students with this fix do, such as "return inside the loop"
    rank: int = 0  # among the submission's fixes; the best is 0


class Finding(NamedTuple):
    """One distinct mistake, as the student is told of it."""

    kind: FindingKind
    message: str  # never drawn from a hidden case
    hint: str = ""
    cost: Fraction = ZERO
    example: str = ""  # the smallest visible case that shows it
    places: tuple[Location, ...] = ()
    staff_note: str = ""  # what hidden cases add; redaction drops it
    cases: tuple[str, ...] = ()  # the failed ones that it explains
    own_code: str = ""
    fixes: tuple[Fix, ...] = ()
    likeness: str = ""  # for staff: equal where two students' findings of one kind are alike

    @property
    def code(self) -> str:
        return self.own_code or self.kind.value


def fixes_of(findings: tuple[Finding, ...]) -> list[Fix]:
    """Best first."""
    return sorted((fix for finding in findings for fix in finding.fixes), key=lambda fix: fix.rank)


class SlipKind(Enum):
    """The mistakes of fixed text or layout that are mended."""

    EXTRA_PRINT = "extra-print"
    EXTRA_READ = "extra-read"
    WORDING = "wording"
    LAYOUT = "layout"
    LETTER_CASE = "letter-case"
    ON_IMPORT = "on-import"


class RuleResult(NamedTuple):
    """Whether one source rule was kept, and what hangs on that."""

    name: str
    points: Fraction
    penalty: Amount
    broken: Finding | None
    checked: bool = True  # False when there was no program to check


class Turn(NamedTuple):
    """What a program printed, and the line that was typed next, if any."""

    printed: str
    typed: str | None = None


class AutoResult(NamedTuple):
    """A submission graded against a suite, before marks and policy. This is what is kept."""

    cases: tuple[CaseResult, ...]
    rules: tuple[RuleResult, ...]
    findings: tuple[Finding, ...]
    confinement: str
    notes: tuple[Note, ...] = ()
    failed: bool = False  # we could not grade it, so a person has to look
    judge_data: dict[str, str] = {}  # noqa: RUF012 - a digest of each file that the judge read
    transcript: tuple[Turn, ...] = ()  # of one visible case whose wording is free

    @property
    def case_points(self) -> Fraction:
        return total(case.points for case in self.cases if case.passed)

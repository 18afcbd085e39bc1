"""Every key of config.yaml, with its type and default. docs/config.md explains them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from grader.points import Amount

Comparison = Literal["content", "exact", "number", "message", "pattern", "judge", "anything"]
Then = Literal["asks", "ends", "either"]
InputKind = Literal["typed", "file"]

PRESENTATION_GROUP = "presentation"
DEFAULT_GROUP = "cases"


class Step(NamedTuple):
    """What must follow one typed line, before the next read or the end."""

    type: str | None = None
    when: str | None = None  # in `replies`: a pattern for the typed lines that this covers
    compare: Comparison | None = None
    expect: str | None = None  # else what the reference printed there
    forbid: str | None = None  # a pattern that must not occur
    tolerance: Fraction | None = None
    then: Then | None = None  # else what the reference did


class WrittenCase(NamedTuple):
    name: str = ""
    hidden: bool = False
    input: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    compare: Comparison | None = None
    expect: str | None = None


class Group(NamedTuple):
    """Whatever a group leaves out comes from the top level."""

    points: Fraction
    hint: str = ""
    input: InputKind | None = None
    compare: Comparison | None = None
    expect: str | None = None
    tolerance: Fraction | None = None
    opening: Step | None = None
    replies: tuple[Step, ...] | None = None
    then: Then | None = None
    cases: tuple[WrittenCase, ...] = ()


class Rule(NamedTuple):
    name: str = ""
    points: Fraction = Fraction(0)
    penalty: Amount = Amount()
    ban_imports: tuple[str, ...] = ()
    ban_calls: tuple[str, ...] = ()
    require: tuple[Literal["loop", "conditional", "function"], ...] = ()
    ban_printed_rows_of: str = ""
    files: tuple[str, ...] = ()

    @property
    def kinds(self) -> list[str]:
        """The keys given that select a kind of rule. A valid rule has one."""
        return [key for key in RULE_KINDS if getattr(self, key)]


RULE_KINDS = [key for key in Rule._fields if key not in ("name", "points", "penalty")]


class Criterion(NamedTuple):
    points: Fraction
    about: str = ""
    file: str = ""  # shown to staff beside the criterion


class Late(NamedTuple):
    penalty: Amount
    due: str = ""  # Gradescope supplies one of its own
    zone: str = ""
    grace_minutes: int = 0
    per: Literal["day", "hour", "once"] = "day"


class LimitSettings(NamedTuple):
    cpu_seconds: Fraction = Fraction(1)
    wall_seconds: Fraction = Fraction(6)
    memory_mb: int = 256
    output_kb: int = 256


class GradescopeSettings(NamedTuple):
    hidden: Literal["after_published", "after_due_date", "hidden", "visible"] = "after_published"
    budget_seconds: int = 540


class Config(NamedTuple):
    program: str
    format: Literal["1"] = "1"
    title: str = ""
    reference: str = ""
    points: Fraction = Fraction(100)  # of the cases, where there are no groups
    input: InputKind = "typed"
    end_of_input: bool = False
    compare: Comparison = "content"
    expect: str | None = None
    tolerance: Fraction = Fraction(1, 10**9)
    other_numbers: int = 2
    prompts: Literal["usual", "free"] = "usual"
    opening: Step | None = None
    replies: tuple[Step, ...] = ()
    then: Then | None = None
    presentation: Literal["once", "strict", "ignore"] = "once"
    cases: tuple[WrittenCase, ...] = ()
    groups: dict[str, Group] = {}  # noqa: RUF012
    rules: tuple[Rule, ...] = ()
    rubric: dict[str, Criterion] = {}  # noqa: RUF012
    late: Late | None = None
    limits: LimitSettings = LimitSettings()
    generator: str = ""
    judge: str = ""
    seed: int = 1
    secret: str = ""
    settings: dict[str, str] = {}  # noqa: RUF012
    files: tuple[str, ...] = ()  # put into every case's folder
    kit: tuple[str, ...] = ()
    starter_code: tuple[str, ...] = ()
    gradebook_column: str = ""
    gradescope: GradescopeSettings = GradescopeSettings()

    @property
    def name(self) -> str:
        return self.title or self.program

    @property
    def all_groups(self) -> dict[str, Group]:
        return self.groups or {DEFAULT_GROUP: Group(self.points, cases=self.cases)}

    @property
    def expected_files(self) -> tuple[str, ...]:
        required = [name for rule in self.rules for name in rule.files]
        marked = [criterion.file for criterion in self.rubric.values() if criterion.file]
        return tuple(dict.fromkeys([self.program, *required, *marked]))

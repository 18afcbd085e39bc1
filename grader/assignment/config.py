"""Every key of config.yaml, with its type and default. docs/config.md explains them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from grader.points import Amount

Comparison = Literal["content", "exact", "number", "message", "pattern", "judge", "anything"]
Then = Literal["asks", "ends", "either"]
InputKind = Literal["typed", "file"]
Ignored = tuple[Literal["case", "spaces", "order"], ...]
Construct = Literal["loop", "conditional", "function", "class", "recursion", "docstrings"]
# Names alone, or each name with the file's text.
Files = tuple[str, ...] | dict[str, str]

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
    ignore: Ignored | None = None
    then: Then | None = None  # else what the reference did


class WrittenCase(NamedTuple):
    """One entry of `cases`, or a NAME.case file."""

    name: str = ""
    hidden: bool = False
    input: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    compare: Comparison | None = None
    expect: str | None = None
    tolerance: Fraction | None = None
    ignore: Ignored | None = None
    driver: str = ""
    call: str = ""
    returns: str | None = None
    raises: str = ""
    args: tuple[str, ...] | None = None
    files: Files = ()
    writes: Files | None = None
    exit: int | None = None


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
    program: str = ""
    ignore: Ignored | None = None
    args: tuple[str, ...] | None = None
    writes: Files | None = None
    exit: int | None = None


class Rule(NamedTuple):
    """One entry of `rules`. judge/rules has a class for each kind."""

    name: str = ""
    points: Fraction = Fraction(0)
    penalty: Amount = Amount()
    ban_imports: tuple[str, ...] = ()
    ban_calls: tuple[str, ...] = ()
    require: tuple[Construct, ...] = ()
    ban: tuple[Construct, ...] = ()
    function: str = ""  # the one function that the rule is about
    ruff: tuple[str, ...] = ()
    ban_printed_rows_of: str = ""
    files: tuple[str, ...] = ()

    @property
    def kinds(self) -> list[str]:
        """The keys given that select a kind of rule. A valid rule has one."""
        return [key for key in RULE_KINDS if getattr(self, key)]


RULE_KINDS = [key for key in Rule._fields if key not in ("name", "points", "penalty", "function")]


class Criterion(NamedTuple):
    """One line of the rubric, which a person marks."""

    points: Fraction
    about: str = ""
    file: str = ""  # shown to staff beside the criterion


class Late(NamedTuple):
    """The late policy."""

    penalty: Amount
    due: str = ""  # Gradescope supplies one of its own
    zone: str = ""
    grace_minutes: int = 0
    per: Literal["day", "hour", "once"] = "day"


class LimitSettings(NamedTuple):
    """The least that a case may use; a slow reference earns it more."""

    cpu_seconds: Fraction = Fraction(1)
    wall_seconds: Fraction = Fraction(6)
    memory_mb: int = 256
    output_kb: int = 256


class GradescopeSettings(NamedTuple):
    """What only the Gradescope run heeds."""

    hidden: Literal["after_published", "after_due_date", "hidden", "visible"] = "after_published"
    budget_seconds: int = 540


class Config(NamedTuple):
    """The top level of config.yaml."""

    program: str = ""  # the first group's, if each group names its own
    format: Literal["1"] = "1"
    title: str = ""
    reference: str = ""
    points: Fraction = Fraction(100)  # of the cases, where there are no groups
    input: InputKind = "typed"
    end_of_input: bool = False
    compare: Comparison = "content"
    expect: str | None = None
    tolerance: Fraction | None = None
    ignore: Ignored = ()
    other_numbers: int = 2
    prompts: Literal["usual", "free"] = "usual"
    opening: Step | None = None
    replies: tuple[Step, ...] = ()
    then: Then | None = None
    presentation: Literal["once", "strict", "ignore"] = "once"
    slip_penalty: Amount = Amount(Fraction(5), is_percent=True)
    hints: Literal["line", "edit", "none"] = "line"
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
    args: tuple[str, ...] | None = None
    writes: Files | None = None
    exit: int | None = None
    packages: tuple[str, ...] = ()
    random_seed: int | None = None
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
    def programs(self) -> tuple[str, ...]:
        groups = self.all_groups.values()
        return tuple(dict.fromkeys(group.program or self.program for group in groups))

    @property
    def expected_files(self) -> tuple[str, ...]:
        required = [name for rule in self.rules for name in rule.files]
        marked = [criterion.file for criterion in self.rubric.values() if criterion.file]
        return tuple(dict.fromkeys([*self.programs, *required, *marked]))

    @property
    def written_files(self) -> set[str]:
        """What programs are to write. A copy that is handed in proves nothing, and is left out."""
        groups = self.all_groups.values()
        listed = [self.writes, *(group.writes for group in groups)]
        listed += [case.writes for group in groups for case in group.cases]
        names = {name for writes in listed for name in writes or ()}
        return names - set(self.expected_files)

"""What is expected of an Observation."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from grader.assignment.config import Step
from grader.run.records import Output


class Number(NamedTuple):
    """A number as it was printed."""

    value: Decimal
    rounding: Decimal  # how far its writer may have rounded; a whole number gets no such credit
    is_integer: bool  # written with no point and no exponent


class ExpectedNumbers(NamedTuple):
    """What one reply must hold under `compare: number`."""

    answers: tuple[tuple[Number, ...], ...] = ()  # each with its other rounding, if it is a tie
    optional: frozenset[Decimal] = frozenset()  # the reference's labels and echoes
    picks_inputs: bool = False  # an answer is always one of the inputs, as a maximum is
    in_prompt: bool = False  # the next prompt, or its menu, holds an answer
    series: tuple[tuple[int, ...], ...] = ()  # the places of answers that form a list or a column
    words: str = ""  # with no number to give: the comparison that its words get, if any


class Returned(NamedTuple):
    """What a call must return, or raise."""

    value: object = None
    raises: str = ""


class Expectation(NamedTuple):
    """All that one case checks. Where a case leaves a part out, the reference supplies it."""

    whole: Step  # how the whole output is judged, unless there are steps
    steps: tuple[Step, ...] = ()  # the opening, then one for each typed line
    output: Output = Output(("",))  # in one piece where only a .out file tells it
    ends_asking: bool = False  # the reference wants another line at the end
    alternatives: tuple[Output, ...] = ()  # as right as `output`: a tie rounded the other way
    # For each reply. There are two such readings where 100,150 could be one number or two.
    numbers: tuple[tuple[ExpectedNumbers, ...], ...] = ()
    exit_code: int | None = None
    files: Mapping[str, bytes | None] = {}  # None for one that must not be written
    returned: Returned | None = None

    @property
    def stated_ending(self) -> str | None:
        return (self.steps[-1].then if self.steps else None) or self.whole.then

    @property
    def ending(self) -> str:
        """What the program must do after the last typed line: `asks`, `ends` or `either`."""
        return self.stated_ending or ("asks" if self.ends_asking else "ends")

    @property
    def comparisons(self) -> set[str | None]:
        return {step.compare for step in self.steps or (self.whole,)}

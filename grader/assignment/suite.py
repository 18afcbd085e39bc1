"""The second stage: an assignment whose every case knows what it expects. See pipeline/prepare."""

from fractions import Fraction
from typing import NamedTuple

from grader.assignment.config import Config, Step
from grader.points import ZERO
from grader.run.records import Invocation, Limits, Output


class Expectation(NamedTuple):
    """What is expected of one case's Observation."""

    whole: Step  # how the whole output is judged, unless there are steps
    steps: tuple[Step, ...]  # the opening, then one for each typed line
    output: Output  # in one piece where only a .out file tells it, since that shows no reads
    ends_asking: bool = False  # the reference wants another line at the end


class Case(NamedTuple):
    """An Invocation, and what is expected of its Observation."""

    name: str
    group: str
    hidden: bool
    points: Fraction
    text: str  # the input as its author wrote it, for hooks and reports
    invocation: Invocation
    expected: Expectation
    limits: Limits


class Suite(NamedTuple):
    """All that grading needs, and no reference. The kit and the Gradescope zip carry one."""

    config: Config
    cases: tuple[Case, ...]
    given_files: dict[str, bytes]
    judge_path: str  # empty without a judge
    digest: str  # of all that the author wrote and that can change an AutoResult
    withheld_points: Fraction = ZERO  # of hidden cases, in a student kit that lacks them

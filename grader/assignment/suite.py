"""The second stage: an assignment whose every case knows what it expects. See pipeline/prepare."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.config import Config
from grader.assignment.expectation import Expectation
from grader.points import ZERO
from grader.run.records import Invocation, Limits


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
    digest: str  # of the assignment; empty where the cases were taken on trust
    starter_digests: frozenset[str] = frozenset()  # of files that students were given to hand in
    outside_imports: tuple[str, ...] = ()  # the modules that drivers and given files import
    versions: dict[str, str] = {}  # noqa: RUF012 - of the distributions that it needs
    withheld_points: Fraction = ZERO  # of hidden cases, in a student kit that lacks them

    def cases_of(self, program: str) -> list[Case]:
        return [case for case in self.cases if case.invocation.program == program]


def with_all_writes(config: Config, invocations: Iterable[Invocation]) -> Config:
    """For a Suite, whose cases inherit nothing more. Submissions are loaded by this list."""
    names = {name for invocation in invocations for name in invocation.collect}
    return config._replace(writes=tuple(sorted(names)) or None)

"""What every kind of rule is given, and must answer."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from grader.assignment.config import Rule
from grader.judge.verdicts import Outcome
from grader.results import Finding, Location
from grader.submissions.source import Source

MAX_PLACES = 20


class Handed(NamedTuple):
    """A submission as the rules see it."""

    names: Collection[str]  # of its files
    sources: Sequence[Source] = ()  # its programs that compile
    outcomes: Sequence[Outcome] = ()

    @property
    def trees(self) -> dict[str, ast.Module]:
        return {file: tree for source in self.sources for file, tree in source.trees.items()}

    def quoted(self, places: Iterable[Location]) -> tuple[Location, ...]:
        quoted = map(self.sources[0].quoted, sorted(set(places)))
        return tuple(filter(None, quoted))[:MAX_PLACES]


class RuleKind(ABC):
    """One kind of rule, set up as one entry of `rules` asks."""

    needs_source = True

    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    @abstractmethod
    def title(self) -> str:
        """For a rule that has no `name`."""

    @abstractmethod
    def broken_by(self, handed: Handed) -> Finding | None: ...

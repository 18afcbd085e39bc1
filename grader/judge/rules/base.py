"""What every kind of rule is given, and must answer."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from grader.assignment.config import Rule
from grader.judge.rules.scope import Scope
from grader.judge.verdicts import Outcome
from grader.results import Finding, Location
from grader.submissions.source import Source

MAX_PLACES = 20


class Handed(NamedTuple):
    """A submission as the rules see it."""

    names: Collection[str]  # of its files
    sources: Sequence[Source] = ()  # its programs that compile
    outcomes: Sequence[Outcome] = ()
    instructors: Collection[str] = ()  # files that are no work of the student's

    @property
    def trees(self) -> dict[str, ast.Module]:
        pairs = (pair for source in self.sources for pair in source.trees.items())
        return {file: tree for file, tree in pairs if self._is_own(file)}

    @property
    def files(self) -> dict[str, bytes]:
        pairs = (pair for source in self.sources for pair in source.files.items())
        return {file: data for file, data in pairs if self._is_own(file)}

    def _is_own(self, file: str) -> bool:
        """A case that tries the student's tests may bring its own version of a program."""
        return file not in self.instructors or any(file == source.name for source in self.sources)

    def scope(self, function: str, follows_doubtful_calls: bool = False) -> Scope:
        return Scope(self.trees, function, follows_doubtful_calls)

    def quoted(self, places: Iterable[Location]) -> tuple[Location, ...]:
        quoted = (
            next(filter(None, (source.quoted(place) for source in self.sources)), None)
            for place in sorted(set(places))[:MAX_PLACES]
        )
        return tuple(filter(None, quoted))


class RuleKind(ABC):
    """One kind of rule, set up as one entry of `rules` asks."""

    needs_source = True

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.where = f" in {rule.function}()" if rule.function else ""

    @abstractmethod
    def title(self) -> str:
        """For a rule that has no `name`."""

    @abstractmethod
    def broken_by(self, handed: Handed) -> Finding | None: ...

    def tool_versions(self) -> dict[str, str]:
        """The programs that it needs, by distribution. Raises UserError if one is missing."""
        return {}

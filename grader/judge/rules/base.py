"""What every kind of rule is given, and must answer."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.assignment.config import Rule
from grader.judge.verdicts import Outcome
from grader.results import Finding, Location
from grader.submissions.source import Source

MAX_PLACES = 20
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
InFile = tuple[str, ast.AST]


class Scope:
    """The code that a rule is about: all of it, or one function and the helpers that it calls."""

    def __init__(self, trees: Mapping[str, ast.Module], function: str) -> None:
        self.function = function
        self.roots: list[InFile] = list(trees.items())
        self._functions: dict[str, list[InFile]] = {}
        self._methods: set[ast.AST] = set()
        self._modules = {file.removesuffix(".py").rpartition("/")[2] for file in trees}
        for file, node in self.nodes():
            if isinstance(node, FUNCTIONS):
                self._functions.setdefault(node.name, []).append((file, node))
            elif isinstance(node, ast.ClassDef):
                self._methods.update(node.body)
        if function:
            named = self._functions.get(function, [])
            helpers = [helper for _, node in named for helper in self.called_by(node)]
            self.roots = list(dict.fromkeys([*named, *helpers]))

    def nodes(self) -> Iterator[InFile]:
        return ((file, node) for file, root in self.roots for node in ast.walk(root))

    def called_by(self, function: ast.AST) -> list[InFile]:
        """The student's own functions that it can reach."""
        reached: dict[InFile, None] = {}
        waiting = [function]
        for caller in waiting:
            calls = (node.func for node in ast.walk(caller) if isinstance(node, ast.Call))
            for target in (target for called in calls for target in self._targets(called)):
                if target not in reached:
                    reached[target] = None
                    waiting.append(target[1])
        return list(reached)

    def _targets(self, called: ast.expr) -> list[InFile]:
        name = getattr(called, "id", None) or getattr(called, "attr", "")
        receiver = getattr(called, "value", None)
        is_method = receiver is not None and getattr(receiver, "id", "") not in self._modules
        # `self.items.pop()` within a method `pop` is the list's, and super()'s is the base's.
        is_foreign = any(hasattr(kind, name) for kind in (list, dict, str, set))
        if is_method and is_foreign and getattr(receiver, "id", "") != "self":
            return []
        return [
            pair
            for pair in self._functions.get(name, ())
            if (pair[1] in self._methods) == is_method
        ]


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

    def scope(self, function: str) -> Scope:
        return Scope(self.trees, function)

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

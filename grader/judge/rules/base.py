"""What every kind of rule is given, and must answer."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.assignment.config import Rule
from grader.judge.verdicts import Outcome
from grader.results import Finding, Location
from grader.submissions.source import FUNCTIONS, Source, callee_of, last_name

MAX_PLACES = 20
InFile = tuple[str, ast.AST]
DISPLAYS = (ast.List, ast.Dict, ast.Set, ast.ListComp)
CONTAINER_METHODS = {name for kind in (list, dict, str, set) for name in dir(kind)}


class Definition(NamedTuple):
    """One of the student's functions."""

    file: str
    node: ast.AST
    owner: ast.AST  # the module, class or function whose name it is


class Scope:
    """The code that a rule is about: all of it, or one function and the helpers that it calls."""

    def __init__(self, trees: Mapping[str, ast.Module], function: str) -> None:
        self.function = function
        self.roots: list[InFile] = list(trees.items())
        self._modules = {file.removesuffix(".py").rpartition("/")[2]: file for file in trees}
        self._functions: dict[str, list[Definition]] = {}
        self._classes: dict[str, InFile] = {}
        self._made_by: dict[str, set[str]] = {}  # what is called to fill a variable or attribute
        for file, tree in trees.items():
            self._survey(file, tree)
        if function:
            named = [(own.file, own.node) for own in self._functions.get(function, ())]
            helpers = [helper for pair in named for helper in self.called_by(*pair)]
            self.roots = list(dict.fromkeys([*named, *helpers]))

    def nodes(self) -> Iterator[InFile]:
        return ((file, node) for file, root in self.roots for node in ast.walk(root))

    def called_by(self, file: str, function: ast.AST) -> list[InFile]:
        """The student's own functions that it can reach."""
        reached: dict[InFile, None] = {}
        waiting = [(file, function)]
        for home, caller in waiting:
            for called in _callees_in(caller):
                for target in self._targets(home, called):
                    if (pair := (target.file, target.node)) not in reached:
                        reached[pair] = None
                        waiting.append(pair)
        return list(reached)

    def inner_functions(self, file: str, called: ast.expr) -> list[Definition]:
        """Those of this name that are defined inside a function around the call."""
        return [
            own
            for own in self._functions.get(getattr(called, "id", ""), ())
            if own.file == file and isinstance(own.owner, FUNCTIONS) and _holds(own.owner, called)
        ]

    def _survey(self, file: str, tree: ast.Module) -> None:
        waiting: list[tuple[ast.AST, ast.AST]] = [(tree, tree)]
        for node, owner in waiting:
            if isinstance(node, FUNCTIONS):
                self._functions.setdefault(node.name, []).append(Definition(file, node, owner))
                owner = node
            elif isinstance(node, ast.ClassDef):
                self._classes[node.name], owner = (file, node), node
            elif isinstance(node, ast.Assign):
                maker = "list" if isinstance(node.value, DISPLAYS) else callee_of(node.value)
                for target in node.targets:
                    self._made_by.setdefault(_holder(target), set()).add(maker)
            children = ast.iter_child_nodes(node)
            waiting += [(child, owner) for child in children if not isinstance(child, ast.expr)]

    def _targets(self, file: str, called: ast.expr) -> list[Definition]:
        named = self._functions.get(last_name(called), [])
        plain = [own for own in named if isinstance(own.owner, ast.Module)]
        if not named or not isinstance(called, ast.Attribute):
            in_this_file = [own for own in plain if own.file == file]
            return self.inner_functions(file, called) or in_this_file or plain
        if module := self._modules.get(getattr(called.value, "id", "")):
            return [own for own in plain if own.file == module]
        methods = [own for own in named if isinstance(own.owner, ast.ClassDef)]
        if (classes := self._classes_of(file, called.value)) is None:
            # `self.items.pop()` within a method `pop` is the list's.
            return [] if called.attr in CONTAINER_METHODS else methods
        return self._inherited(classes, methods)

    def _classes_of(self, file: str, receiver: ast.expr) -> set[str] | None:
        """The names of those whose method it calls. None where the source does not show."""
        around = {
            name: node
            for name, (home, node) in self._classes.items()
            if home == file and _holds(node, receiver)
        }
        if callee_of(receiver) == "super":
            return {base for node in around.values() for base in _bases_of(node)}
        if (name := last_name(receiver)) == "self":
            return set(around)
        makers = {
            name,
            callee_of(receiver),
            *(self._made_by.get(_holder(receiver), ()) if name else ()),
        }
        if makers & {"list", "dict", "set", "deque"}:
            return None
        return makers & self._classes.keys() or None

    def _inherited(self, classes: set[str], methods: list[Definition]) -> list[Definition]:
        """Each class's own method, or else that of its bases."""
        found, waiting = [], sorted(classes & self._classes.keys())
        for name in waiting:
            node = self._classes[name][1]
            if own := [method for method in methods if method.owner is node]:
                found += own
            else:
                waiting += sorted((_bases_of(node) & self._classes.keys()).difference(waiting))
        return found


def _callees_in(code: ast.AST) -> Iterator[ast.expr]:
    """With the functions that it has called for it, as in map(f, ...) and key=f."""
    for node in ast.walk(code):
        if isinstance(node, ast.Call):
            yield node.func
            yield from node.args[:1] if callee_of(node) in ("map", "filter") else ()
            yield from (keyword.value for keyword in node.keywords if keyword.arg == "key")


def _holder(node: ast.expr) -> str:
    """An attribute is not the variable of the same name."""
    return f".{node.attr}" if isinstance(node, ast.Attribute) else last_name(node)


def _bases_of(node: ast.AST) -> set[str]:
    return set(map(last_name, getattr(node, "bases", ())))


def _holds(outer: ast.AST, inner: ast.expr) -> bool:
    return getattr(outer, "lineno", 0) <= inner.lineno <= getattr(outer, "end_lineno", 0)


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

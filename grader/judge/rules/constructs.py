"""`require` and `ban`: constructs of the language."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.judge.rules.base import Handed, RuleKind
from grader.judge.rules.scope import CALLABLES, Scope
from grader.results import Finding, FindingKind, Location
from grader.submissions.source import FUNCTIONS, is_main_guard

Finder = Callable[[Scope], Iterator[Location]]


def _nodes_of(*kinds: type) -> Finder:
    def find(scope: Scope) -> Iterator[Location]:
        for file, node in scope.nodes():
            if isinstance(node, kinds) and not is_main_guard(node):
                # A comprehension's own node has no line.
                yield Location(file, getattr(getattr(node, "target", node), "lineno", 1))

    return find


def _conditionals(scope: Scope) -> Iterator[Location]:
    yield from _nodes_of(ast.If, ast.IfExp, ast.Match)(scope)
    for file, node in scope.nodes():
        if isinstance(node, ast.comprehension) and node.ifs:
            yield Location(file, node.ifs[0].lineno)


def _recursion(scope: Scope) -> Iterator[Location]:
    """Functions that call themselves, directly or by way of others."""
    for file, node in scope.nodes():
        if isinstance(node, CALLABLES) and (file, node) in scope.called_by(file, node):
            yield Location(file, node.lineno)


def _undocumented(scope: Scope) -> Iterator[Location]:
    """Functions and classes. One whose name starts with _ may do without."""
    for file, node in scope.nodes():
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)) or node.name.startswith("_"):
            continue
        is_meant = scope.function in ("", node.name) or (file, node) in scope.named
        if is_meant and not ast.get_docstring(node):
            yield Location(file, node.lineno)


def _docstrings(scope: Scope) -> Iterator[Location]:
    for file, node in scope.nodes():
        if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.Module)) and ast.get_docstring(node):
            yield Location(file, node.body[0].lineno)


class Construct(NamedTuple):
    """How to name one construct, and how to find it."""

    words: str
    uses: Finder
    gaps: Finder | None = None  # for one that is wanted everywhere, and not just once


CONSTRUCTS = {
    "loop": Construct("a loop", _nodes_of(ast.For, ast.AsyncFor, ast.While, ast.comprehension)),
    "conditional": Construct("a conditional", _conditionals),
    "function": Construct("a function", _nodes_of(*FUNCTIONS)),
    "class": Construct("a class", _nodes_of(ast.ClassDef)),
    "recursion": Construct("recursion", _recursion),
    "docstrings": Construct("docstrings", _docstrings, _undocumented),
}


def _listed(names: Sequence[str]) -> str:
    return " and ".join(CONSTRUCTS[name].words for name in names)


class RequiredConstructs(RuleKind):
    """Broken by lacking a construct, such as a loop."""

    def title(self) -> str:
        return f"uses {_listed(self.rule.require)}{self.where}"

    def broken_by(self, handed: Handed) -> Finding | None:
        scope = handed.scope(self.rule.function, follows_doubtful_calls=True)
        missing, places = [], []
        for name in self.rule.require:
            construct = CONSTRUCTS[name]
            gaps = list(construct.gaps(scope)) if construct.gaps else []
            if gaps or not any(construct.uses(scope)):
                missing.append(name)
                places += gaps
        if not missing:
            return None
        lack = "these lines have none" if places else "your program has none"
        if scope.lacks_the_function():
            lack = "your program has no such function"
        start = [Location(file, getattr(node, "lineno", 1)) for file, node in scope.roots[:1]]
        message = f"The assignment requires {_listed(missing)}{self.where}; {lack}."
        return Finding(
            FindingKind.REQUIRED_CONSTRUCT, message, places=handed.quoted(places or start)
        )


class BannedConstructs(RuleKind):
    """Broken by using a construct, such as a loop."""

    def title(self) -> str:
        return f"does without {_listed(self.rule.ban)}{self.where}"

    def broken_by(self, handed: Handed) -> Finding | None:
        scope = handed.scope(self.rule.function)
        found = {name: list(CONSTRUCTS[name].uses(scope)) for name in self.rule.ban}
        if not (used := [name for name, places in found.items() if places]):
            return None
        return Finding(
            FindingKind.BANNED_CONSTRUCT,
            f"Your program uses {_listed(used)}{self.where}, which this assignment bans.",
            places=handed.quoted(place for places in found.values() for place in places),
        )

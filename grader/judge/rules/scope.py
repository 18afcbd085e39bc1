"""Which of the student's own functions a call can reach."""

import ast
import io
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.judge.rules.bindings import Binding, bindings_in, wrapped_by
from grader.judge.rules.unwritten import is_a_property, is_tested_in, unwritten_calls
from grader.submissions.source import FUNCTIONS, callee_of, last_name

InFile = tuple[str, ast.AST]
CALLABLES = (*FUNCTIONS, ast.Lambda)
LONGEST_CHAIN = 5  # of names for one function, where each stands before the one that it repeats
DISPLAYS = (ast.List, ast.Dict, ast.Set, ast.Tuple, ast.ListComp, ast.DictComp, ast.SetComp)
BUILT_IN_MAKERS = {"list", "dict", "set", "tuple", "str", "deque", "sorted", "split", "open"}
BUILT_IN_METHODS = {
    name for kind in (list, dict, str, set, deque, io.StringIO) for name in dir(kind)
}


class Definition(NamedTuple):
    """One of the student's functions."""

    file: str
    node: ast.AST
    owner: ast.AST  # the module, class or function whose name it is
    home: str  # the owner's file: another than `file`, if the function is imported


class Scope:
    """The code that a rule is about: all of it, or one function and the helpers that it calls.

    The source does not always show whose method `item.total()` is. A requirement follows such a
    doubtful call and a ban does not, so that the doubt never costs the student.
    """

    def __init__(
        self, trees: Mapping[str, ast.Module], function: str, follows_doubtful_calls: bool
    ) -> None:
        self.function, self._follows_doubtful_calls = function, follows_doubtful_calls
        self.roots: list[InFile] = list(trees.items())
        self._modules = {file.removesuffix(".py").rpartition("/")[2]: file for file in trees}
        self._functions: dict[str, list[Definition]] = {}
        self._classes: dict[str, InFile] = {}
        self._made_by: dict[str, set[str]] = {}  # what is called to fill a variable or attribute
        self._imported: dict[str, str] = {}  # the module of each name that is not the student's
        self._bindings: list[tuple[str, ast.AST, Binding]] = []  # each with its file and owner
        self._calls: dict[ast.AST, list[Definition]] = {}  # each function is reached from many
        for file, tree in trees.items():
            self._survey(file, tree)
        self._add_other_names()
        # A local variable that happens to have the function's name is not the function.
        self.named: list[InFile] = [
            (own.file, own.node)
            for own in self._functions.get(function, ())
            if getattr(own.node, "name", "") == function or not isinstance(own.owner, FUNCTIONS)
        ]
        if function:
            helpers = [helper for pair in self.named for helper in self.called_by(*pair)]
            self.roots = list(dict.fromkeys([*self.named, *helpers]))

    def lacks_the_function(self) -> bool:
        """Not so with `from math import factorial`, though none of that is the student's code."""
        names = (own.name for _, owner, own in self._bindings if isinstance(owner, ast.Module))
        return bool(self.function) and not self.named and self.function not in names

    def nodes(self) -> Iterator[InFile]:
        return ((file, node) for file, root in self.roots for node in ast.walk(root))

    def called_by(self, file: str, function: ast.AST) -> list[InFile]:
        """The student's own functions that it can reach."""
        reached: dict[InFile, None] = {}
        waiting = [(file, function)]
        for home, caller in waiting:
            if caller not in self._calls:
                self._calls[caller] = list(self._called_directly(home, caller))
            for target in self._calls[caller]:
                if (pair := (target.file, target.node)) not in reached:
                    reached[pair] = None
                    waiting.append(pair)
        return list(reached)

    def _called_directly(self, file: str, caller: ast.AST) -> Iterator[Definition]:
        for called in _callees_in(caller):
            yield from self._targets(file, called)
            yield from self._inherited({last_name(called)}, self._functions.get("__init__", []))
        for called in unwritten_calls(caller):
            # Nearly every `__str__` turns something into text, so a doubt is not enough here.
            if called.attr in self._functions and (
                self._classes_of(file, called.value) or is_tested_in(caller, called.value)
            ):
                yield from self._targets(file, called)
        for node in ast.walk(caller):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                yield from (own for own in self._targets(file, node) if is_a_property(own.node))

    def inner_functions(self, file: str, called: ast.expr) -> list[Definition]:
        """Those of this name that are defined inside a function around the call."""
        return [
            own
            for own in self._functions.get(getattr(called, "id", ""), ())
            if own.home == file and isinstance(own.owner, FUNCTIONS) and _holds(own.owner, called)
        ]

    def _survey(self, file: str, tree: ast.Module) -> None:
        waiting: list[tuple[ast.AST, ast.AST]] = [(tree, tree)]
        for node, owner in waiting:
            if isinstance(node, FUNCTIONS):
                self._define(node.name, Definition(file, node, owner, file))
                owner = node
            elif isinstance(node, ast.ClassDef):
                self._classes[node.name], owner = (file, node), node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._made_by.setdefault(_holder(target), set()).add(_maker(node.value))
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    module = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    if module not in self._modules:
                        self._imported[alias.asname or alias.name.partition(".")[0]] = module
            for binding in bindings_in(node):
                if isinstance(binding.value, ast.Lambda):
                    self._define(binding.name, Definition(file, binding.value, owner, file))
                else:
                    self._bindings.append((file, owner, binding))
            children = ast.iter_child_nodes(node)
            waiting += [(child, owner) for child in children if not isinstance(child, ast.expr)]

    def _define(self, name: str, definition: Definition) -> bool:
        """Says whether it is new."""
        known = self._functions.setdefault(name, [])
        if is_new := definition not in known:
            known.append(definition)
        return is_new

    def _add_other_names(self) -> None:
        """Such as `fib = fibonacci` and `fib = cache(fibonacci)`."""
        # A name that has a `def` too may be a mere variable here, so its meaning is in doubt.
        bindings = [
            (file, owner, binding)
            for file, owner, binding in self._bindings
            if binding.name not in self._functions
            or (self._follows_doubtful_calls and not isinstance(binding.value, ast.Call))
        ]
        for _ in range(LONGEST_CHAIN):
            added = [
                self._define(binding.name, Definition(*pair, owner, file))
                for file, owner, binding in bindings
                for pair in self._meanings(file, owner, binding.value)
            ]
            if not any(added):
                return

    def _meanings(self, file: str, owner: ast.AST, value: ast.expr) -> list[InFile]:
        """The student's functions that a value may be, or may wrap."""
        if isinstance(value, ast.Lambda):
            return [(file, value)]
        if isinstance(value, ast.Call):
            inside = [
                own for part in wrapped_by(value) for own in self._meanings(file, owner, part)
            ]
            makers = self._targets(file, value.func)
            return inside or [(own.file, own.node) for own in makers if _makes_one(own.node)]
        named = self._functions.get(getattr(value, "id", ""), ())
        beside = [own for own in named if own.owner is owner]
        return [(own.file, own.node) for own in beside or self._targets(file, value)]

    def _targets(self, file: str, called: ast.expr) -> list[Definition]:
        named = self._functions.get(last_name(called), [])
        plain = [own for own in named if isinstance(own.owner, ast.Module)]
        if not named or not isinstance(called, ast.Attribute):
            in_this_file = [own for own in plain if own.home == file]
            return self.inner_functions(file, called) or in_this_file or plain
        if module := self._modules.get(getattr(called.value, "id", "")):
            return [own for own in plain if own.home == module]
        methods = [own for own in named if isinstance(own.owner, ast.ClassDef)]
        if (classes := self._classes_of(file, called.value)) is not None:
            return self._inherited(classes, methods)
        if self._is_the_librarys(called):
            return []
        is_sure = len(methods) == 1 and not self._may_be_anothers(called)
        return methods if is_sure or self._follows_doubtful_calls else []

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
        if (makers := self._makers_of(receiver)) & BUILT_IN_MAKERS:
            return None
        return (makers | {name}) & self._classes.keys() or None

    def _makers_of(self, receiver: ast.expr) -> set[str]:
        assigned = self._made_by.get(_holder(receiver), set()) if last_name(receiver) else set()
        return assigned | {_maker(receiver)}

    def _is_the_librarys(self, called: ast.Attribute) -> bool:
        """Such as `random.shuffle()` in a method `shuffle`, or `self.items.pop()` in `pop`."""
        if self._imported.get(getattr(called.value, "id", "")) in sys.stdlib_module_names:
            return True
        makers = self._makers_of(called.value)
        is_built_in = makers & BUILT_IN_MAKERS and not makers & self._classes.keys()
        return bool(is_built_in) and called.attr in BUILT_IN_METHODS

    def _may_be_anothers(self, called: ast.Attribute) -> bool:
        """A method of a class whose source we do not see: the library's, or the instructor's."""
        makers = self._makers_of(called.value) - {"", *self._functions, *BUILT_IN_METHODS}
        has_unseen_code = not sys.stdlib_module_names.issuperset(self._imported.values())
        return called.attr in BUILT_IN_METHODS or bool(makers) or has_unseen_code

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


def _makes_one(function: ast.AST) -> bool:
    return any(isinstance(node, CALLABLES) and node is not function for node in ast.walk(function))


def _maker(value: ast.expr | None) -> str:
    """The name of what is called to make it, with a literal as a call of its type."""
    if isinstance(value, ast.JoinedStr) or isinstance(getattr(value, "value", None), str):
        return "str"
    return "list" if isinstance(value, DISPLAYS) else callee_of(value)


def _holder(node: ast.expr) -> str:
    """An attribute is not the variable of the same name."""
    return f".{node.attr}" if isinstance(node, ast.Attribute) else last_name(node)


def _bases_of(node: ast.AST) -> set[str]:
    return set(map(last_name, getattr(node, "bases", ())))


def _holds(outer: ast.AST, inner: ast.expr) -> bool:
    return getattr(outer, "lineno", 0) <= inner.lineno <= getattr(outer, "end_lineno", 0)

"""What the kinds of change know of one file, and the ways in which they edit it."""

import ast
import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from grader.feedback.edits import Document, Edit
from grader.feedback.fixes.vocabulary import Vocabulary
from grader.results import FixKind

Edits = tuple[Edit, ...]
NUMBERS = frozenset({"int", "float"})
SEQUENCES = frozenset({"list", "tuple", "str"})
LOOPS = (ast.For, ast.While)
ATOMS = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.ListComp, ast.JoinedStr)
DISPLAYS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.GeneratorExp: "generator",
    ast.JoinedStr: "str",
    ast.Compare: "bool",
    ast.BoolOp: "bool",
    ast.Lambda: "function",
}
BETWEEN = re.compile(r"(?:[\s)\\]|#.*)*([^\s(#\\]+(?: +(?:not|in)\b)?)")


class Change(NamedTuple):
    """One small edit of logic. The lower its cost, the more often it is what the author meant."""

    kind: FixKind
    cost: float
    edits: Edits  # none where the layout does not allow it; the first is at the line to show
    old: str = ""  # these two say what sort of change it is, in terms that fit any program
    new: str = ""
    is_from_reference: bool = False  # then no student may see the edit


# Each kind's module lists its rules, by the types of node that they look at.
Rule = Callable[[Any, "Scene"], Iterable[Change]]
Rules = Sequence[tuple[type | tuple[type, ...], Rule]]


class Scene:
    """One file, with the types that its expressions were seen to have."""

    def __init__(
        self, document: Document, types: Mapping[str, frozenset[str]], vocabulary: Vocabulary
    ) -> None:
        self.document, self._types, self.vocabulary = document, types, vocabulary
        self.parent = document.parent
        self.span = functools.cache(document.span)
        self.bound_in = functools.cache(_bound_in)
        self.variables = functools.cache(self._variables)
        self.definitions = [
            getattr(node, "asname", None) or node.name.partition(".")[0]
            for node in document.nodes
            if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias | ast.ExceptHandler)
            and node.name
        ]

    def text(self, node: ast.expr | ast.stmt) -> str:
        return self.document.text[slice(*self.span(node))]

    def types(self, node: ast.expr | str) -> frozenset[str]:
        """Empty if it was never worked out."""
        if isinstance(node, ast.Constant):
            return frozenset({type(node.value).__name__})
        if type(node) in DISPLAYS:
            return frozenset({DISPLAYS[type(node)]})
        return self._types.get(node if isinstance(node, str) else self.text(node), frozenset())

    def is_a(self, node: ast.expr | str, types: Iterable[str]) -> bool:
        return not self.types(node).isdisjoint(types)

    def may_be(self, node: ast.expr | str, types: Iterable[str]) -> bool:
        return not self.types(node) or self.is_a(node, types)

    def enclosing(self, node: ast.AST, kinds: Any) -> Any:
        """The innermost, within the same function."""
        for outer in self.document.ancestors(node):
            if isinstance(outer, kinds):
                return outer
            if isinstance(outer, ast.FunctionDef):
                break
        return None

    def _variables(self, node: ast.AST) -> list[str]:
        """Those in reach, the nearest scope's first."""
        scopes = [
            outer
            for outer in (node, *self.document.ancestors(node))
            if isinstance(outer, ast.FunctionDef | ast.Lambda | ast.Module)
        ]
        return list(dict.fromkeys(name for scope in scopes for name in self.bound_in(scope)))

    def at(self, start: int, end: int, text: str) -> Edits:
        return (Edit(self.document.file, start, end, text),)

    def replace(self, node: ast.expr | ast.stmt, text: str) -> Edits:
        return self.at(*self.span(node), text)

    def wrap(self, node: ast.expr | ast.stmt, before: str, after: str) -> Edits:
        """As two insertions, so that another change can be made between them."""
        start, end = self.span(node)
        return (self.at(start, start, before) if before else ()) + (
            self.at(end, end, after) if after else ()
        )

    def follow(self, node: ast.expr, trailer: str) -> Edits:
        """Adds an index or a method call."""
        if isinstance(node, ATOMS):
            return self.wrap(node, "", trailer)
        return self.wrap(node, "(", ")" + trailer)

    def keep_only(self, node: ast.expr, part: ast.expr) -> Edits:
        is_safe = isinstance(part, (*ATOMS, ast.Constant)) or (
            "\n" not in self.text(part) and not isinstance(self.parent(node), ast.expr)
        )
        return self.replace(node, self.text(part) if is_safe else f"({self.text(part)})")

    def swap(self, first: ast.expr, second: ast.expr) -> Edits:
        return self.replace(first, self.text(second)) + self.replace(second, self.text(first))

    def operator_after(self, left: ast.expr, right: ast.expr, new: str) -> Edits:
        found = BETWEEN.match(self.document.text, self.span(left)[1], self.span(right)[0])
        return (
            self.at(*found.span(1), f" {new} " if new[0].isalpha() and _is_tight(found) else new)
            if found
            else ()
        )

    def margin(self, statement: ast.stmt) -> str | None:
        """None unless it starts its line."""
        before = self.document.lines[statement.lineno - 1][: statement.col_offset]
        return None if before.strip() else before

    def lines_of(self, first: ast.stmt, last: ast.stmt) -> tuple[int, int]:
        """From the start of one's line to the end of the other's, without the newline."""
        text = self.document.text
        end = text.find("\n", self.span(last)[1])
        return text.rfind("\n", 0, self.span(first)[0]) + 1, len(text) if end < 0 else end

    def add_after(self, statement: ast.stmt, text: str) -> Edits:
        if (margin := self.margin(statement)) is None:
            return ()
        end = self.lines_of(statement, statement)[1]
        return self.at(end, end, f"\n{margin}{text}")

    def add_before(self, statement: ast.stmt, text: str) -> Edits:
        if (margin := self.margin(statement)) is None:
            return ()
        return self.wrap(statement, f"{text}\n".replace("\n", f"\n{margin}"), "")

    def shift(self, statements: Sequence[ast.stmt], like: ast.stmt) -> Edits:
        """Gives them the indentation of another statement."""
        old, new = self.margin(statements[0]), self.margin(like)
        if old is None or new is None:
            return ()
        start, end = self.lines_of(statements[0], statements[-1])
        lines = re.compile(f"(?m)^{old}(?=.*\\S)").finditer(self.document.text, start, end)
        return tuple(Edit(self.document.file, *line.span(), new) for line in lines)


def blocks_of(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for field in ("body", "orelse", "finalbody"):
        if (block := getattr(node, field, None)) and isinstance(block, list):
            yield block


def is_read(node: ast.AST) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _is_tight(operator: re.Match[str]) -> bool:
    return not operator.string[operator.start(1) - 1].isspace()


def _bound_in(scope: ast.AST) -> list[str]:
    names, waiting = [], list(ast.iter_child_nodes(scope))
    for node in waiting:
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and not is_read(node):
            names.append(node.id)
        elif not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            waiting += ast.iter_child_nodes(node)
    return list(dict.fromkeys(names))

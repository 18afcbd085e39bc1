"""A value of the wrong type, or text that needed tidying."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import Change, Rules, Scene, is_read
from grader.results import FixKind
from grader.submissions.source import callee_of

# By the value's type: a name for the conversion, what goes before and after it, and its cost.
AS_A_LIST = ("list", "list(", ")", 3.0)
COPY = ("a copy", "", "[:]", 3.6)
REVERSED = ("reversed", "", "[::-1]", 4.4)
LENGTH = ("len", "len(", ")", 3.8)
AS_TEXT = ("str", "str(", ")", 3.4)
CONVERSIONS = {
    "str": (
        ("int", "int(", ")", 2.6),
        ("float", "float(", ")", 2.9),
        ("strip", "", ".strip()", 3.2),
        ("lower", "", ".lower()", 3.3),
        ("upper", "", ".upper()", 3.6),
        ("split", "", ".split()", 3.4),
        ("list", "list(", ")", 4.0),
        LENGTH,
        REVERSED,
    ),
    "int": (AS_TEXT, ("abs", "abs(", ")", 4.4), ("float", "float(", ")", 4.6)),
    "float": (
        ("int", "int(", ")", 2.8),
        ("round", "round(", ")", 3.4),
        ("round", "round(", ", 2)", 3.4),
        ("abs", "abs(", ")", 4.2),
        AS_TEXT,
    ),
    "list": (
        COPY,
        LENGTH,
        REVERSED,
        ("tuple", "tuple(", ")", 3.6),
        ("sorted", "sorted(", ")", 4.4),
        ("set", "set(", ")", 4.8),
        ("sum", "sum(", ")", 4.8),
        ("join", '"".join(', ")", 4.4),
    ),
    "tuple": (AS_A_LIST, LENGTH, REVERSED),
    "set": (AS_A_LIST, LENGTH, ("sorted", "sorted(", ")", 3.4)),
    "dict": (LENGTH, ("a copy", "", ".copy()", 3.8)),
    **dict.fromkeys(
        """map filter zip range generator reversed list_reverseiterator dict_keys dict_values
        dict_items odict_keys""".split(),
        (AS_A_LIST,),
    ),
}


def by_type(node: ast.expr, scene: Scene) -> Iterator[Change]:
    parent = scene.parent(node)
    if not is_read(node) or isinstance(parent, ast.Expr) or node is getattr(parent, "func", None):
        return
    # The place to convert is where a value is made, or handed on.
    extra = 0 if isinstance(parent, ast.Assign | ast.Return | ast.For) else 0.4
    if isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value:
        extra = 1.5
    for kind in sorted(scene.types(node)):
        for name, before, after, cost in CONVERSIONS.get(kind, ()):
            edits = scene.wrap(node, before, after) if before else scene.follow(node, after)
            yield Change(FixKind.CONVERSION, cost + extra, edits, new=name)


def item_for_list(node: ast.BinOp | ast.AugAssign | ast.Call, scene: Scene) -> Iterator[Change]:
    """One item is joined to a list, as if it were a list too."""
    if isinstance(node, ast.Call):
        parts = node.args if callee_of(node) == "extend" else []
    elif not isinstance(node.op, ast.Add):
        return
    elif isinstance(node, ast.AugAssign):
        parts = [node.value] if scene.may_be(scene.text(node.target), ["list", "tuple"]) else []
    else:
        sides = (node.left, node.right), (node.right, node.left)
        parts = [part for part, other in sides if scene.is_a(other, ["list", "tuple"])]
    for part in parts:
        yield Change(FixKind.CONVERSION, 2.4, scene.wrap(part, "[", "]"), new="list")
        yield Change(FixKind.CONVERSION, 2.6, scene.wrap(part, "(", ",)"), new="tuple")


def displays(node: ast.List | ast.Tuple, scene: Scene) -> Iterator[Change]:
    if len(node.elts) == 1:
        yield Change(FixKind.CONVERSION, 3.4, scene.keep_only(node, node.elts[0]))
    if isinstance(node, ast.Tuple) and is_read(node) and scene.text(node).startswith("("):
        start, end = scene.span(node)
        edits = scene.at(start, start + 1, "[") + scene.at(end - 1, end, "]")
        yield Change(FixKind.CONVERSION, 3.2, edits, new="list")


RULES: Rules = [
    ((ast.Name, ast.Call, ast.Subscript, ast.BinOp, ast.Attribute), by_type),
    ((ast.BinOp, ast.AugAssign, ast.Call), item_for_list),
    ((ast.List, ast.Tuple), displays),
]

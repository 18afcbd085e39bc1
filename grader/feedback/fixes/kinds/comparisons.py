"""The wrong comparison."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import (
    ATOMS,
    NUMBERS,
    SEQUENCES,
    Change,
    Rules,
    Scene,
)
from grader.results import FixKind

SIGNS: dict[type, str] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip
COSTS = {
    "<": {"<=": 1, ">": 2.2, ">=": 2.8, "==": 3.2, "!=": 3.4},
    "<=": {"<": 1, ">=": 2.2, ">": 2.8, "==": 3.2, "!=": 3.6},
    ">": {">=": 1, "<": 2.2, "<=": 2.8, "==": 3.2, "!=": 3.4},
    ">=": {">": 1, "<=": 2.2, "<": 2.8, "==": 3.2, "!=": 3.6},
    "==": {"!=": 2.2, "<=": 2.6, ">=": 2.6, "<": 3.2, ">": 3.2, "in": 3},
    "!=": {"==": 2.2, "<": 3, ">": 3, "<=": 3.4, ">=": 3.4, "not in": 3},
    "in": {"not in": 2.2, "==": 3},
    "not in": {"in": 2.2, "!=": 3},
    "is": {"==": 1.5, "is not": 2.2},
    "is not": {"!=": 1.5, "is": 2.2},
}


def operators(node: ast.Compare, scene: Scene) -> Iterator[Change]:
    sides = [node.left, *node.comparators]
    for operator, left, right in zip(node.ops, sides, node.comparators, strict=False):
        old = SIGNS[type(operator)]
        for new, cost in COSTS[old].items():
            if not (new.endswith("in") and scene.is_a(right, NUMBERS)):
                edits = scene.operator_after(left, right, new)
                yield Change(FixKind.COMPARISON, cost, edits, old, new)


def chained_by_accident(node: ast.Compare, scene: Scene) -> Iterator[Change]:
    """`a in b == True` also compares b with True."""
    last = node.comparators[-1]
    if len(node.ops) > 1 and isinstance(last, ast.Constant) and isinstance(last.value, bool):
        end = scene.span(node.comparators[-2])[1]
        start = scene.span(node)[0]
        yield Change(FixKind.COMPARISON, 1.5, scene.at(start, start, "(") + scene.at(end, end, ")"))


def left_out_subject(node: ast.BoolOp, scene: Scene) -> Iterator[Change]:
    """`x == 1 or 2` is always true."""
    first, *rest = node.values
    bare = [value for value in rest if not isinstance(value, ast.Compare | ast.BoolOp)]
    if isinstance(first, ast.Compare) and bare:
        subject = f"{scene.text(first.left)} {SIGNS[type(first.ops[0])]} "
        edits = tuple(edit for value in bare for edit in scene.wrap(value, subject, ""))
        yield Change(FixKind.COMPARISON, 2, edits, "x == a or b", "x == a or x == b")


def whole_for_part(node: ast.Compare, scene: Scene) -> Iterator[Change]:
    """Two records are compared, where one field of each was meant."""
    sides = node.left, node.comparators[0]
    if all(scene.is_a(side, SEQUENCES) and isinstance(side, ATOMS) for side in sides):
        for index in ("[0]", "[1]"):
            edits = scene.follow(sides[0], index) + scene.follow(sides[1], index)
            yield Change(FixKind.INDEX, 3.5, edits)
        edits = scene.wrap(sides[0], "len(", ")") + scene.wrap(sides[1], "len(", ")")
        yield Change(FixKind.COMPARISON, 4, edits)
    if all(scene.is_a(side, ["str"]) and isinstance(side, ATOMS) for side in sides):
        edits = scene.follow(sides[0], ".lower()") + scene.follow(sides[1], ".lower()")
        yield Change(FixKind.CONVERSION, 3.5, edits, new="lower")
        edits = scene.wrap(sides[0], "int(", ")") + scene.wrap(sides[1], "int(", ")")
        yield Change(FixKind.CONVERSION, 3.5, edits, new="int")


RULES: Rules = [
    (ast.Compare, operators),
    (ast.Compare, chained_by_accident),
    (ast.BoolOp, left_out_subject),
    (ast.Compare, whole_for_part),
]

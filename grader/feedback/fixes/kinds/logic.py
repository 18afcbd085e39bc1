"""`and` for `or`, a condition the wrong way round, and one with a part too many or too few."""

import ast
import itertools
from collections.abc import Iterator

from grader.feedback.fixes.scene import (
    ATOMS,
    SEQUENCES,
    Change,
    Rules,
    Scene,
)
from grader.results import FixKind

MAX_WORDS = 24


def connectives(node: ast.BoolOp, scene: Scene) -> Iterator[Change]:
    old, new = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    pairs = list(itertools.pairwise(node.values))
    each = [scene.operator_after(left, right, new) for left, right in pairs]
    yield Change(FixKind.AND_OR, 2, sum(each, ()), old, new)
    for edits in each:
        yield Change(FixKind.AND_OR, 2.4, edits, old, new)
    for left, right in pairs:
        (left_start, left_end), (right_start, right_end) = scene.span(left), scene.span(right)
        yield Change(FixKind.CONDITION, 3.6, scene.at(left_start, right_start, ""))
        yield Change(FixKind.CONDITION, 3.6, scene.at(left_end, right_end, ""))
        yield Change(FixKind.ORDER, 3.8, scene.swap(left, right))
        if isinstance(right, ast.BoolOp):
            edits = scene.wrap(left, "(", "") + scene.wrap(right.values[0], "", ")")
            yield Change(FixKind.BRACKETS, 3, edits)
        if isinstance(left, ast.BoolOp):
            edits = scene.wrap(left.values[-1], "(", "") + scene.wrap(right, "", ")")
            yield Change(FixKind.BRACKETS, 3, edits)
    for value in node.values:
        yield from _negated(value, scene)


def needless_not(node: ast.UnaryOp, scene: Scene) -> Iterator[Change]:
    if isinstance(node.op, ast.Not):
        yield Change(FixKind.NEGATION, 2.4, scene.keep_only(node, node.operand))


def conditions(node: ast.If | ast.While | ast.IfExp, scene: Scene) -> Iterator[Change]:
    yield from _negated(node.test, scene)
    test = node.test
    before, after = ("(", ")") if isinstance(test, ast.BoolOp) else ("", "")
    inside = [part for part in ast.walk(test) if isinstance(part, ast.expr)]
    for name in dict.fromkeys(part.id for part in inside if isinstance(part, ast.Name)):
        if scene.is_a(name, ["int"]):
            for edge in (0, 1):
                yield Change(FixKind.CONDITION, 5, scene.wrap(test, "", f" or {name} == {edge}"))
            yield Change(
                FixKind.CONDITION, 5.2, scene.wrap(test, before, f"{after} and {name} != 0")
            )
        elif scene.is_a(name, SEQUENCES):
            yield Change(FixKind.CONDITION, 4.6, scene.wrap(test, f"{name} and {before}", after))
            yield Change(FixKind.CONDITION, 4.6, scene.wrap(test, f"not {name} or ", ""))
    for part in inside:
        if isinstance(part, ast.Subscript) and not isinstance(part.slice, ast.Slice | ast.Constant):
            index, sequence = scene.text(part.slice), scene.text(part.value)
            for guard in (f"{index} < len({sequence})", f"{index} >= 0"):
                edits = scene.wrap(test, f"{guard} and {before}", after)
                yield Change(FixKind.CONDITION, 4.6, edits)
    loops = [outer for outer in scene.document.ancestors(node) if isinstance(outer, ast.For)]
    if len(loops) > 1:
        clause = f" and {scene.text(loops[1].target)} != {scene.text(loops[0].target)}"
        yield Change(FixKind.CONDITION, 4.4, scene.wrap(test, before, after + clause))


def missing_alternative(node: ast.BoolOp, scene: Scene) -> Iterator[Change]:
    """One more of a row like `x == 1 or x == 2`."""
    last = node.values[-1]
    if not all(isinstance(value, ast.Compare) for value in node.values):
        return
    assert isinstance(last, ast.Compare)
    value = getattr(last.comparators[0], "value", None)
    if not isinstance(last.ops[0], ast.Eq | ast.NotEq) or not isinstance(value, int | str):
        return
    others = scene.vocabulary.words[:MAX_WORDS] if isinstance(value, str) else (value + 1, 0, 1)
    joint, sign = ("or", "==") if isinstance(node.op, ast.Or) else ("and", "!=")
    for other in others:
        clause = f" {joint} {scene.text(last.left)} {sign} {other!r}"
        yield Change(FixKind.CONDITION, 4.2, scene.wrap(node, "", clause))


def missing_lower_bound(node: ast.Compare, scene: Scene) -> Iterator[Change]:
    if len(node.ops) > 1 or not scene.is_a(node.left, ["int"]):
        return
    if isinstance(node.ops[0], ast.Lt | ast.LtE):
        yield Change(FixKind.CONDITION, 4, scene.wrap(node, "0 <= ", ""))
    elif isinstance(node.ops[0], ast.Gt | ast.GtE):
        yield Change(
            FixKind.CONDITION, 4.2, scene.wrap(node, f"{scene.text(node.left)} < 0 or ", "")
        )


def _negated(test: ast.expr, scene: Scene) -> Iterator[Change]:
    """A single comparison has an opposite of its own."""
    if isinstance(test, ATOMS):
        yield Change(FixKind.NEGATION, 2.6, scene.wrap(test, "not ", ""))
    elif isinstance(test, ast.BoolOp) or len(getattr(test, "ops", ())) > 1:
        yield Change(FixKind.NEGATION, 3.2, scene.wrap(test, "not (", ")"))


RULES: Rules = [
    (ast.BoolOp, connectives),
    (ast.UnaryOp, needless_not),
    ((ast.If, ast.While, ast.IfExp), conditions),
    (ast.BoolOp, missing_alternative),
    (ast.Compare, missing_lower_bound),
]

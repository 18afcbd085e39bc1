"""Off by one, and other wrong bounds of a loop."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import SEQUENCES, Change, Rules, Scene, is_read
from grader.results import FixKind
from grader.submissions.source import callee_of

# By what the number is used in. Elsewhere, one more or less mostly makes up for another mistake.
COSTS: dict[type, float] = {
    ast.Subscript: 2.6, ast.Slice: 2.4, ast.Compare: 3.2, ast.Return: 3.2, ast.Call: 3.2,
    ast.FormattedValue: 3.2, ast.IfExp: 3.2, ast.Assign: 3.6, ast.AugAssign: 3.8, ast.Tuple: 3.8,
    ast.BinOp: 4.2,
}  # fmt: skip
IN_A_RANGE = 2.0


def one_more_or_less(node: ast.expr, scene: Scene) -> Iterator[Change]:
    parent = scene.parent(node)
    if type(parent) not in COSTS or not is_read(node) or not scene.may_be(node, ["int"]):
        return
    if node is getattr(parent, "func", None) or _is_stepped(node):
        return
    if isinstance(parent, ast.Subscript) and node is parent.value:
        return
    cost = IN_A_RANGE if callee_of(parent) == "range" else COSTS[type(parent)]
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub):
        return  # the whole sum gets it
    before, after = ("(", ")") if isinstance(parent, ast.BinOp) else ("", "")
    for step in (" + 1", " - 1"):
        yield Change(FixKind.OFF_BY_ONE, cost, scene.wrap(node, before, step + after))


def needless_step(node: ast.BinOp, scene: Scene) -> Iterator[Change]:
    if _is_stepped(node) and getattr(node.right, "value", None) == 1:
        yield Change(FixKind.OFF_BY_ONE, 1.9, scene.keep_only(node, node.left))


def ranges(node: ast.Call, scene: Scene) -> Iterator[Change]:
    if callee_of(node) == "enumerate" and len(node.args) == 1 and not node.keywords:
        yield Change(FixKind.OFF_BY_ONE, 3, scene.wrap(node.args[0], "", ", 1"))
    if callee_of(node) != "range" or not node.args:
        return
    first, last = node.args[0], node.args[-1]
    yield Change(FixKind.RANGE, 4, scene.wrap(node, "reversed(", ")"))
    if len(node.args) == 1:
        yield Change(FixKind.OFF_BY_ONE, 1.8, scene.wrap(first, "1, ", ""))
        yield Change(FixKind.OFF_BY_ONE, 2.8, scene.wrap(first, "1, ", " + 1"))
        for name in _outer_counters(node, scene):
            yield Change(FixKind.RANGE, 3.8, scene.wrap(first, f"{name} + 1, ", ""))
    else:
        yield Change(FixKind.RANGE, 3.2, scene.replace(first, "0"))
    if len(node.args) == 2:
        for step in (" + 1", " - 1"):
            edits = scene.wrap(first, "", step) + scene.wrap(last, "", step)
            yield Change(FixKind.OFF_BY_ONE, 3.6, edits)
        for step in (", -1", ", 2"):
            yield Change(FixKind.RANGE, 3.5, scene.wrap(last, "", step))
    stop = node.args[min(1, len(node.args) - 1)]
    for name in scene.variables(node):
        if scene.is_a(name, SEQUENCES):
            yield Change(FixKind.RANGE, 4.2, scene.replace(stop, f"len({name})"))


def _outer_counters(node: ast.AST, scene: Scene) -> list[str]:
    loops = [outer for outer in scene.document.ancestors(node) if isinstance(outer, ast.For)]
    return [loop.target.id for loop in loops[1:] if isinstance(loop.target, ast.Name)]


def _is_stepped(node: ast.expr) -> bool:
    """It ends in a number of its own, which is the thing to change."""
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Add | ast.Sub)
        and isinstance(node.right, ast.Constant)
    )


RULES: Rules = [
    ((ast.Name, ast.Call, ast.BinOp, ast.Subscript, ast.Attribute), one_more_or_less),
    (ast.BinOp, needless_step),
    (ast.Call, ranges),
]

"""The wrong operator, operand or brackets."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import NUMBERS, SEQUENCES, Change, Edits, Rules, Scene, is_read
from grader.results import FixKind
from grader.submissions.source import callee_of

SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|",
}  # fmt: skip
COSTS = {
    "+": {"-": 2.2, "*": 3.2},
    "-": {"+": 2.2, "*": 4, "//": 4.5},
    "*": {"+": 3, "**": 3, "/": 3.2, "//": 3.6, "-": 4},
    "/": {"//": 1.5, "*": 3, "%": 3.5},
    "//": {"/": 1.5, "%": 2.8, "*": 3.2},
    "%": {"//": 2.8, "/": 3.5},
    "**": {"*": 2.8},
    "^": {"**": 1.5},
    "&": {"and": 2, "|": 2.5},
    "|": {"or": 2, "&": 2.5},
}


def operators(node: ast.BinOp, scene: Scene) -> Iterator[Change]:
    old = SIGNS.get(type(node.op), "")
    is_joining = old == "+" and scene.is_a(node, SEQUENCES)
    for new, cost in () if is_joining else COSTS.get(old, {}).items():
        edits = scene.operator_after(node.left, node.right, new)
        yield Change(FixKind.ARITHMETIC, cost, edits, old, new)
    if old != "+" and scene.is_a(node.right, SEQUENCES):
        yield Change(
            FixKind.ARITHMETIC, 1.5, scene.operator_after(node.left, node.right, "+"), old, "+"
        )
    if is_joining or old not in ("+", "*"):
        yield Change(FixKind.ORDER, 3.2, scene.swap(node.left, node.right))
    for part in (node.left, node.right):
        yield Change(FixKind.ARITHMETIC, 3.6, scene.keep_only(node, part))


def updates(node: ast.AugAssign, scene: Scene) -> Iterator[Change]:
    old = SIGNS.get(type(node.op), "")
    for new, cost in COSTS.get(old, {}).items():
        edits = scene.operator_after(node.target, node.value, f"{new}=")
        yield Change(FixKind.ARITHMETIC, cost, edits, f"{old}=", f"{new}=")
    edits = scene.operator_after(node.target, node.value, "=")
    yield Change(FixKind.ASSIGNMENT, 2.8, edits, f"{old}=", "=")
    if old == "+" and scene.may_be(node.value, SEQUENCES):
        edits += scene.wrap(node.value, "", f" + {scene.text(node.target)}")
        yield Change(FixKind.ORDER, 4, edits)


def brackets(node: ast.BinOp, scene: Scene) -> Iterator[Change]:
    """Brackets that make the other of two operators come first."""
    left, right = node.left, node.right
    if isinstance(right, ast.BinOp):
        yield Change(FixKind.BRACKETS, 3, _bracket(left, right.left, scene))
    if isinstance(left, ast.BinOp):
        yield Change(FixKind.BRACKETS, 3, _bracket(left.right, right, scene))
    for part in (left, right):
        start, end = scene.span(part)
        text = scene.document.text
        if isinstance(part, ast.BinOp) and text[start - 1 : start] + text[end : end + 1] == "()":
            edits = scene.at(start - 1, start, "") + scene.at(end, end + 1, "")
            yield Change(FixKind.BRACKETS, 3.4, edits)


def signs(node: ast.expr, scene: Scene) -> Iterator[Change]:
    if isinstance(node, ast.UnaryOp):
        if isinstance(node.op, ast.USub):
            yield Change(FixKind.ARITHMETIC, 2.6, scene.keep_only(node, node.operand), "-x", "x")
    elif is_read(node) and scene.is_a(node, NUMBERS):
        yield Change(FixKind.ARITHMETIC, 5.2, scene.wrap(node, "-", ""), "x", "-x")
        if not isinstance(scene.parent(node), ast.BinOp | ast.Subscript):
            for factor in (" * 2", " // 2", " ** 2"):
                yield Change(FixKind.ARITHMETIC, 5.4, scene.wrap(node, "", factor))


def missing_term(node: ast.expr, scene: Scene) -> Iterator[Change]:
    parent = scene.parent(node)
    is_whole = isinstance(parent, ast.Assign | ast.Return) or callee_of(parent) in (
        "print",
        "range",
    )
    if is_whole and is_read(node) and scene.is_a(node, NUMBERS):
        for name in scene.variables(node):
            for sign in "+-" if scene.is_a(name, NUMBERS) else "":
                yield Change(FixKind.ARITHMETIC, 5.6, scene.wrap(node, "", f" {sign} {name}"))


def _bracket(first: ast.expr, last: ast.expr, scene: Scene) -> Edits:
    return scene.wrap(first, "(", "") + scene.wrap(last, "", ")")


RULES: Rules = [
    (ast.BinOp, operators),
    (ast.AugAssign, updates),
    (ast.BinOp, brackets),
    ((ast.UnaryOp, ast.Name), signs),
    ((ast.Name, ast.BinOp, ast.Subscript), missing_term),
]

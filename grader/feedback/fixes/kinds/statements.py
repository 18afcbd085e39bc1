"""A statement too many or too few, such as a `break`."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import LOOPS, Change, Rules, Scene, blocks_of
from grader.results import FixKind
from grader.submissions.source import callee_of

JUMPS = (ast.Break, ast.Continue, ast.Return, ast.Pass)


def jumps(node: ast.stmt, scene: Scene) -> Iterator[Change]:
    if not scene.enclosing(node, LOOPS):
        return
    old = type(node).__name__.lower()
    for new in ("break", "continue"):
        yield Change(
            FixKind.KEYWORD, 3.6 if old == "return" else 2.6, scene.replace(node, new), old, new
        )
    if isinstance(node, ast.Break):
        new = "return" if scene.enclosing(node, ast.FunctionDef) else "exit()"
        yield Change(FixKind.KEYWORD, 3.4, scene.replace(node, new), old, new)


def missing_jump(node: ast.If | ast.ExceptHandler, scene: Scene) -> Iterator[Change]:
    leave = "return" if scene.enclosing(node, ast.FunctionDef) else "exit()"
    for block in blocks_of(node):
        if isinstance(block[-1], (*JUMPS, ast.If)):
            continue
        if scene.enclosing(node, LOOPS):
            yield Change(FixKind.MISSING_BREAK, 3, scene.add_after(block[-1], "break"))
            edits = scene.add_after(block[-1], "continue")
            yield Change(FixKind.MISSING_STATEMENT, 3.8, edits, new="continue")
        edits = scene.add_after(block[-1], leave)
        yield Change(FixKind.MISSING_STATEMENT, 3.6, edits, new=leave)


def one_too_many(node: ast.stmt, scene: Scene) -> Iterator[Change]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Break):
        yield Change(FixKind.EXTRA_BREAK, 3, scene.replace(node, "pass"))
    else:
        cost = 3.0 if callee_of(getattr(node, "value", None)) == "print" else 4
        cost += 0.8 if isinstance(node, ast.If) else 0
        if not scene.text(node).startswith("elif"):
            yield Change(FixKind.EXTRA_STATEMENT, cost, scene.replace(node, "pass"))


def forgets_the_total(node: ast.Assign, scene: Scene) -> Iterator[Change]:
    target = node.targets[0]
    if len(node.targets) == 1 and not isinstance(target, ast.Tuple):
        is_repeated = scene.enclosing(node, LOOPS)
        for new, cost in (("+=", 2.6), ("-=", 3.6), ("*=", 3.8)) if is_repeated else ():
            edits = scene.operator_after(target, node.value, new)
            yield Change(FixKind.ASSIGNMENT, cost, edits, "=", new)


def missing_step(node: ast.While, scene: Scene) -> Iterator[Change]:
    names = [part.id for part in ast.walk(node.test) if isinstance(part, ast.Name)]
    for name in dict.fromkeys(names):
        for sign in "+-" if scene.is_a(name, ["int"]) else "":
            edits = scene.add_after(node.body[-1], f"{name} {sign}= 1")
            yield Change(FixKind.MISSING_STATEMENT, 3.4, edits, new="a step of the counter")
    # What was read before the loop has to be read again in it.
    for part in scene.document.nodes:
        is_setting = isinstance(part, ast.Assign) and getattr(part.targets[0], "id", "") in names
        if is_setting and isinstance(part, ast.Assign) and isinstance(part.value, ast.Call):
            edits = scene.add_after(node.body[-1], scene.text(part))
            yield Change(FixKind.MISSING_STATEMENT, 3.6, edits, new="a step of the counter")


def missing_global(node: ast.FunctionDef, scene: Scene) -> Iterator[Change]:
    parameters = {argument.arg for argument in node.args.args}
    for name in scene.bound_in(node):
        if name in scene.bound_in(scene.document.tree) and name not in parameters:
            edits = scene.add_before(node.body[0], f"global {name}")
            yield Change(FixKind.MISSING_STATEMENT, 3, edits, new="global")


def missing_read(node: ast.Assign, scene: Scene) -> Iterator[Change]:
    if any(callee_of(part) == "input" for part in ast.walk(node)):
        yield Change(FixKind.MISSING_STATEMENT, 4.4, scene.add_before(node, "input()"), new="input")


RULES: Rules = [
    (JUMPS, jumps),
    ((ast.If, ast.ExceptHandler), missing_jump),
    (
        (ast.Expr, ast.Assign, ast.AugAssign, ast.Break, ast.Continue, ast.Return, ast.If),
        one_too_many,
    ),
    (ast.Assign, forgets_the_total),
    (ast.While, missing_step),
    (ast.FunctionDef, missing_global),
    (ast.Assign, missing_read),
]

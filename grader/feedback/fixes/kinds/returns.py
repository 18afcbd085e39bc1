"""An answer that is worked out, but never returned or printed."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import SEQUENCES, Change, Rules, Scene
from grader.results import FixKind
from grader.submissions.source import callee_of

PLAIN_ANSWERS = ("True", "False", "0", "-1", "[]", "None", '""', "()", "1")
MAX_NAMES = 8


def print_for_return(node: ast.Expr, scene: Scene) -> Iterator[Change]:
    value, is_inside = node.value, scene.enclosing(node, ast.FunctionDef)
    if isinstance(value, ast.Call) and callee_of(value) == "print":
        if is_inside and len(value.args) == 1:
            edits = scene.at(scene.span(node)[0], scene.span(value.args[0])[0], "return ")
            edits += scene.at(scene.span(value.args[0])[1], scene.span(node)[1], "")
            yield Change(FixKind.PRINT_FOR_RETURN, 1.8, edits)
    elif not isinstance(value, ast.Constant) and scene.types(value) != {"NoneType"}:
        yield Change(FixKind.MISSING_PRINT, 2.4, scene.wrap(node, "print(", ")"))
    if is_inside and not isinstance(value, ast.Constant) and callee_of(value) != "print":
        yield Change(FixKind.MISSING_RETURN, 2.6, scene.wrap(node, "return ", ""))


def wrong_return(node: ast.Return, scene: Scene) -> Iterator[Change]:
    if node.value:
        edits = scene.replace(node, f"print({scene.text(node.value)})")
        yield Change(FixKind.MISSING_PRINT, 3, edits)
    for answer in _answers(node, scene):
        yield Change(FixKind.RETURN_VALUE, 4.2, scene.replace(node, f"return {answer}"))


def missing_return(node: ast.FunctionDef, scene: Scene) -> Iterator[Change]:
    last = node.body[-1]
    if isinstance(last, ast.Return):
        return
    for answer in _answers(node, scene):
        text = f"return {answer}"
        edits = (
            scene.replace(last, text) if isinstance(last, ast.Pass) else scene.add_after(last, text)
        )
        yield Change(FixKind.MISSING_RETURN, 2.4 if answer.isidentifier() else 2.8, edits)


def empty_input(node: ast.FunctionDef, scene: Scene) -> Iterator[Change]:
    """Nothing deals with an empty list or text."""
    first = node.body[min(len(node.body) - 1, 1 if ast.get_docstring(node) else 0)]
    step = (scene.margin(first) or "")[node.col_offset :]
    for name in (argument.arg for argument in node.args.args):
        for answer in (name, *PLAIN_ANSWERS) if scene.is_a(name, [*SEQUENCES, "dict"]) else ():
            edits = scene.add_before(first, f"if not {name}:\n{step}return {answer}")
            yield Change(FixKind.EMPTY_INPUT, 3.9, edits)


def missing_ending(node: ast.Module, scene: Scene) -> Iterator[Change]:
    """The program never prints its answer, or never starts."""
    if not node.body:
        return
    last = node.body[-1]
    for name in scene.variables(node)[-MAX_NAMES:]:
        yield Change(FixKind.MISSING_PRINT, 3.6, scene.add_after(last, f"print({name})"))
    for answer in scene.vocabulary.answers:
        yield Change(FixKind.MISSING_PRINT, 4.6, scene.add_after(last, f"print({answer!r})"))
    used = {part.id for part in scene.document.nodes if isinstance(part, ast.Name)}
    for part in node.body:
        if isinstance(part, ast.FunctionDef) and part.name not in used and not part.args.args:
            yield Change(FixKind.UNCALLED, 1.5, scene.add_after(last, f"{part.name}()"))


def _answers(node: ast.stmt, scene: Scene) -> list[str]:
    function = node if isinstance(node, ast.FunctionDef) else scene.enclosing(node, ast.FunctionDef)
    names = scene.bound_in(function)[:MAX_NAMES] if function else []
    lengths = [f"len({name})" for name in names if scene.is_a(name, SEQUENCES)]
    return [*names, *PLAIN_ANSWERS, *lengths]


RULES: Rules = [
    (ast.Expr, print_for_return),
    (ast.Return, wrong_return),
    (ast.FunctionDef, missing_return),
    (ast.FunctionDef, empty_input),
    (ast.Module, missing_ending),
]

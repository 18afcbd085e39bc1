"""One name for another, a misspelt one, and two in the wrong order."""

import ast
import builtins
import difflib
import itertools
import math
import sys
from collections.abc import Iterator

from grader.feedback.fixes.scene import (
    Change,
    Edits,
    Rules,
    Scene,
    is_read,
)
from grader.results import FixKind

METHODS = sorted({name for kind in (str, list, dict, set) for name in dir(kind) if name[0] != "_"})
BUILTINS = [name for name in dir(builtins) if name[0] != "_" or name == "__name__"]
MAX_OTHERS = 12


def variables(node: ast.Name, scene: Scene) -> Iterator[Change]:
    parent, reach = scene.parent(node), scene.variables(node)
    is_known = node.id in reach
    if not is_known and not (_is_undefined(node, scene) or scene.is_a(node, ["type"])):
        return
    if not is_known:
        yield from _misspelt(node, scene)
    if node is getattr(parent, "func", None):
        return
    types = scene.types(node) if is_known else frozenset()
    others = [name for name in reach if name != node.id][: 2 * MAX_OTHERS]
    alike = [name for name in others if not types or scene.may_be(name, types)][:MAX_OTHERS]
    # The more there are to choose from, the less one that fits means.
    cost = (2.6 if is_read(node) else 3.4) + 0.3 * math.log2(1 + len(alike))
    twins = _twins(node, scene.enclosing(node, ast.stmt), scene)
    for name in others:
        if name in alike:
            yield Change(FixKind.NAME, cost if is_known else 2, scene.replace(node, name))
            if len(twins) > 1 and node is twins[0]:
                yield Change(FixKind.NAME, cost + 0.3, _renamed(twins, name, scene))
        else:
            yield Change(FixKind.NAME, cost + 1.3, scene.replace(node, name))
    if is_read(node) and scene.is_a(node, ["int"]):
        for number in "01":
            yield Change(FixKind.CONSTANT, 4.8, scene.replace(node, number))


def fixed_for_variable(node: ast.Constant, scene: Scene) -> Iterator[Change]:
    if not isinstance(scene.parent(node), ast.JoinedStr | ast.Expr):
        names = [name for name in scene.variables(node) if scene.is_a(name, scene.types(node))]
        for name in names[:MAX_OTHERS]:
            cost = 2 if node.value == name else 4.4
            yield Change(FixKind.NAME, cost, scene.replace(node, name))


def attributes(node: ast.Attribute, scene: Scene) -> Iterator[Change]:
    nodes = scene.document.nodes
    own = [part.attr for part in nodes if isinstance(part, ast.Attribute) and not is_read(part)]
    methods = [part.name for part in nodes if isinstance(part, ast.FunctionDef)]
    end = scene.span(node)[1]
    if node.attr in own:
        others, cost = list(dict.fromkeys(own))[:MAX_OTHERS], 3.2
    elif node.attr in METHODS or node.attr in methods:
        return
    else:
        others, cost = difflib.get_close_matches(node.attr, [*own, *methods, *METHODS], 3), 2
    for name in others:
        yield Change(FixKind.NAME, cost, scene.at(end - len(node.attr), end, name))


def order(node: ast.Call | ast.Tuple | ast.List | ast.IfExp, scene: Scene) -> Iterator[Change]:
    if isinstance(node, ast.IfExp):
        parts = [node.body, node.orelse]
    else:
        parts = node.args if isinstance(node, ast.Call) else node.elts
    for first, second in itertools.combinations(parts if len(parts) <= 6 else (), 2):
        yield Change(FixKind.ORDER, 3.2 if is_read(node) else 3.5, scene.swap(first, second))


def _is_undefined(node: ast.Name, scene: Scene) -> bool:
    defined = scene.definitions
    is_imported = "*" in defined and scene.types(node)
    return not (is_imported or node.id in BUILTINS or node.id in defined)


def _misspelt(node: ast.Name, scene: Scene) -> Iterator[Change]:
    scope = scene.enclosing(node, ast.FunctionDef) or scene.document.tree
    twins, reach = _twins(node, scope, scene), scene.variables(node)
    close = difflib.get_close_matches(node.id, [*reach, *scene.definitions, *BUILTINS], 3)
    for name in [*close, *reach[:MAX_OTHERS]]:
        cost = (1 if name in close else 2.2) + 0.4 * min(len(twins) - 1, 3)
        yield Change(FixKind.MISSPELT_NAME, cost, _renamed(twins, name, scene))
    yield from _set_under_another_name(node, scope, scene)
    if node.id in sys.stdlib_module_names and scene.document.tree.body:
        edits = scene.add_before(scene.enclosing(node, ast.stmt), f"import {node.id}")
        yield Change(FixKind.MISSING_STATEMENT, 1.5, edits, new="import")
    yield Change(FixKind.TEXT, 3, scene.wrap(node, '"', '"'))
    yield from never_set(node, scene)


def _set_under_another_name(node: ast.Name, scope: ast.AST, scene: Scene) -> Iterator[Change]:
    names = [part for part in ast.walk(scope) if isinstance(part, ast.Name)]
    for part in [part for part in names if not is_read(part)][: 3 * MAX_OTHERS]:
        is_close = difflib.get_close_matches(node.id, [part.id], 1)
        yield Change(FixKind.MISSPELT_NAME, 1.2 if is_close else 2.4, scene.replace(part, node.id))
    for parameter in scope.args.args if isinstance(scope, ast.FunctionDef) else ():
        start = scene.span(parameter)[0]
        yield Change(
            FixKind.MISSPELT_NAME, 2.4, scene.at(start, start + len(parameter.arg), node.id)
        )


def never_set(node: ast.Name, scene: Scene) -> Iterator[Change]:
    """A variable is added to before it has a value."""
    statements = [outer for outer in scene.document.ancestors(node) if isinstance(outer, ast.stmt)]
    outermost = next(
        outer
        for outer in statements
        if isinstance(scene.parent(outer), ast.FunctionDef | ast.Module)
    )
    for value in ("[]", "0", '""', "{}", "False"):
        edits = scene.add_before(outermost, f"{node.id} = {value}")
        yield Change(FixKind.MISSING_STATEMENT, 2.4, edits, new="a starting value")


def unset_variable(node: ast.Name, scene: Scene) -> Iterator[Change]:
    """It is set somewhere, but was never seen to have a value."""
    is_used = is_read(node) or isinstance(scene.parent(node), ast.AugAssign)
    if is_used and not scene.types(node) and node.id in scene.variables(node):
        yield from (change._replace(cost=3.6) for change in never_set(node, scene))


def assignment_backwards(node: ast.Assign, scene: Scene) -> Iterator[Change]:
    if isinstance(node.value, ast.Name | ast.Subscript | ast.Attribute):
        yield Change(FixKind.ORDER, 3.4, scene.swap(node.targets[0], node.value))


def _twins(node: ast.Name, within: ast.AST, scene: Scene) -> list[ast.Name]:
    """In a compound statement, only those of its first line count."""
    is_scope = isinstance(within, ast.FunctionDef | ast.Module)
    parts = ast.walk(within if is_scope else getattr(within, "test", None) or within)
    found = [part for part in parts if isinstance(part, ast.Name) and part.id == node.id]
    return sorted(
        (part for part in found if is_scope or part.lineno == node.lineno), key=scene.span
    )


def _renamed(nodes: list[ast.Name], name: str, scene: Scene) -> Edits:
    return tuple(edit for node in nodes for edit in scene.replace(node, name))


def function_names(node: ast.FunctionDef, scene: Scene) -> Iterator[Change]:
    """The cases call a function that the program has under another name."""
    start = scene.document.text.find(node.name, scene.span(node)[0] + len("def"))
    for name in scene.vocabulary.functions:
        if name not in scene.definitions:
            edits = scene.at(start, start + len(node.name), name)
            calls = [
                n for n in scene.document.nodes if isinstance(n, ast.Name) and n.id == node.name
            ]
            yield Change(FixKind.MISSPELT_NAME, 1.5, edits + _renamed(calls, name, scene))


RULES: Rules = [
    (ast.Name, variables),
    (ast.Name, unset_variable),
    (ast.Assign, assignment_backwards),
    (ast.Constant, fixed_for_variable),
    (ast.Attribute, attributes),
    ((ast.Call, ast.Tuple, ast.List, ast.IfExp), order),
    (ast.FunctionDef, function_names),
]

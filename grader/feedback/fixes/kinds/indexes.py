"""A position for its item, a whole for its part, and the other way round."""

import ast
from collections.abc import Iterator

from grader.feedback.fixes.scene import SEQUENCES, Change, Rules, Scene, is_read
from grader.results import FixKind
from grader.submissions.source import callee_of


def missing_index(node: ast.Name | ast.Subscript, scene: Scene) -> Iterator[Change]:
    parent = scene.parent(node)
    if not is_read(node) or node is getattr(parent, "func", None):
        return
    names = scene.variables(node)
    if scene.is_a(node, SEQUENCES):
        for index, cost in (("0", 3.6), ("1", 3.8), ("-1", 4.2), ("1:", 4.8), (":-1", 4.8)):
            yield Change(FixKind.INDEX, cost, scene.follow(node, f"[{index}]"))
        for name in _counters(node, scene):
            yield Change(FixKind.INDEX, 3.8, scene.follow(node, f"[{name}]"))
            yield Change(FixKind.INDEX, 5, scene.follow(node, f"[:{name}]"))
    if isinstance(node, ast.Name) and node.id in _counters(node, scene):
        for name in names:
            if scene.is_a(name, [*SEQUENCES, "dict"]):
                yield Change(FixKind.INDEX, 3.6, scene.wrap(node, f"{name}[", "]"))


def wrong_index(node: ast.Subscript, scene: Scene) -> Iterator[Change]:
    index, inner = node.slice, node.value
    yield Change(FixKind.INDEX, 3.6, scene.keep_only(node, inner))
    if isinstance(index, ast.Slice):
        for bound in filter(None, (index.lower, index.upper, index.step)):
            yield Change(FixKind.INDEX, 3.6, scene.replace(bound, ""))
        if only := (None if index.lower and index.upper else index.lower or index.upper):
            text = f":{scene.text(only)}" if index.lower else f"{scene.text(only)}:"
            yield Change(FixKind.INDEX, 3.6, scene.replace(index, text))
        return
    if not isinstance(index, ast.Constant):
        yield Change(FixKind.INDEX, 3.6, scene.keep_only(node, index))
        yield Change(FixKind.INDEX, 4.6, scene.replace(index, "-1"))
    for before, after in (("", ":"), (":", "")):
        yield Change(FixKind.INDEX, 4.8, scene.wrap(index, before, after))
    if isinstance(inner, ast.Subscript):
        yield Change(FixKind.ORDER, 2.8, scene.swap(inner.slice, index))


def every_index(node: ast.Assign, scene: Scene) -> Iterator[Change]:
    """Fields are exchanged, where whole records were meant."""
    nested = [
        part
        for part in ast.walk(node)
        if isinstance(part, ast.Subscript) and isinstance(part.value, ast.Subscript)
    ]
    if len(nested) > 1:
        edits = [scene.at(scene.span(part.value)[1], scene.span(part)[1], "") for part in nested]
        yield Change(FixKind.INDEX, 3.8, sum(edits, ()))
    target, value = node.targets[0], node.value
    if isinstance(target, ast.Subscript) and isinstance(value, ast.Subscript):
        both = scene.keep_only(target, target.value) + scene.keep_only(value, value.value)
        yield Change(FixKind.INDEX, 3.8, both)


def loops(node: ast.For | ast.comprehension, scene: Scene) -> Iterator[Change]:
    over = node.iter
    if scene.is_a(over, ["int"]):
        yield Change(FixKind.RANGE, 1.5, scene.wrap(over, "range(", ")"))
    if scene.is_a(over, SEQUENCES):
        yield Change(FixKind.RANGE, 3.2, scene.wrap(over, "range(len(", "))"))
        yield Change(FixKind.RANGE, 3.4, scene.wrap(over, "enumerate(", ")"))
    if scene.is_a(over, ["dict"]):
        for method in (".items()", ".values()"):
            yield Change(FixKind.CALL, 3, scene.follow(over, method))
    if isinstance(over, ast.Call) and callee_of(over) == "range":
        for part in ast.walk(over):
            if isinstance(part, ast.Call) and callee_of(part) == "len" and part.args:
                yield Change(FixKind.RANGE, 3.6, scene.keep_only(over, part.args[0]))


def _counters(node: ast.AST, scene: Scene) -> list[str]:
    """The variables that the loops around it step through."""
    names = []
    for outer in scene.document.ancestors(node):
        heads = [outer, *getattr(outer, "generators", ())]
        for head in heads:
            if isinstance(head, ast.For | ast.comprehension | ast.While):
                part = head.test if isinstance(head, ast.While) else head.target
                names += [name.id for name in ast.walk(part) if isinstance(name, ast.Name)]
    return [name for name in dict.fromkeys(names) if scene.may_be(name, ["int"])]


RULES: Rules = [
    ((ast.Name, ast.Subscript), missing_index),
    (ast.Subscript, wrong_index),
    (ast.Assign, every_index),
    ((ast.For, ast.comprehension), loops),
]

"""The methods that Python calls although the source shows no call of them."""

import ast
from collections.abc import Iterator

from grader.submissions.source import last_name

BUILT_INS = {"str": "__str__", "print": "__str__", "repr": "__repr__", "len": "__len__"}


def unwritten_calls(code: ast.AST) -> Iterator[ast.Attribute]:
    """`len(rest)` as `rest.__len__`, and so on."""
    for node in ast.walk(code):
        for receiver, method in _special_methods(node):
            yield ast.copy_location(ast.Attribute(receiver, method, ast.Load()), receiver)


def is_tested_in(code: ast.AST, value: ast.expr) -> bool:
    """For being there at all, as the link to the next node of a list or tree is."""
    tested: list[ast.expr] = []
    for node in ast.walk(code):
        if isinstance(node, ast.If | ast.IfExp):
            tested.append(node.test)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            tested.append(node.operand)
        elif isinstance(node, ast.BoolOp):
            tested += node.values
        elif isinstance(node, ast.Compare) and getattr(node.comparators[0], "value", 0) is None:
            tested.append(node.left)
    return isinstance(value, ast.Attribute) and ast.dump(value) in map(ast.dump, tested)


def is_a_property(function: ast.AST) -> bool:
    return "property" in map(last_name, getattr(function, "decorator_list", ()))


def _special_methods(node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    if isinstance(node, ast.Call) and (method := BUILT_INS.get(getattr(node.func, "id", ""))):
        yield from ((argument, method) for argument in node.args)
    elif isinstance(node, ast.FormattedValue):
        yield node.value, "__repr__" if node.conversion == ord("r") else "__str__"
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        yield node.comparators[0], "__contains__"
    elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        yield node.value, "__getitem__"
    elif isinstance(node, ast.YieldFrom):
        yield node.value, "__iter__"
    elif isinstance(node, ast.For | ast.comprehension):
        yield node.iter, "__iter__"

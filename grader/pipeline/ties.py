"""Finds the reference's ties, such as 0.125 to two decimals, which may round either way.

Its output cannot show them, so it is run again with each float moved by a hair just before it is
rounded.
"""

import ast
from collections.abc import Iterator

from grader.submissions.source import Source

NUDGES = (1 + 1e-12, 1 - 1e-12)


def nudged_versions(source: Source) -> Iterator[Source]:
    """None for a program that rounds nothing."""
    for factor in NUDGES:
        nudger, files = _Nudger(factor), dict(source.files)
        for name in source.trees:
            files[name] = ast.unparse(nudger.visit(ast.parse(files[name]))).encode()
        if not nudger.has_nudged:
            return
        yield Source(source.name, files)


class _Nudger(ast.NodeTransformer):
    def __init__(self, factor: float) -> None:
        # It names no builtin, since the program may have a `type` or `float` of its own.
        text = f"lambda v: v * {factor!r} if v.__class__ is (0.0).__class__ else v"
        self._function = ast.parse(text, mode="eval").body
        self.has_nudged = False

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        if node.format_spec and "." in ast.unparse(node.format_spec):
            node.value = self._nudged(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "id", "") in ("round", "format"):
            node.args[:1] = map(self._nudged, node.args[:1])
        elif getattr(node.func, "attr", "") == "format":
            node.args[:] = map(self._nudged, node.args)
            for keyword in node.keywords:
                keyword.value = self._nudged(keyword.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", 0), str):
            if isinstance(node.right, ast.Tuple):
                node.right.elts[:] = map(self._nudged, node.right.elts)
            else:
                node.right = self._nudged(node.right)
        return node

    def _nudged(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.Starred):
            return value
        self.has_nudged = True
        return ast.Call(self._function, [value], [])

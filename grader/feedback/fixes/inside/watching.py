"""Compiles a program so that it notes the type of each expression that it works out."""

import _ast as ast  # the module above it takes longer to import than all of this takes
from types import CodeType
from typing import Any

NOTE = "__note_type__"
WATCHED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp, ast.IfExp)
LEFT_ALONE = ("pattern", "annotation", "returns", "func")


def watched(text: str, file: str) -> CodeType:
    tree: Any = compile(text, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    _watch(tree, text.encode().split(b"\n"))
    code: CodeType = compile(tree, file, "exec", dont_inherit=True)
    return code


def _watch(node: Any, lines: list[bytes]) -> Any:
    if not isinstance(node, ast.AST):
        return node
    for field in node._fields:
        value = getattr(node, field, None)
        if isinstance(value, list):
            value[:] = [_watch(item, lines) for item in value]
        elif field not in LEFT_ALONE:
            setattr(node, field, _watch(value, lines))
        elif isinstance(value, ast.Attribute):
            value.value = _watch(value.value, lines)
    if not isinstance(node, WATCHED) or node.lineno != node.end_lineno:
        return node
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return node
    text = lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")
    place: Any = {name: getattr(node, name) for name in node._attributes}
    note = ast.Name(NOTE, ast.Load(), **place)
    return ast.Call(note, [ast.Constant(text, **place), node], [], **place)

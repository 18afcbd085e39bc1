"""The ways of giving a function a name, other than `def`."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class Binding(NamedTuple):
    """One `name = value`."""

    name: str
    value: ast.expr


def bindings_in(statement: ast.AST) -> Iterator[Binding]:
    """`from maths import fibonacci as fib` counts as `fib = maths.fibonacci`."""
    if isinstance(statement, ast.Assign):
        for target in statement.targets:
            yield from _paired(target, statement.value)
    elif isinstance(statement, ast.AnnAssign) and statement.value:
        yield from _paired(statement.target, statement.value)
    elif isinstance(statement, ast.ImportFrom):
        module = ast.Name((statement.module or "").rpartition(".")[2], ast.Load())
        for alias in statement.names:
            value = ast.Attribute(ast.copy_location(module, statement), alias.name, ast.Load())
            yield Binding(alias.asname or alias.name, ast.copy_location(value, statement))


def wrapped_by(call: ast.Call) -> Iterator[ast.expr]:
    """What may be the function in `cache(f)`, `partial(f, 0)` or `trace(cache(f))`."""
    calls = [call]
    for outer in calls:
        for argument in outer.args[:1]:
            if isinstance(argument, ast.Call):
                calls.append(argument)
            else:
                yield argument


def _paired(target: ast.expr, value: ast.expr) -> Iterator[Binding]:
    if isinstance(target, ast.Name):
        yield Binding(target.id, value)
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from _paired(*pair)

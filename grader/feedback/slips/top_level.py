"""Which of a module's outermost statements its functions and classes can do without."""

import ast
from collections.abc import Iterator

from grader.submissions.source import FUNCTIONS, callee_of, is_main_guard

DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)
EXITS = {"exit", "quit", "SystemExit"}
ACTIONS = (ast.Call, ast.Assert, ast.Raise)


def talking(tree: ast.Module) -> Iterator[ast.stmt]:
    """Those that print or read, and those that need what these assign."""
    talkers, unset = _leading_to({"print", "input"}, tree), set[str]()
    for statement in _loose(tree):
        if _callees(statement) & talkers or _names(statement) & unset:
            unset |= _assigned(statement)
            yield statement


def dispensable(tree: ast.Module) -> Iterator[ast.stmt]:
    """Those that do something, but change nothing that a definition uses."""
    functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    setters = _leading_to({own.name for own in functions if _changed(own) - _locals(own)}, tree)
    loose = [own for own in _loose(tree) if not _has(own, (*DEFINITIONS, ast.Lambda))]
    kept = [own for own in tree.body if own not in loose and not is_main_guard(own)]
    needed = {getattr(own, "name", "") for own in kept}
    while kept:
        needed = needed.union(*map(_outer_names, kept))
        kept = [own for own in loose if _changed(own) & needed or _callees(own) & setters]
        loose = [own for own in loose if own not in kept]
    unset: set[str] = set()
    for statement in loose:
        if _has(statement, ACTIONS) or _names(statement) & unset:
            unset |= _assigned(statement)
            yield statement


def may_exit(statements: list[ast.stmt], tree: ast.Module) -> bool:
    exits = _leading_to(EXITS, tree)
    return any(_has_an_exit(own) or _callees(own) & exits for own in statements)


def _has_an_exit(code: ast.AST) -> bool:
    has_tests = "unittest" in _names(code) and "main" in _callees(code)
    return has_tests or bool((_callees(code) | _names(code)) & EXITS)


def _loose(tree: ast.Module) -> list[ast.stmt]:
    return [own for own in tree.body if not isinstance(own, DEFINITIONS) and not is_main_guard(own)]


def _leading_to(names: set[str], tree: ast.Module) -> set[str]:
    """These, and the functions and methods that lead to a call of them."""
    calls = [(node.name, _callees(node)) for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    while more := {name for name, callees in calls if callees & names} - names:
        names = names | more
    return names


def _has(code: ast.AST, kinds: tuple[type[ast.AST], ...]) -> bool:
    return any(isinstance(node, kinds) for node in ast.walk(code))


def _callees(code: ast.AST) -> set[str]:
    return set(map(callee_of, ast.walk(code)))


def _names(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def _assigned(code: ast.AST) -> set[str]:
    names = (node for node in ast.walk(code) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _changed(code: ast.AST) -> set[str]:
    """The names that it assigns, or may change, as `a[0] = 1`, `a.sort()` and `fill(a)` do."""
    names = set()
    for node in ast.walk(code):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if callee_of(call := node.value) != "print" and not _has_an_exit(call):
                receiver = getattr(call.func, "value", call)
                names |= set(map(_owner, [receiver, *call.args]))
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(_owner(node))
    return names - {""}


def _owner(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")


def _locals(function: ast.AST) -> set[str]:
    nodes = list(ast.walk(function))
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (
        _assigned(function) | {node.arg for node in nodes if isinstance(node, ast.arg)}
    ) - shared


def _outer_names(code: ast.AST) -> set[str]:
    """Without the variables that are a function's own."""
    if isinstance(code, ast.ClassDef):
        return set[str]().union(*map(_outer_names, ast.iter_child_nodes(code)))
    return _names(code) - _locals(code) if isinstance(code, FUNCTIONS) else _names(code)

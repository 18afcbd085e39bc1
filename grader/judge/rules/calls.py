"""`ban_calls`."""

import ast
from collections.abc import Collection, Iterator

from grader.judge.rules.base import Handed, RuleKind
from grader.judge.rules.bindings import bindings_in
from grader.results import Finding, FindingKind, Location


class BannedCalls(RuleKind):
    """Broken by calling `sorted` (a function), `math.sqrt` (a module's) or `.sort` (a method)."""

    def title(self) -> str:
        return f"no {', '.join(self.rule.ban_calls)}{self.where}"

    def broken_by(self, handed: Handed) -> Finding | None:
        trees, banned = handed.trees, self.rule.ban_calls
        meanings = {file: _meanings(list(ast.walk(tree)), banned) for file, tree in trees.items()}
        scope = handed.scope(self.rule.function)
        calls = [
            (name, Location(file, call.lineno))
            for file, root in scope.roots
            for name, call in _banned_calls(banned, root, meanings[file])
            if not scope.inner_functions(file, call.func)
        ]
        if not calls:
            return None
        names = " and ".join(sorted({name for name, _ in calls}))
        message = f"Your program calls {names}{self.where}, which this assignment bans."
        places = handed.quoted(place for _, place in calls)
        return Finding(FindingKind.BANNED_CALL, message, places=places)


def _banned_calls(
    banned: Collection[str], code: ast.AST, meaning: dict[str, str]
) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(code):
        if isinstance(node, ast.Call):
            root, attributes = node.func, ""
            while isinstance(root, ast.Attribute):
                attributes = f".{root.attr}{attributes}"
                root = root.value
            name = meaning.get(root.id, root.id) if isinstance(root, ast.Name) else "?"
            method = "." + attributes.rpartition(".")[2]
            for spelling in ((name + attributes).removeprefix("builtins."), method):
                if spelling in banned:
                    yield spelling, node


def _meanings(nodes: list[ast.AST], banned: Collection[str]) -> dict[str, str]:
    meaning: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            meaning |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                meaning[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                if alias.name == "*":
                    prefix = f"{node.module}."
                    meaning |= {n.removeprefix(prefix): n for n in banned if n.startswith(prefix)}
        elif isinstance(node, ast.FunctionDef) and node.col_offset == 0:
            meaning[node.name] = "the student's own"
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.col_offset == 0:
            lambdas = (own.name for own in bindings_in(node) if isinstance(own.value, ast.Lambda))
            meaning |= dict.fromkeys(lambdas, "the student's own")
    return meaning

"""`require`."""

import ast

from grader.judge.rules.base import Handed, RuleKind
from grader.results import Finding, FindingKind, Location

CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "loop": (ast.For, ast.While, ast.comprehension),
    "conditional": (ast.If, ast.IfExp, ast.Match),
    "function": (ast.FunctionDef,),
}


class RequiredConstructs(RuleKind):
    """Broken by lacking a construct, such as a loop."""

    def title(self) -> str:
        return "uses a " + " and a ".join(self.rule.require)

    def broken_by(self, handed: Handed) -> Finding | None:
        nodes = [node for tree in handed.trees.values() for node in ast.walk(tree)]
        missing = [word for word in self.rule.require if not _has(word, nodes)]
        if not missing:
            return None
        message = f"The assignment requires a {' and a '.join(missing)}; your program has none."
        places = (Location(handed.sources[0].name, 1),)
        return Finding(FindingKind.REQUIRED_CONSTRUCT, message, places=places)


def _has(construct: str, nodes: list[ast.AST]) -> bool:
    for node in nodes:
        if construct == "conditional" and isinstance(node, ast.comprehension) and node.ifs:
            return True
        is_main_guard = isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test)
        if isinstance(node, CONSTRUCTS[construct]) and not is_main_guard:
            return True
    return False

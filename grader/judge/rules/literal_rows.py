"""`ban_printed_rows_of`."""

import ast
from collections.abc import Iterator

from grader.judge.rules.base import Handed, RuleKind
from grader.results import Finding, FindingKind, Location

# Fewer could be a border around a title.
ROWS_IN_A_PICTURE = 3


class LiteralRows(RuleKind):
    """Broken by printing a picture whose rows are written out in full."""

    def title(self) -> str:
        return "no literal rows"

    def broken_by(self, handed: Handed) -> Finding | None:
        places = [
            Location(file, line)
            for file, tree in handed.trees.items()
            for line in _pictures(self.rule.ban_printed_rows_of, tree)
        ]
        if not places:
            return None
        return Finding(
            FindingKind.LITERAL_ROWS,
            "Your program prints rows that are written out in full, one after another.",
            "Let loops and conditions work out what each row holds.",
            places=handed.quoted(places),
        )


def _pictures(characters: str, tree: ast.Module) -> Iterator[int]:
    """The line on which each begins."""
    for node in ast.walk(tree):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            rows, first_line = 0, 0
            for statement in block if isinstance(block, list) else ():
                printed = _rows_printed_by(statement, characters)
                first_line = first_line if rows else statement.lineno
                rows = rows + printed if printed else 0
                if rows >= ROWS_IN_A_PICTURE:
                    yield first_line


def _rows_printed_by(statement: ast.stmt, characters: str) -> int:
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or getattr(call.func, "id", "") != "print":
        return 0
    leaves = [leaf for argument in call.args for leaf in ast.walk(argument)]
    if any(isinstance(leaf, ast.Name) for leaf in leaves):
        return 0
    texts = [leaf.value for leaf in leaves if isinstance(leaf, ast.Constant)]
    text = "".join(piece for piece in texts if isinstance(piece, str))
    if text.strip(characters + " \n"):
        return 0
    rows = sum(bool(line.strip()) for line in text.split("\n"))
    stays_on_the_line = any(keyword.arg == "end" for keyword in call.keywords)
    return 0 if stays_on_the_line and "\n" not in text else rows

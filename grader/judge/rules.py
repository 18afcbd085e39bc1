"""Source rules: what a program must or must not contain, whatever it prints."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator

from grader.assignment.config import Rule
from grader.judge.source import Source
from grader.results import Finding, Import, Place

CONSTRUCTS: dict[str, tuple[type, ...]] = {
    "loop": (ast.For, ast.While, ast.comprehension),
    "conditional": (ast.If, ast.IfExp, ast.Match),
    "function": (ast.FunctionDef,),
}
# Fewer could be a border around a title.
ROWS_IN_A_PICTURE = 3
MOST_PLACES = 20


def banned_modules(rules: Iterable[Rule], files: Collection[str]) -> tuple[str, ...]:
    """Leaves out any name under which an import finds the student's own module instead."""
    names = dict.fromkeys(name for rule in rules for name in rule.ban_imports)
    return tuple(n for n in names if n in sys.builtin_module_names or f"{n}.py" not in files)


def banned_imports(
    banned: Collection[str], source: Source, seen: Iterable[Import], seen_hidden: Iterable[Import]
) -> Finding | None:
    def uses(imports: Iterable[Import]) -> list[tuple[str, Place]]:
        return [
            (name, use.place)
            for use in imports
            for name in banned
            if use.module == name or use.module.startswith(name + ".")
        ]

    written = uses(source.imports)
    # At run time each later use is reported too, which adds nothing once the import is known.
    shown = written + [use for use in uses(seen) if use[0] not in dict(written)]
    hidden = uses(seen_hidden)
    if not shown and not hidden:
        return None
    names = " and ".join(sorted({name for name, _ in shown or hidden}))
    return Finding(
        "banned-import",
        f"Your program uses {names}, which this assignment bans.",
        "Remove the import, and write that part with your own loops.",
        places=_quoted(source, (place for _, place in shown)),
        staff_note=""
        if shown
        else f"Only on hidden cases: {hidden[0][1].file}:{hidden[0][1].line}.",
    )


def broken_by_source(rule: Rule, source: Source) -> Finding | None:
    if calls := list(_banned_calls(rule.ban_calls, source)):
        names = " and ".join(sorted({name for name, _ in calls}))
        message = f"Your program calls {names}, which this assignment bans."
        return Finding("banned-call", message, places=_quoted(source, (at for _, at in calls)))
    if missing := [word for word in rule.require if not _has(word, source)]:
        message = f"The assignment requires a {' and a '.join(missing)}; your program has none."
        return Finding("required-construct", message, places=(Place(source.name, 1),))
    if rule.ban_printed_rows_of and (rows := _literal_rows(rule.ban_printed_rows_of, source)):
        return Finding(
            "literal-rows",
            "Your program prints rows that are written out in full, one after another.",
            "Let loops and conditions work out what each row holds.",
            places=_quoted(source, rows),
        )
    return None


def missing_files(rule: Rule, handed_in: Collection[str]) -> Finding | None:
    missing = [name for name in rule.files if name not in handed_in]
    if not missing:
        return None
    message = f"No file is named exactly {' or '.join(missing)}."
    return Finding("file-name", message, "Capitals, spaces and the ending all count.")


def _quoted(source: Source, places: Iterable[Place]) -> tuple[Place, ...]:
    quoted = [source.quoted(place) for place in sorted(set(places))[:MOST_PLACES]]
    return tuple(place for place in quoted if place)


def _banned_calls(banned: Collection[str], source: Source) -> Iterator[tuple[str, Place]]:
    """`sorted` names a function, `math.sqrt` one in a module, and `.sort` any method."""
    for file, tree in source.trees.items() if banned else ():
        nodes = list(ast.walk(tree))
        meaning = _meanings(nodes, banned)
        for node in nodes:
            if isinstance(node, ast.Call):
                root, attributes = node.func, ""
                while isinstance(root, ast.Attribute):
                    attributes = f".{root.attr}{attributes}"
                    root = root.value
                name = meaning.get(root.id, root.id) if isinstance(root, ast.Name) else "?"
                method = "." + attributes.rpartition(".")[2]
                for spelling in ((name + attributes).removeprefix("builtins."), method):
                    if spelling in banned:
                        yield spelling, Place(file, node.lineno)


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
    return meaning


def _has(construct: str, source: Source) -> bool:
    for _, node in source.nodes():
        if construct == "conditional" and isinstance(node, ast.comprehension) and node.ifs:
            return True
        is_main_guard = isinstance(node, ast.If) and "'__name__'" in ast.dump(node.test)
        if isinstance(node, CONSTRUCTS[construct]) and not is_main_guard:
            return True
    return False


def _literal_rows(characters: str, source: Source) -> list[Place]:
    places = []
    for file, node in source.nodes():
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            rows, first_line = 0, 0
            for statement in block if isinstance(block, list) else ():
                printed = _rows_printed_by(statement, characters)
                first_line = first_line if rows else statement.lineno
                rows = rows + printed if printed else 0
                if rows >= ROWS_IN_A_PICTURE:
                    places.append(Place(file, first_line))
    return places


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

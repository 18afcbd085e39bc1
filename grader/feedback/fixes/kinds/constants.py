"""The wrong number, text or starting value, and an item missing from a list of them."""

import ast
import difflib
import itertools
import re
from collections.abc import Iterator

from grader.feedback.fixes.scene import NUMBERS, Change, Rules, Scene, is_read
from grader.feedback.fixes.vocabulary import role_in
from grader.results import FixKind
from grader.submissions.source import callee_of

EMPTY = ("[]", "()", "0", '""')
MAX_ITEMS = 12


def numbers(node: ast.Constant, scene: Scene) -> Iterator[Change]:
    old = node.value
    if isinstance(old, bool):
        yield Change(
            FixKind.CONSTANT, 2.4, scene.replace(node, str(not old)), str(old), str(not old)
        )
    if isinstance(old, bool) or not isinstance(old, int | float):
        return
    parent = scene.parent(node)
    is_bound = callee_of(parent) == "range" or isinstance(parent, ast.Slice | ast.Subscript)
    near = FixKind.OFF_BY_ONE if is_bound or isinstance(parent, ast.BinOp) else FixKind.CONSTANT
    for new in (old + 1, old - 1):
        yield Change(near, 2 if is_bound else 2.2, scene.replace(node, _written(new)))
    others = dict.fromkeys(scene.vocabulary.numbers, 4.2) | {old * 10: 4.4, old + 2: 3.6}
    others |= {old - 2: 3.6, -old: 3.2, 0: 3.4, 1: 3.4, -1: 3.8}
    if old and not old % 10:
        others[old // 10] = 4.4
    for new, cost in others.items():
        if new != old:
            yield Change(FixKind.CONSTANT, cost, scene.replace(node, _written(new)))
    yield from _from_the_reference(node, {*others, old + 1, old - 1}, scene)
    if isinstance(parent, ast.Compare | ast.Return):
        yield Change(FixKind.CONVERSION, 3, scene.replace(node, f'"{old}"'), new="str")
    if isinstance(parent, ast.Assign):
        for text in ('float("inf")', 'float("-inf")'):
            yield Change(FixKind.CONSTANT, 4.4, scene.replace(node, text))


def _from_the_reference(
    node: ast.Constant, guessed: set[int | float], scene: Scene
) -> Iterator[Change]:
    """Where the reference does the same with its number, that beats a guess which also fits."""
    role = role_in(scene.parent(node))
    for use in scene.vocabulary.lacking:
        if use.number in guessed and use.role != role:
            continue
        edits = scene.replace(node, _written(use.number))
        cost = 2.3 if use.role == role else 4.3
        yield Change(FixKind.CONSTANT, cost, edits, is_from_reference=use.number not in guessed)


def texts(node: ast.Constant, scene: Scene) -> Iterator[Change]:
    old, parent = node.value, scene.parent(node)
    if not isinstance(old, str) or isinstance(parent, ast.Expr | ast.JoinedStr):
        return
    if callee_of(parent) == "input":
        return
    known = scene.vocabulary
    # Other text in its place is a mistake only among a few fixed answers or separators.
    others = dict.fromkeys(known.strings[:6], 4.4) | dict.fromkeys(known.answers, 4.0)
    if len(old) < 2:
        others |= dict.fromkeys(("", " ", "\n", ","), 3.6)
    if re.fullmatch(r"\D*0+", old):
        others |= {old + "0": 3.4, old[:-1]: 3.4}
    pool = list(dict.fromkeys([*known.answers, *known.words, *known.strings]))
    others |= dict.fromkeys((old.lower(), old.upper(), old.capitalize(), old.strip()), 2.8)
    others |= dict.fromkeys(difflib.get_close_matches(old, pool, 3, 0.65), 2.6)
    others |= {word: 2.0 for word in pool if word.casefold() == old.strip().casefold()}
    for new, cost in others.items():
        if new != old:
            yield Change(FixKind.TEXT, cost, scene.replace(node, _quoted(new, scene.text(node))))
    if re.fullmatch(r"-?\d+|True|False|None", old):
        yield Change(FixKind.CONVERSION, 2.8, scene.replace(node, old))


def formats(node: ast.FormattedValue, scene: Scene) -> Iterator[Change]:
    if not scene.may_be(node.value, NUMBERS) or node.conversion != -1:
        return
    end = scene.span(node.value)[1]
    if old := re.compile(r"(:[^{}]*)?(?=})").match(scene.document.text, end):
        specs = (":.1f", ":.2f", ":.3f", ":.0f") if scene.is_a(node.value, ["float"]) else ()
        for spec in (*specs, ":02", ":03", ""):
            yield Change(FixKind.FORMAT, 3.4, scene.at(*old.span(), spec))


def starting_values(node: ast.Assign | ast.Return, scene: Scene) -> Iterator[Change]:
    value = node.value
    if isinstance(value, ast.List | ast.Tuple | ast.Dict | ast.Subscript) or (
        isinstance(value, ast.Constant) and not value.value
    ):
        for text in EMPTY:
            yield Change(FixKind.CONSTANT, 3.4, scene.replace(value, text))
    if isinstance(node, ast.Assign) and isinstance(value, ast.Constant):
        for name in scene.variables(node):
            if scene.is_a(name, ["list", "tuple"]):
                yield Change(FixKind.CONSTANT, 4.6, scene.replace(value, f"{name}[0]"))


def missing_item(node: ast.List | ast.Tuple | ast.Set, scene: Scene) -> Iterator[Change]:
    if len(node.elts) < 2 or not is_read(node):
        return
    try:
        items = [ast.literal_eval(item) for item in node.elts]
    except (ValueError, TypeError):
        return
    for new in [new for new in _like(items, scene) if new not in items][:MAX_ITEMS]:
        yield Change(FixKind.MISSING_ITEM, 3.8, scene.wrap(node.elts[-1], "", f", {new!r}"))
    for item, following in itertools.pairwise(node.elts[:MAX_ITEMS]):
        edits = scene.at(scene.span(item)[0], scene.span(following)[0], "")
        yield Change(FixKind.CONSTANT, 4.6, edits)


def _like(items: list[object], scene: Scene) -> list[object]:
    if all(isinstance(item, str) for item in items):
        return list(scene.vocabulary.words)
    if numbers := [item for item in items if isinstance(item, int)]:
        return list(range(min(numbers) - 1, max(numbers) + 2)[: 2 * MAX_ITEMS])
    pairs = [item for item in items if isinstance(item, tuple | list) and len(item) == 2]
    parts = sorted({sign * x for pair in pairs for x in pair if type(x) is int for sign in (1, -1)})
    return [
        pair if isinstance(pairs[0], tuple) else list(pair)
        for pair in itertools.product(parts[:4], repeat=2)
    ]


def _written(number: float) -> str:
    return str(round(number, 12))


def _quoted(text: str, like: str) -> str:
    plain = repr(text)
    return f'"{plain[1:-1]}"' if like.endswith('"') and '"' not in text else plain


RULES: Rules = [
    (ast.Constant, numbers),
    (ast.Constant, texts),
    (ast.FormattedValue, formats),
    ((ast.Assign, ast.Return), starting_values),
    ((ast.List, ast.Tuple, ast.Set), missing_item),
]

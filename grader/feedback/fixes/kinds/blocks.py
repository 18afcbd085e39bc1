"""A statement inside a block that belongs outside it, or the other way round."""

import ast
import re
from collections.abc import Iterator

from grader.feedback.fixes.scene import (
    LOOPS,
    Change,
    Edits,
    Rules,
    Scene,
    blocks_of,
)
from grader.results import FixKind

COMPOUND = (ast.For, ast.While, ast.If, ast.With)
MAX_MOVED = 3


def out_of_block(node: ast.stmt, scene: Scene) -> Iterator[Change]:
    """The last statements of a block, however deep, follow this statement instead."""
    for depth, block in enumerate(_last_blocks(node)):
        for count in range(1, min(len(block), MAX_MOVED + 1)):
            moved = block[-count:]
            cost = 2.2 + 0.4 * count + 0.6 * depth
            yield Change(_kind(node, moved), cost, scene.shift(moved, node))


def into_block(node: ast.stmt, scene: Scene) -> Iterator[Change]:
    following = _block_of(node, scene)
    following = following[following.index(node) + 1 :]
    for depth, block in enumerate(_last_blocks(node)):
        for count in range(1, min(len(following), MAX_MOVED) + 1):
            cost = 2.5 + 0.4 * count + 0.5 * depth
            yield Change(FixKind.INDENTATION, cost, scene.shift(following[:count], block[0]))


def early_else(node: ast.For | ast.While, scene: Scene) -> Iterator[Change]:
    """An `else` inside the loop gives the answer that only the whole loop can give."""
    test = node.body[-1]
    while isinstance(test, ast.If) and len(test.orelse) == 1 and isinstance(test.orelse[0], ast.If):
        test = test.orelse[0]
    if not isinstance(test, ast.If) or not test.orelse or node.orelse:
        return
    start, end = scene.lines_of(test.body[-1], test.body[-1])[1], scene.span(test.orelse[0])[0]
    if not (line := re.compile(r"(?m)^[ \t]*else *:.*\n").search(scene.document.text, start, end)):
        return
    kept = [part for part in test.orelse if not isinstance(part, ast.Break)]
    if kept and (edits := scene.shift(kept, node)):
        edits += scene.at(*line.span(), "")
        if kept != test.orelse:
            start, end = scene.lines_of(test.orelse[-1], test.orelse[-1])
            edits += scene.at(start - 1, end, "")
        yield Change(_kind(node, kept), 2.4, edits)
        # A loop's own `else` is skipped by `break`.
        if len(kept) == len(test.orelse):
            edits = scene.at(*line.span(), f"{scene.margin(node)}else:\n")
            yield Change(FixKind.INDENTATION, 3, edits + scene.shift(kept, node.body[0]))


def starts_afresh(node: ast.For | ast.While, scene: Scene) -> Iterator[Change]:
    """A variable is set up once where each round needs it, or in each round where once would do."""
    block = _block_of(node, scene)
    for earlier in block[: block.index(node)][-MAX_MOVED:]:
        if isinstance(earlier, ast.Assign) and (gone := _removed(earlier, scene)):
            edits = gone + scene.add_before(node.body[0], scene.text(earlier))
            yield Change(FixKind.PLACEMENT, 3.2, edits)
    for inner in node.body[:-1][:MAX_MOVED]:
        if isinstance(inner, ast.Assign) and (gone := _removed(inner, scene)):
            yield Change(FixKind.PLACEMENT, 3.2, gone + scene.add_before(node, scene.text(inner)))


def neighbours(node: ast.stmt, scene: Scene) -> Iterator[Change]:
    block = _block_of(node, scene)
    if node is block[-1] or isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
        return
    following = block[block.index(node) + 1]
    if scene.margin(node) is None or scene.margin(following) is None:
        return
    text = scene.document.text
    first, second = scene.lines_of(node, node), scene.lines_of(following, following)
    edits = scene.at(*first, text[slice(*second)]) + scene.at(*second, text[slice(*first)])
    yield Change(FixKind.PLACEMENT, 4.3, edits)


def keywords(node: ast.If | ast.While, scene: Scene) -> Iterator[Change]:
    start = scene.span(node)[0]
    old = next(word for word in ("while", "elif", "if") if scene.text(node).startswith(word))
    block = _block_of(node, scene)
    others = {"while": ["if"], "elif": ["if"], "if": [] if node.orelse else ["while"]}[old]
    if old == "if" and node is not block[0] and isinstance(block[block.index(node) - 1], ast.If):
        others.append("elif")
    for new in others:
        yield Change(FixKind.KEYWORD, 3.2, scene.at(start, start + len(old), new), old, new)
    if old == "elif" and not node.orelse:
        edits = scene.at(start, scene.span(node.test)[1], "else")
        yield Change(FixKind.KEYWORD, 3.8, edits, old, "else")


def _last_blocks(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The blocks that end where this statement does, outermost first."""
    while isinstance(node, COMPOUND):
        block = list(blocks_of(node))[-1]
        if not (isinstance(node, ast.If) and block[0].col_offset == node.col_offset):  # elif
            yield block
        node = block[-1]


def _block_of(node: ast.stmt, scene: Scene) -> list[ast.stmt]:
    parent = scene.parent(node)
    assert parent
    return next(block for block in blocks_of(parent) if node in block)


def _kind(outer: ast.stmt, moved: list[ast.stmt]) -> FixKind:
    is_early = isinstance(outer, LOOPS) and isinstance(moved[-1], ast.Return)
    return FixKind.RETURN_IN_LOOP if is_early else FixKind.INDENTATION


def _removed(node: ast.stmt, scene: Scene) -> Edits:
    if scene.margin(node) is None or node.lineno != node.end_lineno:
        return ()
    start, end = scene.lines_of(node, node)
    return scene.at(start, end + 1, "")


RULES: Rules = [
    (COMPOUND, out_of_block),
    (COMPOUND, into_block),
    (LOOPS, early_else),
    (LOOPS, starts_afresh),
    (ast.stmt, neighbours),
    ((ast.If, ast.While), keywords),
]

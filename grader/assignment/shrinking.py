"""Smaller versions of an input, for `explain`. None of this knows what a valid input is."""

import ast
import itertools
from collections.abc import Iterator


def fewer_lines(text: str) -> Iterator[str]:
    """Keeps the last line, which is often the one that ends a dialog."""
    lines = text.splitlines(keepends=True)
    return ("".join(lines[:index] + lines[index + 1 :]) for index in range(len(lines) - 1))


def smaller_texts(text: str) -> Iterator[str]:
    """The text less some lines, columns or characters. The biggest cuts of each kind come first."""
    ending = "\n" if text.endswith("\n") else ""
    lines = text.removesuffix("\n").split("\n")
    seen = {text}
    for shorter in _cuts(lines):
        candidate = "\n".join(shorter) + ending
        if candidate not in seen:
            seen.add(candidate)
            yield candidate


def _cuts(lines: list[str]) -> Iterator[list[str]]:
    for first, last in _stretches(len(lines)):
        yield lines[:first] + lines[last:]
    # A table stays one only if a column leaves all of its rows at once.
    blocks = itertools.groupby(range(len(lines)), lambda index: bool(lines[index].strip()))
    paragraphs = [list(indexes) for _, indexes in blocks]
    everything = list(range(len(lines)))
    for chosen in (*paragraphs, everything, *([index] for index in everything)):
        for first, last in _stretches(max(len(lines[index]) for index in chosen)):
            shorter = lines.copy()
            for index in chosen:
                shorter[index] = lines[index][:first] + lines[index][last:]
            yield shorter


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """Halves first, then ever shorter pieces, down to each single item."""
    size = length // 2
    while size:
        yield from ((first, first + size) for first in range(0, length, size))
        size //= 2


def shorter_calls(call: str) -> Iterator[str]:
    """With one member fewer in a list or set. None is emptied, which may not be allowed."""
    tree = ast.parse(call, mode="eval")
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.List | ast.Set) and len(members := node.elts) > 1:
            for index in range(len(members)):
                node.elts = members[:index] + members[index + 1 :]
                yield ast.unparse(tree)
            node.elts = members

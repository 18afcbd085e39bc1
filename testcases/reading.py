"""Reads a program's output as one result for each word, and says how each result is wrong.

It goes into the student kit. So it learns where each word stands from the expected output, and
otherwise only checks the cells that an output shows.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzle import DIRECTIONS, Cell, Puzzle, line_of, not_found

NOT_FOUND = re.compile(r"Word '(.*)' not found\.?")
SHOWN = re.compile(r"[^.]")
GRID_LINE = re.compile(r"[a-z.]+")

Result = tuple[str, ...]  # a grid's lines, or one other line


class Target(NamedTuple):
    word: str
    result: Result
    cells: frozenset[Cell]  # none if the word is absent
    directions: frozenset[str]  # two for a palindrome, and all for one letter
    touches_edge: bool
    has_false_start: bool


class Symptom(NamedTuple):
    kind: str
    message: str
    target: Target | None = None
    printed: Result = ()


def results_in(lines: list[str], puzzle: Puzzle) -> list[Result]:
    results: list[Result] = []
    rows: list[str] = []
    for line in [*lines, ""]:
        if GRID_LINE.fullmatch(line):
            rows.append(line)
        if rows and (len(rows) == puzzle.height or not GRID_LINE.fullmatch(line)):
            results.append(tuple(rows))
            rows = []
        if line and not GRID_LINE.fullmatch(line):
            match = NOT_FOUND.fullmatch(line)
            results.append((not_found(match[1]) if match else line,))
    return results


@functools.lru_cache(maxsize=256)
def targets_of(puzzle: Puzzle, expected: tuple[str, ...]) -> list[Target]:
    letters = "".join(puzzle.grid)
    repeated = {letter for letter in set(letters) if letters.count(letter) > 1}
    results, targets = results_in(list(expected), puzzle), []
    if not puzzle.grid or len(results) != len(puzzle.words):
        raise ValueError("the case's .out does not hold one result for each word of its .in")
    for word, result in zip(puzzle.words, results, strict=True):
        cells = _shown(result, puzzle) or frozenset()
        directions = frozenset(direction for direction, _ in _readings(word, cells, puzzle))
        rows, columns = (0, puzzle.height - 1), (0, puzzle.width - 1)
        at_edge = any(row in rows or column in columns for row, column in cells)
        targets.append(Target(word, result, cells, directions, at_edge, word[0] in repeated))
    return targets


def symptoms(puzzle: Puzzle, targets: list[Target], results: list[Result]) -> Iterator[Symptom]:
    at = 0
    earlier: set[Cell] = set()  # what the searches so far could have left behind
    for index, target in enumerate(targets):
        spare = len(results) - (len(targets) - index)
        while at < len(results) and (stray := _stray(results[at], is_spare=at < spare)):
            yield stray
            at += 1
        if at == len(results):
            yield Symptom("unfinished", f"There is no result for '{target.word}'.", target)
            return
        result, at = results[at], at + 1
        if result != target.result and not _stands_elsewhere(target, result, puzzle):
            earlier |= _partial_matches(target.word, _shown(result, puzzle) or (), puzzle)
            yield _wrong(target, result, puzzle, earlier, is_last=index == len(targets) - 1)
        earlier |= target.cells
        is_listed_again = targets[index + 1 : index + 2] == [target]
        while results[at : at + 1] == [result] and target.cells and not is_listed_again:
            if len(results) - at < len(targets) - index:
                break  # it is the next word's result, however wrong
            kind = "repeated" if len(target.directions) > 1 else "extra"
            yield Symptom(kind, f"'{target.word}' is shown more than once.", target, result * 2)
            at += 1
    if at < len(results):
        is_grid = _shown(results[at], puzzle) is not None
        extra = Symptom(
            "extra-grid" if is_grid else "extra", "There is extra output.", None, results[at]
        )
        yield _blank(results[at]) or extra


def _stray(result: Result, is_spare: bool) -> Symptom | None:
    """A result that belongs to no word."""
    is_a_result = NOT_FOUND.fullmatch(result[0]) or GRID_LINE.fullmatch(result[0])
    if not is_a_result and is_spare:
        return Symptom("extra", "There is an extra line.", None, result)
    return _blank(result)


def _blank(result: Result) -> Symptom | None:
    match = NOT_FOUND.fullmatch(result[0])
    if match and not match[1].strip():
        return Symptom("blank", "A blank line was searched for as a word.", None, result)
    return None


def _wrong(
    target: Target, result: Result, puzzle: Puzzle, earlier: set[Cell], is_last: bool
) -> Symptom:
    word, shown = target.word, _shown(result, puzzle)

    def symptom(kind: str, message: str) -> Symptom:
        return Symptom(kind, message, target, result)

    if result == (not_found(word),):
        way = f" running {min(target.directions)}" if len(target.directions) == 1 else ""
        return symptom("missed", f"'{word}' is in the grid{way}, but was not found.")
    if is_last and not puzzle.has_final_newline and word[:-1]:
        is_short = (
            shown and len(shown) == len(word) - 1 and any(_readings(word[:-1], shown, puzzle))
        )
        if is_short or result == (not_found(word[:-1]),):
            return symptom("cut", f"'{word}' has lost its last letter.")
    if shown is None:
        return symptom("garbled", f"The result for '{word}' is not in the expected form.")
    if not target.cells:
        across = [cells for _, cells in _readings(word, shown, puzzle, wrapping=True)]
        if across and len(across[0]) == len(word):
            # With only the letters before the edge shown, it could also be a prefix that counted.
            kind = "wrapped" if any(cells <= shown for cells in across) else "half-wrapped"
            return symptom(kind, f"'{word}' is not in the grid: it would have to cross an edge.")
        return symptom("phantom", f"'{word}' is not in the grid, but a grid was printed for it.")
    is_unmasked = len(shown) == puzzle.height * puzzle.width
    if shown > target.cells and shown - target.cells <= earlier and not is_unmasked:
        return symptom("stale", f"The grid for '{word}' shows letters that are not part of it.")
    return symptom("misplaced", f"The grid for '{word}' shows the wrong cells.")


def _partial_matches(word: str, shown: Iterable[Cell], puzzle: Puzzle) -> set[Cell]:
    matched = set()
    for start in (cell for cell in shown if puzzle.spells(word[0], [cell])):
        for direction in DIRECTIONS:
            for letter, cell in zip(word, line_of(start, direction, len(word)), strict=True):
                if not puzzle.spells(letter, [cell]):
                    break
                matched.add(cell)
    return matched


def _shown(result: Result, puzzle: Puzzle) -> frozenset[Cell] | None:
    """None unless the result is this grid, with some of its letters turned to periods."""
    if len(result) != puzzle.height or any(len(line) != puzzle.width for line in result):
        return None
    cells = [(row, m.start()) for row, line in enumerate(result) for m in SHOWN.finditer(line)]
    is_true = all(result[row][column] == puzzle.grid[row][column] for row, column in cells)
    return frozenset(cells) if is_true else None


def _readings(
    word: str, shown: frozenset[Cell], puzzle: Puzzle, wrapping: bool = False
) -> Iterator[tuple[str, frozenset[Cell]]]:
    """The ways in which the shown cells can be read as the word."""
    for start in shown:
        if puzzle.grid[start[0]][start[1]] == word[0]:
            for direction, (down, right) in DIRECTIONS.items():
                if len(word) == 1 or wrapping or (start[0] + down, start[1] + right) in shown:
                    cells = line_of(start, direction, len(word))
                    cells = puzzle.wrapped(cells) if wrapping else cells
                    if (wrapping or shown.issuperset(cells)) and puzzle.spells(word, cells):
                        yield direction, frozenset(cells)


def _stands_elsewhere(target: Target, result: Result, puzzle: Puzzle) -> bool:
    """For a word that is in several places, any one is right, and so is a grid with them all."""
    shown = _shown(result, puzzle) if target.cells else None
    if not shown or not {puzzle.grid[row][column] for row, column in shown} <= set(target.word):
        return False
    copies = {cells for _, cells in _readings(target.word, shown, puzzle)}
    if frozenset().union(*copies) != shown:
        return False
    if len(copies) == 1:
        return True
    everything = frozenset((r, c) for r in range(puzzle.height) for c in range(puzzle.width))
    return all(cells <= shown for _, cells in _readings(target.word, everything, puzzle))

"""For `grader explain`: random valid puzzles, and smaller versions of one."""

import string
from collections.abc import Iterator

from board import places
from puzzle import DIRECTIONS, Puzzle, line_of

from grader.hooks import Dice


def sample(dice: Dice) -> str:
    """Few distinct letters make near misses common, and words are read off the grid itself."""
    while True:
        height, width = (dice.between(1, dice.choice((3, 6, 12, 30))) for _ in range(2))
        letters = dice.shuffled(string.ascii_lowercase)[: dice.choice((2, 4, 8, 26))]
        grid = tuple("".join(dice.choice(letters) for _ in range(width)) for _ in range(height))
        puzzle, lines = Puzzle(grid, ()), []
        for _ in range(dice.between(1, 8)):
            start = dice.below(height), dice.below(width)
            cells = line_of(
                start, dice.choice(list(DIRECTIONS)), dice.between(1, max(height, width))
            )
            if dice.below(4):
                cells = [cell for cell in cells if puzzle.wrapped([cell]) == [cell]]
            word = "".join(grid[row][column] for row, column in puzzle.wrapped(cells))
            word += dice.choice(letters) * (dice.below(5) == 0)
            lines += [word] * (len(places(puzzle, word)) < 2)
            lines += [dice.choice(("", " ", "\t"))] * (dice.below(12) == 0)
        puzzle = Puzzle(grid, tuple(lines), dice.below(6) > 0)
        if _is_valid(puzzle):
            return puzzle.text


def shrink(text: str) -> Iterator[str]:
    return (smaller.text for smaller in _smaller(Puzzle.read(text)) if _is_valid(smaller))


def _smaller(puzzle: Puzzle) -> Iterator[Puzzle]:
    lines = puzzle.word_lines
    for first, last in _stretches(len(lines)):
        yield puzzle._replace(word_lines=lines[:first] + lines[last:])
    if not puzzle.has_final_newline:
        yield puzzle._replace(has_final_newline=True)
    for first, last in _stretches(puzzle.height):
        yield puzzle._replace(grid=puzzle.grid[:first] + puzzle.grid[last:])
    for first, last in _stretches(puzzle.width):
        yield puzzle._replace(grid=tuple(row[:first] + row[last:] for row in puzzle.grid))
    for index, word in enumerate(lines):
        for shorter in (word[1:], word[:-1]) if len(word.strip()) > 1 else ():
            yield puzzle._replace(word_lines=(*lines[:index], shorter, *lines[index + 1 :]))
    # A word that spans the grid can only shrink together with it.
    for index, word in enumerate(lines):
        for at in range(len(word)) if len(word.strip()) > 1 else ():
            changed = (*lines[:index], word[:at] + word[at + 1 :], *lines[index + 1 :])
            for cut in {at, len(word) - 1 - at}:
                rows = puzzle.grid[:cut] + puzzle.grid[cut + 1 :]
                for grid in (
                    rows,
                    *(tuple(r[:cut] + r[cut + 1 :] for r in g) for g in (puzzle.grid, rows)),
                ):
                    yield puzzle._replace(grid=grid, word_lines=changed)


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """Halves first, then ever shorter pieces, down to each single item."""
    size = length // 2
    while size:
        yield from ((first, first + size) for first in range(0, length, size))
        size //= 2


def _is_valid(puzzle: Puzzle) -> bool:
    """As the handout promises, and with no word in two places, about which it is silent."""
    if not (puzzle.grid and puzzle.width and puzzle.words):
        return False
    is_whole = puzzle.has_final_newline or bool(puzzle.word_lines[-1])
    return is_whole and all(len(places(puzzle, word)) < 2 for word in puzzle.words)

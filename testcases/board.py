"""Builds a puzzle word by word, and checks that it holds exactly what was put there."""

import contextlib
from collections.abc import Callable

from puzzle import PROMPT, Cell, Letters, Puzzle, letters_in, line_of, not_found, rays, spelled

from grader.hooks import Dice, Draft

# No word's first letter occurs inside any word, or in the filler.
INITIALS = "bcdfghjkmpqvwyz"
FILLER = "elnorx"
WORDS = """be do go he me pi we
    bat car den fan gas hen jar kit mat pen van win yes zoo
    boat coin door fern goat hill jest kite moon pear quit vase wool year zero
    beast coral diner feast giant horse jeans koala melon piano quilt visit water yeast""".split()
TRIES = 2000

Fit = Callable[[list[Cell]], bool]


class Clash(Exception):
    """This attempt does not work out; the caller draws another."""


class Board:
    """Unless asked, no word's first letter stands twice: false starts are a topic of their own."""

    def __init__(self, dice: Dice, height: int, width: int) -> None:
        self.dice, self.height, self.width = dice, height, width
        self.ending = "\n"
        self.copies: dict[int, int] = {}  # the rows, and columns, that repeat another
        self._letters: Letters = {}
        self._lines: list[str] = []
        self._meant: dict[str, set[frozenset[Cell]]] = {}
        self._initials = dice.shuffled(INITIALS)

    def word(self, length: int) -> str:
        """One with a first letter of its own: a real word, if we have one of that length."""
        initial = self._initials.pop()
        made_up = initial + "".join(self.dice.choice("alinrstu") for _ in range(length - 1))
        return next((word for word in WORDS if (word[0], len(word)) == (initial, length)), made_up)

    def write(self, text: str, way: str, where: Cell | Fit | None = None) -> list[Cell]:
        """Puts letters in the grid, across its edges if they run that far, without listing them.

        `where` is the first cell, or a test of all the cells. By default they touch no edge.
        """
        start = where if isinstance(where, tuple) else self._free(len(text), way, where)
        cells = [(r % self.height, c % self.width) for r, c in line_of(start, way, len(text))]
        for cell, letter in zip(cells, text, strict=True):
            if letter != "." and self._letters.setdefault(self._original(cell), letter) != letter:
                raise Clash
        return cells

    def put(self, word: str | int, way: str, where: Cell | Fit | None = None) -> str:
        """Writes a word, or a new one of that length, and lists it."""
        word = self.ask(word)
        self._meant[word] = {frozenset(self.write(word, way, where))}
        return word

    def ask(self, word: str | int) -> str:
        """Lists a line and adds nothing to the grid: an absent word, a repeat, or a blank."""
        self._lines.append(self.word(word) if isinstance(word, int) else word)
        return self._lines[-1]

    def draft(self) -> Draft:
        rows = [""] * self.height
        for row, column in self._cells():
            filler = self.dice.choice(FILLER)
            rows[row] += self._letters.setdefault(self._original((row, column)), filler)
        text = "\n".join([*rows, "", *self._lines]) + self.ending
        puzzle = Puzzle.read(text)
        for word in puzzle.words:
            if places(puzzle, word, wrapping=True) != self._meant.get(word, set()):
                raise Clash
        return solved(text)

    def _cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def _original(self, cell: Cell) -> Cell:
        return self.copies.get(cell[0], cell[0]), self.copies.get(cell[1], cell[1])

    def _free(self, length: int, way: str, fits: Fit | None) -> Cell:
        for start in self.dice.shuffled(self._cells()):
            cells = line_of(start, way, length)
            taken = ((r % self.height, c % self.width) in self._letters for r, c in cells)
            is_inside = all(0 < r < self.height - 1 and 0 < c < self.width - 1 for r, c in cells)
            if (fits(cells) if fits else is_inside) and not any(taken):
                return start
        raise Clash


def places(puzzle: Puzzle, word: str, wrapping: bool = False) -> set[frozenset[Cell]]:
    """Wherever the word stands, or with `wrapping` would stand if the edges were joined."""
    grid = letters_in(puzzle.grid)
    lines = (puzzle.wrapped(cells) if wrapping else cells for _, cells in rays(word, grid))
    return {frozenset(cells) for cells in lines if spelled(cells, grid) == word}


def solved(text: str) -> Draft:
    puzzle, output = Puzzle.read(text), PROMPT
    for word in puzzle.words:
        found = places(puzzle, word)
        output += ("\n".join(puzzle.picture(found.pop())) if found else not_found(word)) + "\n\n"
    return Draft(text, output)


def build(dice: Dice, height: int, width: int, arrange: Callable[[Board], object]) -> Draft:
    for _ in range(TRIES):
        with contextlib.suppress(Clash):
            arrange(board := Board(dice, height, width))
            return board.draft()
    raise ValueError(f"no {height} x {width} puzzle came of {TRIES} tries")

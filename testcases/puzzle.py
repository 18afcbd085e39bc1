"""What the generator and the judge both know: the file format, the directions and the wording."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

PROMPT = "Please give the puzzle filename:\n"
SORRY = "Sorry, the file doesn't exist or cannot be opened."
DIRECTIONS = {
    "east": (0, 1),
    "west": (0, -1),
    "south": (1, 0),
    "north": (-1, 0),
    "south-east": (1, 1),
    "north-east": (-1, 1),
    "south-west": (1, -1),
    "north-west": (-1, -1),
}

Cell = tuple[int, int]
Letters = dict[Cell, str]


class Puzzle(NamedTuple):
    """A puzzle file's grid and words."""

    grid: list[str]
    words: list[str]
    height: int
    width: int

    @classmethod
    def read(cls, text: str) -> "Puzzle":
        lines = [line.strip() for line in text.split("\n")] + [""]
        gap = lines.index("")
        return cls(lines[:gap], [line for line in lines[gap:] if line], gap, len(lines[0]))

    def picture(self, cells: Collection[Cell]) -> list[str]:
        rows = [["."] * self.width for _ in self.grid]
        for row, column in cells:
            rows[row][column] = self.grid[row][column]
        return ["".join(row) for row in rows]

    def wrapped(self, cells: list[Cell]) -> list[Cell]:
        return [(row % self.height, column % self.width) for row, column in cells]


def letters_in(rows: Iterable[str]) -> Letters:
    numbered = ((row, line) for row, line in enumerate(rows) if line.strip("."))
    return {
        (r, c): letter for r, line in numbered for c, letter in enumerate(line) if letter != "."
    }


def line_of(start: Cell, direction: str, length: int) -> list[Cell]:
    down, right = DIRECTIONS[direction]
    return [(start[0] + down * step, start[1] + right * step) for step in range(length)]


def rays(word: str, letters: Letters) -> Iterator[tuple[str, list[Cell]]]:
    """Each line of the word's length that sets out from its first letter, with its direction."""
    starts = [cell for cell, letter in letters.items() if letter == word[0]]
    return ((way, line_of(start, way, len(word))) for start in starts for way in DIRECTIONS)


def spelled(cells: Iterable[Cell], letters: Letters) -> str:
    return "".join(letters.get(cell, ".") for cell in cells)


def not_found(word: str) -> str:
    return f"Word '{word}' not found."

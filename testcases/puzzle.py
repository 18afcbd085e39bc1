"""What the generator and the judge both know: the file format, the directions and the wording."""

from collections.abc import Iterable
from typing import NamedTuple

PROMPT = "Please give the puzzle filename:"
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


class Puzzle(NamedTuple):
    grid: tuple[str, ...]
    word_lines: tuple[str, ...]  # blank ones included
    has_final_newline: bool = True

    @classmethod
    def read(cls, text: str) -> "Puzzle":
        lines = text.removesuffix("\n").split("\n")
        stripped = [line.strip() for line in lines]
        gap = stripped.index("") if "" in stripped else len(lines)
        return cls(tuple(stripped[:gap]), tuple(lines[gap + 1 :]), text.endswith("\n"))

    @property
    def text(self) -> str:
        return "\n".join([*self.grid, "", *self.word_lines]) + "\n" * self.has_final_newline

    @property
    def words(self) -> list[str]:
        return [word for line in self.word_lines if (word := line.strip())]

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    def picture(self, cells: Iterable[Cell]) -> list[str]:
        rows = [["."] * self.width for _ in self.grid]
        for row, column in cells:
            rows[row][column] = self.grid[row][column]
        return ["".join(row) for row in rows]

    def spells(self, word: str, cells: list[Cell]) -> bool:
        return all(
            0 <= row < self.height and 0 <= column < self.width and self.grid[row][column] == letter
            for letter, (row, column) in zip(word, cells, strict=True)
        )

    def wrapped(self, cells: list[Cell]) -> list[Cell]:
        return [(row % self.height, column % self.width) for row, column in cells]


def line_of(start: Cell, direction: str, length: int) -> list[Cell]:
    down, right = DIRECTIONS[direction]
    return [(start[0] + down * step, start[1] + right * step) for step in range(length)]


def not_found(word: str) -> str:
    return f"Word '{word}' not found."

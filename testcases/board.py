"""Builds a puzzle word by word, and checks that it holds exactly what was put there."""

from collections.abc import Callable, Sequence

from puzzle import DIRECTIONS, PROMPT, Cell, Puzzle, line_of, not_found

from grader.hooks import Dice, Draft

# No word's first letter occurs inside any word, or in the filler.
INITIALS = "bcdfghjkmpqvwyz"
FILLER = "elnorx"
WORDS = """be do go he me pi we
    bat car den fan gas hen jar kit mat pen van win yes zoo
    boat coin door fern goat hill jest kite moon pear quit vase wool year zero
    beast coral diner feast giant horse jeans koala melon piano quilt visit water yeast
    butter castle desert forest guitar hornet jester kitten mirror planet violet winter""".split()
TRIES = 2000


class Clash(Exception):
    """This attempt does not work out; the caller draws another."""


def places(puzzle: Puzzle, word: str, wrapping: bool = False) -> set[frozenset[Cell]]:
    """Wherever the word stands, or with `wrapping` would stand if the edges were joined."""
    found = set()
    for row, letters in enumerate(puzzle.grid):
        for column in (column for column, letter in enumerate(letters) if letter == word[0]):
            for direction in DIRECTIONS:
                cells = line_of((row, column), direction, len(word))
                cells = puzzle.wrapped(cells) if wrapping else cells
                if puzzle.spells(word, cells):
                    found.add(frozenset(cells))
    return found


class Board:
    """Unless asked, no word's first letter stands twice: false starts are a topic of their own."""

    def __init__(self, dice: Dice, height: int, width: int) -> None:
        self.dice, self.height, self.width = dice, height, width
        self.has_final_newline = True
        self.filler = FILLER
        self._letters: dict[Cell, str] = {}
        self._lines: list[str] = []
        self._answers: dict[str, list[Cell]] = {}
        self._wrapping: set[str] = set()
        self._initials = list(INITIALS)

    def word(self, length: int) -> str:
        """One with a first letter of its own: a real word, if we have any of that length."""
        options = [word for word in WORDS if len(word) == length]
        if not options:
            rest = "".join(self.dice.choice("lnrst") for _ in range(length - 1))
            options = [initial + rest for initial in INITIALS]
        if not (options := [word for word in options if word[0] in self._initials]):
            raise Clash
        word = self.dice.choice(options)
        self._initials.remove(word[0])
        return word

    def write(self, text: str, start: Cell, direction: str) -> list[Cell]:
        """Puts letters in the grid, across its edges if they run that far, without listing them."""
        cells = line_of(start, direction, len(text))
        cells = [(row % self.height, column % self.width) for row, column in cells]
        for cell, letter in zip(cells, text, strict=True):
            if self._letters.setdefault(cell, letter) != letter:
                raise Clash
        return cells

    def put(self, word: str | int, start: Cell, direction: str) -> str:
        """Hides a word, or a new one of that length, and lists it."""
        word = self.word(word) if isinstance(word, int) else word
        self._answers[word] = self.write(word, start, direction)
        self._lines.append(word)
        return word

    def put_within(self, word: str | int, direction: str, rows: range, columns: range) -> str:
        length = word if isinstance(word, int) else len(word)
        return self.put(word, self.free_start(length, direction, rows, columns), direction)

    def put_inside(self, word: str | int, direction: str) -> str:
        """Clear of every edge."""
        return self.put_within(word, direction, range(1, self.height - 1), range(1, self.width - 1))

    def free_start(self, length: int, direction: str, rows: range, columns: range) -> Cell:
        for _ in range(100):
            start = self.dice.choice(rows), self.dice.choice(columns)
            cells = line_of(start, direction, length)
            is_within = cells[-1][0] in rows and cells[-1][1] in columns
            if is_within and self._letters.keys().isdisjoint(cells):
                return start
        raise Clash

    def ask(self, word: str | int, wraps: bool = False) -> str:
        """Lists a line and adds nothing to the grid: an absent word, a repeat, or a blank."""
        word = self.word(word) if isinstance(word, int) else word
        self._lines.append(word)
        if wraps:
            self._wrapping.add(word)
        return word

    def draft(self) -> Draft:
        grid = tuple(
            "".join(
                self._letters.get((row, column)) or self.dice.choice(self.filler)
                for column in range(self.width)
            )
            for row in range(self.height)
        )
        puzzle = Puzzle(grid, tuple(self._lines), self.has_final_newline)
        for word in puzzle.words:
            meant = {frozenset(self._answers[word])} if word in self._answers else set()
            if places(puzzle, word, wrapping=word not in self._wrapping) != meant:
                raise Clash
        return draft_of(puzzle, self._answers)


def draft_of(puzzle: Puzzle, answers: dict[str, list[Cell]]) -> Draft:
    results = [
        "\n".join(puzzle.picture(answers[word])) if word in answers else not_found(word)
        for word in puzzle.words
    ]
    return Draft(puzzle.text, PROMPT + "\n" + "".join(result + "\n\n" for result in results))


def build(dice: Dice, size: Sequence[int], arrange: Callable[[Board], object]) -> Draft:
    for _ in range(TRIES):
        board = Board(dice, *size)
        try:
            arrange(board)
            return board.draft()
        except Clash:
            continue
    raise ValueError(f"no {size} puzzle came of {TRIES} tries")

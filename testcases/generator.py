"""The word search's cases. Each keeps to one topic, and covers it whatever the dice say."""

import string
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import yaml
from board import Board, build, places, solved
from puzzle import DIRECTIONS, PROMPT, SORRY, Cell, Puzzle, letters_in, line_of, spelled

from grader.hooks import Dice, Draft, Request

VISIBLE = yaml.load(Path(__file__).with_name("visible.yaml").read_text("utf-8"), yaml.BaseLoader)
STRAIGHT = ("east", "west", "south", "north")


def generate(request: Request) -> Iterator[Draft]:
    group, hidden, dice = request.group, request.hidden, request.dice
    if group == "missing-file":
        name = "".join(dice.choice(string.ascii_lowercase) for _ in range(8))
        yield Draft(f"{name if hidden else 'no_such_puzzle'}.txt\n", f"{PROMPT}{SORRY}\n")
    elif group in DIRECTIONS:
        side = dice.between(7, 10) if hidden else 5
        yield build(dice, side, side, lambda board: board.put(dice.between(3, side - 2), group))
        yield build(dice, side, side, partial(_edges, way=group))
    elif hidden:
        yield from (build(dice, *plan) for plan in _hidden_plans(dice).get(group, []))
    else:
        for puzzle in VISIBLE.get(group, []):
            lines = [*puzzle["grid"].split(), "", *puzzle["words"]]
            yield solved("\n".join(lines) + puzzle.get("ending", "\n"))


def _hidden_plans(dice: Dice) -> dict[str, list[tuple[int, int, Callable[[Board], object]]]]:
    side, long = dice.between(10, 11), dice.between(17, 22)
    cut_off = partial(_over_the_edges, is_whole=False)
    near_misses = _over_the_edges, cut_off, _false_starts, _equal_lines
    return {
        "shapes": [(7, long, _far_corners), (long, 7, _far_corners)],
        "near-misses": [(side, side, plan) for plan in near_misses],
        "short-words": [(side, side, _palindromes), (side, side, _corner_letters)],
        "several-words": [(side, side, _shared_letters)],
        "blank-lines": [(side, side, _blank_lines)],
        "final-newline": [(side, side, _absent_last)],
        "large": [(50, 50, _two_digits)],
    }


def _edges(board: Board, way: str) -> None:
    """Words that start at, end at and run along every edge and corner this direction has."""
    last = board.width - 1
    down, right = DIRECTIONS[way]
    # As (length, along, across), for east or south-east; the others are mirror images.
    words = [(last + 1, 0, 0), (2, last - 1, 0), (2, 0, last - 1), (last, 1, 0), (last, 0, 1)]
    if way in STRAIGHT:  # east's longest would equal a row, which near-misses has
        words = [(last, 0, 0), (last, 1, last), (2, last - 1, 1), (last + (way != "east"), 0, 2)]
    for length, along, across in words:
        row, column = (across, along) if right else (along, across)
        start = last - row if down < 0 else row, last - column if right < 0 else column
        board.put(length, way, start)


def _over_the_edges(board: Board, is_whole: bool = True) -> None:
    """For each edge that a direction meets, a word whose last letter alone lies beyond it."""

    def leaves(cells: list[Cell], over: tuple[bool, bool]) -> bool:
        beyond = [(r not in range(board.height), c not in range(board.width)) for r, c in cells]
        return beyond[-2:] == [(False, False), over]

    for way in DIRECTIONS:
        down, right = map(bool, DIRECTIONS[way])
        corner = [(True, True)] if way == "north-west" else []  # both indexes negative at once
        for over in filter(any, [*corner, (down, False), (False, right)]):
            if is_whole:
                board.put(3, way, partial(leaves, over=over))
            else:
                board.write(board.ask(4)[:-1] + ".", way, partial(leaves, over=over))
    board.put(2, "east")


def _false_starts(board: Board) -> None:
    last = board.width - 1
    word = board.put(4, "east", (last - 1, 1))
    board.write(word[:3], "east", (1, 1))
    board.write(word[:2], "east", (last, 2))
    word = board.put(3, "south-west", (2, last - 1))
    for way in ("west", "south"):  # from its own first letter, these begin as the word does
        board.write(word[:2], way, (2, last - 1))
    stem = board.word(2)
    board.write(stem[0], "east", (3, 0))
    board.put(stem[0] + stem, "east", (3, 1))


def _equal_lines(board: Board) -> None:
    """Two equal rows and two equal columns, with words that start in the one or the other."""
    board.copies = {4: 2}
    starts = {
        "south": (4, 3),
        "east": (3, 4),
        "south-east": (4, 4),
        "north": (2, 1),
        "west": (5, 2),
    }
    for way, start in starts.items():
        board.put(2, way, start)


def _two_digits(board: Board) -> None:
    """Row 1, column 11 and row 11, column 1 are easily mixed up; so are 1 and 10."""
    board.put(3, "east", (1, 10))
    board.put(3, "south", (10, 1))
    board.put(12, "north-west", (12, 12))
    board.put(4, "north-east")
    board.put(3, "west", (board.height - 2, board.width - 2))
    board.ask(8)


def _far_corners(board: Board) -> None:
    bottom, right = board.height - 1, board.width - 1
    board.put(7, "north-west", (bottom, right))
    board.put(7, "south-east", (0, 0))
    board.put(2, "south-east", (0, right - 1))
    board.put(2, "north-west", (bottom, 1))
    board.put(2, "north-east", (bottom, right - 1))
    board.put(2, "south-west", (0, 1))
    for way in (*STRAIGHT, "north-east", "south-west"):
        board.put(3, way)


def _palindromes(board: Board) -> None:
    for length, way in ((4, "east"), (5, "south"), (3, "south-east"), (2, "north-east")):
        half = board.word((length + 1) // 2)
        board.put(half + half[: length // 2][::-1], way)


def _corner_letters(board: Board) -> None:
    for corner in ((0, 0), (0, -1), (-1, 0), (-1, -1)):
        board.put(1, "east", corner)
    board.ask(2)


def _shared_letters(board: Board) -> None:
    across = board.put(5, "east", (2, 1))
    down = board.put(board.word(1) + across[2] + board.word(2), "south", (1, 3))
    board.write(down[:2], "south", (0, 0))
    board.ask(4)
    board.put(across[:3], "east", (2, 1))
    board.ask(down)


def _blank_lines(board: Board) -> None:
    for line in (" ", "", "east", "", "	", "", "west", " 	", ""):
        if line in DIRECTIONS:
            board.put(3, line)
        else:
            board.ask(line)


def _absent_last(board: Board) -> None:
    board.put(3, "east")
    board.ask(3)
    board.ending = ""


def sample(dice: Dice) -> str:
    """For `explain`. Few distinct letters make near misses common; words are read off the grid."""
    height, width = (dice.between(1, dice.choice((3, 6, 12, 30))) for _ in range(2))
    letters = dice.shuffled(string.ascii_lowercase)[: dice.choice((2, 4, 8, 26))]
    rows = ["".join(dice.choice(letters) for _ in range(width)) for _ in range(height)]
    puzzle, lines = Puzzle(rows, [], height, width), []
    for _ in range(dice.between(1, 8)):
        start, way = (dice.below(height), dice.below(width)), dice.choice(list(DIRECTIONS))
        cells = line_of(start, way, dice.between(1, max(height, width)))
        word = spelled(cells if dice.below(4) else puzzle.wrapped(cells), letters_in(rows))
        word = word.rstrip(".") + ("" if dice.below(5) else dice.choice(letters))
        is_blank = len(places(puzzle, word)) > 1 or not dice.below(12)
        lines.append(dice.choice(("", " ", "\t")) if is_blank else word)
    text = "\n".join([*rows, "", *lines]) + ("\n" if dice.below(6) else "")
    return text if is_valid_input(text) else sample(dice)


def is_valid_input(text: str) -> bool:
    """As the handout promises, and with no word in two places, about which it is silent."""
    puzzle = Puzzle.read(text)
    is_shaped = text.startswith("\n".join(puzzle.grid) + "\n\n") and bool(puzzle.words)
    is_rectangle = {len(row) for row in puzzle.grid} == {puzzle.width}
    return is_shaped and is_rectangle and all(len(places(puzzle, w)) < 2 for w in puzzle.words)

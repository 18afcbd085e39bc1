"""The word search's cases. Each group starts with a tiny one, and keeps to its own topic."""

import string
from collections.abc import Callable, Iterator
from functools import partial

from board import Board, build, draft_of
from fresh import sample, shrink
from puzzle import DIRECTIONS, PROMPT, SORRY, Puzzle, line_of

from grader.hooks import Draft, Request

__all__ = ["generate", "sample", "shrink"]

Plan = tuple[tuple[int, int], Callable[[Board], object]]
EAST, WEST, SOUTH, NORTH = "east", "west", "south", "north"

# The two puzzles that the course's handouts print.
HUNTING = """dufhadqlhylwzi xcqniythfkgwqw yozrfvkowgmvag lalvggzvmhgaha uluyopcpfgayeo
    ejemtipntmbeaw huqrhcumxtxcin vnrykbsftbgtag aofxxszwtktazk vgnitnuhtszzto lonthkmfkakpus
    dgznajtzalxgvs milyjorkjsgvtd"""
SCIENCE = """gmhxbyfctcomputerp uomnezrpjfjxuamfzm xsttuvzzvkzfayzpxq jytkotwhmzgvkbaeoy
    smoklmyfnzkrdigfsv hbbqviaybnuvqnlufa yrhrngnuhmmpzdsfdu eisnrxcgftitusgfev taqcfpoyepwmmrijzu
    nryrnddxvzytqiyudn clhllrznunzqszlbxb tbfvukbivsciencebz"""
HANDOUT_PUZZLES = {
    HUNTING: {"hunting": ((9, 7), WEST)},
    SCIENCE: {
        "computer": ((0, 9), EAST),
        "science": ((11, 9), EAST),
        "titus": ((7, 9), EAST),
        "klinge": ((3, 3), "south-east"),
    },
}


def generate(request: Request) -> Iterator[Draft]:
    group, hidden, dice, _ = request
    if group == "missing-file":
        name = "".join(dice.choice(string.ascii_lowercase) for _ in range(8))
        yield Draft(f"{name if hidden else 'no_such_puzzle'}.txt\n", f"{PROMPT}\n{SORRY}\n")
        return
    for size, arrange in _plans(request):
        yield build(dice, size, arrange)
    if group == "shapes" and not hidden:
        for rows, words in HANDOUT_PUZZLES.items():
            answers = {word: line_of(*place, len(word)) for word, place in words.items()}
            yield draft_of(Puzzle(tuple(rows.split()), tuple(words)), answers)


def _plans(request: Request) -> list[Plan]:
    def square(tiny: int) -> tuple[int, int]:
        side = request.dice.between(tiny + 2, tiny + 5) if request.hidden else tiny
        return side, side

    if request.group in DIRECTIONS:
        inside, edges = (partial(plan, direction=request.group) for plan in (_inside, _edges))
        return [(square(5), inside), (square(5), edges)]
    visible: dict[str, list[Plan]] = {
        "shapes": [
            ((3, 7), _far_end),
            ((7, 3), _far_end),
            ((1, 9), _one_line),
            ((9, 1), _one_line),
            ((6, 16), _far_half),
            ((16, 6), _far_half),
        ],
        "near-misses": [
            ((4, 4), _wrap_backwards),
            ((5, 5), _prefixes),
            ((7, 7), _false_starts),
            ((5, 5), _crooked),
        ],
        "short-words": [((5, 5), _palindrome), ((5, 5), _one_letter), ((1, 1), _one_cell)],
        "several-words": [((5, 5), _two_words), ((7, 7), _shared_letters)],
        "blank-lines": [
            ((5, 5), partial(_blank_lines, blanks=[(), ("",), ()])),
            ((5, 5), partial(_blank_lines, blanks=[("",), ("  ",), ("",)])),
        ],
        "final-newline": [((5, 5), _last_word_present)],
        "presentation": [((5, 5), _found_and_not)],
    }
    long = request.dice.between(17, 22)
    hidden: dict[str, list[Plan]] = {
        "shapes": [((7, long), _far_corners), ((long, 7), _far_corners)],
        "near-misses": [(square(7), _wrap_all), (square(6), _prefixes), (square(7), _false_starts)],
        "short-words": [(square(8), _palindromes), (square(4), _corner_letters)],
        "several-words": [(square(7), _shared_letters)],
        "blank-lines": [
            (square(5), partial(_blank_lines, blanks=[(" ",), ("", "\t", ""), (" \t", "")]))
        ],
        "final-newline": [(square(5), _last_word_absent)],
        "large": [((50, 50), _large)],
    }
    return (hidden if request.hidden else visible).get(request.group, [])


def _inside(board: Board, direction: str) -> None:
    board.put_inside(board.dice.between(3, board.width - 2), direction)


def _edges(board: Board, direction: str) -> None:
    """Words that start at, end at and run along every edge and corner this direction has."""
    last = board.width - 1
    down, right = DIRECTIONS[direction]

    def put(length: int, along: int, across: int) -> None:
        # Written for east and south-east, and mirrored for the others.
        row, column = (across, along) if right else (along, across)
        row, column = last - row if down < 0 else row, last - column if right < 0 else column
        board.put(length, (row, column), direction)

    if down and right:
        for length, along, across in ((last + 1, 0, 0), (2, last - 1, 0), (2, 0, last - 1)):
            put(length, along, across)
        put(last, 1, 0)
        put(last, 0, 1)
    else:
        put(last, 0, 0)
        put(last, 1, last)
        put(2, last - 1, 1)
        # East's would be a word that equals a row, which near-misses has.
        put(last + (direction != EAST), 0, 2)


def _far_end(board: Board) -> None:
    board.put(3, *(((1, 3), EAST) if board.width > board.height else ((3, 1), SOUTH)))
    board.ask(3)


def _one_line(board: Board) -> None:
    board.put(3, *(((0, 1), EAST) if board.height == 1 else ((1, 0), SOUTH)))
    board.put(3, *(((0, 7), WEST) if board.height == 1 else ((7, 0), NORTH)))
    board.ask(3)


def _far_half(board: Board) -> None:
    """Every direction, beyond where a square grid would end."""
    short = min(board.height, board.width)
    rows, columns = (range(short if n > short else 1, n - 1) for n in (board.height, board.width))
    for direction in board.dice.shuffled(list(DIRECTIONS)):
        board.put_within(3, direction, rows, columns)


def _far_corners(board: Board) -> None:
    bottom, right = board.height - 1, board.width - 1
    board.put(7, (bottom, right), "north-west")
    board.put(7, (0, 0), "south-east")
    board.put(2, (0, right - 1), "south-east")
    board.put(2, (bottom, 1), "north-west")
    board.put(2, (bottom, right - 1), "north-east")
    board.put(2, (0, 1), "south-west")
    for direction in (EAST, WEST, SOUTH, NORTH, "north-east", "south-west"):
        board.put_within(4, direction, range(board.height), range(board.width))


def _wrap_backwards(board: Board) -> None:
    for start, direction in (((1, 1), WEST), ((0, 2), NORTH)):
        board.write(board.ask(3, wraps=True), start, direction)
    board.put(2, (2, 1), "north-east")


def _wrap_all(board: Board) -> None:
    side = board.width
    for direction, (down, right) in DIRECTIONS.items():
        # The third letter falls off the edge that this direction meets.
        row, column = ({-1: 1, 1: side - 2}.get(step) for step in (down, right))
        anywhere = board.dice.between(2, side - 3)
        if down and right:
            row, column = (row, anywhere) if down == right else (anywhere, column)
        board.write(board.ask(3, wraps=True), (row or anywhere, column or anywhere), direction)
    board.put_inside(3, EAST)


def _prefixes(board: Board) -> None:
    last = board.width - 1
    board.write(board.ask(4)[:3], (1, 0), EAST)
    board.write(board.ask(4)[:3], (last - 2, last), SOUTH)
    board.write(board.ask(4)[:3], (2, 2), WEST)
    board.write(board.ask(board.width + 1)[:-1], (0, 0), EAST)
    board.write(board.ask(4)[1:], (last, 0), EAST)
    board.put(3, (3, 1), EAST)


def _false_starts(board: Board) -> None:
    last = board.width - 1
    word = board.put(4, (last - 1, 1), EAST)
    board.write(word[:3], (1, 1), EAST)
    board.write(word[:2], (last, 2), EAST)
    # From its own first letter, two other ways begin as the word does.
    word = board.put(3, (2, last - 1), "south-west")
    board.write(word[:2], (2, last - 1), WEST)
    board.write(word[:2], (2, last - 1), SOUTH)
    stem = board.word(2)
    board.write(stem[0], (3, 0), EAST)
    board.put(stem[0] + stem, (3, 1), EAST)


def _crooked(board: Board) -> None:
    bent, broken = board.ask(4), board.ask(4)
    board.write(bent[:2], (3, 1), EAST)
    board.write(bent[2:], (4, 2), EAST)
    board.write(broken[:2], (0, 3), EAST)
    board.write(broken[2:], (1, 0), EAST)
    board.put(5, (2, 0), EAST)  # a word that is a whole row


def _mirrored(board: Board, length: int) -> str:
    half = board.word((length + 1) // 2)
    return half + half[: length // 2][::-1]


def _palindrome(board: Board) -> None:
    board.put_inside(_mirrored(board, 3), EAST)


def _palindromes(board: Board) -> None:
    for length, direction in ((4, EAST), (5, SOUTH), (3, "south-east"), (2, "north-east")):
        board.put_inside(_mirrored(board, length), direction)
    board.put_inside(2, "south-east")


def _one_letter(board: Board) -> None:
    letter = board.put_inside(1, EAST)
    board.ask(letter * 2)
    board.ask(1)


def _one_cell(board: Board) -> None:
    board.put(1, (0, 0), EAST)
    board.ask(2)


def _corner_letters(board: Board) -> None:
    for row in (0, board.height - 1):
        for column in (0, board.width - 1):
            board.put(1, (row, column), EAST)
    board.ask(1)


def _two_words(board: Board) -> None:
    board.put(3, (1, 1), EAST)
    board.put(3, (3, 3), WEST)


def _shared_letters(board: Board) -> None:
    across = board.put(5, (2, 1), EAST)
    down = board.word(1) + across[2] + board.word(2)
    board.put(down, (1, 3), SOUTH)
    board.write(down[:2], (0, 0), SOUTH)
    board.ask(4)
    board.put(across[:3], (2, 1), EAST)
    board.ask(down)


def _blank_lines(board: Board, blanks: list[tuple[str, ...]]) -> None:
    for lines, direction in zip(blanks, (EAST, WEST, None), strict=True):
        for line in lines:
            board.ask(line)
        if direction:
            board.put_inside(3, direction)


def _last_word_present(board: Board) -> None:
    board.ask(3)
    board.put_inside(3, EAST)
    board.has_final_newline = False


def _last_word_absent(board: Board) -> None:
    _found_and_not(board)
    board.has_final_newline = False


def _found_and_not(board: Board) -> None:
    board.put_inside(3, EAST)
    board.ask(3)


def _large(board: Board) -> None:
    board.filler = string.ascii_lowercase
    for direction in (EAST, WEST, SOUTH, "north-east"):
        board.put_inside(board.dice.between(6, 14), direction)
    board.ask(8)

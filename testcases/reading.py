"""Reads a program's output as one result for each word, and says how each result is wrong.

It goes into the student kit. So it learns where each word stands from the expected output, and
otherwise only checks the cells that an output shows.
"""

import functools
import itertools
import re
from collections.abc import Iterator

from puzzle import DIRECTIONS, SORRY, Cell, Letters, Puzzle, letters_in, not_found, rays, spelled

from grader.hooks import Part

GRID_LINE = re.compile(r"[a-z.]+")
BLANK_NOT_FOUND = re.compile(r"Word '\s*' not found\.")
MESSAGES = {
    "missed": "'{}' is in the grid{}, but was not found.",
    "wrapped": "'{}' is not in the grid: it would have to cross an edge.",
    "cut off": "'{}' is not in the grid: it would have to cross an edge.",
    "phantom": "'{}' is not in the grid, but a grid stands where its result belongs.",
    "stale": "The grid for '{}' shows letters that are not part of it.",
    "misplaced": "Where the result for '{}' belongs, a grid shows the wrong cells.",
    "garbled": "Where the result for '{}' belongs, something else is printed.",
}

Lines = tuple[str, ...]


@functools.lru_cache(maxsize=512)
def parts_of(facts: tuple[str, Lines, Lines]) -> list[Part]:
    text, expected, printed = facts
    if expected == (SORRY,):
        message = "There is no such file, so the handout's message should be all that follows."
        return [Part(frozenset({"no file"}), "" if printed == expected else "message", message)]
    puzzle = Puzzle.read(text)
    wanted, results = _results(expected, puzzle), _results(printed, puzzle)
    if not puzzle.grid or len(wanted) != len(puzzle.words):
        raise ValueError("the case's .out does not hold one result for each word of its .in")
    tags = _file_tags(text, puzzle)
    if results != wanted and sorted(results) == sorted(wanted):
        return [Part(tags, "order", "The results are not in the order of the words in the file.")]
    kept = [result for result in results if not BLANK_NOT_FOUND.fullmatch(result[0])]
    blanks = [Part(tags, "blank", "A blank line was searched for.")] if kept != results else []
    return [*blanks, *_word_parts(puzzle, tags, wanted, kept)]


def _word_parts(
    puzzle: Puzzle, file_tags: frozenset[str], wanted: list[Lines], results: list[Lines]
) -> Iterator[Part]:
    beginnings: set[str] = set()  # of the words so far
    for index, (word, right) in enumerate(zip(puzzle.words, wanted, strict=True)):
        beginnings.update(itertools.accumulate(word))
        if not results:
            yield Part(file_tags, "unfinished", f"The output ends before the result for '{word}'.")
            return
        result, target = results.pop(0), _shown(right, puzzle) or {}
        ways = {way for way, cells in rays(word, target) if spelled(cells, target) == word}
        tags = file_tags | ways | _word_tags(word, target, puzzle)
        symptom = _symptom(puzzle, word, target, result, beginnings) if result != right else ""
        running = f" running {min(ways)}" if len(ways) == 1 else ""
        message = MESSAGES.get(symptom, "").format(word, running)
        yield Part(tags, symptom, message, "\n".join(right), "\n".join(result))
        if symptom == "garbled":  # there is no telling which word the rest belongs to
            yield Part(file_tags)
            return
        while len(ways) > 1 and len(results) >= len(wanted) - index and results[0] == result:
            yield Part(tags, "repeated", f"'{word}' is shown more than once.")
            results.pop(0)
    ending = {0: "", 1: "one more"}.get(len(results), "garbled")
    yield Part(file_tags, ending, "There is more output than the words call for.")


def _symptom(
    puzzle: Puzzle, word: str, target: Letters, result: Lines, beginnings: set[str]
) -> str:
    shown = _shown(result, puzzle)
    if shown is None:
        return "missed" if result == (not_found(word),) else "garbled"
    if not target:
        for cells in (puzzle.wrapped(cells) for _, cells in rays(word, shown)):
            letters = "".join(puzzle.grid[row][column] for row, column in cells)
            if letters == word and len(set(cells)) == len(word):
                return "wrapped" if spelled(cells, shown) == word else "cut off"
        return "phantom"
    # For a word that is in several places, any one is right, and so is a grid with them all.
    is_all_copies = bool(shown) and _covered(word, shown) == shown.keys()
    if is_all_copies and (
        len(shown) == len(word) or _covered(word, letters_in(puzzle.grid)) == shown.keys()
    ):
        return ""
    is_stale = target.keys() < shown.keys() and shown.keys() == set(_begun(shown, beginnings))
    return "stale" if is_stale else "misplaced"


def _covered(word: str, letters: Letters) -> set[Cell]:
    """The cells of all the word's copies among these letters."""
    copies = (cells for _, cells in rays(word, letters) if spelled(cells, letters) == word)
    return set(itertools.chain(*copies))


def _begun(shown: Letters, beginnings: set[str]) -> Iterator[Cell]:
    """The shown cells that spell one of these."""
    for (row, column), (down, right) in itertools.product(shown, DIRECTIONS.values()):
        text = ""
        while (text := text + shown.get((row, column), ".")) in beginnings:
            yield row, column
            row, column = row + down, column + right


def _results(lines: Lines, puzzle: Puzzle) -> list[Lines]:
    """Each is the lines of one grid, or one other line."""
    results = []
    lines = tuple(line + "." if line.endswith("' not found") else line for line in lines)
    for is_grid, group in itertools.groupby(lines, lambda line: bool(GRID_LINE.fullmatch(line))):
        run, size = tuple(group), (puzzle.height or 1) if is_grid else 1
        results += [run[first : first + size] for first in range(0, len(run), size)]
    return results


def _shown(result: Lines, puzzle: Puzzle) -> Letters | None:
    """None unless the result is this grid, with some of its letters turned to periods."""
    if [len(line) for line in result] != [puzzle.width] * puzzle.height:
        return None
    shown = letters_in(result)
    return shown if tuple(puzzle.picture(shown)) == result else None


def _file_tags(text: str, puzzle: Puzzle) -> frozenset[str]:
    facts = {
        "not square": puzzle.height != puzzle.width or puzzle.height == 1,
        "oblong": puzzle.height != puzzle.width and min(puzzle.height, puzzle.width) > 1,
        "blank lines": len(text.splitlines()) > puzzle.height + 1 + len(puzzle.words),
        "no final newline": not text.endswith("\n"),
    }
    return frozenset([tag for tag, holds in facts.items() if holds] or ["ordinary"])


def _word_tags(word: str, cells: Letters, puzzle: Puzzle) -> set[str]:
    rows, columns = (0, puzzle.height - 1), (0, puzzle.width - 1)
    facts = {
        "at an edge": any(row in rows or column in columns for row, column in cells),
        "tricky": "".join(puzzle.grid).count(word[0]) > 1 or word in puzzle.grid,
    }
    return {tag for tag, holds in facts.items() if holds}

"""The classes and puzzles that the benchmarks grade. Nothing is reused from one run to the next."""

import random
import string
from collections.abc import Sequence
from pathlib import Path

from grader.assignment import Assignment
from grader.assignment.solutions import read_solutions

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def puzzle(height: int, width: int, words: int) -> str:
    """Seven words in ten are read off the grid, and the rest are most likely absent."""
    grid = ["".join(random.choices(string.ascii_lowercase, k=width)) for _ in range(height)]
    found: list[str] = []
    while len(found) < words:
        length = random.randint(3, min(10, height, width))
        row, column, (down, right) = (
            random.randrange(height),
            random.randrange(width),
            random.choice(STEPS),
        )
        cells = [(row + down * step, column + right * step) for step in range(length)]
        if len(found) % 10 in (2, 5, 8):
            found.append("".join(random.choices(string.ascii_lowercase, k=length)))
        elif 0 <= cells[-1][0] < height and 0 <= cells[-1][1] < width:
            found.append("".join(grid[row][column] for row, column in cells))
    return "\n".join([*grid, "", *found, ""])


def write_puzzles(folder: Path, texts: Sequence[str]) -> Path:
    folder.mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / f"puzzle-{number}.in").write_text(text)
    return folder


def call_case(folder: Path, number: int) -> dict[str, str]:
    """For the `functions` example."""
    numbers = [random.randint(-99, 99) for _ in range(random.randint(1, 30))]
    return {"call": f"median({numbers})" if number % 2 else f"digit_sum({random.getrandbits(64)})"}


def driver_case(folder: Path, number: int) -> dict[str, str]:
    """For the `functions` example."""
    votes = random.choices(string.ascii_lowercase[:6], k=random.randint(5, 30))
    (folder / f"votes{number}.py").write_text(
        f"from toolbox import Tally\ntally = Tally()\nfor name in {votes}:\n"
        "    tally.add(name)\n    print(tally.count(name), tally.leaders())\n"
    )
    return {"driver": f"votes{number}.py"}


def sources(assignment: Assignment, count: int, faulty_share: float = 0) -> list[str]:
    """The assignment's known solutions in turn, each made distinct."""
    known = read_solutions(assignment)
    right = [solution.source for solution in known if not solution.findings]
    faulty = [solution.source for solution in known if solution.findings]
    broken = int(count * faulty_share)
    chosen = [faulty[n % len(faulty)] for n in range(broken)]
    return distinct(chosen + [right[n % len(right)] for n in range(count - broken)])


def distinct(programs: list[str]) -> list[str]:
    return [f"{source}\nSTUDENT = {random.getrandbits(64)}\n" for source in programs]


def write_class(folder: Path, program: str, programs: Sequence[str]) -> list[Path]:
    paths = [folder / f"student{number:04}" / program for number in range(len(programs))]
    for path, source in zip(paths, random.sample(programs, len(programs)), strict=True):
        path.parent.mkdir(parents=True)
        path.write_text(source, "utf-8")
    return paths

"""The classes and puzzles that the benchmarks grade. Nothing is reused from one run to the next."""

import random
import string
import zipfile
from collections.abc import Sequence
from pathlib import Path

from timing import GRADER, measure

from grader.assignment import Assignment
from grader.assignment.solutions import read_solutions

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "reference/word_search.py"
RUNAWAYS = {
    "loops": "while True: pass",
    "sleeps": "import time\ntime.sleep(10**6)",
    "prints for ever": "while True: print('....')",
    "fills memory": "hog = []\nwhile True: hog.append(len(hog))",
}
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


def forty_puzzles(folder: Path) -> Path:
    sizes = [(random.randint(5, 30), random.randint(5, 30)) for _ in range(40)]
    return write_puzzles(folder, [puzzle(*size, 10) for size in sizes])


def fresh_suite(scratch: Path, starter: str = "word-search") -> Path:
    measure(GRADER, "init", folder := scratch / starter, "--from", starter)
    measure(GRADER, "-C", folder, "generate", "--seed", random.getrandbits(32))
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


def write_canvas_class(folder: Path, programs: Sequence[str]) -> tuple[object, ...]:
    """Returns the arguments of `grade` for the download and its gradebook."""
    download, roster = folder / f"{len(programs)}.zip", folder / f"{len(programs)}.csv"
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, source in enumerate(random.sample(programs, len(programs))):
            archive.writestr(f"student_{number}_{number + 10**6}_{REFERENCE.name}", source)
    people = "".join(f"Student {number},{number},A,\n" for number in range(len(programs)))
    roster.write_text("Student,ID,Section,Word search (1)\n" + people)
    return download, "--roster", roster

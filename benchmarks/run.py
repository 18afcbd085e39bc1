"""Every speed figure in docs/speed.md: python benchmarks/run.py [--rounds N] [NAME ...]"""

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from portable import wasi
from timing import CORES, GRADER, Timed, baseline, fresh_grade, measure, medians, timed
from workloads import call_case, distinct, driver_case, puzzle, sources, write_class, write_puzzles

from grader.assignment import load_assignment

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "reference/word_search.py"
Lines = Iterator[str]


def against(name: str, rounds: int, ours: Timed, theirs: Timed, target: float) -> str:
    our_seconds, their_seconds = medians(rounds, ours, theirs)
    return ratio(name, our_seconds, their_seconds, target)


def ratio(name: str, ours: float, theirs: float, target: float) -> str:
    verdict = "met" if theirs / ours >= target else "MISSED"
    return (
        f"{name}: {ours:.3f} s, baseline {theirs:.3f} s, {theirs / ours:.2f}x ({target}x {verdict})"
    )


def fresh_suite(scratch: Path, starter: str = "word-search") -> Path:
    measure(GRADER, "init", folder := scratch / starter, "--from", starter)
    measure(GRADER, "-C", folder, "generate", "--seed", random.getrandbits(32))
    return folder


def batch(scratch: Path, rounds: int) -> Lines:
    sizes = [(random.randint(5, 30), random.randint(5, 30)) for _ in range(40)]
    folder = write_puzzles(scratch / "cases", [puzzle(*size, 10) for size in sizes])
    assignment = load_assignment(ROOT, folder)
    for name, programs in (
        ("in the reference's style", distinct([REFERENCE.read_text()] * 100)),
        ("in four styles", sources(assignment, 100)),
    ):
        paths = write_class(scratch / name, REFERENCE.name, programs)
        ours = fresh_grade(ROOT, scratch / name, "--cases", folder)
        theirs = baseline(paths, assignment.cases, CORES)
        yield against(f"grade, 100 right x 40 puzzles, {name}", rounds, ours, theirs, 5.5)


def own_suite(scratch: Path, starter: str, count: int, rounds: int) -> Lines:
    assignment = load_assignment(folder := fresh_suite(scratch, starter))
    paths = write_class(
        folder / "class", assignment.config.program, sources(assignment, count, 1 / 3)
    )
    quick, with_fixes, theirs = medians(
        rounds,
        fresh_grade(folder, folder / "class", "--quick"),
        fresh_grade(folder, folder / "class"),
        baseline(paths, assignment.cases, CORES),
    )
    name = f"grade, {count} on the {starter} suite, a third faulty"
    yield ratio(f"{name}, --quick", quick, theirs, 5)
    yield ratio(f"{name}, with fixes", with_fixes, theirs, 2)


def suite(scratch: Path, rounds: int) -> Lines:
    return own_suite(scratch, "word-search", 300, rounds)


def examples(scratch: Path, rounds: int) -> Lines:
    for starter in ("temperature", "word-printer"):
        yield from own_suite(scratch, starter, 100, rounds)


def kinds(scratch: Path, rounds: int, count: int = 100) -> Lines:
    for kind, make_case in (("calls", call_case), ("drivers", driver_case)):
        shutil.copytree(ROOT / "examples/functions/reference", scratch / kind / "reference")
        folder = scratch / kind
        config = {"program": "toolbox.py", "cases": [make_case(folder, n) for n in range(40)]}
        (folder / "config.yaml").write_text(json.dumps(config))
        assignment = load_assignment(folder)
        paths = write_class(folder / "class", "toolbox.py", sources(assignment, count))
        ours = fresh_grade(folder, folder / "class")
        theirs = baseline(paths, assignment.cases, CORES)
        yield against(f"grade, {count} right x 40 {kind}", rounds, ours, theirs, 5)


def single(scratch: Path, rounds: int) -> Lines:
    rounds *= 5
    cases = load_assignment(folder := fresh_suite(scratch)).cases
    (program,) = write_class(scratch / "class", REFERENCE.name, distinct([REFERENCE.read_text()]))
    for kind, place in (("student", "kit"), ("gradescope", "source")):
        measure(GRADER, "-C", folder, "package", kind, "--out", scratch / "package.zip")
        shutil.unpack_archive(scratch / "package.zip", scratch / place)
    shutil.copy(scratch / "source/run_autograder", scratch)
    shutil.copytree(program.parent, scratch / "submission")
    kit = timed(sys.executable, scratch / "kit/check.py", program)
    gradescope = timed("bash", scratch / "run_autograder")
    kit(), gradescope()  # the first run of each compiles it
    every, visible = (
        baseline([program], some, 1) for some in (cases, [c for c in cases if not c.hidden])
    )
    yield against("check", rounds, timed(GRADER, "-C", folder, "check", program), every, 3)
    yield against("the kit, on the visible cases", rounds, kit, visible, 3)
    yield against("the Gradescope run", rounds, gradescope, every, 3)
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # as `grader pytest` has it
    (scratch / "empty").mkdir()
    (scratch / "empty/test_nothing.py").write_text("def test_nothing(): pass")
    ours, start, theirs = medians(
        rounds,
        timed(GRADER, "pytest", program, "--", "-q", cwd=folder),
        timed(*pytest, cwd=scratch / "empty"),
        every,
    )
    yield ratio("grader pytest, less pytest's start-up", ours - start, theirs, 3)
    ours, bare = medians(rounds * 3, timed(GRADER, "--help"), timed(sys.executable, "-c", ""))
    yield f"grader --help: {ours:.3f} s, {ours / bare:.1f} bare starts (at most 4)"


def scale(scratch: Path, rounds: int) -> Lines:
    assignment = load_assignment(folder := fresh_suite(scratch))
    for count in (300, 3000):
        write_class(scratch / str(count), REFERENCE.name, sources(assignment, count, 1 / 3))
    small = fresh_grade(folder, scratch / "300")
    times = [small() for _ in range(rounds - 1)]
    seconds = {}
    for count in (3000, 300):
        out = scratch / f"out{count}"
        command = GRADER, "-C", folder, "grade", scratch / str(count), "--out", out
        (seconds[count], peak), (again, peak_again) = measure(*command), measure(*command)
        yield (
            f"grade, {count}: {seconds[count]:.1f} s, peak {max(peak, peak_again) >> 10} MB, "
            f"class page {(out / 'index.html').stat().st_size >> 10} KB; "
            f"unchanged regrade {again / seconds[count]:.0%} of that"
        )
    typical = statistics.median([*times, seconds[300]])
    yield f"3,000 against 300 ({typical:.1f} s): {seconds[3000] / typical:.2f}x (at most 10.5)"


def huge(scratch: Path, rounds: int) -> Lines:
    wrong = scratch / "wrong.py"
    wrong.write_text(
        REFERENCE.read_text().replace(
            "picture[row][col] = grid[row][col]",
            "picture[row - 1][col] = '.'; picture[row][col - 1] = grid[row][col - 1]",
        )
    )
    for side, words in ((250, 3), (500, 3), (1000, 3), (12, 2500), (12, 5000), (12, 10000)):
        folder = write_puzzles(scratch / f"{side}-{words}", [puzzle(side, side, words)])
        (seconds,) = medians(rounds, timed(GRADER, "-C", ROOT, "check", wrong, "--cases", folder))
        yield f"check, {side} x {side} with {words} words, answered wrongly: {seconds:.2f} s"


def runaways(scratch: Path, rounds: int) -> Lines:
    programs = {
        "loops for ever": "while True: pass",
        "sleeps for ever": "import time\ntime.sleep(10**6)",
        "prints for ever": "while True: print('....')",
        "fills memory": "hog = []\nwhile True: hog.append(len(hog))",
    }
    for name, source in programs.items():
        write_class(scratch / name, REFERENCE.name, [source])
        seconds, peak = measure(
            GRADER, "-C", ROOT, "grade", scratch / name, "--out", scratch / "out"
        )
        yield f"grade, one program that {name} on every case: {seconds:.1f} s, peak {peak >> 10} MB"


def tools(scratch: Path, rounds: int) -> Lines:
    assignment = load_assignment(folder := fresh_suite(scratch))
    faulty = ROOT / "submissions/dev_nettlefold"
    commands: dict[str, tuple[object, ...]] = {
        "generate": ("generate",),
        "audit": ("audit",),
        "explain, a right program": ("explain", REFERENCE),
        "explain, a faulty program": ("explain", faulty),
        "package student": ("package", "student", "--out", scratch / "out.zip"),
        "package gradescope": ("package", "gradescope", "--out", scratch / "out.zip"),
    }
    for name, command in commands.items():
        yield f"{name}: {medians(rounds, timed(GRADER, '-C', folder, *command))[0]:.2f} s"
    cases = write_puzzles(scratch / "one", [puzzle(5, 5, 1)])
    for count in (30, 3000):
        download, roster = scratch / f"{count}.zip", scratch / "roster.csv"
        with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, source in enumerate(sources(assignment, count, 1 / 3)):
                archive.writestr(f"student_{number}_{number + 10**6}_{REFERENCE.name}", source)
        people = "".join(f"Student {number},{number},A,\n" for number in range(count))
        roster.write_text("Student,ID,Section,Word search (1)\n" + people)
        arguments = download, "--cases", cases, "--roster", roster
        plain, compared = medians(
            1, fresh_grade(folder, *arguments), fresh_grade(folder, *arguments, "--similarity")
        )
        yield f"Canvas zip of {count} to gradebook, one case each: {plain:.1f} s"
        yield f"similarity among {count}: {compared - plain:.1f} s more"


BENCHMARKS: dict[str, Callable[[Path, int], Lines]] = {
    function.__name__: function
    for function in (batch, suite, examples, kinds, single, scale, huge, runaways, tools, wasi)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {CORES} cores")
    for name in options.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            for line in BENCHMARKS[name](Path(folder), options.rounds):
                print(line, flush=True)

"""One program, through each interface that takes one."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pexpect
from timing import GRADER, Lines, against, baseline, measure, medians, ratio, timed
from workloads import (
    REFERENCE,
    ROOT,
    RUNAWAYS,
    distinct,
    forty_puzzles,
    fresh_suite,
    puzzle,
    write_class,
    write_puzzles,
)

from grader.assignment import load_assignment
from grader.run.sandboxes.wasi import Wasi


def single(scratch: Path, rounds: int) -> Lines:
    rounds *= 5
    (program,) = write_class(scratch / "class", REFERENCE.name, distinct([REFERENCE.read_text()]))
    yield from _with_cases(scratch, program, rounds)
    cases = load_assignment(folder := fresh_suite(scratch)).cases
    for kind, place in (("student", "kit"), ("gradescope", "source")):
        measure(GRADER, "-C", folder, "package", kind, "--out", scratch / "package.zip")
        shutil.unpack_archive(scratch / "package.zip", scratch / place)
    shutil.copy(scratch / "source/run_autograder", scratch)
    shutil.copytree(program.parent, scratch / "submission")
    check = timed(GRADER, "-C", folder, "check", program)
    kit = timed(sys.executable, scratch / "kit/check.py", program)
    gradescope = timed("bash", scratch / "run_autograder")
    kit(), gradescope()  # the first run of each compiles it
    every, visible = (
        baseline([program], some, 1) for some in (cases, [c for c in cases if not c.hidden])
    )
    yield against(f"check, on the suite's {len(cases)} cases", rounds, check, every)
    yield against("the kit, on the visible cases", rounds, kit, visible)
    yield against("the Gradescope run", rounds, gradescope, every)
    if not Wasi.obstacle():
        with mock.patch.dict(os.environ, GRADER_RUNNER="wasi"):
            check()  # builds the sandbox, and verifies the suite on it
            yield against("check on WASI", rounds, check, every)
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    (scratch / "empty").mkdir()
    (scratch / "empty/test_nothing.py").write_text("def test_nothing(): pass")
    with mock.patch.dict(
        os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
    ):  # as `grader pytest` has it
        ours, start, theirs = medians(
            rounds,
            timed(GRADER, "pytest", program, "--", "-q", cwd=folder),
            timed(*pytest, cwd=scratch / "empty"),
            every,
        )
    yield ratio("grader pytest, less pytest's start-up", ours - start, theirs)
    ours, bare = medians(rounds * 3, timed(GRADER, "--help"), timed(sys.executable, "-c", ""))
    yield f"grader --help: {ours:.3f} s, {ours / bare:.1f} bare starts"


def _with_cases(scratch: Path, program: Path, rounds: int) -> Lines:
    folder = forty_puzzles(scratch / "cases")
    check = timed(GRADER, "-C", ROOT, "check", program, "--cases", folder)
    theirs = baseline([program], load_assignment(ROOT, folder).cases, 1)
    yield against("check --cases, 40 puzzles without .out files", rounds, check, theirs)
    for path in folder.glob("*.in"):
        printed = subprocess.check_output([sys.executable, REFERENCE], input=f"{path}\n".encode())
        path.with_suffix(".out").write_bytes(printed)
    yield against("check --cases, 40 puzzles with .out files", rounds, check, theirs)


def advice(scratch: Path, rounds: int) -> Lines:
    """What slips and fixes add to a `check`, for a short program and a long one."""
    folder, right = fresh_suite(scratch), REFERENCE.read_text()
    programs = {
        "right": right,
        "with a slip": right.replace("' not found.", "' was not found."),
        "with a faulty line": right.replace("row >= len(grid):", "row >= len(grid) - 1:"),
    }
    unused = "".join(f"def spare{n}(a, b):\n    return a + {n} < b\n\n\n" for n in range(230))
    for size, before in (("80 lines", ""), ("1,000 lines", unused)):
        for name, source in programs.items():
            (path,) = write_class(scratch / size / name, REFERENCE.name, [before + source])
            command = GRADER, "-C", folder, "check", path
            quick, full = medians(rounds, timed(*command, "--quick"), timed(*command))
            yield f"check, {size}, {name}: {full:.2f} s; with --quick {quick:.2f} s"


def waiting(scratch: Path, rounds: int) -> Lines:
    """How long a terminal stays empty."""
    measure(GRADER, "-C", ROOT, "check", REFERENCE)  # verifies the suite
    limits = load_assignment(ROOT).config.limits
    for name, limit in (("loops", limits.cpu_seconds), ("sleeps", limits.wall_seconds)):
        (path,) = write_class(scratch / name, REFERENCE.name, [RUNAWAYS[name]])
        started = time.perf_counter()
        with pexpect.spawn(GRADER, ["-C", str(ROOT), "check", str(path)], timeout=600) as terminal:
            times = []
            for sign in (r"line \d+", r"Ran \d+ of", pexpect.EOF):
                terminal.expect(sign)
                times.append(time.perf_counter() - started)
        yield (
            f"check in a terminal, a program that {name} (limit {float(limit)} s): the finding "
            f"at {times[0]:.2f} s, progress at {times[1]:.2f} s, the end at {times[2]:.1f} s"
        )


def huge(scratch: Path, rounds: int) -> Lines:
    wrong = scratch / "wrong.py"
    wrong.write_text(
        REFERENCE.read_text().replace(
            "picture[row][col] = grid[row][col]",
            "picture[row - 1][col] = '.'; picture[row][col - 1] = grid[row][col - 1]",
        )
    )
    for side, words in ((250, 3), (1000, 3), (12, 2500), (12, 10000)):
        folder = write_puzzles(scratch / f"{side}-{words}", [puzzle(side, side, words)])
        command = GRADER, "-C", ROOT, "check", wrong, "--cases", folder
        quick, full = medians(rounds, timed(*command, "--quick"), timed(*command))
        yield (
            f"check, {side} x {side} with {words} words, answered wrongly: {full:.2f} s; "
            f"with --quick {quick:.2f} s"
        )

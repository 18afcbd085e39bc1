"""`grade` on whole classes."""

import json
import os
import shutil
import statistics
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

from timing import (
    CORES,
    GRADER,
    Lines,
    Timed,
    against,
    baseline,
    fresh_grade,
    measure,
    medians,
    ratio,
)
from workloads import (
    REFERENCE,
    ROOT,
    call_case,
    distinct,
    driver_case,
    forty_puzzles,
    fresh_suite,
    sources,
    write_canvas_class,
    write_class,
)

from grader.assignment import load_assignment
from grader.run import usable_cores
from grader.run.sandboxes.wasi import Wasi


def batch(scratch: Path, rounds: int) -> Lines:
    assignment = load_assignment(ROOT, folder := forty_puzzles(scratch / "cases"))
    for name, programs in (
        ("in the reference's style", distinct([REFERENCE.read_text()] * 100)),
        ("in four styles", sources(assignment, 100)),
    ):
        paths = write_class(scratch / name, REFERENCE.name, programs)
        ours, forks, theirs = medians(
            rounds,
            fresh_grade(ROOT, scratch / name, "--cases", folder),
            _bare_forks(paths, folder),
            baseline(paths, assignment.cases, CORES),
        )
        yield ratio(f"grade, 100 right x 40 puzzles, {name}", ours, theirs)
        yield ratio("  bare forks of the same", forks, theirs)


def _bare_forks(programs: Sequence[Path], puzzles: Path) -> Timed:
    command = sys.executable, "-S", Path(__file__).with_name("bare_fork.py"), puzzles

    def share(number: int) -> None:
        measure("taskset", "-c", usable_cores()[number], *command, *programs[number::CORES])

    def once() -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(share, range(CORES)))
        return time.perf_counter() - started

    return once


def wasi(scratch: Path, rounds: int) -> Lines:
    name = "grade on WASI, 100 right x 40 puzzles, in four styles"
    if obstacle := Wasi.obstacle():
        yield f"{name}: {obstacle}"
        return
    with Wasi.open(()):  # built once for a user, and so not timed
        pass
    assignment = load_assignment(ROOT, cases := forty_puzzles(scratch / "cases"))
    paths = write_class(scratch / "class", REFERENCE.name, sources(assignment, 100))
    with mock.patch.dict(os.environ, GRADER_RUNNER="wasi"):
        ours = fresh_grade(ROOT, scratch / "class", "--cases", cases)
        yield against(name, rounds, ours, baseline(paths, assignment.cases, CORES))


def suite(scratch: Path, rounds: int) -> Lines:
    return _own_suite(scratch, "word-search", 300, rounds)


def examples(scratch: Path, rounds: int) -> Lines:
    for starter in ("temperature", "word-printer"):
        yield from _own_suite(scratch, starter, 100, rounds)


def _own_suite(scratch: Path, starter: str, count: int, rounds: int) -> Lines:
    assignment = load_assignment(folder := fresh_suite(scratch, starter))
    programs = sources(assignment, count, 1 / 3)
    paths = write_class(folder / "class", assignment.config.program, programs)
    quick, with_fixes, theirs = medians(
        rounds,
        fresh_grade(folder, folder / "class", "--quick"),
        fresh_grade(folder, folder / "class"),
        baseline(paths, assignment.cases, CORES),
    )
    name = f"grade, {count} on the {starter} suite, a third faulty"
    yield ratio(f"{name}, --quick", quick, theirs)
    yield ratio(f"{name}, with fixes", with_fixes, theirs)


def kinds(scratch: Path, rounds: int) -> Lines:
    for kind, make_case in (("calls", call_case), ("drivers", driver_case)):
        shutil.copytree(ROOT / "examples/functions/reference", scratch / kind / "reference")
        folder = scratch / kind
        config = {"program": "toolbox.py", "cases": [make_case(folder, n) for n in range(40)]}
        (folder / "config.yaml").write_text(json.dumps(config))
        assignment = load_assignment(folder)
        paths = write_class(folder / "class", "toolbox.py", sources(assignment, 100))
        ours = fresh_grade(folder, folder / "class")
        theirs = baseline(paths, assignment.cases, CORES)
        yield against(f"grade, 100 right x 40 {kind}", rounds, ours, theirs)


def scale(scratch: Path, rounds: int) -> Lines:
    """With fixes, a platform's zip, a gradebook, a rubric, lateness and similarity."""
    folder = fresh_suite(scratch)
    with (folder / "config.yaml").open("a") as config:
        config.write("rubric: {clarity: {points: 10}}\n")
        config.write("late: {due: 2031-03-04 23:59, zone: UTC, penalty: 10%}\n")
    assignment = load_assignment(folder)
    classes = {
        count: write_canvas_class(scratch, sources(assignment, count, 1 / 3))
        for count in (300, 3000)
    }
    times = [fresh_grade(folder, *classes[300], "--similarity")() for _ in range(rounds - 1)]
    seconds = {}
    for count in (3000, 300):
        out = scratch / f"out{count}"
        command = GRADER, "-C", folder, "grade", *classes[count], "--out", out
        seconds[count], peak = measure(*command, "--similarity")
        again, peak_again = measure(*command)
        yield (
            f"grade, {count}: {seconds[count]:.1f} s, peak {max(peak, peak_again) >> 10} MB, "
            f"class page {(out / 'index.html').stat().st_size >> 10} KB; "
            f"again, unchanged and without similarity, {again:.1f} s"
        )
    typical = statistics.median([*times, seconds[300]])
    yield f"3,000 against 300 ({typical:.1f} s): {seconds[3000] / typical:.2f}x"

"""The batch on the portable sandbox. It needs the `wasi` extra."""

import os
import random
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from timing import CORES, baseline, fresh_grade, medians
from workloads import puzzle, sources, write_class, write_puzzles

from grader.assignment import load_assignment
from grader.run.sandboxes.wasi import Wasi

ROOT = Path(__file__).resolve().parent.parent
TARGET = 1.5


def wasi(scratch: Path, rounds: int) -> Iterator[str]:
    name = "grade on WASI, 100 right x 40 puzzles, in four styles"
    if obstacle := Wasi.obstacle():
        yield f"{name}: {obstacle}"
        return
    with Wasi.open(()):  # built once for a user, and so not timed
        pass
    sizes = [(random.randint(5, 30), random.randint(5, 30)) for _ in range(40)]
    cases = write_puzzles(scratch / "cases", [puzzle(*size, 10) for size in sizes])
    assignment = load_assignment(ROOT, cases)
    paths = write_class(scratch / "class", assignment.config.program, sources(assignment, 100))
    with mock.patch.dict(os.environ, GRADER_RUNNER="wasi"):
        ours, theirs = medians(
            rounds,
            fresh_grade(ROOT, scratch / "class", "--cases", cases),
            baseline(paths, assignment.cases, CORES),
        )
    verdict = "met" if theirs / ours >= TARGET else "MISSED"
    ratio = f"{theirs / ours:.2f}x ({TARGET}x {verdict})"
    yield f"{name}: {ours:.3f} s, baseline {theirs:.3f} s, {ratio}"

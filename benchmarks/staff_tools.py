"""The instructor's other commands, and what goes into and out of a batch."""

from pathlib import Path

from timing import GRADER, Lines, fresh_grade, measure, medians, timed
from workloads import (
    REFERENCE,
    ROOT,
    RUNAWAYS,
    fresh_suite,
    puzzle,
    sources,
    write_canvas_class,
    write_class,
    write_puzzles,
)

from grader.assignment import load_assignment


def tools(scratch: Path, rounds: int) -> Lines:
    folder = fresh_suite(scratch)
    commands: dict[str, tuple[object, ...]] = {
        "generate": ("generate",),
        "audit": ("audit",),
        "explain, a right program": ("explain", REFERENCE),
        "explain, a faulty program": ("explain", ROOT / "submissions/dev_nettlefold"),
        "package student": ("package", "student", "--out", scratch / "out.zip"),
        "package gradescope": ("package", "gradescope", "--out", scratch / "out.zip"),
    }
    for name, command in commands.items():
        yield f"{name}: {medians(rounds, timed(GRADER, '-C', folder, *command))[0]:.2f} s"


def sheets(scratch: Path, rounds: int) -> Lines:
    """With one tiny case, so that the time goes into reading, pages and the files to upload."""
    assignment = load_assignment(folder := fresh_suite(scratch))
    cases = write_puzzles(scratch / "one", [puzzle(5, 5, 1)])
    for count in (30, 3000):
        download = write_canvas_class(scratch, sources(assignment, count, 1 / 3))
        arguments = *download, "--cases", cases, "--quick"
        plain, compared = medians(
            rounds, fresh_grade(folder, *arguments), fresh_grade(folder, *arguments, "--similarity")
        )
        yield f"Canvas zip of {count} to gradebook and feedback, one case each: {plain:.1f} s"
        yield f"similarity among {count}: {compared - plain:.1f} s more"


def runaways(scratch: Path, rounds: int) -> Lines:
    for name, source in RUNAWAYS.items():
        write_class(scratch / name, REFERENCE.name, [source])
        out = scratch / f"{name}-out"
        seconds, peak = measure(GRADER, "-C", ROOT, "grade", scratch / name, "--out", out)
        yield f"grade, one program that {name} on every case: {seconds:.1f} s, peak {peak >> 10} MB"

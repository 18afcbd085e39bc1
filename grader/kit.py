"""The student kit's front end: `check`, on an assignment that was frozen without its secrets."""

import argparse
import pickle
import sys
from pathlib import Path

from grader.assignment import Assignment, with_loose_cases
from grader.cli import add_check_options, guarded
from grader.commands.check import check

ENGINE_FOLDER = "grader_engine"
FROZEN_ASSIGNMENT = "assignment.pickle"


def main(engine: str) -> int:
    parser = argparse.ArgumentParser(prog="check.py", description="Checks your program.")
    parser.add_argument("path", metavar="FILE_OR_FOLDER", nargs="?", default=".")
    add_check_options(parser)
    options = parser.parse_args()
    # Students run their own code, and the kit has no hidden case to show.
    options.unconfined, options.staff = True, False
    return guarded(lambda: _run(Path(engine), options))


def _run(engine: Path, options: argparse.Namespace) -> int:
    assignment = Assignment(engine, *pickle.loads((engine / FROZEN_ASSIGNMENT).read_bytes()))
    if options.cases:
        assignment = with_loose_cases(assignment, Path(options.cases))
    if options.path == "." and Path(assignment.config.program).is_file():
        options.path = assignment.config.program
    return check(assignment, options, ["python", sys.argv[0]])

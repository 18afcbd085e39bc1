"""The student kit's front end: `check`, on a suite that was frozen without its secrets."""

import argparse
import sys
from pathlib import Path

from grader.assignment import Assignment, with_loose_cases
from grader.frontends.cli import add_check_options, guarded
from grader.frontends.commands.check import check
from grader.frontends.frozen import thaw


def main(engine: str) -> int:
    parser = argparse.ArgumentParser(prog="check.py", description="Checks your program.")
    parser.add_argument("path", metavar="FILE_OR_FOLDER", nargs="?", default=".")
    add_check_options(parser)
    options = parser.parse_args()
    # Students run their own code, and the kit has no hidden case to show.
    options.unconfined, options.staff = True, False
    return guarded(lambda: _run(Path(engine), options))


def _run(engine: Path, options: argparse.Namespace) -> int:
    suite = thaw(engine)
    if options.path == "." and Path(suite.config.program).is_file():
        options.path = suite.config.program
    command = ["python", sys.argv[0]]
    if options.cases:
        assignment = Assignment(engine, suite.config, (), suite.given_files)
        return check(with_loose_cases(assignment, Path(options.cases)), options, command)
    return check(suite, options, command)

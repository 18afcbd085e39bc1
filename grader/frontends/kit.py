"""The student kit's front end: `check`, on a suite that was frozen without its secrets."""

import argparse
import sys
from pathlib import Path

from grader.assignment import Assignment, with_loose_cases
from grader.assignment.suite import Suite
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
    source = thaw(engine)
    config = source.config
    if options.path == "." and len(config.programs) == 1 and Path(config.program).is_file():
        options.path = config.program
    if options.cases and isinstance(source, Suite):
        config = config._replace(writes=None)  # no reference is here to say what they hold
        assignment = Assignment(engine, config, (), source.given_files, examples=source.cases)
        source = with_loose_cases(assignment, Path(options.cases))
    return check(source, options, ["python", sys.argv[0]])

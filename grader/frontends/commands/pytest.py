"""`grader pytest`: starts pytest with settings of our own, so that it reads none of a student's."""

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from grader.assignment import load_assignment
from grader.errors import UserError, how_to_add
from grader.pipeline.checking import check_path
from grader.pipeline.pace import Pace
from grader.report.redact import for_student


def run(options: Namespace) -> int:
    try:
        import pytest
    except ImportError:
        raise UserError(f"this needs pytest. {how_to_add('pytest')}.") from None
    from grader.frontends.pytest_items import Grading

    assignment = load_assignment(Path(options.assignment))
    # Before pytest starts, because its tracebacks can print our variables, and so hidden cases.
    pace = Pace(for_staff=options.staff)
    _, grade = check_path(assignment, Path(options.path), options.unconfined, pace)
    grading = Grading(grade if options.staff else for_student(grade))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # `-p NAME` still loads one
    with tempfile.TemporaryDirectory() as root:
        (settings := Path(root, "pytest.ini")).write_text("[pytest]\n")
        own = ["-c", str(settings), "--rootdir=.", "--noconftest", "-p", "no:cacheprovider"]
        status = int(pytest.main([*own, *options.passed_on], plugins=[grading]))
    return 2 if grading.is_held else min(status, 2)

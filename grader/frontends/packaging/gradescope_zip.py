"""The Gradescope autograder. It holds the hidden cases and their answers."""

from grader.assignment import Assignment
from grader.assignment.suite import Suite
from grader.frontends.frozen import FRESH_CASES, FROZEN_SUITE, freeze, freeze_fresh
from grader.frontends.packaging.engine import (
    SCRIPTS,
    Files,
    engine_files,
    requirements,
    with_imports,
)
from grader.pipeline.fresh import Generated
from grader.pipeline.prepare import reads_the_clock
from grader.run import open_sandbox

AUDIENCE = "for Gradescope; it holds the answers"
LIBRARIES = ("pexpect", "landlockpy", "pyseccomp")


def contents(assignment: Assignment, suite: Suite) -> Files:
    config, libraries = suite.config, list(LIBRARIES)
    if config.late:
        libraries += ["python-dateutil", "tzdata"]  # Gradescope's image has no time zones
    if config.packages:
        libraries.append("packaging")
    inside = {FROZEN_SUITE: freeze(suite)}
    if reads_the_clock(assignment):  # its answers will not keep, so it has to run there
        inside = {FROZEN_SUITE: freeze(assignment)}
        for path in map(assignment.reference_of, config.programs):
            if path.exists():
                inside |= with_imports(assignment.folder, path, suite.outside_imports)
    else:
        with open_sandbox(True, config.packages) as sandbox, sandbox.open_runner() as runner:
            inside[FRESH_CASES] = freeze_fresh(Generated(assignment)(suite, runner))
    scripts = {name: (SCRIPTS / name).read_bytes() for name in ("setup.sh", "run_autograder")}
    return engine_files(assignment, libraries, inside) | scripts | requirements(suite.versions)

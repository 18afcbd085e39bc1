"""From an Assignment to a Suite: the reference completes each case, and has to pass them all."""

import logging

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.suite import Case, Expectation, Suite
from grader.errors import UserError
from grader.files import digest_of
from grader.pipeline.examiner import Examiner
from grader.pipeline.grading import conclude
from grader.pipeline.reference import Reference, as_case
from grader.pipeline.suite_cache import SuiteCache
from grader.results import AutoResult, FindingKind
from grader.run.records import Output
from grader.run.runner import Sandbox
from grader.submissions.program import load_solution

log = logging.getLogger(__name__)

MAX_PROBLEMS = 5


def prepare(assignment: Assignment, sandbox: Sandbox, is_final: bool = True) -> Suite:
    """Raises UserError for a suite that could not give fair grades.

    Where grades are not final, as in `check`, the reference may break a source rule.
    """
    suite = empty_suite(assignment)
    if not assignment.reference.exists():
        return suite._replace(
            cases=tuple(_as_stated(spec, assignment) for spec in assignment.cases)
        )
    cache = SuiteCache(suite.digest, sandbox.name, is_final)
    if cases := cache.recall():
        log.info("The suite is as it was when it was last verified.")
        return suite._replace(cases=cases)
    log.info("Running the reference on %d cases.", len(assignment.cases))
    with sandbox.open_runner() as runner:
        reference = Reference(assignment, runner)
        completed = [reference.complete(spec) for spec in assignment.cases]
        suite = suite._replace(cases=tuple(case for case, _ in completed))
        examiner = Examiner(suite, runner)
        outcomes = [examiner.judge(case, run, reference.source) for case, run in completed]
        _require_full_marks(
            conclude(examiner, reference.submitted, reference.source, outcomes), is_final
        )
    cache.remember(suite.cases)
    return suite


def empty_suite(assignment: Assignment) -> Suite:
    """All but the cases."""
    config = assignment.config
    judge = assignment.judge_path
    own = [path for path in (assignment.reference, judge) if path and path.exists()]
    # These only steer scoring and reports, which are done afresh on each run.
    judged = config._replace(title="", late=None, rubric={}, gradebook_column="")
    files = [load_solution(path, path.name).files for path in own]
    digest = digest_of([judged, assignment.cases, assignment.given_files, files])
    return Suite(config, (), assignment.given_files, str(judge or ""), digest)


def _as_stated(spec: CaseSpec, assignment: Assignment) -> Case:
    if spec.stated_output is None:
        raise UserError(f"{spec.name}.out is missing, and there is no reference to supply it.")
    if spec.steps:
        raise UserError("Dialogs need the reference solution, and it is not here.")
    expected = Expectation(spec.whole, (), Output((spec.stated_output,)))
    return as_case(spec, expected, assignment.config.limits, 0)


def _require_full_marks(result: AutoResult, is_final: bool) -> None:
    # A judge that raises on the reference raises on everyone.
    problems = [f"{case.name}: {case.detail.message}" for case in result.cases if case.detail]
    problems = problems or [finding.staff_note or finding.message for finding in result.findings]
    for rule in result.rules if is_final else ():
        if rule.broken and rule.broken.kind is not FindingKind.FILE_NAME:
            problems.append(f"the rule `{rule.name}`: {rule.broken.message}")
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [f"and {len(problems) - MAX_PROBLEMS} more"]
    if problems:
        heading = "The reference solution does not pass its own suite, so nobody was graded."
        raise UserError("\n  ".join([heading, *problems]))

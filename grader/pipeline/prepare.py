"""From an Assignment to a Suite: the reference completes each case, and the suite is verified."""

import logging
import os
import re
from collections.abc import Sequence
from datetime import date

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.suite import Case, Suite, with_all_writes
from grader.errors import UserError
from grader.files import digest_of, text_digest
from grader.judge.rules import tool_versions
from grader.pipeline.completion import as_stated, with_numbers
from grader.pipeline.examiner import Examiner
from grader.run.runner import Sandbox
from grader.submissions.local import load_solution
from grader.submissions.program import SubmittedFiles
from grader.submissions.source import Source, imports_of_others

log = logging.getLogger(__name__)

CLOCK = re.compile(rb"\b(today|now|utcnow|localtime|gmtime|ctime)\(|\btime\.(time|strftime)\(")


def prepare(assignment: Assignment, sandbox: Sandbox, is_final: bool = True) -> Suite:
    """Raises UserError for a suite that could not give fair grades.

    Where grades are not final, as in `check`, the reference may break a source rule, and a trial's
    .out files are taken on trust.
    """
    suite = empty_suite(assignment)
    may_trust = assignment.is_trial and not is_final
    if assignment.examples or (may_trust and all(map(_stands_alone, assignment.cases))):
        return suite._replace(cases=tuple(_stated(assignment, assignment.cases)))
    suite = suite._replace(digest=assignment_digest(assignment, suite))
    if assignment.is_packaged:
        return _verified(assignment, suite, sandbox, is_final)
    from grader.pipeline.suite_cache import SuiteCache

    day = date.today() if reads_the_clock(assignment) else None
    # A copy of the assignment has its own data for the judge to read.
    judge = os.path.abspath(suite.judge_path) if suite.judge_path else ""
    cache = SuiteCache(suite.digest, sandbox.name, is_final, day, judge)
    if cases := cache.recall():
        log.info("The suite is as it was when it was last verified.")
        return suite._replace(cases=cases)
    log.info("Completing and verifying %d cases.", len(assignment.cases))
    suite = _verified(assignment, suite, sandbox, is_final)
    cache.remember(suite.cases)
    return suite


def suite_of(source: Assignment | Suite, sandbox: Sandbox) -> Suite:
    """For one student. A package mostly brings its suite ready made."""
    return source if isinstance(source, Suite) else prepare(source, sandbox, is_final=False)


def empty_suite(assignment: Assignment) -> Suite:
    """All but the cases and the digest."""
    config, judge = assignment.config, assignment.judge_path
    also = imports_of_others(assignment.given_files, (spec.invocation for spec in assignment.cases))
    starters = [assignment.folder / name for name in config.starter_code + config.kit]
    own = frozenset(text_digest(path.read_bytes()) for path in starters if path.is_file())
    versions = _versions(assignment)
    config = with_all_writes(config, (spec.invocation for spec in assignment.cases))
    return Suite(config, (), assignment.given_files, str(judge or ""), "", own, also, versions)


def assignment_digest(assignment: Assignment, suite: Suite) -> str:
    """Of all that the author wrote and that can change an AutoResult."""
    config, also = assignment.config, suite.outside_imports
    paths = [*map(assignment.reference_of, config.programs), assignment.judge_path]
    files = [load_solution(path, path.name, also).files for path in paths if path and path.exists()]
    # These only steer scoring and reports, which are done afresh on each run.
    judged = config._replace(title="", late=None, rubric={}, gradebook_column="")
    cases = [_comparable(spec) for spec in assignment.cases]
    starters = sorted(suite.starter_digests)
    return digest_of([judged, cases, assignment.given_files, files, starters, suite.versions])


def reads_the_clock(assignment: Assignment) -> bool:
    """Then what the reference printed on one day may not hold on the next."""
    paths = map(assignment.reference_of, assignment.config.programs)
    texts = [
        text
        for path in paths
        if path.exists()
        for text in load_solution(path, path.name).files.values()
    ]
    texts += [
        spec.invocation.files[name] for spec in assignment.cases if (name := spec.invocation.driver)
    ]
    return any(map(CLOCK.search, texts))


def _versions(assignment: Assignment) -> dict[str, str]:
    config = assignment.config
    try:
        versions = tool_versions(config.rules)
    except UserError as error:
        raise UserError(f"{assignment.folder / 'config.yaml'}: {error}") from None
    if config.packages:
        from grader.run.packages import installed_versions

        versions |= installed_versions(config.packages)
    return versions


def _comparable(spec: CaseSpec) -> CaseSpec:
    """The same wherever the folder lies, and whatever order a set is in."""
    if spec.stated.returned:
        from grader.judge.values import shown

        returned = spec.stated.returned._replace(value=shown(spec.stated.returned.value))
        spec = spec._replace(stated=spec.stated._replace(returned=returned))
    return spec._replace(origin="")


def _stands_alone(spec: CaseSpec) -> bool:
    """Its judge needs the .out file and nothing that only the reference could tell."""
    stated = spec.stated
    is_complete = (
        spec.stated_output is not None and stated.stated_ending and not spec.invocation.collect
    )
    return bool(is_complete) and not stated.steps and stated.whole.compare == "judge"


def _stated(assignment: Assignment, specs: Sequence[CaseSpec]) -> list[Case]:
    known = [(case.invocation, case.expected) for case in assignment.examples]
    return with_numbers([as_stated(spec, assignment) for spec in specs], known)


def _verified(assignment: Assignment, suite: Suite, sandbox: Sandbox, is_final: bool) -> Suite:
    from grader.judge.verdicts import Outcome
    from grader.pipeline import verification
    from grader.pipeline.conclusion import conclude
    from grader.pipeline.reference import Reference
    from grader.pipeline.steadiness import require_steady

    cases: dict[str, Case] = {}
    outcomes: list[Outcome] = []
    sources: list[Source] = []
    with sandbox.open_runner() as runner:
        examiner = Examiner(suite, runner)
        for program in assignment.config.programs:
            specs = [spec for spec in assignment.cases if spec.invocation.program == program]
            if not assignment.reference_of(program).exists():
                cases |= {case.name: case for case in _stated(assignment, specs)}
                continue
            reference = Reference(assignment, program, runner)
            first = [
                examiner.judge(case, run, reference.source)
                for case, run in reference.complete(specs)
            ]
            require_steady(assignment, sandbox, examiner, reference.source, first)
            cases |= {outcome.case.name: outcome.case for outcome in first}
            outcomes += first
            sources.append(reference.source)
        if outcomes:
            run = Examiner(
                suite._replace(cases=tuple(outcome.case for outcome in outcomes)), runner
            )
            result = conclude(run, SubmittedFiles({}, frozenset()), sources, outcomes)
            verification.require_full_marks(result, is_final)
            verification.require_checked_files(assignment, outcomes)
        suite = suite._replace(cases=tuple(cases[spec.name] for spec in assignment.cases))
        verification.require_an_answer(Examiner(suite, runner))
    return suite

"""Further inputs from the generator, on which a fix has to hold. They are never scored or shown."""

from collections.abc import Sequence
from datetime import date
from itertools import islice

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.suite import Case, Suite
from grader.errors import UserError
from grader.files import digest_of
from grader.pipeline.examiner import Examiner
from grader.run.runner import Runner

DRAWN, KEPT = 120, 24


class Generated:
    """Made when a program first needs them, and then remembered like the suite itself."""

    def __init__(self, source: Assignment | Suite) -> None:
        self._source = source
        self._cases: tuple[Case, ...] | None = None

    def __call__(self, suite: Suite, runner: Runner) -> Sequence[Case]:
        source = self._source
        if isinstance(source, Suite) or source.is_packaged or not source.config.generator:
            return ()
        if self._cases is None:
            self._cases = _remembered(source, suite, runner)
        return self._cases


def _remembered(assignment: Assignment, suite: Suite, runner: Runner) -> tuple[Case, ...]:
    from grader.pipeline.prepare import assignment_digest, reads_the_clock
    from grader.pipeline.suite_cache import SuiteCache
    from grader.submissions.local import load_solution

    path = assignment.folder / assignment.config.generator
    generator = digest_of([load_solution(path, path.name).files])
    today = reads_the_clock(assignment) and date.today()
    digest = suite.digest or assignment_digest(assignment, suite)
    cache = SuiteCache("fresh", digest, generator, runner.confinement_name, today)
    if not (cases := cache.recall()):
        cases = _completed(assignment, suite, runner)
        cache.remember(cases)
    return cases


def _completed(assignment: Assignment, suite: Suite, runner: Runner) -> tuple[Case, ...]:
    from grader.pipeline.reference import Reference

    cases, examiner = [], Examiner(suite, runner)
    try:
        specs = _chosen(assignment, suite)
        for program in dict.fromkeys(spec.invocation.program for spec in specs):
            reference = Reference(assignment, program, runner)
            own = [spec for spec in specs if spec.invocation.program == program]
            # A group's own settings may not fit an input, and then the reference fails it too.
            cases += [
                case
                for case, run in reference.complete(own)
                if examiner.judge(case, run, reference.source).passed
            ]
    except (UserError, OSError):  # `explain` says why; a grade must not wait for it
        return ()
    # No case of the suite can have such a name.
    return tuple(case._replace(name=f"fresh/{at}", hidden=True) for at, case in enumerate(cases))


def _chosen(assignment: Assignment, suite: Suite) -> list[CaseSpec]:
    """New ones, spread evenly over all sizes but the largest."""
    from grader.assignment.generator import Generator

    def key(case: Case | CaseSpec) -> tuple[object, ...]:
        invocation = case.invocation
        driver = invocation.files.get(invocation.driver)
        return invocation.program, case.text, invocation.call, invocation.arguments, driver

    drawn = islice(Generator(assignment).fresh_cases(assignment.config.seed), DRAWN)
    known = set(map(key, suite.cases))
    specs = list({key(spec): spec for spec in drawn if key(spec) not in known}.values())
    specs.sort(key=lambda spec: len(spec.text + spec.invocation.call))
    specs = specs[: max(KEPT, len(specs) * 2 // 3)]
    return specs[:: max(1, len(specs) // KEPT)][:KEPT]

"""What the search for fixes learns from the generator and the reference. None of it is scored."""

import contextlib
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.suite import Case, Suite
from grader.errors import UserError
from grader.files import digest_of
from grader.pipeline.examiner import Examiner
from grader.run.runner import Runner

if TYPE_CHECKING:
    from grader.feedback.fixes.vocabulary import NumberUse

DRAWN, KEPT = 120, 24


class Further(NamedTuple):
    """More than the suite tells. The kit has none of it."""

    cases: tuple[Case, ...] = ()  # on which a fix has to hold
    numbers: "dict[str, tuple[NumberUse, ...]]" = {}  # noqa: RUF012 - of each program's reference


class Generated:
    """Made when a program first needs them, and then remembered like the suite itself."""

    def __init__(self, source: Assignment | Suite) -> None:
        self._source = source
        self._further: Further | None = None

    def __call__(self, suite: Suite, runner: Runner) -> Further:
        source = self._source
        if isinstance(source, Suite) or source.is_packaged:
            return Further()
        if self._further is None:
            cases = _remembered(source, suite, runner) if source.config.generator else ()
            self._further = Further(cases, _numbers(source))
        return self._further


def _numbers(assignment: Assignment) -> "dict[str, tuple[NumberUse, ...]]":
    from grader.feedback.fixes.vocabulary import number_uses
    from grader.pipeline.reference import reference_source

    numbers = {}
    for program in assignment.config.programs:
        with contextlib.suppress(UserError):  # a trial can do without a reference that works
            if assignment.reference_of(program).exists():
                numbers[program] = number_uses(reference_source(assignment, program).trees.values())
    return numbers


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

"""`grader explain`: shows a small, fresh input on which a program goes wrong."""

import secrets
import time
from argparse import Namespace
from pathlib import Path

from grader.assignment import Assignment, load_without_cases
from grader.assignment.cases import CaseSpec
from grader.assignment.generator import Generator
from grader.errors import UserError
from grader.feedback.details import case_result
from grader.feedback.explain import Search
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.pipeline.grading import sources_of
from grader.pipeline.prepare import empty_suite
from grader.pipeline.reference import Reference, ReferenceFails
from grader.points import ZERO
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.results import Verdict
from grader.run import open_sandbox
from grader.run.runner import Runner
from grader.submissions.local import load_path
from grader.submissions.source import Source, TooLarge

SEARCH_SECONDS = 2.0
SHRINK_SECONDS = 1.2


def run(options: Namespace) -> int:
    assignment = load_without_cases(Path(options.assignment))
    config = assignment.config
    if not config.generator:
        raise UserError("`explain` needs fresh inputs, and config.yaml names no generator.")
    generator, terminal = Generator(assignment), Terminal.for_stdout()
    # Its drivers tell which of the student's modules are needed.
    assignment = assignment._replace(cases=tuple(spec for spec, _ in generator.drafts(config.seed)))
    suite = empty_suite(assignment)
    try:
        submitted = load_path(Path(options.path), suite.config, suite.outside_imports)
        sources, absent = sources_of(suite, submitted)
    except TooLarge as error:
        raise UserError(str(error)) from None
    if not sources:
        print("\n".join(terminal.finding(absent[0]._replace(cost=ZERO))))
        return 1
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    with (
        open_sandbox(options.unconfined, config.packages) as sandbox,
        sandbox.open_runner() as runner,
        sandbox.open_runner() as reference_runner,
    ):
        attempt = _Attempt(assignment, reference_runner, Examiner(suite, runner), sources)
        search = Search(attempt, generator.smaller)
        found = search.first_failure(generator.fresh_cases(seed), time.monotonic() + SEARCH_SECONDS)
        if not search.tries:
            raise UserError(f"{config.generator} makes no inputs, so there was nothing to try.")
        if not found:
            print(f"No mistake showed on {search.tries} fresh inputs (seed {seed}).")
            return 0
        print(
            f"Input {search.tries} of seed {seed} went wrong. The smallest like it that we found:"
        )
        attempt.is_shrinking = True
        failure = search.shrunk(*found, time.monotonic() + SHRINK_SECONDS)
    print(inert("\n".join(["", *terminal.case(case_result(failure, config))])))
    return 1


class _Attempt:
    def __init__(
        self, assignment: Assignment, runner: Runner, examiner: Examiner, sources: list[Source]
    ) -> None:
        self._assignment, self._runner, self._examiner = assignment, runner, examiner
        self._sources = {source.name: source for source in sources}
        self._reference: Reference | None = None
        self.is_shrinking = False

    def __call__(self, spec: CaseSpec) -> Outcome | None:
        if not (source := self._sources.get(spec.invocation.program)):
            return None
        if not self._reference or self._reference.source.name != source.name:
            self._reference = Reference(self._assignment, source.name, self._runner)
        try:
            ((case, run),) = self._reference.complete([spec])
        except ReferenceFails:
            if self.is_shrinking:  # what was cut out was needed
                return None
            raise
        (outcome,) = self._examiner.outcomes(source, [case])
        if outcome.verdict is Verdict.GRADER_ERROR:
            raise UserError(outcome.judgement.message)
        # A group's own settings may not fit this input, and then the reference fails it too.
        if outcome.passed or self._examiner.judge(case, run, self._reference.source).passed:
            return outcome
        return None

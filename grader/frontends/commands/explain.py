"""`grader explain`: shows a small, fresh input on which a program goes wrong."""

import secrets
import time
from argparse import Namespace
from pathlib import Path

from grader.assignment import load_without_cases
from grader.assignment.cases import CaseSpec
from grader.assignment.generator import Generator
from grader.errors import UserError
from grader.feedback.details import case_result
from grader.feedback.explain import Search
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.pipeline.prepare import empty_suite
from grader.pipeline.reference import Reference, ReferenceFails
from grader.report.terminal import Terminal
from grader.results import Finding, Verdict
from grader.run import open_sandbox
from grader.submissions.local import load_path
from grader.submissions.source import Source

SEARCH_SECONDS = 2.0
SHRINK_SECONDS = 1.2


def run(options: Namespace) -> int:
    assignment = load_without_cases(Path(options.assignment))
    config = assignment.config
    if not config.generator:
        raise UserError("`explain` needs fresh inputs, and config.yaml names no generator.")
    source = load_path(Path(options.path), config).source(config.program)
    terminal = Terminal.for_stdout()
    if isinstance(source, Finding):
        print("\n".join(terminal.finding(source)))
        return 1
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    generator = Generator(assignment)
    with (
        open_sandbox(options.unconfined, config.packages) as sandbox,
        sandbox.open_runner() as runner,
        sandbox.open_runner() as reference_runner,
    ):
        examiner = Examiner(empty_suite(assignment), runner)
        attempt = _Attempt(
            Reference(assignment, config.program, reference_runner), examiner, source
        )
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
    print("", *terminal.case(case_result(failure, config)), sep="\n")
    return 1


class _Attempt:
    def __init__(self, reference: Reference, examiner: Examiner, source: Source) -> None:
        self._reference, self._examiner, self._source = reference, examiner, source
        self.is_shrinking = False

    def __call__(self, spec: CaseSpec) -> Outcome | None:
        try:
            ((case, run),) = self._reference.complete([spec])
        except ReferenceFails:
            if self.is_shrinking:  # what was cut out was needed
                return None
            raise
        (outcome,) = self._examiner.outcomes(self._source, [case])
        if outcome.verdict is Verdict.GRADER_ERROR:
            raise UserError(outcome.judgement.message)
        # A group's own settings may not fit this input, and then the reference fails it too.
        if outcome.passed or self._examiner.judge(case, run, self._reference.source).passed:
            return outcome
        return None

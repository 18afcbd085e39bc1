"""`grader explain`: finds a fresh input on which a program goes wrong, and makes it small."""

import itertools
import secrets
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.assignment import Assignment, load_without_cases
from grader.assignment.cases import make_case
from grader.assignment.config import DEFAULT_GROUP
from grader.assignment.modules import load_hook
from grader.commands.generate import drafts
from grader.errors import UserError
from grader.expectations import completed
from grader.grading import Grader
from grader.hooks import Dice
from grader.intake.program import deliver_path
from grader.judge.details import case_result
from grader.judge.source import Source
from grader.judge.verdicts import Outcome
from grader.pacing import TIGHT_CPU_SECONDS, floor_limits
from grader.report.terminal import Terminal
from grader.results import Ending, Finding, Verdict
from grader.run import confinement_for

SEARCH_SECONDS = 2.0
ALL_SECONDS = 3.2
LONGEST_RUN_SECONDS = 1.0


def run(options: Namespace) -> int:
    started = time.monotonic()
    assignment = load_without_cases(Path(options.assignment))
    config = assignment.config
    if not config.generator:
        raise UserError("`explain` needs fresh inputs, and config.yaml names no generator.")
    source = deliver_path(Path(options.path), config).source(config.program)
    terminal = Terminal.for_stdout()
    if isinstance(source, Finding):
        print("\n".join(terminal.finding(source)))
        return 1
    seed = secrets.randbelow(10**9) if options.seed is None else options.seed
    with (
        confinement_for(options.unconfined) as confinement,
        Grader(assignment, confinement) as grader,
    ):
        search = Search(grader, source)
        failure = search.first_failure(_samples(assignment, seed), started + SEARCH_SECONDS)
        if not failure:
            print(f"No mistake showed on {search.tries} fresh inputs (seed {seed}).")
            return 0
        print(
            f"Input {search.tries} of seed {seed} went wrong. The smallest like it that we found:\n"
        )
        failure = search.shrunk(failure, started + ALL_SECONDS)
    print("\n".join(terminal.case(case_result(failure, config))))
    return 1


def _samples(assignment: Assignment, seed: int) -> Iterator[str]:
    config = assignment.config
    generator = load_hook(assignment.folder / config.generator, "generate")
    dice = Dice("explain", seed)
    for round_number in itertools.count(seed):
        if hasattr(generator, "sample"):
            yield generator.sample(dice)
        else:
            made = drafts(assignment, round_number)
            yield from (case.text for case, _ in made if not case.hidden)


class Search:
    def __init__(self, grader: Grader, source: Source) -> None:
        self._grader, self._source = grader, source
        config = grader.assignment.config
        self._config = config._replace(groups={}, cases=())
        generator = load_hook(grader.assignment.folder / config.generator, "generate")
        self._shrink = getattr(
            generator, "shrink", None if config.input == "file" else _fewer_lines
        )
        self._cpu_seconds = LONGEST_RUN_SECONDS
        self.tries = 0
        grader.load(grader.runner, source)

    def first_failure(self, inputs: Iterable[str], deadline: float) -> Outcome | None:
        for text in inputs:
            if self.tries and time.monotonic() > deadline:
                break
            self.tries += 1
            case, _ = completed(self._grader, make_case(self._config, DEFAULT_GROUP, "fresh", text))
            limits = floor_limits(self._config.limits, case)._replace(
                cpu_seconds=self._cpu_seconds, wall_seconds=LONGEST_RUN_SECONDS * 1.2
            )
            run = self._grader.runner.run(case.typed, case.files, limits)
            outcome = self._grader.judge(case, run, self._source)
            if outcome.verdict is Verdict.GRADER_ERROR:
                raise UserError(outcome.judgement.message)
            if not outcome.passed:
                return outcome
        return None

    def shrunk(self, failure: Outcome, deadline: float) -> Outcome:
        if failure.run.ending is Ending.CPU_LIMIT:
            self._cpu_seconds = TIGHT_CPU_SECONDS
        while self._shrink and (
            smaller := self.first_failure(self._shrink(failure.case.text), deadline)
        ):
            failure = smaller
        return failure


def _fewer_lines(text: str) -> Iterator[str]:
    """Keeps the last line, which is often the one that ends a dialog."""
    lines = text.splitlines(keepends=True)
    return ("".join(lines[:index] + lines[index + 1 :]) for index in range(len(lines) - 1))

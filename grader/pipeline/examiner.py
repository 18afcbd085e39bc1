"""Runs one program on cases and judges each run. Every verdict comes from here."""

import logging
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignment.config import Config
from grader.assignment.hook_loader import load_hook
from grader.assignment.suite import Case, Suite
from grader.judge.rules.imports import banned_modules
from grader.judge.verdicts import Outcome, judge_run
from grader.pipeline.pace import PATIENT, OutOfTime, Pace, Stalled
from grader.results import Location
from grader.run.records import Invocation, Limits, Observation, Program, StopReason
from grader.run.runner import Runner
from grader.submissions.source import Source

if TYPE_CHECKING:
    from grader.run.crew import Crew

log = logging.getLogger(__name__)

IDLE_PATIENCE_SECONDS = 0.5
NOTICEABLE_SECONDS = 0.05
PAST_DEADLINE_SECONDS = 1.0
MAX_FRAMES = 5


class Examiner:
    """A suite's judge, on a runner that the caller owns. Not for sharing between threads."""

    def __init__(self, suite: Suite, runner: Runner, pace: Pace = PATIENT) -> None:
        self.suite, self.runner, self.pace = suite, runner, pace
        self.hooks = load_hook(Path(suite.judge_path), "judge") if suite.judge_path else None
        self._loaded: Source | Program | None = None
        self._idle_seconds = 0.0

    def outcomes(self, source: Source, cases: Iterable[Case]) -> Iterator[Outcome]:
        """Each case runs only when its outcome is asked for, in a fresh process."""
        for case in cases:
            if time.monotonic() > self.pace.deadline:
                return
            if source is not self._loaded:
                self.runner.load(as_program(source, self.suite.config, self.suite.given_files))
                self._loaded = source
            yield self.judge(case, self._observe(case), source)

    def all_outcomes(
        self, source: Source, cases: Sequence[Case], crew: "Crew | None"
    ) -> Generator[Outcome, None, None]:
        """The same for a caller who wants every one, so a crew may run ahead. It heeds no pace."""
        if not crew:
            yield from self.outcomes(source, cases)
            return
        program, self._loaded = (
            as_program(source, self.suite.config, self.suite.given_files),
            source,
        )
        jobs = [(case.invocation, case.limits) for case in cases]
        with closing(crew.run_all(program, jobs)) as runs:
            for run, case in zip(runs, cases, strict=True):
                yield self.judge(case, run, source)

    def judge(self, case: Case, run: Observation, source: Source) -> Outcome:
        run = with_own_frames(run, source)
        outcome = judge_run(case, run, self.suite.config, getattr(self.hooks, "judge", None))
        log.debug("%r on %r: %s", source.name, case.name, outcome.verdict.value)
        return outcome

    def run_unjudged(self, program: Program, invocation: Invocation, limits: Limits) -> Observation:
        """For a program of our own, whose runs give no verdict."""
        left = self.pace.deadline - time.monotonic()
        if left < 0:
            raise OutOfTime
        if program is not self._loaded:
            self.runner.load(program)
            self._loaded = program
        wall = min(limits.wall_seconds, left + PAST_DEADLINE_SECONDS)
        return self.runner.run(invocation, limits._replace(wall_seconds=wall))

    def _observe(self, case: Case) -> Observation:
        limits = case.limits
        wall = self.pace.deadline - time.monotonic() + PAST_DEADLINE_SECONDS
        if not self.pace.patient:
            wall = limits.cpu_seconds + IDLE_PATIENCE_SECONDS
        if wall < limits.wall_seconds:
            limits = limits._replace(wall_seconds=wall)
        run = self.runner.run(case.invocation, limits)
        if run.idle_seconds > NOTICEABLE_SECONDS:
            self._idle_seconds += run.idle_seconds
        is_idle = run.stop_reason is StopReason.WALL_LIMIT
        if not self.pace.patient and (is_idle or self._idle_seconds > IDLE_PATIENCE_SECONDS):
            raise Stalled
        return run


def as_program(source: Source, config: Config, given_files: Mapping[str, bytes]) -> Program:
    return Program(
        code=source.code,
        files={**source.files, **given_files},
        imports=frozenset(use.module for use in source.imports),
        banned=banned_modules(config.rules, source.files),
        memory_bytes=config.limits.memory_mb << 20,
    )


def with_own_frames(run: Observation, source: Source) -> Observation:
    """Keeps the last few lines that are the program's own, each with its text."""

    def own(frames: tuple[Location, ...]) -> tuple[Location, ...]:
        return tuple(dict.fromkeys(filter(None, map(source.quoted, frames))))[-MAX_FRAMES:]

    if run.crash:
        run = run._replace(crash=run.crash._replace(frames=own(run.crash.frames)))
    return run._replace(stopped_at=own(run.stopped_at)) if run.stopped_at else run

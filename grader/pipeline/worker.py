"""What one process of a batch does with one submission: read it, grade it, keep the AutoResult."""

import contextlib
import logging
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from typing import NamedTuple

from grader.assignment.hook_loader import describe
from grader.assignment.suite import Suite
from grader.pipeline.cache import ResultCache, files_digest
from grader.pipeline.conclusion import failure
from grader.pipeline.grading import FreshCases, grade
from grader.pipeline.pace import Pace, Stalled
from grader.results import AutoResult
from grader.run.runner import Runner, Sandbox
from grader.submissions.attempts import Submission
from grader.submissions.program import SubmittedFiles

log = logging.getLogger(__name__)
NOTHING = SubmittedFiles({}, frozenset())
QUICK = "-quick"


class BatchContext(NamedTuple):
    """What every worker of a batch shares."""

    suite: Suite
    sandbox: Sandbox
    cache: ResultCache
    fresh: FreshCases | None = None
    quick: bool = False


class Finished(NamedTuple):
    """A submission whose AutoResult is on disk."""

    id: str
    files: str  # a digest
    was_remembered: bool = False
    is_fresh: bool = True  # not yet in the folder's record
    kept_its_grade: bool = False  # this run could only have held it


class Worker:
    """Keeps one runner for all of its submissions."""

    def __init__(self, context: BatchContext, patient: bool) -> None:
        self._context, self._patient = context, patient
        self._runner: Runner | None = None

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def do(self, submission: Submission) -> Finished | None:
        """None for a program that mostly sleeps, unless this worker is a patient one."""
        suite, cache, name = self._context.suite, self._context.cache, submission.info.id
        submitted = NOTHING
        try:
            submitted = submission.load(suite.config)
            key, files = cache.key(submitted), files_digest(submitted)
            # A result without its fixes serves only another quick run.
            keys = (key, key + QUICK) if self._context.quick else (key,)
            for is_fresh in (False, True):
                if cache.holds(name, keys, is_fresh):
                    log.info("%a is unchanged.", name)
                    return Finished(name, files, True, is_fresh)
            log.info("Running %a.", name)
            self._runner = self._runner or self._context.sandbox.open_runner()
            pace = Pace(self._patient, quick=self._context.quick)
            result = grade(suite, self._runner, submitted, pace, fresh=self._context.fresh)
        except Stalled:
            return None
        except Exception as error:
            return self.give_up(submission, describe(error), submitted)
        is_flawless = all(case.passed for case in result.cases)
        return self._finish(submission, key if is_flawless else keys[-1], result, submitted)

    def give_up(
        self, submission: Submission, problem: str, submitted: SubmittedFiles | None = None
    ) -> Finished:
        if submitted is None:  # its process died, and the files tell whether a grade stands
            submitted = NOTHING
            with contextlib.suppress(Exception):
                submitted = submission.load(self._context.suite.config)
        result = failure(self._context.suite, self._context.sandbox.name, problem)
        return self._finish(submission, "", result, submitted)

    def _finish(
        self, submission: Submission, key: str, result: AutoResult, submitted: SubmittedFiles
    ) -> Finished:
        cache, name = self._context.cache, submission.info.id
        if result.failed and (earlier := cache.instead_of_a_hold(submission, submitted)):
            files = earlier.record.basis.files
            return Finished(name, files, is_fresh=earlier.is_fresh, kept_its_grade=True)
        cache.remember(submission, key, result, submitted)
        return Finished(name, files_digest(submitted))


_worker: Worker


def start(context: BatchContext, patient: bool, cores: list[int]) -> None:
    """Runs first in each of the pool's processes."""
    global _worker
    _worker = Worker(context, patient)
    if cores and sys.platform == "linux":
        # With its fork server and cases on one core, no hand-over has to wake another.
        number = int(multiprocessing.current_process().name.rpartition("-")[2])
        os.sched_setaffinity(0, {cores[number % len(cores)]})
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    multiprocessing.util.Finalize(None, _worker.close, exitpriority=0)
    threading.Thread(target=follow_parent, daemon=True).start()


def do(job: Submission) -> Finished | None:
    return _worker.do(job)


def follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        _worker.close()
    finally:
        os._exit(1)

"""What one process of a batch does with one submission: read, grade, and write its pages."""

import json
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from typing import NamedTuple

from grader.assignment.hook_loader import describe
from grader.assignment.suite import Suite
from grader.files import write_atomically
from grader.pipeline.cache import ResultCache
from grader.pipeline.conclusion import failure
from grader.pipeline.examiner import Pace, Stalled
from grader.pipeline.grading import grade
from grader.report import pages
from grader.report.data import submission_data
from grader.results import AutoResult, Finding
from grader.run.runner import Runner, Sandbox
from grader.scoring.records import Grade, Marking
from grader.scoring.score import score
from grader.submissions.download import Submission
from grader.submissions.program import SubmittedFiles


class BatchContext(NamedTuple):
    suite: Suite
    sandbox: Sandbox
    store: ResultCache


class Job(NamedTuple):
    submission: Submission
    marking: Marking
    page: str


class Finished(NamedTuple):
    grade: Grade  # without its cases, which would make memory grow with the class
    json: str
    was_remembered: bool


class Worker:
    def __init__(self, setting: BatchContext, patient: bool) -> None:
        self._setting, self._patient = setting, patient
        self._runner: Runner | None = None

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    def do(self, job: Job) -> Finished | None:
        """None for a program that mostly sleeps, unless this worker is a patient one."""
        suite, store = self._setting.suite, self._setting.store
        try:
            submitted = job.submission.load(suite.config)
            key = store.key(submitted)
            if work := store.recall(job.page, key):
                return self._finish(job, submitted, work, was_remembered=True)
            self._runner = self._runner or self._setting.sandbox.open_runner()
            work = grade(suite, self._runner, submitted, Pace(self._patient))
        except Stalled:
            return None
        except Exception as error:
            return self.give_up(job, describe(error))
        store.remember(job.page, key, work)
        return self._finish(job, submitted, work)

    def give_up(self, job: Job, problem: str) -> Finished:
        nothing = SubmittedFiles({}, frozenset())
        work = failure(self._setting.suite, self._setting.sandbox.name, problem)
        self._setting.store.remember(job.page, b"", work)
        return self._finish(job, nothing, work)

    def _finish(
        self, job: Job, submitted: SubmittedFiles, work: AutoResult, was_remembered: bool = False
    ) -> Finished:
        config, out = self._setting.suite.config, self._setting.store.out
        grade = score(work, job.submission.info, config, job.marking)
        write_atomically(out / "students" / job.page, pages.student_page(grade, config))
        write_atomically(out / "staff" / job.page, pages.staff_page(grade, config, submitted.files))
        return Finished(_slim(grade), json.dumps(submission_data(grade)), was_remembered)


def _slim(grade: Grade) -> Grade:
    return grade._replace(
        result=grade.result._replace(
            cases=(), rules=(), findings=_without_cases(grade.result.findings)
        ),
        findings=_without_cases(grade.findings),
        personal={place: _slim(own) for place, own in grade.personal.items()},
    )


def _without_cases(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(finding._replace(cases=()) for finding in findings)


_worker: Worker


def start(setting: BatchContext, patient: bool, cores: list[int]) -> None:
    """Runs first in each of the pool's processes."""
    global _worker
    _worker = Worker(setting, patient)
    if cores and sys.platform == "linux":
        # With its fork server and cases on one core, no hand-over has to wake another.
        number = int(multiprocessing.current_process().name.rpartition("-")[2])
        os.sched_setaffinity(0, {cores[number % len(cores)]})
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    multiprocessing.util.Finalize(None, _worker.close, exitpriority=0)
    threading.Thread(target=_follow_parent, daemon=True).start()


def do(job: Job) -> Finished | None:
    return _worker.do(job)


def _follow_parent() -> None:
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

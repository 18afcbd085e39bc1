"""What one process of a batch does with one submission: read, grade, and write its pages."""

import json
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from typing import NamedTuple

from grader.assignment import Assignment
from grader.assignment.modules import describe
from grader.files import write_atomically
from grader.grading import Grader, grader_error, unrun_work
from grader.intake.download import Submission
from grader.intake.program import Delivery
from grader.judge.score import final_grade
from grader.pacing import Stalled
from grader.report import pages
from grader.report.data import submission_data
from grader.results import Finding, Grade, Marking, Work
from grader.run import confinement_name
from grader.run.runner import Confinement
from grader.store import Store


class Setting(NamedTuple):
    assignment: Assignment
    confinement: Confinement | None
    store: Store


class Job(NamedTuple):
    submission: Submission
    marking: Marking
    page: str


class Finished(NamedTuple):
    grade: Grade  # without its cases, which would make memory grow with the class
    json: str
    was_remembered: bool


class Worker:
    def __init__(self, setting: Setting, patient: bool) -> None:
        self._setting, self._patient = setting, patient
        self._grader: Grader | None = None

    def close(self) -> None:
        grader, self._grader = self._grader, None
        if grader:
            grader.close()

    def do(self, job: Job) -> Finished | None:
        """None for a program that mostly sleeps, unless this worker is a patient one."""
        assignment, confinement, store = self._setting
        try:
            delivery = job.submission.deliver(assignment.config)
            key = store.key(delivery)
            if work := store.recall(job.page, key):
                return self._finish(job, delivery, work, was_remembered=True)
            self._grader = self._grader or Grader(assignment, confinement)
            work = self._grader.grade(delivery, self._patient)
        except Stalled:
            return None
        except Exception as error:
            return self.give_up(job, describe(error))
        store.remember(job.page, key, work)
        return self._finish(job, delivery, work)

    def give_up(self, job: Job, problem: str) -> Finished:
        nothing = Delivery({}, frozenset())
        work = unrun_work(self._setting.assignment, nothing, grader_error(problem), failed=True)
        self._setting.store.remember(job.page, b"", work)
        return self._finish(job, nothing, work)

    def _finish(
        self, job: Job, delivery: Delivery, work: Work, was_remembered: bool = False
    ) -> Finished:
        config, out = self._setting.assignment.config, self._setting.store.out
        handing = job.submission.handing
        handing = handing._replace(notes=handing.notes + delivery.notes)
        facts = handing, work, config, confinement_name(self._setting.confinement)
        personal = {place: final_grade(*facts, own) for place, own in job.marking.personal.items()}
        grade = final_grade(*facts, job.marking.shared)._replace(personal=personal)
        write_atomically(out / "students" / job.page, pages.student_page(grade, config))
        write_atomically(out / "staff" / job.page, pages.staff_page(grade, config, delivery.files))
        return Finished(_slim(grade), json.dumps(submission_data(grade)), was_remembered)


def _slim(grade: Grade) -> Grade:
    return grade._replace(
        work=Work((), (), _without_cases(grade.work.findings)),
        findings=_without_cases(grade.findings),
        personal={place: _slim(own) for place, own in grade.personal.items()},
    )


def _without_cases(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(finding._replace(cases=()) for finding in findings)


_worker: Worker


def start(setting: Setting, patient: bool, cores: list[int]) -> None:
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

"""The Gradescope front end. From its first moment there is a valid results.json."""

import json
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.assignment import load_assignment
from grader.expectations import complete_as_needed
from grader.files import write_atomically
from grader.grading import Grader
from grader.intake.listing import list_path
from grader.intake.program import deliver
from grader.judge.score import final_grade
from grader.report.gradescope import failure_json, results_json
from grader.report.terminal import Terminal
from grader.results import Grade, Handing, Student, Work
from grader.run import confinement_for, confinement_name

SAVE_EVERY_SECONDS = 0.5


def main(folder: str) -> None:
    results = Path(folder, "results", "results.json")
    is_saved = False
    try:
        for line in _grade(Path(folder), results):
            is_saved = True
            print(line.encode("ascii", "backslashreplace").decode())  # for staff only
    except Exception as error:
        print(f"grader: {error!a}")
        if not is_saved:
            write_atomically(results, failure_json())


def _grade(folder: Path, results: Path) -> Iterator[str]:
    """Yields what to tell staff, and nothing before the final grade is saved."""
    started = saved = time.monotonic()
    assignment = load_assignment(folder / "source")
    config = assignment.config
    submission = folder / "submission"
    delivery = deliver(list_path(submission) if submission.is_dir() else [], config)
    handing = _handing(folder / "submission_metadata.json")
    handing = handing._replace(notes=delivery.notes)

    def save(work: Work) -> Grade:
        grade = final_grade(handing, work, config, confinement_name(confinement))
        write_atomically(results, results_json(grade, config, time.monotonic() - started))
        return grade

    def save_now_and_then(work_so_far: Callable[[], Work]) -> None:
        nonlocal saved
        if time.monotonic() - saved > SAVE_EVERY_SECONDS:
            save(work_so_far())
            saved = time.monotonic()

    deadline = started + config.gradescope.budget_seconds
    with (
        confinement_for(unconfined=False) as confinement,
        Grader(assignment, confinement) as grader,
    ):
        complete_as_needed(grader)
        grade = save(grader.grade(delivery, deadline=deadline, progress=save_now_and_then))
        yield f"Saved {results}"
    yield Terminal().report(grade, ["grader", "check", config.program])


def _handing(path: Path) -> Handing:
    if not path.exists():
        return Handing("submission", ())
    metadata = json.loads(path.read_bytes())
    users = metadata.get("users") or []
    students = tuple(
        Student(user.get("name") or "", str(user.get("sid") or ""), user.get("email") or "")
        for user in users
    )
    # A user's own dates hold their extension, and a group has the latest of its members'.
    dues = [_time(user.get("assignment"), "due_date") for user in users]
    dues = [due or _time(metadata.get("assignment"), "due_date") for due in dues or [None]]
    due = max(filter(None, dues), default=None)
    return Handing("submission", students, _time(metadata, "created_at"), due=due)


def _time(holder: dict[str, Any] | None, key: str) -> datetime | None:
    text = (holder or {}).get(key)
    return datetime.fromisoformat(text.replace("Z", "+00:00")) if text else None

"""The Gradescope front end. From its first moment there is a valid results.json."""

import json
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.files import write_atomically
from grader.frontends.frozen import ENGINE_FOLDER, thaw, thaw_fresh
from grader.pipeline.grading import Progress, grade
from grader.pipeline.pace import Pace
from grader.pipeline.prepare import suite_of
from grader.report.gradescope import failure_json, results_json
from grader.report.terminal import Terminal
from grader.results import AutoResult
from grader.run import open_sandbox
from grader.scoring.records import Grade
from grader.scoring.score import score
from grader.submissions.archives import list_path
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.program import load_submission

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
    engine = folder / "source" / ENGINE_FOLDER
    source = thaw(engine)
    config = source.config
    submission = folder / "submission"
    submitted = load_submission(list_path(submission) if submission.is_dir() else [], config)
    info = _submission_info(folder / "submission_metadata.json")

    def save(result: AutoResult) -> Grade:
        scored = score(result, info, config)
        write_atomically(results, results_json(scored, config, time.monotonic() - started))
        return scored

    def save_now_and_then(progress: Progress) -> None:
        nonlocal saved
        if not progress.latest or time.monotonic() - saved > SAVE_EVERY_SECONDS:
            save(progress.result())
            saved = time.monotonic()

    pace = Pace(deadline=started + config.gradescope.budget_seconds)
    with open_sandbox(False, config.packages) as sandbox, sandbox.open_runner() as runner:
        suite = suite_of(source, sandbox)
        result = grade(
            suite, runner, submitted, pace, save_now_and_then, lambda *_: thaw_fresh(engine)
        )
        final = save(result)
        yield f"Saved {results}"
    yield Terminal().report(final, ["grader", "check", config.program])


def _submission_info(path: Path) -> SubmissionInfo:
    if not path.exists():
        return SubmissionInfo("submission", ())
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
    return SubmissionInfo("submission", students, _time(metadata, "created_at"), due=due)


def _time(holder: dict[str, Any] | None, key: str) -> datetime | None:
    text = (holder or {}).get(key)
    return datetime.fromisoformat(text.replace("Z", "+00:00")) if text else None

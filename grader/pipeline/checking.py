"""One submission through every stage: what check, pytest and the kit have in common."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignment import Assignment
from grader.assignment.suite import Suite
from grader.notes import Note, NoteKind
from grader.pipeline.pace import Pace
from grader.points import show_points, total
from grader.run import open_sandbox, usable_cores
from grader.run.runner import Runner, Sandbox
from grader.scoring.records import Grade
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.program import SubmittedFiles

if TYPE_CHECKING:
    from grader.pipeline.fresh import Further
    from grader.pipeline.grading import Watcher
    from grader.run.crew import Crew

# With fewer cases, a runner costs more to start than it saves.
CASES_FOR_A_RUNNER, MOST_RUNNERS = 12, 4


def check_path(
    source: Assignment | Suite,
    path: Path,
    unconfined: bool,
    pace: Pace,
    watcher: "Watcher | None" = None,
) -> tuple[SubmittedFiles, Grade]:
    def fresh(suite: Suite, runner: Runner) -> "Further":
        from grader.pipeline.fresh import Generated

        return Generated(source)(suite, runner)

    with (
        open_sandbox(unconfined, source.config.packages) as sandbox,
        sandbox.open_runner() as runner,
        _crew(sandbox, runner, len(source.cases)) as crew,
    ):
        # Only now, so that the runners boot meanwhile.
        from grader.pipeline.grading import grade
        from grader.pipeline.prepare import suite_of
        from grader.scoring.score import score
        from grader.submissions.local import load_path

        suite = suite_of(source, sandbox)
        submitted = load_path(path, suite.config, suite.outside_imports)
        result = grade(suite, runner, submitted, pace, watcher, fresh, crew)
    name = path.resolve().name
    info = SubmissionInfo(name, (Student(name),), notes=_left_out(suite))
    timeless = suite.config._replace(late=None)  # nothing is being handed in
    return submitted, score(result, info, timeless)


def _crew(sandbox: Sandbox, runner: Runner, cases: int) -> AbstractContextManager["Crew | None"]:
    size = min(len(usable_cores()), cases // CASES_FOR_A_RUNNER, MOST_RUNNERS)
    if size < 2 or not sandbox.suits_a_crew:
        return nullcontext()
    from grader.run.crew import open_crew

    return open_crew(sandbox, runner, size)


def _left_out(suite: Suite) -> tuple[Note, ...]:
    notes = []
    if suite.withheld_points:
        notes.append(Note(NoteKind.WITHHELD_POINTS, {"points": show_points(suite.withheld_points)}))
    if rubric := suite.config.rubric:
        points = show_points(total(criterion.points for criterion in rubric.values()))
        notes.append(
            Note(NoteKind.MARKED_POINTS, {"points": points, "criteria": ", ".join(rubric)})
        )
    return tuple(notes)

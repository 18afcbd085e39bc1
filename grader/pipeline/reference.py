"""Runs the reference solution, to complete a case with what only it can tell."""

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.config import LimitSettings
from grader.assignment.suite import Case, Expectation
from grader.errors import UserError
from grader.feedback import stops
from grader.judge.text import content_lines
from grader.pipeline.examiner import as_program
from grader.run.records import Limits, Observation, Output, StopReason
from grader.run.runner import Runner
from grader.submissions.program import load_solution
from grader.submissions.source import UNREADABLE, Source

REFERENCE_LIMITS = Limits(cpu_seconds=60, wall_seconds=120, output_bytes=256 << 20)
TIMES_REFERENCE = 200
TIMES_EXPECTED_OUTPUT = 4


class ReferenceFails(UserError):
    """The reference did not get through a case."""


class Reference:
    """The model solution, loaded on a runner that the caller owns."""

    def __init__(self, assignment: Assignment, runner: Runner) -> None:
        self._config, self._runner = assignment.config, runner
        path, program = assignment.reference, assignment.config.program
        self.submitted = load_solution(path, program)
        try:
            self.source = Source(program, self.submitted.files)
        except UNREADABLE as error:
            raise UserError(f"The reference solution {path} does not compile: {error}") from None
        runner.load(as_program(self.source, assignment.config, assignment.given_files))

    def complete(self, spec: CaseSpec) -> tuple[Case, Observation]:
        run = self._runner.run(spec.invocation, REFERENCE_LIMITS)
        if run.stop_reason not in (StopReason.EXITED, StopReason.ASKED):
            what = stops.STOPS[run.stop_reason]
            # The crash could quote a hidden case, and `check` is for students' eyes too.
            if run.crash and not spec.hidden:
                what = stops.crash_line(run.crash)
            raise ReferenceFails(f"The reference solution fails case {spec.name}: {what}.")
        output, stated = run.stdout, spec.stated_output
        if stated is not None and stated != output.text:
            if not spec.steps:
                output = Output((stated,))
            # Only the reference's own output can be cut into steps.
            elif content_lines(stated) != content_lines(output.text):
                raise UserError(
                    f"{spec.name}.out is not what the reference prints. Mend or remove it."
                )
        expected = Expectation(spec.whole, spec.steps, output, run.stop_reason is StopReason.ASKED)
        return as_case(spec, expected, self._config.limits, run.cpu_seconds), run


def as_case(
    spec: CaseSpec, expected: Expectation, settings: LimitSettings, reference_seconds: float
) -> Case:
    floor = float(settings.cpu_seconds)
    cpu = max(floor, TIMES_REFERENCE * reference_seconds)
    limits = Limits(
        cpu_seconds=cpu,
        wall_seconds=float(settings.wall_seconds) + 2 * (cpu - floor),
        output_bytes=max(
            settings.output_kb * 1024, TIMES_EXPECTED_OUTPUT * len(expected.output.text)
        ),
    )
    return Case(
        spec.name,
        spec.group,
        spec.hidden,
        spec.points,
        spec.text,
        spec.invocation,
        expected,
        limits,
    )

"""Runs the reference solution, to complete cases with what only it can tell."""

from collections.abc import Iterator, Sequence

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec
from grader.assignment.expectation import Expectation, Returned
from grader.assignment.suite import Case
from grader.errors import UserError
from grader.feedback import stops
from grader.judge.calls import is_raised_by_the_program, printed_by_call
from grader.judge.refusals import NEEDS
from grader.judge.text import content_lines
from grader.pipeline.completion import FINISHED, as_case, limits_for, with_numbers
from grader.pipeline.examiner import as_program, with_own_frames
from grader.run.records import Invocation, Limits, Observation, Opaque, Output, Refusal, StopReason
from grader.run.runner import Runner
from grader.submissions.local import load_solution
from grader.submissions.source import UNREADABLE, Source, imports_of_others

REFERENCE_LIMITS = Limits(cpu_seconds=60, wall_seconds=120, output_bytes=256 << 20)
NEVER_MEANT = ("NameError", "UnboundLocalError", "RecursionError")


class ReferenceFails(UserError):
    """The reference did not get through a case."""


def reference_source(assignment: Assignment, program: str) -> Source:
    path = assignment.reference_of(program)
    also = imports_of_others(assignment.given_files, (spec.invocation for spec in assignment.cases))
    try:
        return Source(program, load_solution(path, program, also).files, also)
    except UNREADABLE as error:
        raise UserError(f"The reference solution {path} does not compile: {error}") from None


class Reference:
    """The model solution of one program, on a runner that the caller owns."""

    def __init__(self, assignment: Assignment, program: str, runner: Runner) -> None:
        self._assignment, self._runner = assignment, runner
        self.source = reference_source(assignment, program)
        self._loaded: Source | None = None

    def complete(self, specs: Sequence[CaseSpec]) -> list[tuple[Case, Observation]]:
        completed = [self._complete(spec) for spec in specs]
        cases = [case for case, _ in completed]
        if any(case.expected.comparisons & {"content", "number"} for case in cases):
            from grader.pipeline.ties import with_other_roundings

            cases = with_other_roundings(cases, self.source, self.run)
        if counting := [case for case in cases if "number" in case.expected.comparisons]:
            from grader.pipeline.probes import probe

            cases = with_numbers(
                cases, list(probe(counting, self._assignment.given_files, self.run))
            )
        return [(case, run) for case, (_, run) in zip(cases, completed, strict=True)]

    def run(
        self,
        invocation: Invocation,
        limits: Limits = REFERENCE_LIMITS,
        source: Source | None = None,
    ) -> Observation:
        source = source or self.source
        if source is not self._loaded:
            assignment, self._loaded = self._assignment, source
            self._runner.load(as_program(source, assignment.config, assignment.given_files))
        return with_own_frames(self._runner.run(invocation, limits), source)

    def _complete(self, spec: CaseSpec) -> tuple[Case, Observation]:
        config = self._assignment.config
        run = self._first_run(spec)
        # An import that it can do without is no fault; any other caught refusal changed its course.
        if run.stop_reason is StopReason.REFUSED or run.refusal not in (None, Refusal.MODULE):
            raise self._failure(spec, run)
        if run.stdout.after_end is not None:
            spec = spec._replace(invocation=spec.invocation._replace(end_of_input=True))
        expected = spec.stated
        if spec.invocation.call:
            expected = self._of_call(spec, run)
        elif run.stop_reason not in FINISHED:
            raise self._failure(spec, run)
        else:
            expected = _of_output(spec, run)._replace(
                ends_asking=run.stop_reason is StopReason.ASKED
            )
        files = {name: run.collected.get(name) for name in spec.invocation.collect}
        expected = expected._replace(files=files | dict(spec.stated.files))
        return as_case(spec, expected, config, run.cpu_seconds), run

    def _first_run(self, spec: CaseSpec) -> Observation:
        """A reference that asks for more, and can cope with end of file, is meant to get it."""
        invocation = spec.invocation._replace(lists_written=True)
        run = self.run(invocation)
        may_ask = spec.stated.stated_ending in ("asks", "either")
        if run.stop_reason is not StopReason.ASKED or may_ask:
            return run
        limits = limits_for(self._assignment.config, run.stdout, run.cpu_seconds)
        further = self.run(invocation._replace(end_of_input=True), limits)
        stated = spec.stated_output
        if stated is not None and content_lines(stated) != content_lines(further.stdout.text):
            return run
        return further if further.stop_reason is StopReason.EXITED else run

    def _of_call(self, spec: CaseSpec, run: Observation) -> Expectation:
        facts, stated = run.call, spec.stated.returned
        printed = printed_by_call(run)
        if spec.stated_output is not None and spec.stated_output != printed.text:
            printed = Output((spec.stated_output,))
        if facts and not stated and run.stop_reason is StopReason.ASKED:
            return spec.stated._replace(output=printed, ends_asking=True)
        if not facts or not (facts.has_returned or facts.raised):
            raise self._failure(spec, run)
        if facts.raised and not is_raised_by_the_program(run):
            what = stops.crash_line(run.crash) if run.crash and not spec.hidden else facts.raised[0]
            raise ReferenceFails(f"{spec.origin}: call: the reference cannot be called so: {what}.")
        if not stated and facts.raised and facts.raised[0] in NEVER_MEANT:
            raise self._failure(spec, run)
        if not stated and _is_shapeless(facts.value):
            raise ReferenceFails(
                f"{spec.origin}: call: it returns an object that cannot be compared. "
                "Ask for one of its fields, put list() around a generator, or use a driver."
            )
        returned = stated or Returned(facts.value, facts.raised[0] if facts.raised else "")
        return spec.stated._replace(output=printed, returned=returned)

    def _failure(self, spec: CaseSpec, run: Observation) -> ReferenceFails:
        reason = StopReason.REFUSED if run.refusal else run.stop_reason
        what = stops.STOPS.get(reason, "ended before the call")
        # The crash could quote a hidden case, and `check` is for students' eyes too.
        if run.crash:
            what = run.crash.exception if spec.hidden else stops.crash_line(run.crash)
            if run.crash.frames:
                what += f" ({run.crash.frames[-1].file}, line {run.crash.frames[-1].line})"
        message = f"The reference solution fails case {spec.name}: {what}.{self._advice(run)}"
        return ReferenceFails(f"{spec.origin}: {message}" if spec.origin else message)

    def _advice(self, run: Observation) -> str:
        if run.refusal:
            return (
                f" It needs {NEEDS[run.refusal]}, so nobody was graded under "
                f"{self._runner.confinement_name}. Do without that; or, if you trust the "
                "programs, pass --unconfined."
            )
        if not run.crash:
            return ""
        if run.crash.exception == "ModuleNotFoundError":
            return (
                " List an installed package under `packages`, and a module of yours under `files`."
            )
        if run.crash.exception != "FileNotFoundError":
            return ""
        folders = [
            entry.partition("/")[0] for entry in self._assignment.config.files if "/" in entry
        ]
        if meant := [folder for folder in folders if folder + "/" in run.crash.message]:
            return f" A file under `files` loses its folder; `files: [{meant[0]}]` keeps it."
        return " A case's folder holds only what `files` lists."


def complete_all(
    assignment: Assignment, specs: Sequence[CaseSpec], runner: Runner
) -> list[tuple[Case, Observation]]:
    """Each by its own program's reference, in the order given."""
    done: dict[str, Iterator[tuple[Case, Observation]]] = {}
    for program in dict.fromkeys(spec.invocation.program for spec in specs):
        own = [spec for spec in specs if spec.invocation.program == program]
        done[program] = iter(Reference(assignment, program, runner).complete(own))
    return [next(done[spec.invocation.program]) for spec in specs]


def _of_output(spec: CaseSpec, run: Observation) -> Expectation:
    expected, stated = spec.stated._replace(output=run.stdout), spec.stated_output
    if run.exit_code and run.console != run.stdout:  # as after sys.exit("Too few arguments")
        # Where a case is about how the program is started or ends, that message is the answer.
        if (
            spec.invocation.arguments
            or spec.stated.exit_code is not None
            or stated == run.console.text
        ):
            expected = expected._replace(output=run.console)
        else:
            expected = expected._replace(alternatives=(run.console,))
    if stated is None or stated == expected.output.text:
        return expected
    is_alike = content_lines(stated) == content_lines(expected.output.text)
    if not is_alike and expected.steps:  # only the reference's own output can be cut into steps
        raise UserError(f"{spec.name}.out is not what the reference prints. Fix or remove it.")
    if is_alike and (expected.steps or expected.whole.compare not in ("exact", "judge")):
        return expected
    return expected._replace(output=Output((stated,)), alternatives=())


def _is_shapeless(value: object) -> bool:
    """Holds an object with Python's default repr, which is the same whatever is inside."""
    if isinstance(value, Opaque):
        return value.text.startswith("<") and ":" not in value.text
    if isinstance(value, dict):
        return any(map(_is_shapeless, value.items()))
    return isinstance(value, list | tuple | set | frozenset) and any(map(_is_shapeless, value))

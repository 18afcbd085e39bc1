"""Tries many versions of a program in one confined process, and judges them outside it."""

import functools
import marshal
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document, Edit
from grader.feedback.fixes.reports import MALFORMED, Report, Run, observation_of, reports_in
from grader.judge.verdicts import Outcome
from grader.results import Crash
from grader.run.inside import values
from grader.run.records import Invocation, Limits, Observation, Program, StopReason
from grader.submissions.source import Source

Execute = Callable[[Program, Invocation, Limits], Observation]
Judge = Callable[[Case, Observation], Outcome]
Edits = tuple[Edit, ...]
MAIN, PACKAGE = "bench.py", "bench_parts"
MEMORY_BYTES = 96 << 20
OUTPUT_BYTES = 16 << 20
# Work is counted in steps of the program: see inside/main.
PROCESS_WORK, JUDGING_WORK, DEATH_WORK = 30_000, 600, 1_500_000
# For a process that no count stops. The slowest sandbox needs well under this.
SECONDS_A_STEP, SPARE_SECONDS = 4e-6, 0.5
MAX_VERSIONS_AT_ONCE = 1500


class Result(NamedTuple):
    """How one version did on one case."""

    passed: bool
    facts: str  # equal for runs that did the same
    is_cut_short: bool = False
    crash: Crash | None = None
    distance: float = 1.0  # from what is expected: 0 to 1
    steps: int = 0
    lines: Mapping[str, Sequence[int]] = {}


class Bench:
    """Has a budget of work, which is a count. Once that is spent it runs nothing more."""

    def __init__(
        self,
        source: Source,
        documents: Mapping[str, Document],
        given: Mapping[str, bytes],
        execute: Execute,
        judge: Judge,
    ) -> None:
        self._execute, self._judge = execute, judge
        self.work_left = 0
        imported = frozenset(use.module for use in source.imports)
        own = _bench_program()
        self._program = own._replace(imports=own.imports | imported)
        self._job = {
            "files": {**source.files, **given},
            "scripts": {name: (doc.text, _piece_starts(doc)) for name, doc in documents.items()},
            "uses_random": "random" in imported or "random" in source.also,
        }
        self._judged: dict[tuple[str, str], Result] = {}

    def attempt(
        self, versions: Sequence[Edits], cases: Sequence[tuple[Case, int]]
    ) -> list[list[Result]]:
        """Each case comes with its limit of steps. A version's results end at its first hang."""
        results: list[list[Result]] = []
        while len(results) < len(versions) and self.work_left > 0:
            waiting = versions[len(results) :][:MAX_VERSIONS_AT_ONCE]
            reports = self._reports(waiting, cases, self.work_left)
            results += [self._results(report, cases) for report in reports]
            if len(reports) < len(waiting) and self.work_left > 0:  # the next one killed it
                results.append([])
                self.work_left -= DEATH_WORK
        return results + [[] for _ in versions[len(results) :]]

    def survey(self, edits: Edits, cases: Sequence[tuple[Case, int]], work: int) -> list[Result]:
        """With the lines that ran, for as many of the cases as `work` allows."""
        reports = self._reports([edits], cases, work, is_survey=True)
        return self._results(reports[0], cases) if reports else []

    def types(self, edits: Edits, cases: Sequence[tuple[Case, int]]) -> list[tuple[str, str]]:
        """Each expression's text, with each type that it had."""
        reports = self._reports([edits], cases, self.work_left, is_survey=True, notes_types=True)
        return reports[0].types if reports else []

    def _reports(
        self,
        versions: Sequence[Edits],
        cases: Sequence[tuple[Case, int]],
        work: int,
        is_survey: bool = False,
        notes_types: bool = False,
    ) -> list[Report]:
        job = self._job | {
            "versions": [tuple(map(tuple, edits)) for edits in versions],
            "cases": [self._described(case, steps) for case, steps in cases],
            "work": work,
            "is_survey": is_survey,
            "notes_types": notes_types,
        }
        most = len(versions) * sum(steps + 1000 for _, steps in cases)
        seconds = SPARE_SECONDS + SECONDS_A_STEP * max(0, min(work, most))
        invocation = Invocation(MAIN, files={"job": marshal.dumps(job, 4)})
        run = self._execute(self._program, invocation, Limits(seconds, 5 * seconds, OUTPUT_BYTES))
        reports = list(reports_in(run.stdout.text))[: len(versions)]
        self.work_left -= PROCESS_WORK + (reports[-1].work if reports else 0)
        return reports

    def _described(self, case: Case, steps: int) -> dict[str, object]:
        """Of what is expected, only a rough size goes in."""
        invocation = case.invocation
        files = dict(invocation.files)
        size = len(case.expected.output.text) + len(repr(case.expected.returned))
        return invocation._asdict() | {
            "files": files,
            "driver_source": files.get(invocation.driver, b""),
            "steps": steps,
            "room": 4 << max(10, size.bit_length()),
        }

    def _results(self, report: Report, cases: Sequence[tuple[Case, int]]) -> list[Result]:
        return [self._result(run, case) for run, (case, _) in zip(report.runs, cases, strict=False)]

    def _result(self, run: Run, case: Case) -> Result:
        if (key := (case.name, run.facts)) not in self._judged:
            self.work_left -= JUDGING_WORK
            try:
                self._judged[key] = self._judged_afresh(run.facts, case)
            except MALFORMED:
                self._judged[key] = Result(False, run.facts)
        result = self._judged[key]
        return result._replace(steps=run.steps, lines=run.lines) if run.lines else result

    def _judged_afresh(self, facts: str, case: Case) -> Result:
        run = observation_of(facts, case)
        if run.stop_reason not in (StopReason.EXITED, StopReason.CRASHED, StopReason.ASKED):
            return Result(False, facts, is_cut_short=True)
        if run.crash and not case.expected.returned and case.expected.ending != "either":
            return Result(False, facts, crash=run.crash)
        if self._judge(case, run).passed:
            return Result(True, facts, distance=0)
        return Result(False, facts, crash=run.crash, distance=_distance(case, run))


def _distance(case: Case, run: Observation) -> float:
    """The share of pairs of neighbouring characters that only one side has."""
    wanted, actual = case.expected.output.text, run.stdout.text
    if case.expected.returned:
        wanted, actual = repr(case.expected.returned.value), repr(run.call and run.call.value)
    ours, theirs = (Counter(zip(f" {text}", f"{text} ", strict=True)) for text in (wanted, actual))
    return 1 - 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def _piece_starts(document: Document) -> list[int]:
    if "__future__" in document.text:  # it holds for a whole file
        return [0]
    starts = [
        document.span(statement)[0]
        for statement in document.tree.body[1:]
        if not statement.col_offset and not getattr(statement, "decorator_list", None)
    ]
    return [0, *starts]


@functools.cache
def _bench_program() -> Program:
    paths = [*Path(__file__).with_name("inside").glob("*.py"), Path(values.__file__)]
    files = {f"{PACKAGE}/{path.name}": path.read_bytes() for path in paths}
    files[MAIN] = f"from {PACKAGE}.main import main\nmain()\n".encode()
    # What is named here is imported or compiled once, and not in each process.
    modules = {"json", "re", "typing", PACKAGE, *(f"{PACKAGE}.{path.stem}" for path in paths)}
    code = compile(files[MAIN], MAIN, "exec")
    return Program(code, files, frozenset(modules), memory_bytes=MEMORY_BYTES)

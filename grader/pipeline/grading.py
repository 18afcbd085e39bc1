"""The third stage: one submission's files, against a suite, give an AutoResult."""

import logging
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from grader.assignment.suite import Suite
from grader.errors import RunnerError
from grader.judge.verdicts import Outcome
from grader.pipeline.conclusion import conclude, failure, instructors_files, without_runs
from grader.pipeline.examiner import PATIENT, Examiner, Pace
from grader.points import show_points, total
from grader.results import AutoResult, CaseResult, Finding, FindingKind
from grader.run.runner import Runner
from grader.submissions.program import SubmittedFiles, held_back
from grader.submissions.source import Source, TooLarge

if TYPE_CHECKING:
    from grader.pipeline.mending import Mended

log = logging.getLogger(__name__)

TRIES = 3
# After each case it is offered a way to get the result so far.
Progress = Callable[[Callable[[], AutoResult]], None]


def grade(
    suite: Suite,
    runner: Runner,
    submitted: SubmittedFiles,
    pace: Pace = PATIENT,
    progress: Progress | None = None,
) -> AutoResult:
    if submitted.problem:
        return without_runs(suite, submitted, submitted.problem, runner.confinement_name)
    for _ in range(TRIES):
        try:
            return _Grading(Examiner(suite, runner, pace), submitted).result(progress)
        except TooLarge as error:
            held = held_back(FindingKind.UNREADABLE, str(error))
            return grade(suite, runner, held._replace(notes=submitted.notes))
        except RunnerError as error:
            log.info("Starting the submission again: %s", error)
            problem = str(error)
    return failure(suite, runner.confinement_name, problem)


def sources_of(suite: Suite, submitted: SubmittedFiles) -> tuple[list[Source], list[Finding]]:
    """The programs that can run; and for each other one, why not."""
    given = suite.given_files
    own = submitted._replace(
        files={name: data for name, data in submitted.files.items() if name not in given}
    )
    sources, absent = [], []
    for program in suite.config.programs:
        source, cases = own.source(program, suite.outside_imports), suite.cases_of(program)
        if isinstance(source, Source):
            sources.append(source)
        elif cases or not suite.cases:
            cost = total(case.points for case in cases)
            absent.append(source._replace(cost=cost, cases=tuple(case.name for case in cases)))
    return sources, absent


class _Grading:
    def __init__(self, examiner: Examiner, submitted: SubmittedFiles) -> None:
        self._examiner, self._submitted, self._suite = examiner, submitted, examiner.suite
        self._sources, absent = sources_of(self._suite, submitted)
        self._absent = [self._with_repair(finding) for finding in absent]
        self._outcomes: dict[str, list[Outcome]] = {source.name: [] for source in self._sources}

    def result(self, progress: Progress | None) -> AutoResult:
        for source in self._sources:
            for outcome in self._examiner.outcomes(source, self._suite.cases_of(source.name)):
                self._outcomes[source.name].append(outcome)
                if progress:
                    progress(self._concluded)
        plain = self._concluded()
        if plain.failed or self._suite.config.presentation == "strict":
            return plain
        mended = dict(self._mended())
        return self._with_slips(plain, mended) if mended else plain

    def _concluded(self, changed: Mapping[str, list[Outcome]] = {}) -> AutoResult:
        outcomes = [outcome for own in {**self._outcomes, **changed}.values() for outcome in own]
        return conclude(self._examiner, self._submitted, self._sources, outcomes, self._absent)

    def _mended(self) -> Iterator[tuple[str, "Mended"]]:
        for source in self._sources:
            outcomes = self._outcomes[source.name]
            if all(outcome.passed or outcome.case.hidden for outcome in outcomes):
                continue
            from grader.pipeline.mending import mend

            others = instructors_files(self._suite, self._sources)
            if mended := mend(self._examiner, source, outcomes, others):
                yield source.name, mended

    def _with_slips(self, plain: AutoResult, mended: dict[str, "Mended"]) -> AutoResult:
        """What the mended programs earn, less the slips, but never less than `plain`."""
        outcomes = {name: program.outcomes for name, program in mended.items()}
        result = self._concluded(outcomes)
        gain = result.case_points - plain.case_points
        if result.failed or gain <= 0:
            return plain
        possible = total(case.points for case in result.cases)
        possible += total(rule.points for rule in result.rules)
        price, findings = self._suite.config.slip_penalty.of(possible), []
        count = sum(len(program.slips) for program in mended.values())
        for name, program in mended.items():
            for entry in program.slips:
                without = self._concluded(outcomes | {name: entry.without})
                points = max(plain.case_points, without.case_points - price * (count - 1))
                note = f"{entry.finding.staff_note} Without this the cases earn "
                note += f"{show_points(points)} points."
                findings.append(entry.finding._replace(cost=min(price, gain), staff_note=note))
                gain -= findings[-1].cost
        return result._replace(
            cases=tuple(map(_as_mended, plain.cases, result.cases)),
            findings=(*findings, *result.findings),
            rules=plain.rules,
            transcript=plain.transcript,
        )

    def _with_repair(self, finding: Finding) -> Finding:
        if finding.kind is not FindingKind.SYNTAX_ERROR or not finding.places:
            return finding
        from grader.pipeline.repairing import with_repair

        program, pace = finding.places[0].file, self._examiner.pace
        suite = self._suite._replace(cases=tuple(self._suite.cases_of(program)))

        def graded(data: bytes) -> AutoResult:
            files = self._submitted.files | {program: data}
            repaired = self._submitted._replace(files=files, program_paths={program: program})
            return grade(suite, self._examiner.runner, repaired, pace._replace(quick=True))

        return with_repair(
            finding, self._submitted.files[program], graded if pace.for_staff else None
        )


def _as_mended(plain: CaseResult, mended: CaseResult) -> CaseResult:
    if plain.passed or plain == mended:
        return mended
    # Where the slip was all that was wrong, show what was really printed.
    detail = plain.detail if mended.passed and not mended.hidden else mended.detail
    return mended._replace(detail=detail, mended=True)

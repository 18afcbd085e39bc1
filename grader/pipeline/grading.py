"""The third stage: one submission's files, against a suite, give an AutoResult."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment.suite import Suite
from grader.errors import RunnerError
from grader.judge.verdicts import Outcome
from grader.pipeline.conclusion import conclude, failure, instructors_files, without_runs
from grader.pipeline.examiner import Examiner
from grader.pipeline.pace import PATIENT, Pace
from grader.points import show_points, total
from grader.results import AutoResult, CaseResult, Finding, FindingKind
from grader.run.runner import Runner
from grader.submissions.program import SubmittedFiles, held_back
from grader.submissions.source import Source, TooLarge

if TYPE_CHECKING:
    from grader.pipeline.fresh import Further
    from grader.pipeline.mending import Mended
    from grader.run.crew import Crew

log = logging.getLogger(__name__)

TRIES = 3
# Further inputs on which a fix has to hold. It is called only if there is a search.
FreshCases = Callable[[Suite, Runner], "Further"]


class Progress(NamedTuple):
    """Reported after each case, and once more, without `latest`, before the search for fixes."""

    done: int
    total: int
    latest: Outcome | None
    result: Callable[[], AutoResult]  # so far


Watcher = Callable[[Progress], None]


def grade(
    suite: Suite,
    runner: Runner,
    submitted: SubmittedFiles,
    pace: Pace = PATIENT,
    watcher: Watcher | None = None,
    fresh: FreshCases | None = None,
    crew: "Crew | None" = None,
) -> AutoResult:
    if submitted.problem:
        return without_runs(suite, submitted, submitted.problem, runner.confinement_name)
    for _ in range(TRIES):
        try:
            return _Grading(Examiner(suite, runner, pace), submitted).result(watcher, fresh, crew)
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

    def result(
        self, watcher: Watcher | None, fresh: FreshCases | None, crew: "Crew | None"
    ) -> AutoResult:
        done, count = 0, sum(len(self._suite.cases_of(source.name)) for source in self._sources)
        for source in self._sources:
            cases = self._suite.cases_of(source.name)
            with closing(self._examiner.all_outcomes(source, cases, crew)) as outcomes:
                for outcome in outcomes:
                    self._outcomes[source.name].append(outcome)
                    done += 1
                    if watcher:
                        watcher(Progress(done, count, outcome, self._concluded))
        plain = result = self._concluded()
        mended: dict[str, Mended] = {}
        if not plain.failed and self._suite.config.presentation != "strict":
            mended = dict(self._mended())
            result = self._with_slips(plain, mended) if mended else plain
        if result.failed or not self._wants_fixes() or all(case.passed for case in result.cases):
            return result
        if watcher:
            watcher(Progress(done, count, None, lambda: result))
        return self._with_fixes(result, {} if result is plain else mended, fresh)

    def _wants_fixes(self) -> bool:
        pace = self._examiner.pace
        return not pace.quick and (pace.for_staff or self._suite.config.hints != "none")

    def _with_fixes(
        self, result: AutoResult, mended: dict[str, "Mended"], fresh: FreshCases | None
    ) -> AutoResult:
        programs = {source.name: (source, self._outcomes[source.name]) for source in self._sources}
        programs |= {name: (program.source, program.outcomes) for name, program in mended.items()}
        if all(outcome.passed for _, outcomes in programs.values() for outcome in outcomes):
            return result
        from grader.pipeline.fixing import with_fixes

        def concluded(source: Source, outcomes: list[Outcome]) -> AutoResult:
            changed = (programs | {source.name: (source, outcomes)}).values()
            every = [outcome for _, own in changed for outcome in own]
            sources = [source for source, _ in changed]
            return conclude(self._examiner, self._submitted, sources, every, self._absent)

        return with_fixes(self._examiner, result, list(programs.values()), fresh, concluded)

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
                finding = entry.finding._replace(staff_note=note)
                findings.append(finding._replace(cost=min(price, gain)))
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

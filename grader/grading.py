"""One submission: run, judge, diagnose. Every front end grades through this."""

import functools
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from grader.assignment import Assignment
from grader.assignment.cases import Case
from grader.assignment.modules import describe, load_hook
from grader.errors import RunnerError, UserError
from grader.intake.program import Delivery, deliver_solution
from grader.judge import rules
from grader.judge.details import case_result
from grader.judge.diagnosis import diagnose
from grader.judge.source import UNREADABLE, Source
from grader.judge.verdicts import Outcome, judge_run
from grader.pacing import Pacer
from grader.results import CaseResult, Finding, Import, Limits, RuleResult, Run, Verdict, Work
from grader.run import open_runner
from grader.run.runner import Confinement, Program, Runner

TRIES = 3
NEVER = float("inf")
REFERENCE_LIMITS = Limits(cpu_seconds=60, wall_seconds=120, output_bytes=256 << 20)


class Grader:
    """Owns the processes that run programs, so close it. Not for sharing between threads."""

    def __init__(self, assignment: Assignment, confinement: Confinement | None) -> None:
        self.assignment, self.confinement = assignment, confinement
        config = assignment.config
        self.runner = open_runner(confinement)
        try:
            hooks = load_hook(assignment.folder / config.judge, "judge") if config.judge else None
        except UserError:
            self.runner.close()
            raise
        self._judge = getattr(hooks, "judge", None)
        self._diagnose = getattr(hooks, "diagnose", None)
        self._reference_runner: Runner | None = None
        self._timed: dict[str, float] = {}

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.runner.close()
        if self._reference_runner:
            self._reference_runner.close()

    @functools.cached_property
    def reference(self) -> tuple[Delivery, Source]:
        path, config = self.assignment.reference, self.assignment.config
        delivery = deliver_solution(path, config.program)
        try:
            return delivery, Source(config.program, delivery.files)
        except UNREADABLE as error:
            raise UserError(f"The reference solution {path} does not compile: {error}") from None

    def run_reference(self, case: Case) -> Run:
        # On a runner of its own, so that it can be timed in the middle of a submission.
        if not self._reference_runner:
            self._reference_runner = open_runner(self.confinement)
            self.load(self._reference_runner, self.reference[1])
        return self._reference_runner.run(case.typed, case.files, REFERENCE_LIMITS)

    def reference_seconds(self, case: Case) -> float:
        if case.reference_seconds is not None:
            return case.reference_seconds
        if case.name not in self._timed:
            self._timed[case.name] = self.run_reference(case).cpu_seconds
        return self._timed[case.name]

    def grade(
        self,
        delivery: Delivery,
        patient: bool = True,
        deadline: float = NEVER,
        progress: Callable[[Callable[[], Work]], None] | None = None,
    ) -> Work:
        """`progress` is offered, after each case, a way to get the grade so far."""
        source = delivery.source(self.assignment.config.program)
        if isinstance(source, Finding):
            return unrun_work(self.assignment, delivery, source, failed=delivery.needs_a_person)
        for _ in range(TRIES):
            outcomes: dict[str, Outcome] = {}
            try:
                self.load(self.runner, source)
                limits = self.assignment.config.limits
                pacer = Pacer(self.runner, limits, self.reference_seconds, patient, deadline)
                for case, run in pacer.run_all(self.assignment.cases):
                    earlier = outcomes[case.name].run.imports if case.name in outcomes else ()
                    run = run._replace(imports=earlier + run.imports) if earlier else run
                    outcomes[case.name] = self.judge(case, run, source)
                    if progress:
                        progress(functools.partial(self.work, delivery, source, outcomes))
                return self.work(delivery, source, outcomes)
            except RunnerError as error:
                problem = str(error)
        return unrun_work(self.assignment, delivery, grader_error(problem), failed=True)

    def load(self, runner: Runner, source: Source) -> None:
        config = self.assignment.config
        program = Program(
            source.code,
            {**source.files, **self.assignment.given_files},
            frozenset(use.module for use in source.imports),
            rules.banned_modules(config.rules, source.files),
            config.limits.memory_mb << 20,
            config.end_of_input,
        )
        runner.load(program)

    def judge(self, case: Case, run: Run, source: Source) -> Outcome:
        if run.crash:
            frames = dict.fromkeys(filter(None, map(source.quoted, run.crash.frames)))
            run = run._replace(crash=run.crash._replace(frames=tuple(frames)[-5:]))
        return judge_run(case, run, self.assignment.config, self._judge)

    def work(self, delivery: Delivery, source: Source, outcomes: dict[str, Outcome]) -> Work:
        config, cases = self.assignment.config, self.assignment.cases
        judged = list(outcomes.values())
        problems = [one.judgement.message for one in judged if one.verdict is Verdict.GRADER_ERROR]
        if not problems:
            try:
                judged, findings = diagnose(judged, config, self._diagnose)
            except Exception as error:
                problems = [f"The diagnosis failed: {describe(error)}"]
        if problems:
            findings = [grader_error(problems[0])]
        results = {one.case.name: case_result(one, config) for one in judged}
        if unrun := [case for case in cases if case.name not in results]:
            message = f"Time ran out for the whole run, with {len(unrun)} cases still to go."
            findings.append(Finding("time-limit", message, cost=_worth(unrun)))
        return Work(
            tuple(results.get(case.name) or _without_run(case, Verdict.NOT_RUN) for case in cases),
            tuple(self._rules(delivery, source, judged)),
            (*findings, *self._name_findings(delivery)),
            failed=bool(problems),
        )

    def _name_findings(self, delivery: Delivery) -> tuple[Finding, ...]:
        config = self.assignment.config
        has_rule = any(config.program in rule.files for rule in config.rules)
        if has_rule or delivery.program_name == config.program:
            return ()
        message = f"There is no {config.program}, so {delivery.program_name} was graded instead."
        return (Finding("file-name", message, f"Name the file {config.program} exactly."),)

    def _rules(
        self, delivery: Delivery, source: Source, outcomes: list[Outcome]
    ) -> Iterator[RuleResult]:
        seen: dict[bool, list[Import]] = {False: [], True: []}
        for outcome in outcomes:
            seen[outcome.case.hidden] += outcome.run.imports
        for rule in self.assignment.config.rules:
            if rule.files:
                broken = rules.missing_files(rule, delivery.names)
            elif rule.ban_imports:
                banned = rules.banned_modules([rule], source.files)
                broken = rules.banned_imports(banned, source, seen[False], seen[True])
            else:
                broken = rules.broken_by_source(rule, source)
            yield RuleResult(rule.title, rule.points, broken)


def unrun_work(
    assignment: Assignment, delivery: Delivery, reason: Finding, failed: bool = False
) -> Work:
    """The work of a submission that has no program to run."""
    verdict = Verdict.GRADER_ERROR if reason.code == "grader-error" else Verdict.NOT_RUN
    checked = [
        RuleResult(rule.title, rule.points, rules.missing_files(rule, delivery.names))
        if rule.files and not failed
        else RuleResult(rule.title, rule.points, None, checked=False)
        for rule in assignment.config.rules
    ]
    unchecked = sum(rule.points for rule in checked if not rule.checked)
    reason = reason if failed else reason._replace(cost=_worth(assignment.cases) + unchecked)
    cases = tuple(_without_run(case, verdict) for case in assignment.cases)
    reason = reason._replace(cases=tuple(case.name for case in cases))
    return Work(cases, tuple(checked), (reason,), failed)


def grader_error(problem: str) -> Finding:
    message = "The grader failed, so this submission is not graded yet. That is not your fault."
    return Finding("grader-error", message, staff_note=problem)


def _without_run(case: Case, verdict: Verdict) -> CaseResult:
    return CaseResult(case.name, case.group, case.hidden, verdict, case.points)


def _worth(cases: Sequence[Case]) -> Fraction:
    return sum((case.points for case in cases), Fraction(0))

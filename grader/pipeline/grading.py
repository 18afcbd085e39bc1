"""The third stage: one submission's files, against a suite, give an AutoResult."""

import functools
import logging
from collections.abc import Callable, Sequence

from grader.assignment.config import Config
from grader.assignment.hook_loader import data_read, describe
from grader.assignment.suite import Case, Suite
from grader.errors import RunnerError
from grader.feedback.details import case_result
from grader.feedback.diagnosis import diagnose
from grader.judge.rules import check_rules
from grader.judge.rules.base import Handed
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import PATIENT, Examiner, Pace
from grader.points import total
from grader.results import AutoResult, CaseResult, Finding, FindingKind, Verdict
from grader.run.runner import Runner
from grader.submissions.program import SubmittedFiles
from grader.submissions.source import Source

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
    source = submitted.source(suite.config.program)
    if isinstance(source, Finding):
        return _without_runs(suite, submitted, source, runner.confinement_name)
    for _ in range(TRIES):
        examiner, outcomes = Examiner(suite, runner, pace), []
        try:
            for outcome in examiner.outcomes(source, suite.cases):
                outcomes.append(outcome)
                if progress:
                    progress(functools.partial(conclude, examiner, submitted, source, outcomes))
            return conclude(examiner, submitted, source, outcomes)
        except RunnerError as error:
            log.info("Starting the submission again: %s", error)
            problem = str(error)
    return failure(suite, runner.confinement_name, problem)


def conclude(
    examiner: Examiner, submitted: SubmittedFiles, source: Source, outcomes: list[Outcome]
) -> AutoResult:
    """Diagnoses the cases that have run, and checks the rules."""
    config, cases = examiner.suite.config, examiner.suite.cases
    handed = Handed(submitted.names, [source], outcomes)
    problems = [
        outcome.judgement.message for outcome in outcomes if outcome.verdict is Verdict.GRADER_ERROR
    ]
    if not problems:
        try:
            outcomes, findings = diagnose(
                outcomes, config, getattr(examiner.hooks, "diagnose", None)
            )
        except Exception as error:
            problems = [f"The diagnosis failed: {describe(error)}"]
    if problems:
        findings = [_grader_error(problems[0])]
    results = {outcome.case.name: case_result(outcome, config) for outcome in outcomes}
    if unrun := [case for case in cases if case.name not in results]:
        message = f"Time ran out for the whole run, with {len(unrun)} cases still to go."
        cost = total(case.points for case in unrun)
        findings.append(Finding(FindingKind.TIME_LIMIT, message, cost=cost))
        results |= {result.name: result for result in _unrun(unrun, Verdict.NOT_RUN)}
    return AutoResult(
        cases=tuple(results[case.name] for case in cases),
        rules=check_rules(config.rules, handed),
        findings=(*findings, *_name_findings(submitted, config)),
        confinement=examiner.runner.confinement_name,
        notes=submitted.notes,
        failed=bool(problems),
        judge_data=data_read(),
    )


def failure(suite: Suite, confinement: str, problem: str) -> AutoResult:
    """The result of a submission that a fault of ours kept from being graded."""
    nothing = SubmittedFiles({}, frozenset(), needs_a_person=True)
    return _without_runs(suite, nothing, _grader_error(problem), confinement)


def _without_runs(
    suite: Suite, submitted: SubmittedFiles, reason: Finding, confinement: str
) -> AutoResult:
    is_held = submitted.needs_a_person
    rules = check_rules(suite.config.rules, None if is_held else Handed(submitted.names))
    is_ours = reason.kind is FindingKind.GRADER_ERROR
    cases = _unrun(suite.cases, Verdict.GRADER_ERROR if is_ours else Verdict.NOT_RUN)
    reason = reason._replace(cases=tuple(case.name for case in cases))
    if not is_held:
        unchecked = total(rule.points for rule in rules if not rule.checked)
        reason = reason._replace(cost=total(case.points for case in cases) + unchecked)
    return AutoResult(cases, rules, (reason,), confinement, submitted.notes, is_held)


def _name_findings(submitted: SubmittedFiles, config: Config) -> tuple[Finding, ...]:
    has_rule = any(config.program in rule.files for rule in config.rules)
    if has_rule or submitted.program_name == config.program:
        return ()
    message = f"There is no {config.program}, so {submitted.program_name} was graded instead."
    return (Finding(FindingKind.FILE_NAME, message, f"Name the file {config.program} exactly."),)


def _grader_error(problem: str) -> Finding:
    message = "The grader failed, so this submission is not graded yet. That is not your fault."
    return Finding(FindingKind.GRADER_ERROR, message, staff_note=problem)


def _unrun(cases: Sequence[Case], verdict: Verdict) -> tuple[CaseResult, ...]:
    return tuple(
        CaseResult(case.name, case.group, case.hidden, verdict, case.points) for case in cases
    )

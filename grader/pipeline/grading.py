"""The third stage: one submission's files, against a suite, give an AutoResult."""

import functools
import logging
from collections.abc import Callable, Iterator, Sequence

from grader.assignment.config import Config
from grader.assignment.hook_loader import data_read, describe
from grader.assignment.suite import Case, Suite
from grader.errors import RunnerError
from grader.feedback.details import case_result
from grader.feedback.diagnosis import diagnose
from grader.files import text_digest
from grader.judge.rules import check_rules
from grader.judge.rules.base import Handed
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import PATIENT, Examiner, Pace
from grader.points import total
from grader.results import AutoResult, CaseResult, Finding, FindingKind, RuleResult, Verdict
from grader.run.runner import Runner
from grader.submissions.program import SubmittedFiles, held_back
from grader.submissions.source import Source, TooLarge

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
        return _without_runs(suite, submitted, submitted.problem, runner.confinement_name)
    try:
        sources, absent = sources_of(suite, submitted)
    except TooLarge as error:
        held = held_back(FindingKind.UNREADABLE, str(error))
        return grade(suite, runner, held._replace(notes=submitted.notes))
    for _ in range(TRIES):
        examiner, outcomes = Examiner(suite, runner, pace), list[Outcome]()
        so_far = functools.partial(conclude, examiner, submitted, sources, outcomes, absent)
        try:
            for source in sources:
                for outcome in examiner.outcomes(source, suite.cases_of(source.name)):
                    outcomes.append(outcome)
                    if progress:
                        progress(so_far)
            return so_far()
        except RunnerError as error:
            log.info("Starting the submission again: %s", error)
            problem = str(error)
    return failure(suite, runner.confinement_name, problem)


def conclude(
    examiner: Examiner,
    submitted: SubmittedFiles,
    sources: Sequence[Source],
    outcomes: list[Outcome],
    absent: Sequence[Finding] = (),
) -> AutoResult:
    """Diagnoses the cases that have run, and checks the rules.

    `absent` has a finding for each program that could not be run.
    """
    suite, config = examiner.suite, examiner.suite.config
    handed = Handed(submitted.names, sources, outcomes, _instructors_files(suite, sources))
    rules = check_rules(config.rules, handed)
    problems = [outcome.problem for outcome in outcomes if outcome.verdict is Verdict.GRADER_ERROR]
    if not problems:
        try:
            hook = getattr(examiner.hooks, "diagnose", None)
            outcomes, findings = diagnose(outcomes, sources, config, hook)
        except Exception as error:
            problems = [f"The diagnosis failed: {describe(error)}"]
    if problems:
        findings = [_grader_error(problems[0])]
    results = {outcome.case.name: case_result(outcome, config) for outcome in outcomes}
    unrun = [case for case in suite.cases if case.name not in results]
    results |= {result.name: result for result in _unrun(unrun, Verdict.NOT_RUN)}
    explained = {name for finding in absent for name in finding.cases}
    if late := [case for case in unrun if case.name not in explained]:
        message = f"Time ran out for the whole run, with {len(late)} cases still to go."
        cost = total(case.points for case in late)
        findings.append(Finding(FindingKind.TIME_LIMIT, message, cost=cost))
    if absent and not sources:
        absent = [_with_unchecked(absent[0], rules), *absent[1:]]
    return AutoResult(
        cases=tuple(results[case.name] for case in suite.cases),
        rules=rules,
        findings=(*absent, *findings, *_name_findings(submitted, sources, config)),
        confinement=examiner.runner.confinement_name,
        notes=submitted.notes,
        failed=bool(problems),
        judge_data=data_read(),
    )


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


def _instructors_files(suite: Suite, sources: Sequence[Source]) -> set[str]:
    """Those that the cases bring, and starter modules handed in as they were given out."""
    names = {name for case in suite.cases for name in case.invocation.files}
    for source in sources if suite.starter_digests else ():
        names |= {
            name
            for name in source.trees
            if name not in suite.config.programs
            and text_digest(source.files[name]) in suite.starter_digests
        }
    return names


def _with_unchecked(reason: Finding, rules: Sequence[RuleResult]) -> Finding:
    unchecked = total(rule.points for rule in rules if not rule.checked)
    return reason._replace(cost=reason.cost + unchecked)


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
        reason = _with_unchecked(reason._replace(cost=total(case.points for case in cases)), rules)
    return AutoResult(cases, rules, (reason,), confinement, submitted.notes, is_held)


def _name_findings(
    submitted: SubmittedFiles, sources: Sequence[Source], config: Config
) -> Iterator[Finding]:
    for program in (source.name for source in sources):
        has_rule = any(program in rule.files for rule in config.rules)
        if not has_rule and (name := submitted.name_of(program)) not in (program, ""):
            message = f"There is no {program}, so {name} was graded instead."
            yield Finding(FindingKind.FILE_NAME, message, f"Name the file {program} exactly.")


def _grader_error(problem: str) -> Finding:
    message = "The grader failed, so this submission is not graded yet. That is not your fault."
    return Finding(FindingKind.GRADER_ERROR, message, staff_note=problem)


def _unrun(cases: Sequence[Case], verdict: Verdict) -> tuple[CaseResult, ...]:
    return tuple(
        CaseResult(case.name, case.group, case.hidden, verdict, case.points) for case in cases
    )

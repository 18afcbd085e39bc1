"""From the outcomes of a submission's cases, or from their absence, to an AutoResult."""

from collections.abc import Iterator, Sequence

from grader.assignment.config import Config
from grader.assignment.hook_loader import data_read, describe
from grader.assignment.suite import Case, Suite
from grader.feedback.details import case_result
from grader.feedback.diagnosis import diagnose
from grader.feedback.transcript import transcript_for_marker
from grader.files import text_digest
from grader.judge.rules import check_rules
from grader.judge.rules.base import Handed
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner
from grader.points import total
from grader.results import AutoResult, CaseResult, Finding, FindingKind, RuleResult, Verdict
from grader.submissions.program import SubmittedFiles
from grader.submissions.source import Source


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
    handed = Handed(submitted.names, sources, outcomes, instructors_files(suite, sources))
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
        transcript=transcript_for_marker(outcomes, config),
    )


def instructors_files(suite: Suite, sources: Sequence[Source]) -> set[str]:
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
    return without_runs(suite, nothing, _grader_error(problem), confinement)


def without_runs(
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

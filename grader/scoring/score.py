"""The last stage: an AutoResult, the marks and the policy give a Grade, in exact arithmetic."""

from collections import Counter
from fractions import Fraction

from grader.assignment.config import Config
from grader.notes import Note, NoteKind
from grader.points import ZERO, total
from grader.results import BANS, AutoResult, Finding, FindingKind
from grader.scoring.lateness import lateness
from grader.scoring.records import Adjustment, Grade, LineKind, Marking, Marks, ScoreLine, Status
from grader.submissions.info import SubmissionInfo


def score(
    result: AutoResult, info: SubmissionInfo, config: Config, marking: Marking | None = None
) -> Grade:
    """Without `marking` the rubric is left out, as it is for students who check their own work."""
    if marking is None:
        return _grade(result, info, config, None)
    personal = {
        place: _grade(result, info, config, marks) for place, marks in marking.personal.items()
    }
    return _grade(result, info, config, marking.shared)._replace(personal=personal)


def _grade(result: AutoResult, info: SubmissionInfo, config: Config, marks: Marks | None) -> Grade:
    lines = _group_lines(result) + _rule_lines(result)
    if marks:
        lines += [
            ScoreLine(LineKind.MARK, name, marks.criteria.get(name), criterion.points)
            for name, criterion in config.rubric.items()
        ]
    max_score = total(line.possible for line in lines)
    points = total(line.earned or ZERO for line in lines)

    wanted = _slips(result)
    broken, rule_findings = _penalties(
        result, points + total(step.points for step in wanted), max_score
    )
    wanted += broken
    late, notes = lateness(info, config.late, marks or Marks(), max_score)
    wanted += late
    if marks and marks.adjustment:
        wanted.append(Adjustment(Note(NoteKind.MANUAL, {"reason": marks.reason}), marks.adjustment))
    adjustments = []
    for step in wanted:
        change = max(step.points, -points)  # never below zero
        adjustments.append(Adjustment(step.reason, change, nominal=step.points))
        points += change

    status = Status.INCOMPLETE if any(line.earned is None for line in lines) else Status.GRADED
    return Grade(
        id=info.id,
        students=info.students,
        status=Status.ERROR if result.failed else status,
        score=points,
        max_score=max_score,
        lines=tuple(lines),
        adjustments=tuple(adjustments),
        findings=_in_order(result.findings, rule_findings),
        result=result,
        notes=info.notes + result.notes + notes,
        comment=marks.comment if marks else "",
    )


def _group_lines(result: AutoResult) -> list[ScoreLine]:
    # Cases of one group are worth the same, so counting them spares most of the slow arithmetic.
    worth = {case.group: case.points for case in result.cases}
    counts = Counter(case.group for case in result.cases)
    won = Counter(case.group for case in result.cases if case.passed)
    return [
        ScoreLine(
            LineKind.GROUP, name, worth[name] * won[name], worth[name] * count, won[name], count
        )
        for name, count in counts.items()
    ]


def _rule_lines(result: AutoResult) -> list[ScoreLine]:
    return [
        ScoreLine(
            LineKind.RULE,
            rule.name,
            rule.points if rule.checked and not rule.broken else ZERO,
            rule.points,
        )
        for rule in result.rules
        if rule.points
    ]


def _slips(result: AutoResult) -> list[Adjustment]:
    return [
        Adjustment(Note(NoteKind.SLIP, {"file": place.file, "line": str(place.line)}), -slip.cost)
        for slip in result.findings
        if slip.kind is FindingKind.SLIP
        for place in slip.places[:1]
    ]


def _penalties(
    result: AutoResult, points: Fraction, max_score: Fraction
) -> tuple[list[Adjustment], list[Finding]]:
    """What the broken rules take off, and their findings with that cost."""
    adjustments, findings = [], []
    for rule in result.rules:
        if rule.broken:
            penalty = min(rule.penalty.of(max_score), points)
            points -= penalty
            findings.append(rule.broken._replace(cost=rule.points + penalty))
            if rule.penalty.number:
                reason = Note(NoteKind.BROKEN_RULE, {"rule": rule.name})
                adjustments.append(Adjustment(reason, -penalty))
    return adjustments, findings


def _in_order(findings: tuple[Finding, ...], of_rules: list[Finding]) -> tuple[Finding, ...]:
    """A ban leads, since it can outweigh all else. A file name that cost nothing comes last."""

    def rank(finding: Finding) -> tuple[bool, bool]:
        return finding.kind not in BANS, finding.kind is FindingKind.FILE_NAME and not finding.cost

    return tuple(sorted([*findings, *of_rules], key=rank))

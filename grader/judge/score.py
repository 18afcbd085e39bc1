"""From what a program earned, the marks and the policy to a final score, in exact arithmetic."""

import math
from datetime import timedelta
from fractions import Fraction

from grader.assignment.config import Config, Late
from grader.results import Adjustment, Finding, Grade, Handing, Marks, Part, Status, Work

ZERO = Fraction(0)
PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


def final_grade(
    handing: Handing, work: Work, config: Config, confinement: str, marks: Marks | None = None
) -> Grade:
    """Without `marks` the rubric is left out, as it is for students who check their own work."""
    parts = _group_parts(work)
    for result in work.rules:
        if result.points:
            earned = result.points if result.checked and not result.broken else ZERO
            parts.append(Part(result.name, earned, result.points, "rule"))
    if marks:
        for name, criterion in config.rubric.items():
            parts.append(Part(name, marks.criteria.get(name), criterion.points, "mark"))
    max_score = sum((part.possible for part in parts), ZERO)
    score = sum((part.earned or ZERO for part in parts), ZERO)

    wanted, rule_findings, left = [], [], score
    for rule, result in zip(config.rules, work.rules, strict=True):
        if result.broken:
            penalty = min(rule.penalty.of(max_score), left)
            left -= penalty
            rule_findings.append(result.broken._replace(cost=rule.points + penalty))
            if rule.penalty.number:
                wanted.append(Adjustment(f"Broken rule: {rule.title}", -penalty))
    late, notes = _lateness(handing, config.late, marks or Marks(), max_score)
    wanted += late
    if marks and marks.adjustment:
        wanted.append(Adjustment(f"Adjustment: {marks.reason}", marks.adjustment))
    adjustments = []
    for reason, points in wanted:
        adjustments.append(Adjustment(reason, max(points, -score)))  # never below zero
        score += adjustments[-1].points

    status = Status.INCOMPLETE if any(part.earned is None for part in parts) else Status.GRADED
    return Grade(
        handing.id,
        handing.students,
        Status.ERROR if work.failed else status,
        score,
        max_score,
        tuple(parts),
        tuple(adjustments),
        _in_order(work.findings, rule_findings),
        work,
        confinement,
        handing.notes + notes,
        marks.comment if marks else "",
    )


def _in_order(findings: tuple[Finding, ...], of_rules: list[Finding]) -> tuple[Finding, ...]:
    """A ban leads, since it can outweigh all else. What cost nothing comes last."""
    bans = [finding for finding in of_rules if finding.code.startswith("banned")]
    rest = [*findings, *(finding for finding in of_rules if finding not in bans)]
    return (*bans, *sorted(rest, key=lambda one: not one.cost and one.code == "file-name"))


def _group_parts(work: Work) -> list[Part]:
    # Cases of one group are worth the same, so counting them spares most of the slow arithmetic.
    tallies: dict[str, list[int]] = {}
    worth = {}
    for case in work.cases:
        tally = tallies.setdefault(case.group, [0, 0])
        tally[0] += case.passed
        tally[1] += 1
        worth[case.group] = case.points
    return [
        Part(name, worth[name] * won, worth[name] * count, f"{won} of {count} cases", won, count)
        for name, (won, count) in tallies.items()
    ]


def _lateness(
    handing: Handing, late: Late | None, marks: Marks, max_score: Fraction
) -> tuple[list[Adjustment], tuple[str, ...]]:
    if not late:
        return [], ()
    if not (late.due or handing.due):
        return [], ("There is no due date, so no late penalty was applied.",)
    if not handing.time:
        flag = "The platform calls this late, but gives" if handing.flagged_late else "There is"
        return [], (f"{flag} no submission time, so no late penalty was applied.",)
    from grader.times import read_time, read_zone

    zone = read_zone(late.zone)
    due = handing.due or read_time(late.due, zone)
    zone = zone or due.tzinfo
    notes: tuple[str, ...] = ()
    if marks.extension:
        due = due + marks.extension if isinstance(marks.extension, timedelta) else marks.extension
        due = due if due.tzinfo else due.replace(tzinfo=zone)
        notes = (f"Extension until {due:%Y-%m-%d %H:%M}: {marks.reason}",)
    time = handing.time if handing.time.tzinfo else handing.time.replace(tzinfo=zone)
    # By timestamps, because subtracting times in one zone would overlook a change of the clocks.
    # A due date of 23:59 lasts to the end of that minute.
    overdue = timedelta(minutes=time.timestamp() // 60 - due.timestamp() // 60)
    if overdue <= timedelta(minutes=late.grace_minutes):
        return [], notes
    periods = 1 if late.per == "once" else math.ceil(overdue / PERIODS[late.per])
    how_late = "" if late.per == "once" else f" by {periods} {late.per}{'s' * (periods > 1)}"
    handed, wanted = (f"{moment.astimezone(zone):%Y-%m-%d %H:%M}" for moment in (time, due))
    reason = f"Late{how_late}: handed in {handed}, due {wanted}"
    return [Adjustment(reason, -late.penalty.of(max_score) * periods)], notes

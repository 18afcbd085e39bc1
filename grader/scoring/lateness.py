"""The late policy."""

import math
from datetime import timedelta
from fractions import Fraction

from grader.assignment.config import Late
from grader.notes import Note, NoteKind
from grader.scoring.records import Adjustment, Marks
from grader.submissions.info import SubmissionInfo
from grader.words import counted

PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


def lateness(
    info: SubmissionInfo, late: Late | None, marks: Marks, max_score: Fraction
) -> tuple[list[Adjustment], tuple[Note, ...]]:
    if not late:
        return [], ()
    if not (late.due or info.due):
        return [], (Note(NoteKind.NO_DUE_DATE),)
    if not info.time:
        return [], (Note(NoteKind.FLAGGED_LATE if info.flagged_late else NoteKind.NO_TIME),)
    from grader.times import read_time, read_zone

    zone = read_zone(late.zone)
    due = info.due or read_time(late.due, zone)
    zone = zone or due.tzinfo
    notes: tuple[Note, ...] = ()
    if marks.extension:
        due = due + marks.extension if isinstance(marks.extension, timedelta) else marks.extension
        due = due if due.tzinfo else due.replace(tzinfo=zone)
        facts = {"until": f"{due:%Y-%m-%d %H:%M}", "reason": marks.reason}
        notes = (Note(NoteKind.EXTENSION, facts),)
    time = info.time if info.time.tzinfo else info.time.replace(tzinfo=zone)
    # By timestamps, because subtracting times in one zone would overlook a change of the clocks.
    # A due date of 23:59 lasts to the end of that minute.
    overdue = timedelta(minutes=time.timestamp() // 60 - due.timestamp() // 60)
    if overdue <= timedelta(minutes=late.grace_minutes):
        return [], notes
    handed, wanted = (f"{moment.astimezone(zone):%Y-%m-%d %H:%M}" for moment in (time, due))
    facts = {"time": handed, "due": wanted}
    if late.per == "once":
        return [Adjustment(Note(NoteKind.LATE, facts), -late.penalty.of(max_score))], notes
    periods = math.ceil(overdue / PERIODS[late.per])
    reason = Note(NoteKind.LATE_BY, facts | {"length": counted(periods, late.per)})
    return [Adjustment(reason, -late.penalty.of(max_score) * periods)], notes

"""The late policy."""

import math
from datetime import datetime, timedelta, timezone, tzinfo
from fractions import Fraction

from grader.assignment.config import Late
from grader.notes import Note, NoteKind
from grader.scoring.records import Adjustment, Marks
from grader.submissions.info import SubmissionInfo
from grader.times import read_time, read_zone, spelled_out
from grader.words import counted

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


def lateness(
    info: SubmissionInfo, late: Late | None, marks: Marks, max_score: Fraction
) -> tuple[list[Adjustment], tuple[Note, ...]]:
    if not late:
        return [], ()
    if not (late.due or info.due):
        return [], (Note(NoteKind.NO_DUE_DATE),)
    if not info.time:
        return [], (Note(NoteKind.FLAGGED_LATE if info.flagged_late else NoteKind.NO_TIME),)
    zone = read_zone(late.zone)
    due = info.due or read_time(late.due, zone)
    zone = zone or due.tzinfo
    due, time = _in_zone(due, zone), _in_zone(info.time, zone)
    notes: tuple[Note, ...] = ()
    if marks.extension:
        due = _in_zone(_extended(due, marks.extension), zone)
        notes = (Note(NoteKind.EXTENSION, {"until": spelled_out(due), "reason": marks.reason}),)
    # A due date of 23:59 lasts to the end of that minute.
    time, due = (moment.replace(second=0, microsecond=0) for moment in (time, due))
    elapsed = timedelta(seconds=time.timestamp() - due.timestamp())
    if elapsed <= timedelta(minutes=late.grace_minutes):
        return [], notes
    facts = {"time": f"{time:%Y-%m-%d %H:%M}", "due": f"{due:%Y-%m-%d %H:%M}"}
    if late.per == "once":
        return [Adjustment(Note(NoteKind.LATE, facts), -late.penalty.of(max_score))], notes
    # Subtracting times of one zone goes by its clocks, so a day may have 23 or 25 hours.
    periods = max(1, math.ceil((time - due) / DAY if late.per == "day" else elapsed / HOUR))
    reason = Note(NoteKind.LATE_BY, facts | {"length": counted(periods, late.per)})
    return [Adjustment(reason, -late.penalty.of(max_score) * periods)], notes


def _in_zone(moment: datetime, zone: tzinfo | None) -> datetime:
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _extended(due: datetime, extension: datetime | timedelta) -> datetime:
    if isinstance(extension, datetime):
        return extension
    # Whole days are calendar days too.
    return due.astimezone(timezone.utc) + extension if extension % DAY else due + extension

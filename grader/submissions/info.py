"""Who handed a submission in, and when."""

from datetime import datetime
from typing import NamedTuple

from grader.notes import Note


class Student(NamedTuple):
    """One person, with whatever the download tells about them."""

    name: str
    id: str = ""  # the school's own, or a user name
    email: str = ""
    platform: str = ""
    platform_id: str = ""  # means something only on that platform


class SubmissionInfo(NamedTuple):
    """All about a submission but its files."""

    id: str
    students: tuple[Student, ...]
    time: datetime | None = None  # without a zone, it is in the course's
    notes: tuple[Note, ...] = ()
    due: datetime | None = None  # the platform's own due date for these students
    flagged_late: bool = False  # by a platform that gives no time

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
    could_be: tuple[str, ...] = ()  # ids, where a file's name can be split in several ways


class Upload(NamedTuple):
    """One file or folder of a download, by the names under which feedback goes back."""

    stored_name: str  # in the download
    original_name: str = ""  # the student's own; empty for a folder or a receipt
    id: int = 0  # Canvas's number for the attachment


class SubmissionInfo(NamedTuple):
    """All about a submission but its files."""

    id: str
    students: tuple[Student, ...]
    time: datetime | None = None  # without a zone, it is in the course's
    notes: tuple[Note, ...] = ()
    due: datetime | None = None  # the platform's own due date for these students
    flagged_late: bool = False  # by the platform, which may give no time
    is_draft: bool = False
    is_checked: bool = False  # against a worksheet, which is what tells of a draft
    platform: str = ""
    uploads: tuple[Upload, ...] = ()  # of the attempt that is graded

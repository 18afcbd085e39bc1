"""What a platform can tell us. The defaults are those of plain folders and a plain list."""

import html
import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from grader.notes import ListKind, Note
from grader.sheets.cells import cell, put
from grader.sheets.table import Table
from grader.submissions.archives import Entry
from grader.submissions.info import Student, SubmissionInfo

if TYPE_CHECKING:
    from grader.submissions.roster import Roster

ID = (
    r"id|identifier|sid|sis (user|login) id|integration id|org ?defined ?id|user ?name|login( id)?"
    r"|net ?id|(student|user) ?(id|no|number)|id number"
)
EMAIL = r"(student )?e ?mail( address)?"
ADDRESS = re.compile(r"[^@\s,]+@[^@\s,]+")
PAGE = "feedback.html"
Items = dict[str, list[Entry]]  # each top-level name of a download, with what lies under it


class DownloadItem(NamedTuple):
    """What one top-level file or folder is."""

    owner: str  # the same for all of one submission's, and its id
    students: tuple[Student, ...]
    file: str | None = None  # its original name; None for a folder, and empty for a receipt
    attempt: str = ""
    time: datetime | None = None
    flagged_late: bool = False
    upload: int = 0  # of two files with one name, the higher is the later
    doubt: str = ""  # why it cannot be graded


class Clues(NamedTuple):
    """What can settle how a file's name splits."""

    titles: tuple[str, ...] = ()  # that the assignment may have on the platform
    roster: "Roster | None" = None
    known_ids: Collection[str] = ()  # of submissions that were graded earlier


class Layout(NamedTuple):
    """Which columns of a gradebook hold what."""

    ids: list[int]
    emails: list[int]
    full_name: int | None
    first_name: int | None
    last_name: int | None
    maximum: int | None
    platform_id: int | None = None
    groups: Sequence[int] = ()
    grade: int | None = None  # where the sheet is for one assignment only
    status: int | None = None
    time: int | None = None
    can_change: int | None = None
    comment: int | None = None

    @classmethod
    def by_headings(cls, table: Table) -> "Layout":
        return cls(
            ids=table.columns(ID),
            emails=table.columns(EMAIL),
            full_name=table.column("(full |student )?name|student"),
            first_name=table.column("(first|given) ?name|first"),
            last_name=table.column("(last|family) ?name|surname|last"),
            maximum=table.column("max(imum)? ?(grade|points|score)|points possible"),
            groups=table.columns("group"),
        )


class Match(NamedTuple):
    """The rows of a roster that a student is, or could be."""

    rows: Collection[int] = ()
    is_sure: bool = False
    is_renamed: bool = False  # sure, though the names differ
    hides_partners: bool = False  # the work may also be that of students whom it does not name

    @classmethod
    def among(cls, rows: Collection[int]) -> "Match":
        return cls(rows, is_sure=len(rows) == 1)


class WayBack(NamedTuple):
    """How one submission's feedback has to lie in the zip that its platform takes."""

    path: str
    shown_as: str = PAGE  # the name under which the student gets it
    program: str = ""  # the one that was handed in under that name, if any


class Platform:
    """One platform's download and gradebook."""

    name = ""
    name_shape: re.Pattern[str] | None = None  # of a download's top-level names
    index_file = ""  # one that proves the download to be this platform's
    replaces_uploads = False  # of two files with one name, the later stands
    adds_attempts_up = False  # a later attempt may bring only the files that were missing
    shows_ids = False  # its numbers for students last, so that people name folders by them
    assignment_heading: re.Pattern[str] | None = None  # with the title as its first group
    placeholders: tuple[str, ...] = ()  # what an export shows in place of a missing grade
    feedback_upload = ""  # where it takes a zip of feedback, if it does

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        return {}

    def file_names(self, file: str, beside: Collection[str], wanted: Collection[str]) -> list[str]:
        """The names under which a program should find an uploaded file."""
        return [file]

    def is_header(self, row: list[str]) -> bool:
        """For a gradebook whose headings are none of the usual ones."""
        return False

    def layout(self, table: Table) -> Layout | None:
        """Only on positive evidence that the sheet is this platform's."""
        return None

    def platform_id_in(self, text: str) -> str:
        return text

    def match(self, student: Student, roster: "Roster") -> Match:
        """For a student of this platform's download, on anybody's roster."""
        return roster.match(student)

    def with_facts(self, info: SubmissionInfo, rows: list[int], roster: "Roster") -> SubmissionInfo:
        """Adds what this platform's gradebook knows of a submission."""
        return info

    def is_locked(self, row: list[str], layout: Layout) -> bool:
        return False

    def takes_points(self, heading: str) -> bool:
        return True

    def add_column(self, table: Table, title: str) -> int:
        return table.add_column(title)

    def as_comment(self, text: str) -> str:
        return text

    def put_comment(self, roster: "Roster", row: list[str], comment: str) -> str:
        """Where the sheet has a place for it. Returns the one that it replaces."""
        column = roster.layout.comment
        before = cell(row, column)
        if column is not None:
            put(row, column, comment)
        return before

    def way_back(self, info: SubmissionInfo, programs: Mapping[str, str]) -> WayBack | None:
        """None if the upload could not be sure to reach these students, and only them."""
        return None

    def list_for(self, score: str) -> ListKind | None:
        """For a score that the platform may not take."""
        return None

    def upload(self, roster: "Roster", column: int, filled: Collection[int]) -> Table:
        return roster.table

    def advice(self, students: Sequence[Student]) -> list[Note]:
        """What to know before uploading to this platform."""
        return []


def as_html(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def students_named_by(name: str) -> tuple[Student, ...]:
    """codePost names a folder after its students' emails; any other name is one student's."""
    emails = [part.strip() for part in name.split(",")]
    if all(map(ADDRESS.fullmatch, emails)):
        return tuple(Student(email, email=email) for email in emails)
    return (Student(name, id=name),)

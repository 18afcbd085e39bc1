"""Moodle: `Mira Voss_7731_assignsubmission_file/`, and a grading worksheet in any language."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grader.notes import ListKind, Note, NoteKind
from grader.sheets import names
from grader.sheets.cells import cell, key, read_number
from grader.sheets.table import Table
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.platforms.base import (
    PAGE,
    Clues,
    DownloadItem,
    Items,
    Layout,
    Match,
    Platform,
    WayBack,
    as_html,
)
from grader.times import read_time_in_words

if TYPE_CHECKING:
    from grader.submissions.roster import Roster

ITEM = re.compile(r"(?P<name>.+?)(_(?P<user>\d*))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
IDENTIFIER = re.compile(r"(\D+?) *(\d+)")
LAST_MODIFIED = re.compile("(.+?) *[(\uff08].+[)\uff09]")
# Moodle's headings keep their order in every language, but these words have to be known.
PARTICIPANT = re.compile(r"part[ei]cipant|teilnehmer|deelnemer|deltagare|uczestnik|参加者|участник")
DRAFT = re.compile(
    r"draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast|下書き|草稿|черновик"
)
NO = ("no", "non", "nein", "nee", "nej", "nei", "nie", "não", "ei", "いいえ", "否", "нет")
LATE = re.compile(r"\blate\b")
EXTENSION = re.compile(r"extension granted until:? *(.+?)(?: - |$)", re.IGNORECASE)
NOT_IN_FILE_NAMES = re.compile(r"[&<>\"`|':\\/]")


class Moodle(Platform):
    """Numbers the participants of each assignment, and its teams, from two separate counts."""

    name = "Moodle"
    name_shape = ITEM
    feedback_upload = "Submissions > Upload multiple feedback files in a zip"

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        claims = {}
        for item in items:
            if match := ITEM.fullmatch(item):
                name, user = match["name"], match["user"] or ""
                student = Student(name, platform=self.name, platform_id=user)
                owner = f"{name}_{user}".rstrip("_")
                claims[item] = DownloadItem(owner, (student,), match["file"] or None)
        return claims

    def is_header(self, row: list[str]) -> bool:
        has_address = len(row) > 6 and any("mail" in key(heading) for heading in row[:4])
        return has_address or bool(_last_modified(row))

    def layout(self, table: Table) -> Layout | None:
        identifier, grade = table.column("identifier"), table.column("grade")
        cells = [IDENTIFIER.fullmatch(cell(row, identifier or 0)) for _, row in table.body()]
        labels = {match[1].casefold() for match in cells if match}
        if len(labels) != 1:
            return None
        layout = Layout.by_headings(table)._replace(platform_id=identifier or 0)
        layout = layout._replace(ids=[at for at in layout.ids if at != layout.platform_id])
        if not (PARTICIPANT.match(labels.pop()) or _last_modified(table.header)):
            return None
        if identifier is None or grade is None:
            return _translated(table, layout)
        return layout._replace(
            grade=grade,
            maximum=table.column("maximum grade|scale"),
            status=table.column("status"),
            time=table.column("last modified submission"),
            can_change=table.column("grade can be changed"),
            comment=table.column("feedback comments"),
        )

    def platform_id_in(self, text: str) -> str:
        match = IDENTIFIER.fullmatch(text)
        return match[2] if match else ""

    def match(self, student: Student, roster: "Roster") -> Match:
        # A team's number can equal a participant's, so the name must agree too.
        numbered = roster.rows_of(self, student.platform_id)
        if own := [row for row in numbered if _is_called(student.name, roster, row)]:
            return Match.among(own)
        teams = [rows for name, rows in roster.groups.items() if _is_alike(name, student.name)]
        if teams:
            return Match(set().union(*teams), is_sure=len(teams) == 1)
        return Match(numbered) if roster.platform is self else roster.match(student)

    def with_facts(self, info: SubmissionInfo, rows: list[int], roster: "Roster") -> SubmissionInfo:
        if info.platform != self.name:
            return info
        statuses = [cell(roster.rows[row], roster.layout.status) for row in rows]
        times = [read_time_in_words(cell(roster.rows[row], roster.layout.time)) for row in rows]
        dues = [
            read_time_in_words(match[1])
            for status in statuses
            if (match := EXTENSION.search(status))
        ]
        return info._replace(
            time=max(filter(None, times), default=None),
            due=max(filter(None, dues), default=None),
            flagged_late=any(LATE.search(status) for status in statuses),
            is_checked=True,
            is_draft=all(DRAFT.match(status.casefold()) for status in statuses),
        )

    def is_locked(self, row: list[str], layout: Layout) -> bool:
        return cell(row, layout.can_change).casefold() in NO

    def as_comment(self, text: str) -> str:
        return as_html(text)

    def way_back(self, info: SubmissionInfo, programs: Mapping[str, str]) -> WayBack | None:
        match = ITEM.fullmatch(info.uploads[0].stored_name) if info.uploads else None
        if not match or not match["user"]:  # the default team has no number
            return None
        # Before 4.1 the importer wants the closing `_` that its own downloads have.
        ending = "file" if match["file"] is None else "file_"
        name = match["name"].replace("_", " ")
        return WayBack(f"{name}_{match['user']}_assignsubmission_{ending}/{PAGE}")

    def list_for(self, score: str) -> ListKind | None:
        return ListKind.ZEROS if read_number(score) == 0 else None

    def advice(self, students: Sequence[Student]) -> list[Note]:
        return [Note(NoteKind.OVERRIDE_BOX)]


def _last_modified(header: list[str]) -> list[int]:
    """`Last modified (submission)` and `Last modified (grade)`, which follow the grade."""
    stems = {
        at: match[1]
        for at, heading in enumerate(header)
        if at > 3 and (match := LAST_MODIFIED.fullmatch(heading)) and not re.search(r"\d", heading)
    }
    return list(stems) if len(stems) == 2 and len(set(stems.values())) == 1 else []


def _translated(table: Table, layout: Layout) -> Layout | None:
    """The maximum is the same number on every row, and the other columns lie around it."""
    rows = [row for _, row in table.body() if IDENTIFIER.fullmatch(cell(row, 0))]
    modified = _last_modified(table.header)
    constant = [
        at
        for at in range(3, modified[0] if modified else len(table.header))
        if len(values := {read_number(cell(row, at)) for row in rows}) == 1 and all(values)
    ]
    if not constant or (modified and modified[0] != constant[-1] + 2):
        return None
    maximum = constant[-1]
    grade = maximum - 1
    emails = [at for at in range(grade) if any("@" in cell(row, at) for row in rows)]
    is_blind = grade == 2
    status = max(emails, default=0 if is_blind else 1) + 1
    has_comments = bool(modified) and len(table.header) == modified[1] + 2
    return layout._replace(
        emails=emails,
        full_name=None if is_blind else 1,
        groups=range(status + 1, grade),
        grade=grade,
        maximum=maximum,
        status=status,
        can_change=maximum + 1 if modified else None,
        time=modified[0] if modified else None,
        comment=modified[1] + 1 if has_comments else None,
    )


def _is_called(name: str, roster: "Roster", row: int) -> bool:
    """By their name; by the label of blind marking; or, in older teams' folders, `Team-Name`."""
    cells, listed = roster.rows[row], roster.name(row)
    label = IDENTIFIER.fullmatch(cell(cells, roster.layout.platform_id))
    forms = [listed, label[1] if label else ""]
    teams = filter(None, (cell(cells, at) for at in roster.layout.groups))
    forms += [f"{team}-{listed}" for team in teams]
    is_listed = bool(listed) and name.endswith(f"-{listed}")
    return is_listed or any(names.likenesses(name) & names.likenesses(form) for form in forms)


def _is_alike(group: str, folder: str) -> bool:
    """Only for what Moodle does to a name: `C++` and `C#` stay apart."""
    first, second = (
        NOT_IN_FILE_NAMES.sub("", text).replace("_", " ").split() for text in (group, folder)
    )
    return first == second

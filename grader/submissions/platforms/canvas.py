"""Canvas: a flat zip of `vossmira_LATE_812_90417_main-1.py`, and a gradebook of all assignments."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.notes import Note, NoteKind
from grader.sheets import names
from grader.sheets.cells import cell
from grader.sheets.table import Table
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.platforms.base import (
    Clues,
    DownloadItem,
    Items,
    Layout,
    Match,
    Platform,
    WayBack,
)

if TYPE_CHECKING:
    from grader.submissions.roster import Roster

NAME = r"(?P<name>(?:\w|[^\x00-\x7f])*?)(?P<late>_LATE)?"  # \w alone lacks combining marks
FILE = re.compile(NAME + r"(?P<numbers>(?:_[0-9]+){2,})_(?P<file>.+)")
TEXT = re.compile(NAME + r"_(?P<user>[0-9]+)_(?P<file>(text|link)\.html)")
ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<user>[^_]+)_((?P<upload>[0-9]+)_|(?=(text|link)\.html))(?P<file>.+)"
)
NOBODY = "anon"
SUFFIX = re.compile(r"^([^.]+)-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")
# In the order that its importer wants.
STUDENT_COLUMNS = (
    "student",
    "last ?name",
    "first ?name",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
)
HEADING = re.compile(r"(.+) \(\d+\)")
SHORTEST_USUAL_ID = 3
CAN_HOLD_FEEDBACK = (".py", ".zip", ".txt", ".md", ".html")


class Reading(NamedTuple):
    """One way to split a file's name."""

    name: str
    user: str
    upload: str
    file: str
    is_late: bool

    @property
    def owner(self) -> str:
        return f"{self.name}_{self.user}"


class Canvas(Platform):
    """Knows a student by a number of its own, and a group by that of one member."""

    name = "Canvas"
    name_shape = FILE
    replaces_uploads = True
    shows_ids = True
    feedback_upload = "the assignment's page > Re-Upload Submissions"
    assignment_heading = HEADING

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        # Canvas makes no folders.
        readings = {item: _readings(item) for item in items if items[item][0].name == item}
        plain = [found[0] for found in readings.values() if len(found) == 1]
        usual = Counter(map(_lengths, plain))
        claims = {}
        for item, found in readings.items():
            if found:
                chosen, *rivals = self._likeliest(found, usual, clues)
                could_be = tuple(reading.user for reading in (chosen, *rivals)) if rivals else ()
                student = Student(chosen.name, "", "", self.name, chosen.user, could_be)
                claims[item] = DownloadItem(
                    chosen.owner,
                    (student,),
                    chosen.file,
                    flagged_late=chosen.is_late,
                    upload=int(chosen.upload),
                )
        return claims if self._is_credible(list(claims.values()), clues) else {}

    def _likeliest(
        self, found: list[Reading], usual: Counter[tuple[int, int]], clues: Clues
    ) -> list[Reading]:
        """A group's name may end in a number, and a file's may begin with one."""
        roster = clues.roster
        if roster and (listed := [way for way in found if roster.rows_of(self, way.user)]):
            own = [
                way
                for way in listed
                if any(_is_own(way.name, roster, row) for row in roster.rows_of(self, way.user))
            ]
            return own or listed
        first, *others = found
        if others and len(first.user) < SHORTEST_USUAL_ID:
            user, upload = _lengths(others[0])
            found = [*others, first] if upload >= max(SHORTEST_USUAL_ID, user) else found
        return [max(found, key=lambda way: (way.owner in clues.known_ids, usual[_lengths(way)]))]

    def _is_credible(self, claims: list[DownloadItem], clues: Clues) -> bool:
        """`lab_2_1001_main.py` and `lab_2_1002_main.py` are not one student's, numbered 2."""
        copies = Counter((claim.owner, claim.file) for claim in claims)
        repeating = {owner for (owner, _), count in copies.items() if count > 1}
        is_alone = len({claim.owner for claim in claims}) == 1
        for claim in claims:
            student, roster = claim.students[0], clues.roster
            rows = roster.rows_of(self, student.platform_id) if roster else ()
            if claim.flagged_late or (roster and rows and claim.owner not in repeating):
                return True
            is_short = len(student.platform_id) < SHORTEST_USUAL_ID
            is_odd = is_alone and is_short and claim.owner not in clues.known_ids
            if claim.owner not in repeating and not is_odd:
                return True
        return False

    def file_names(self, file: str, beside: Collection[str], wanted: Collection[str]) -> list[str]:
        """Canvas numbers a name that is uploaded again. That is not the student's doing."""
        plain = SUFFIX.sub(r"\1", file)
        if file in wanted or plain == file:
            return [file]
        if plain in wanted or plain.endswith((".py", ".zip")):
            return [plain]
        # The program may open either `words.txt` or a file that really is `words-1.txt`.
        return [file] if plain in beside else [file, plain]

    def layout(self, table: Table) -> Layout | None:
        own_id = table.column("id")
        has_its_columns = all(map(table.columns, ("student|last ?name", "id", "section")))
        is_an_export = table.columns("sis (user|login) id") or any(
            HEADING.fullmatch(heading.strip()) for heading in table.header
        )
        if not has_its_columns or not is_an_export:
            return None
        layout = Layout.by_headings(table)
        # Its own number for a student is not the school's.
        return layout._replace(ids=[at for at in layout.ids if at != own_id], platform_id=own_id)

    def match(self, student: Student, roster: "Roster") -> Match:
        if student.name == NOBODY:
            return Match(hides_partners=True)
        if student.could_be:
            return Match({row for user in student.could_be for row in roster.rows_of(self, user)})
        if roster.platform is self:
            rows = roster.rows_of(self, student.platform_id)
            is_a_group = not all(_is_own(student.name, roster, row) for row in rows)
            return Match.among(rows)._replace(hides_partners=is_a_group)
        alike = roster.rows_like(student.name)
        rows = {row for row in alike if names.run_together(student.name) in _forms(roster, row)}
        # Canvas's number proves nothing here, but can tell two namesakes apart.
        rows = rows & roster.rows_with_id(student.platform_id) or rows
        return Match.among(rows) if rows else Match(alike)

    def upload(self, roster: "Roster", column: int, filled: Collection[int]) -> Table:
        """Canvas takes every cell as news: an old one would undo a later grade, or a group's."""
        table = roster.table
        columns = [at for heading in STUDENT_COLUMNS for at in table.columns(heading)] + [column]
        rows = [table.header, *(roster.rows[number] for number in sorted(filled))]
        return Table([[cell(row, at) for at in columns] for row in rows], 0, table.style)

    def way_back(self, info: SubmissionInfo, programs: Mapping[str, str]) -> WayBack | None:
        """Canvas shows the file under the name of the student's own upload, whatever it holds."""
        student = info.students[0]
        if student.name == NOBODY or student.could_be:
            return None
        handed = {path: program for program, path in reversed(list(programs.items()))}
        ways = []
        for upload in sorted(info.uploads, key=lambda upload: -upload.id):
            file = upload.original_name
            program = handed.get(file) or handed.get(SUFFIX.sub(r"\1", file), "")
            # The importer takes the first two numbers for the user's and the attachment's, and
            # skips a name whose last part begins with `link`.
            name = re.sub(r"_(?=[0-9])|^(?=[0-9]+(_|$))", "-", student.name)
            ending = re.sub(r"(^|_)link", r"\1-link", file)
            path = f"{name}_{student.platform_id}_{upload.id}_{ending}"
            if upload.id and (program or file.lower().endswith(CAN_HOLD_FEEDBACK)):
                ways.append(WayBack(path, file, program))
        return min(ways, key=lambda way: not way.program, default=None)

    def advice(self, students: Sequence[Student]) -> list[Note]:
        notes = [Note(NoteKind.OWN_LATE_POLICY, {"platform": self.name})]
        if any(student.platform == self.name and student.name == NOBODY for student in students):
            notes.append(Note(NoteKind.ANONYMOUS))
        return notes


def _readings(item: str) -> list[Reading]:
    if match := ANONYMOUS.fullmatch(item):
        upload = match["upload"] or "0"
        return [Reading(NOBODY, match["user"], upload, match["file"], bool(match["late"]))]
    # The name ends where LATE begins, whatever numbers it holds.
    name, late, rest = item.partition("_LATE_")
    if match := FILE.fullmatch(late + rest) or FILE.fullmatch(item):
        is_late = bool(match["late"])
        name, numbers = name if is_late else match["name"], match["numbers"].split("_")[1:]
        return [
            Reading(
                name="_".join([name, *numbers[:at]]),
                user=numbers[at],
                upload=numbers[at + 1],
                file="_".join([*numbers[at + 2 :], match["file"]]),
                is_late=is_late,
            )
            for at in range(1 if is_late else len(numbers) - 1)
        ]
    if match := TEXT.fullmatch(item):
        return [Reading(match["name"], match["user"], "0", match["file"], bool(match["late"]))]
    return []


def _lengths(reading: Reading) -> tuple[int, int]:
    return len(reading.user), len(reading.upload)


def _forms(roster: "Roster", row: int) -> set[str]:
    """How Canvas would spell a row's name: the family name first, and no spaces."""
    if sortable := roster.sortable_name(row):
        return {names.run_together(sortable)}
    return set(map(names.run_together, names.turned(roster.name(row))))


def _is_own(name: str, roster: "Roster", row: int) -> bool:
    """A sortable name may end in a suffix that the export leaves out."""
    return names.run_together(name).startswith(tuple(_forms(roster, row)))

"""Who is on a gradebook's sheet, and which of its rows a student is. It never guesses."""

import re
from pathlib import Path

from grader.sheets.table import Table, cell, id_key, key
from grader.submissions.info import Student

ID = (
    r"id|identifier|sid|sis (user|login) id|integration id|org ?defined ?id|user ?name|login( id)?"
    r"|net ?id|(student|user) ?(id|no|number)|id number"
)
EMAIL = r"(student )?e ?mail( address)?"
FULL_NAME = r"(full |student )?name|student"
FIRST_NAME = r"(first|given) ?name|first"
LAST_NAME = r"(last|family) ?name|surname|last"
MOODLE_ID = re.compile(r"\D+?(\d+)")
Rows = dict[str, set[int]]


class Roster:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.table = table = Table.read(path, _is_header, "an id or an email")
        headings = [key(heading) for heading in table.header]
        self.is_canvas = "student" in headings and "id" in headings and "section" in headings
        self.is_moodle = _is_moodle(table)
        self.rows: dict[int, list[str]] = {}
        self.points_row: list[str] = []
        self._ids: Rows = {}
        self._emails: Rows = {}
        self._names: Rows = {}
        self._platform_ids: Rows = {}
        self._groups: Rows = {}
        self._columns = {
            pattern: table.columns(pattern)
            for pattern in (ID, EMAIL, FULL_NAME, FIRST_NAME, LAST_NAME, "id", "group")
        }
        if self.is_moodle:  # its headings may be translated, but their order is fixed
            self._columns[FULL_NAME] = self._columns[FULL_NAME] or [1]
            self._columns[ID] = [column for column in self._columns[ID] if column]
        if self.is_canvas:  # its own number for a student is not the school's
            self._columns[ID] = [n for n in self._columns[ID] if n not in self._columns["id"]]
        for number, row in table.body():
            if any(key(text) == "points possible" for text in row[:3]):
                self.points_row = row
            elif self.name_in(row) or self._cells(row, ID) or self._cells(row, EMAIL):
                self.rows[number] = row
                self._index(number, row)

    def name_in(self, row: list[str]) -> str:
        parts = self._cells(row, FIRST_NAME) + self._cells(row, LAST_NAME)
        return next(iter(self._cells(row, FULL_NAME)), " ".join(parts))

    def describe(self, number: int) -> str:
        row = self.rows[number]
        who = self.name_in(row) or (self._cells(row, ID) + self._cells(row, EMAIL))[0]
        return f"{who} (row {number})"

    def team(self, student: Student) -> set[int]:
        """Moodle names a team's work after the team."""
        return self._groups.get(key(student.name), set()) if student.platform == "Moodle" else set()

    def candidates(self, student: Student) -> set[int]:
        by_name = set().union(*(self._names.get(form, ()) for form in _name_forms(student.name)))
        if student.platform == "Canvas" and self.is_canvas:
            return self._canvas_rows(student.platform_id)
        if student.platform == "Moodle" and self.is_moodle:
            rows = self._platform_ids.get(student.platform_id, set())
            # A team's number can equal a participant's, so a name must agree where there is one.
            is_blind = all(not self.name_in(self.rows[number]) for number in rows)
            return rows if is_blind or self._is_label(student.name, rows) else rows & by_name
        by_email = self._emails.get(id_key(student.email or student.id), set())
        by_id = self._ids.get(id_key(student.id), set()) if student.id else set()
        if student.id == student.name:  # a folder's name, which could be any of these
            return by_email | by_id | self._canvas_rows(student.id) or by_name
        if by_id or by_email:
            # An id on somebody else's row is a slip, or one of another kind.
            is_doubtful = not by_email and not any(self.names_agree(student, row) for row in by_id)
            return by_id & by_email or by_id | by_email | (by_name if is_doubtful else set())
        if student.email and self._emails:
            return set()  # a namesake with another address is another person
        by_name = {row for row in by_name if not self._has_other_id(student, row)}
        if student.email:  # some sheets have only the user name
            return by_name or self._ids.get(id_key(student.email.partition("@")[0]), set())
        # Another platform's number proves nothing, but can tell two namesakes apart.
        return by_name & self._ids.get(id_key(student.platform_id), set()) or by_name

    def _canvas_rows(self, number: str) -> set[int]:
        return self._platform_ids.get(id_key(number), set()) if self.is_canvas else set()

    def names_agree(self, student: Student, number: int) -> bool:
        listed = set(key(self.name_in(self.rows[number])).split())
        return not listed or not listed.isdisjoint(key(student.name).split())

    def _has_other_id(self, student: Student, number: int) -> bool:
        """A number and a user name do not contradict each other; two of a kind do."""
        kinds = {id_key(text).isdigit() for text in self._cells(self.rows[number], ID)}
        return bool(student.id) and id_key(student.id).isdigit() in kinds

    def _is_label(self, name: str, rows: set[int]) -> bool:
        return any(key(cell(self.rows[number], 0)).startswith(key(name)) for number in rows)

    def _cells(self, row: list[str], pattern: str) -> list[str]:
        return [text for column in self._columns[pattern] if (text := cell(row, column))]

    def _index(self, number: int, row: list[str]) -> None:
        def add(index: Rows, name: str) -> None:
            index.setdefault(name, set()).add(number)

        for text in self._cells(row, ID) + self._cells(row, EMAIL):
            add(self._emails if "@" in text else self._ids, id_key(text))
        for form in _name_forms(self.name_in(row)):
            add(self._names, form)
        for group in self._cells(row, "group"):
            add(self._groups, key(group))
        if self.is_canvas:
            add(self._platform_ids, id_key("".join(self._cells(row, "id"))))
        elif self.is_moodle and (match := MOODLE_ID.fullmatch(cell(row, 0))):
            add(self._platform_ids, match[1])


def _is_header(headings: list[str]) -> bool:
    has_key = any(re.fullmatch(f"{ID}|{EMAIL}", heading) for heading in headings)
    # Moodle's worksheet in another language still has an address column that says "mail".
    return has_key or (len(headings) > 6 and any("mail" in heading for heading in headings[:4]))


def _is_moodle(table: Table) -> bool:
    firsts = [cell(row, 0) for _, row in table.body()]
    is_labelled = bool(firsts) and all(re.fullmatch(r"\D{6,}\d+", text) for text in firsts)
    prefixes = {text.rstrip("0123456789") for text in firsts}
    return (
        is_labelled
        and len(prefixes) == 1
        and (len(table.header) > 6 or key(table.header[0]) == "identifier")
    )


def _name_forms(name: str) -> set[str]:
    """`Voss, Mira`, `Mira Voss` and Canvas's `vossmira` all have a form in common."""
    last, comma, first = name.partition(",")
    words = key(f"{first} {last}" if comma else name).split()
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}

"""Who is on a gradebook's sheet, and which of its rows a student is. It never guesses."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from grader.sheets import names
from grader.sheets.cells import cell, id_key, key
from grader.sheets.table import read_table
from grader.submissions import platforms
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.platforms.base import EMAIL, ID, Match, Platform

NOBODY = ("", "total", "totals", "average")  # rows that people add around the students
SECTION = "(lab |course |class )?sections?( name)?|child course id"
Rows = dict[str, set[int]]
# For each name, and each column of ids or emails: the values that it has had in any export.
Listed = dict[str, dict[str, list[str]]]


class Roster:
    """A gradebook's students, each by the number of their row."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self.table = table = read_table(path, data, _is_header, "an id or an email")
        self.platform, self.layout = platforms.recognise_sheet(table)
        shapes = [platform.assignment_heading for platform in platforms.PLATFORMS.values()]
        self.assignments = {  # the title in each column that is shaped like an assignment's
            column: match[1]
            for column, heading in enumerate(table.header)
            for shape in shapes
            if shape and (match := shape.fullmatch(" ".join(heading.split())))
        }
        self.rows: dict[int, list[str]] = {}
        self.points_row: list[str] = []
        self.groups: Rows = {}
        self._section = table.column(SECTION)
        self._ids: Rows = {}
        self._emails: Rows = {}
        self._names: Rows = {}
        self._likenesses: Rows = {}
        self._platform_ids: Rows = {}
        for number, row in table.body():
            if any(key(text) == "points possible" for text in row):
                self.points_row = row
                continue
            self.rows[number] = row
            if key(self.identity(number)) not in NOBODY:
                self._index(number)
            else:
                del self.rows[number]

    def name(self, number: int) -> str:
        layout = self.layout
        parts = " ".join(self._cells(number, [layout.first_name, layout.last_name]))
        # Beside a column of family names, `Name` holds only given names.
        if layout.first_name is None and layout.last_name is not None:
            given = cell(self.rows[number], layout.full_name)
            return given if names.share_a_word(given, parts) else f"{given} {parts}".strip()
        return cell(self.rows[number], layout.full_name) or parts

    def sortable_name(self, number: int) -> str:
        """With the family name first. Empty where the sheet does not show which that is."""
        parts = self._cells(number, [self.layout.last_name, self.layout.first_name])
        name = ", ".join(parts) if len(parts) == 2 else self.name(number)
        return name if "," in name else ""

    def identity(self, number: int) -> str:
        """What tells this row from the others, in a later export too."""
        layout = self.layout
        found = self._cells(number, [layout.platform_id, *layout.ids, *layout.emails])
        return id_key(found[0]) if found else names.spelling(self.name(number))

    def describe(self, number: int) -> str:
        return f"{self.name(number) or self.identity(number)} (row {number})"

    def rows_of(self, platform: Platform, platform_id: str) -> set[int]:
        is_its_sheet = platform is self.platform
        return self._platform_ids.get(id_key(platform_id), set()) if is_its_sheet else set()

    def rows_with_id(self, text: str) -> set[int]:
        return self._ids.get(id_key(text), set())

    def rows_with_key(self, text: str) -> set[int]:
        """By any id or address."""
        indexes = (self._ids, self._emails, self._platform_ids)
        return set().union(*(index.get(id_key(text), ()) for index in indexes))

    def rows_named(self, name: str) -> set[int]:
        return self._names.get(names.spelling(name), set())

    def rows_like(self, name: str) -> set[int]:
        return set().union(*(self._likenesses.get(form, ()) for form in names.likenesses(name)))

    def find(self, student: Student) -> Match:
        return platforms.named(student.platform).match(student, self)

    def added_to(self, earlier: Listed) -> Listed:
        layout, listed = self.layout, {name: dict(keys) for name, keys in earlier.items()}
        for at in {layout.platform_id, *layout.ids, *layout.emails} - {None}:
            # One platform's `ID` is not another's.
            column = f"{self.platform.name} {key(cell(self.table.header, at))}"
            for number, row in self.rows.items():
                keys = listed.setdefault(names.spelling(self.name(number)), {})
                keys[column] = sorted({*keys.get(column, ()), id_key(cell(row, at))})
        return listed

    def may_be_namesake(self, student: Student, number: int, listed: Listed) -> bool:
        """Only a name ties them to this row, and another person has been listed under it."""
        keys = (student.id, student.email, student.email.partition("@")[0], student.platform_id)
        if any(number in self.rows_with_key(text) for text in keys):
            return False
        seen = listed.get(names.spelling(self.name(number)), {}).values()
        return any(len(values) > 1 for values in seen) and number in self.rows_like(student.name)

    def section_of(self, info: SubmissionInfo) -> str:
        if self._section is None:
            return ""
        matches = filter(lambda match: match.is_sure, map(self.find, info.students))
        sections = (cell(self.rows[row], self._section) for match in matches for row in match.rows)
        return min(filter(None, sections), default="")

    def with_facts(self, info: SubmissionInfo) -> SubmissionInfo:
        matches = [self.find(student) for student in info.students]
        rows = [row for match in matches if match.is_sure for row in match.rows]
        return self.platform.with_facts(info, rows, self) if rows else info

    def match(self, student: Student) -> Match:
        """By id or address, else by name."""
        if student.could_be:
            return Match(set().union(*map(self.rows_with_id, student.could_be)))
        by_email = self._emails.get(id_key(student.email or student.id), set())
        by_id = self.rows_with_id(student.id)
        if student.id == student.name:
            return self._match_folder(student.name, by_email | by_id)
        if not by_id and not by_email:
            return self._match_name(student)
        agreeing = {row for row in by_id | by_email if self._names_agree(student, row)}
        rows = by_id & by_email or by_id | by_email
        if not by_email and not agreeing:  # an id on somebody else's row may be a slip
            rows = rows | self.rows_like(student.name)
        return Match.among(rows)._replace(is_renamed=bool(student.id) and not rows & agreeing)

    def _match_folder(self, name: str, by_key: set[int]) -> Match:
        """A folder's name could be an id, an address, or a name in either order."""
        own_numbers = self._platform_ids if self.platform.shows_ids else {}
        if rows := by_key | own_numbers.get(id_key(name), set()) or self.rows_named(name):
            return Match.among(rows)
        alike = self.rows_like(name)
        turned = {row for row in alike if names.spelling(name) in names.turned(self.name(row))}
        return Match.among(turned)._replace(is_renamed=True) if turned else Match(alike)

    def _match_name(self, student: Student) -> Match:
        if student.email and self._emails:
            return Match()  # a namesake with another address is another person
        rows = {
            row for row in self.rows_named(student.name) if not self._has_other_id(student, row)
        }
        if student.email:  # some sheets have only the user name
            rows = rows or self.rows_with_id(student.email.partition("@")[0])
        # Another platform's number proves nothing, but can tell two namesakes apart.
        rows = rows & self.rows_with_id(student.platform_id) or rows
        return Match.among(rows) if rows else Match(self.rows_like(student.name))

    def _names_agree(self, student: Student, number: int) -> bool:
        listed = self.name(number)
        return not listed or names.share_a_word(listed, student.name)

    def _has_other_id(self, student: Student, number: int) -> bool:
        """A number and a user name do not contradict each other; two of a kind do."""
        kinds = {id_key(text).isdigit() for text in self._cells(number, self.layout.ids)}
        return bool(student.id) and id_key(student.id).isdigit() in kinds

    def _cells(self, number: int, columns: Iterable[int | None]) -> list[str]:
        return [text for column in columns if (text := cell(self.rows[number], column))]

    def _index(self, number: int) -> None:
        def add(index: Rows, name: str) -> None:
            if name:
                index.setdefault(name, set()).add(number)

        layout = self.layout
        for text in self._cells(number, [*layout.ids, *layout.emails]):
            add(self._emails if "@" in text else self._ids, id_key(text))
        add(self._names, names.spelling(self.name(number)))
        for form in names.likenesses(self.name(number)):
            add(self._likenesses, form)
        for group in self._cells(number, layout.groups):
            add(self.groups, unicodedata.normalize("NFC", group))
        for text in self._cells(number, [layout.platform_id]):
            add(self._platform_ids, id_key(self.platform.platform_id_in(text)))


def _is_header(row: list[str]) -> bool:
    has_key = any(re.fullmatch(f"{ID}|{EMAIL}", key(heading)) for heading in row)
    return has_key or any(platform.is_header(row) for platform in platforms.PLATFORMS.values())

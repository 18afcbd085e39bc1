"""The marks sheet: the rubric's marks, comments, extensions and adjustments. People own it."""

import difflib
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple, NoReturn

from grader.assignment.config import Config
from grader.errors import UserError, did_you_mean
from grader.points import show_points
from grader.scoring.records import Marking, Marks
from grader.sheets.cells import as_text, cell, from_text, id_key, key, read_number
from grader.sheets.table import SEPARATORS, UNCLOSED_QUOTE, Style, Table, read_table
from grader.submissions.info import Student, SubmissionInfo
from grader.times import ambiguous, read_time, read_zone, readings, spelled_out

POLICY_COLUMNS = ("comment", "extension", "adjustment", "reason")
ROSTER_ID = "gradebook id"  # a column in which a person says whose row a submission fills
DURATION = re.compile(r"\+?(\d{1,4}(?:[.,]\d+)?) *(d|days?|h|hours?)", re.IGNORECASE)
LONGEST_LIKELY_EXTENSION = timedelta(days=60)


class Owner(NamedTuple):
    """Whom a row is for."""

    submission: str
    partner: int | None = None  # their place among the students, for one partner's own row


class Row(NamedTuple):
    """One row that holds something."""

    owner: Owner
    marks: Marks
    place: str  # its file and number

    def cells(self) -> set[tuple[Owner, str, object]]:
        team, marks = Owner(self.owner.submission), self.marks
        own = {(self.owner, name, getattr(marks, name)) for name in POLICY_COLUMNS}
        shared = {(team, name, mark) for name, mark in marks.criteria.items()}
        return {found for found in own if found[2]} | shared


class Owners:
    """A row names a submission by its id, or one student by their own id, email or name."""

    def __init__(self, infos: Sequence[SubmissionInfo], former: "Owners | None" = None) -> None:
        self._former = former
        self._exact = {as_text([info.id])[0]: info.id for info in infos}
        self._loose: dict[str, set[Owner]] = {}
        self._named: dict[str, dict[Owner, Student]] = {}
        for info in infos:
            self._loose.setdefault(id_key(info.id), set()).add(Owner(info.id))
            for place, student in enumerate(info.students):
                owner = Owner(info.id, place if len(info.students) > 1 else None)
                for name in filter(None, (student.id, student.email, student.name)):
                    self._loose.setdefault(id_key(name), set()).add(owner)
                if student.name not in (student.id, student.email):
                    self._named.setdefault(id_key(student.name), {})[owner] = student

    def find(self, who: str) -> list[Owner]:
        if who in self._exact:
            return [Owner(self._exact[who])]
        found = list(self._loose.get(id_key(who), ()))
        if not self._former:
            return found
        if not found:
            return self._former.find(who)
        # The row may have been written for a namesake who has since been dropped.
        now, before = (owners._named.get(id_key(who), {}) for owners in (self, self._former))
        return found + [
            owner
            for owner, student in before.items()
            if not any(_is_same_person(student, other) for other in now.values())
        ]


def _is_same_person(first: Student, second: Student) -> bool:
    pairs = [(first.id, second.id), (first.email, second.email)]
    if first.platform == second.platform:
        pairs.append((first.platform_id, second.platform_id))
    return any(ours and id_key(ours) == id_key(theirs) for ours, theirs in pairs)


def combine(rows: Sequence[Row]) -> dict[str, Marking]:
    """Rows of any number of sheets. Two different values for one cell stop the command."""
    cells: dict[tuple[Owner, str, bool], tuple[object, str]] = {}
    merged: dict[Owner, Marks] = {}

    def claim(owner: Owner, name: str, value: object, row: Row, is_criterion: bool) -> None:
        first, place = cells.setdefault((owner, name, is_criterion), (value, row.place))
        if first != value:
            why = " (partners share their marks)" if row.owner != owner else ""
            raise UserError(
                f"{place} and {row.place} give different values of {name} for "
                f"`{owner.submission}`{why}. Keep one."
            )

    for row in rows:
        team = Owner(row.owner.submission)
        for name, mark in row.marks.criteria.items():
            claim(team, name, mark, row, is_criterion=True)
        shared = merged.get(team, Marks())
        merged[team] = shared._replace(criteria=shared.criteria | row.marks.criteria)
        typed = {name: value for name in POLICY_COLUMNS if (value := getattr(row.marks, name))}
        for name, value in typed.items():
            claim(row.owner, name, value, row, is_criterion=False)
        if typed:
            merged[row.owner] = merged.get(row.owner, Marks())._replace(**typed)
    markings: dict[str, Marking] = {}
    for owner, marks in merged.items():
        shared = merged[Owner(owner.submission)]
        marking = markings.setdefault(owner.submission, Marking(shared, {}))
        if owner.partner is not None:
            marking.personal[owner.partner] = _on_top(marks, shared)
    return markings


def extended(
    path: Path, data: bytes | None, config: Config, infos: Sequence[SubmissionInfo]
) -> bytes | None:
    """The sheet with the rows and columns that it lacks, if it lacks any. No cell changes."""
    new = Table([["id", "students"]], 0, Style(encoding="utf-8-sig"))
    table = new if data is None else _read_table(path, data)
    before = table.text()
    for name in [*config.rubric, *POLICY_COLUMNS]:
        if not table.columns(re.escape(key(name))):
            table.add_column(name)
    id_column, owners = table.columns("id")[0], Owners(infos)
    present = {
        owner.submission for _, row in table.body() for owner in owners.find(cell(row, id_column))
    }
    for info in infos:
        if info.id not in present:
            row = [""] * len(table.header)
            row[id_column] = info.id
            for column in table.columns("students"):
                row[column] = " & ".join(student.name for student in info.students)
            table.rows.append(as_text(row))
    return None if table.text() == before or table.style.is_workbook else table.as_saved()


def _read_table(path: Path, data: bytes) -> Table:
    return read_table(path, data, lambda row: "id" in map(key, row), "an `id` column")


def _on_top(own: Marks, shared: Marks) -> Marks:
    return shared._replace(
        comment="\n".join(dict.fromkeys(filter(None, [shared.comment, own.comment]))),
        extension=own.extension or shared.extension,
        adjustment=own.adjustment + shared.adjustment,
        reason="; ".join(filter(None, [shared.reason, own.reason])),
    )


class MarksSheet:
    """One sheet. Whatever it cannot take at face value it refuses, naming the row."""

    def __init__(self, path: Path, data: bytes, config: Config) -> None:
        self.path, self.config, self.table = path, config, _read_table(path, data)
        self.id_column = self.table.columns("id")[0]
        self.dates_read: list[str] = []  # those that only the due date could settle
        self._columns: dict[str, int] = {}
        for name in [*config.rubric, *POLICY_COLUMNS]:
            found = self.table.columns(re.escape(key(name)))
            if len(found) > 1:
                self.refuse(self.table.header_at + 1, f"there are two columns for `{name}`.")
            if found:
                self._columns[name] = found[0]
        absent = [name for name in [*config.rubric, *POLICY_COLUMNS] if name not in self._columns]
        for column, heading in enumerate(self.table.header):
            is_ours = column in self._columns.values() or key(heading) in ("id", "students")
            # A column of one's own notes is fine. A misspelt one would lose what it holds.
            if not is_ours and absent and difflib.get_close_matches(heading.lower(), absent):
                advice = did_you_mean(heading, absent)
                self.refuse(self.table.header_at + 1, f"unknown column `{heading}`. {advice}")

    def refuse(self, number: int, problem: str) -> NoReturn:
        raise UserError(f"{self.path}, row {number}: {problem}")

    def rows(self, owners: Owners) -> Iterator[Row]:
        seen: dict[Owner, int] = {}
        for number, row in self.table.body():
            if self._holds_other_rows(row, owners):
                self.refuse(number, UNCLOSED_QUOTE)
            marks, who = self.marks_in(number, row), cell(row, self.id_column)
            if marks == Marks():
                continue
            owner = self._owner(number, who, owners)
            if seen.setdefault(owner, number) != number:
                self.refuse(number, f"`{who}` already has row {seen[owner]}.")
            yield Row(owner, marks, f"{self.path}, row {number}")

    def roster_ids(self, owners: Owners) -> dict[Owner, str]:
        column, ids = self.table.column(ROSTER_ID), dict[Owner, str]()
        for number, row in self.table.body():
            if text := cell(row, column):
                who = cell(row, self.id_column)
                if ids.setdefault(self._owner(number, who, owners), text) != text:
                    self.refuse(number, f"`{who}` already has another {ROSTER_ID}.")
        return ids

    def _owner(self, number: int, who: str, owners: Owners) -> Owner:
        found = owners.find(who)
        if not found:
            advice = "Use an id that `grade` lists, or a name as the download spells it."
            self.refuse(number, f"`{who}` is not among the submissions. {advice}")
        if len(found) > 1:
            ids = " or ".join(sorted(f"`{owner.submission}`" for owner in found))
            self.refuse(number, f"`{who}` could be several submissions: {ids}. Use its id.")
        return found[0]

    def _holds_other_rows(self, row: list[str], owners: Owners) -> bool:
        """A spreadsheet, on saving, closes the quote around all that it swallowed."""
        lines = [re.split(f"[{SEPARATORS}]", line) for text in row for line in text.split("\n")[1:]]
        return any(
            len(cells) >= len(self.table.header) and owners.find(cell(cells, self.id_column))
            for cells in lines
        )

    def marks_in(self, number: int, row: list[str]) -> Marks:
        if any(text.strip() for text in row[len(self.table.header) :]):
            self.refuse(number, "there are more cells than headings. Is a comma unquoted?")
        texts = {name: from_text(cell(row, column)) for name, column in self._columns.items()}
        who, criteria = cell(row, self.id_column), {}
        for name, criterion in self.config.rubric.items():
            if text := texts.get(name):
                mark = read_number(text)
                if mark is None or not 0 <= mark <= criterion.points:
                    most = show_points(criterion.points)
                    self.refuse(number, f"{name} for `{who}` must be 0 to {most}, not `{text}`.")
                criteria[name] = mark
        adjustment = read_number(texts.get("adjustment") or "0")
        if adjustment is None:
            self.refuse(
                number, f"the adjustment `{texts['adjustment']}` is not a number of points."
            )
        extension = self._extension(number, who, texts.get("extension", ""))
        reason = texts.get("reason", "")
        if (adjustment or extension) and not reason:
            self.refuse(number, f"give the reason for `{who}`'s extension or adjustment.")
        return Marks(criteria, texts.get("comment", ""), extension, adjustment, reason)

    def _extension(self, number: int, who: str, text: str) -> datetime | timedelta | None:
        if not text:
            return None
        if match := DURATION.fullmatch(text):
            hours = float(match[1].replace(",", ".")) * (24 if match[2][0] in "dD" else 1)
            return timedelta(hours=hours)
        late = self.config.late
        zone = read_zone(late.zone) if late else None
        due = read_time(late.due, zone) if late and late.due else None
        try:
            found = readings(text, zone or (due.tzinfo if due else None))
        except ValueError as error:
            self.refuse(number, f"the extension {error}, or give a length like `2 days`.")
        if len(found) > 1:
            found = [
                until for until in found if due and due <= until <= due + LONGEST_LIKELY_EXTENSION
            ]
            if len(found) != 1:
                self.refuse(number, f"the extension {ambiguous(text)}.")
            self.dates_read.append(f"{who}: {text} as {spelled_out(found[0])}")
        if due and found[0] < due:
            self.refuse(number, f"the extension `{text}` ends before the due date.")
        return found[0]

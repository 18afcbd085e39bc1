"""The marks sheet: the rubric's marks, comments, extensions and adjustments. People own it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from grader.assignment.config import Config
from grader.errors import UserError, did_you_mean
from grader.files import write_atomically
from grader.points import show_points
from grader.scoring.records import Marking, Marks
from grader.sheets.table import BOM, Table, as_text, cell, id_key, key, read_number
from grader.submissions.info import SubmissionInfo

POLICY_COLUMNS = ("comment", "extension", "adjustment", "reason")
DURATION = re.compile(r"\+?(\d{1,4}(?:[.,]\d+)?) *(d|days?|h|hours?)", re.IGNORECASE)


def read_marks(path: Path, config: Config, infos: Sequence[SubmissionInfo]) -> dict[str, Marking]:
    sheet = _Sheet(path, config)
    owners = _Owners(infos)
    shared: dict[str, Marks] = {}
    personal: dict[str, dict[int, Marks]] = {}
    seen: dict[tuple[str, int | None], int] = {}
    for number, row in sheet.table.body():
        marks, who = sheet.marks_in(number, row), cell(row, sheet.id_column)
        if marks == Marks():
            continue
        found = owners.find(who)
        if len(found) != 1:
            problem = "could be several submissions" if found else "is not among the submissions"
            sheet.refuse(number, f"`{who}` {problem}.")
        submission, partner = owner = found[0]
        if seen.setdefault(owner, number) != number:
            sheet.refuse(number, f"`{who}` already has row {seen[owner]}.")
        before = shared.get(submission, Marks())
        if any(before.criteria.get(name, mark) != mark for name, mark in marks.criteria.items()):
            sheet.refuse(
                number, "partners share their marks, and another row gives different ones."
            )
        comments = dict.fromkeys(filter(None, [before.comment, marks.comment]))
        shared[submission] = (marks if partner is None else before)._replace(
            criteria=before.criteria | marks.criteria, comment="\n".join(comments)
        )
        if partner is not None and (marks.extension or marks.adjustment):
            personal.setdefault(submission, {})[partner] = marks
    return {
        submission: Marking(
            marks,
            {place: _on_top(own, marks) for place, own in personal.get(submission, {}).items()},
        )
        for submission, marks in shared.items()
    }


def extend_sheet(path: Path, config: Config, infos: Sequence[SubmissionInfo]) -> None:
    """Creates the sheet, or adds the rows and columns that it lacks. No cell ever changes."""
    exists = path.exists()
    table = _read_table(path) if exists else Table([["id", "students"]], bom=BOM)
    before = table.text()
    for name in [*config.rubric, *POLICY_COLUMNS]:
        if not table.columns(re.escape(key(name))):
            table.add_column(name)
    id_column, owners = table.columns("id")[0], _Owners(infos)
    present = {owner for _, row in table.body() for owner, _ in owners.find(cell(row, id_column))}
    for info in infos:
        if info.id not in present:
            row = [""] * len(table.header)
            row[id_column] = info.id
            for column in table.columns("students"):
                row[column] = " & ".join(student.name for student in info.students)
            table.rows.append(as_text(row))
    if not exists or table.text() != before:
        write_atomically(path, table.text())


def _read_table(path: Path) -> Table:
    return Table.read(path, lambda headings: "id" in headings, "an `id` column")


def _on_top(own: Marks, shared: Marks) -> Marks:
    return shared._replace(
        extension=own.extension or shared.extension,
        adjustment=own.adjustment + shared.adjustment,
        reason="; ".join(filter(None, [shared.reason, own.reason])),
    )


class _Owners:
    """A row names a submission by its id, or one student by their own id, email or name."""

    def __init__(self, infos: Sequence[SubmissionInfo]) -> None:
        self._exact = {as_text([info.id])[0]: info.id for info in infos}
        self._loose: dict[str, set[tuple[str, int | None]]] = {}
        for info in infos:
            self._loose.setdefault(id_key(info.id), set()).add((info.id, None))
            for place, student in enumerate(info.students):
                owner = info.id, place if len(info.students) > 1 else None
                for name in filter(None, (student.id, student.email, student.name)):
                    self._loose.setdefault(id_key(name), set()).add(owner)

    def find(self, who: str) -> list[tuple[str, int | None]]:
        if who in self._exact:
            return [(self._exact[who], None)]
        return list(self._loose.get(id_key(who), ()))


class _Sheet:
    def __init__(self, path: Path, config: Config) -> None:
        self.path, self.config, self.table = path, config, _read_table(path)
        self.id_column = self.table.columns("id")[0]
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
            advice = "" if is_ours or not absent else did_you_mean(heading, absent)
            if advice.startswith("Did"):
                self.refuse(self.table.header_at + 1, f"unknown column `{heading}`. {advice}")

    def refuse(self, number: int, problem: str) -> NoReturn:
        raise UserError(f"{self.path}, row {number}: {problem}")

    def marks_in(self, number: int, row: list[str]) -> Marks:
        if any(text.strip() for text in row[len(self.table.header) :]):
            self.refuse(number, "there are more cells than headings. Is a comma unquoted?")
        texts = {name: cell(row, column) for name, column in self._columns.items()}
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
        extension = self._extension(number, texts.get("extension", ""))
        reason = texts.get("reason", "")
        if (adjustment or extension) and not reason:
            self.refuse(number, f"give the reason for `{who}`'s extension or adjustment.")
        return Marks(criteria, texts.get("comment", ""), extension, Fraction(adjustment), reason)

    def _extension(self, number: int, text: str) -> datetime | timedelta | None:
        if not text:
            return None
        if match := DURATION.fullmatch(text):
            hours = float(match[1].replace(",", ".")) * (24 if match[2][0] in "dD" else 1)
            return timedelta(hours=hours)
        from grader.times import read_time, read_zone

        late = self.config.late
        zone = read_zone(late.zone) if late else None
        try:
            until = read_time(text, zone)
        except ValueError as error:
            self.refuse(number, f"the extension {error}, or give a length like `2 days`.")
        due = read_time(late.due, zone) if late and late.due else None
        if due and until.replace(tzinfo=until.tzinfo or due.tzinfo) < due:
            self.refuse(number, f"the extension `{text}` ends before the due date.")
        return until

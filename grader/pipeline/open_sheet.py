"""A marks sheet held in memory, so that changing one row parses and formats no other."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NoReturn

from grader.assignment.config import Config
from grader.errors import UserError
from grader.scoring.marks import MarksSheet, Owner, Owners, Row
from grader.scoring.records import Marks
from grader.sheets.cells import as_text, cell, from_text, put, read_number
from grader.sheets.table import Table

LINE_END = re.compile(r"\r\n?")


class BadRow(UserError):
    """Keeps the problem apart from its place, so that it can stand beside a field."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}")
        self.problem = problem


class _Formatted(Table):
    """Keeps the text of each row."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.rows, table.header_at, table.style)
        self.lines = [self.line(row) for row in self.rows]

    def line(self, row: list[str]) -> str:
        return Table([row], 0, self.style).text()

    def text(self) -> str:
        return "".join(self.lines)


class OpenSheet(MarksSheet):
    """Its cells as they were typed. A bad one is refused only when its marks are asked for."""

    def __init__(self, path: Path, data: bytes, config: Config, owners: Owners) -> None:
        super().__init__(path, data, config)
        self.data, self._owners = data, owners
        self._formatted = _Formatted(self.table)
        self._section = self.table.column("section")
        self._rows: dict[str, dict[int, Owner]] = {}
        for number, row in self.table.body():
            if len(found := owners.find(cell(row, self.id_column))) == 1:
                self._rows.setdefault(found[0].submission, {})[number - 1] = found[0]

    def refuse(self, number: int, problem: str) -> NoReturn:
        raise BadRow(f"{self.path}, row {number}", problem)

    def rows_of(self, submission: str) -> Mapping[int, Owner]:
        return self._rows.get(submission, {})

    def text_at(self, index: int, column: str) -> str:
        text = from_text(cell(self.table.rows[index], self._columns.get(column)))
        return LINE_END.sub("\n", text)

    def is_filled(self, index: int) -> bool:
        return any(self.text_at(index, column) for column in self._columns)

    def section_of(self, submission: str) -> str:
        cells = (cell(self.table.rows[index], self._section) for index in self.rows_of(submission))
        return next(filter(None, cells), "")

    def marks_of(self, submission: str) -> Iterator[Row]:
        for index, owner in self.rows_of(submission).items():
            marks = self.marks_in(index + 1, self.table.rows[index])
            yield Row(owner, marks, f"{self.path}, row {index + 1}")

    def read(self, texts: Mapping[str, str]) -> Marks:
        """What a row with just these cells would mean."""
        row = [""] * len(self.table.header)
        for column, text in texts.items():
            put(row, self._columns[column], text)
        return self.marks_in(0, row)

    def add_row(self, owner: Owner, who: str) -> int:
        row = [""] * len(self.table.header)
        (row[self.id_column],) = as_text([who])
        self.table.rows.append(row)
        self._formatted.lines.append(self._formatted.line(row))
        self._rows.setdefault(owner.submission, {})[len(self.table.rows) - 1] = owner
        return len(self.table.rows) - 1

    def put(self, index: int, column: str, text: str) -> None:
        """Raises UserError, and leaves the row, if the sheet would not read back."""
        if column not in self._columns:
            self._columns[column] = self.table.add_column(column)
            self._formatted = _Formatted(self.table)
        row = list(self.table.rows[index])
        put(row, self._columns[column], as_text([text])[0] if read_number(text) is None else text)
        if "\n" in text:  # lines that are full of commas look like rows that a quote has swallowed
            alone = Table([self.table.header, row], 0, self.table.style).as_utf8()
            if MarksSheet(self.path, alone, self.config)._holds_other_rows(row, self._owners):
                self.refuse(index + 1, "this text looks like other rows.")
        self.table.rows[index] = row
        self._formatted.lines[index] = self._formatted.line(row)

    def as_saved(self) -> bytes:
        return self._formatted.as_saved()

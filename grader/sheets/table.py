"""A sheet as a spreadsheet saves it, kept so that it can be written back the same way."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import UserError
from grader.sheets.cells import key

SEPARATORS = ",;\t|"
MAX_BYTES = 50 << 20
MAX_TITLE_ROWS = 50
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WITH_BOM = {"utf-8": "utf-8-sig", "utf-16-le": "utf-16", "utf-16-be": "utf-16"}
UNCLOSED_QUOTE = 'a cell opens a quote (") and does not close it, so it swallows the rows below.'
IsHeader = Callable[[list[str]], bool]


class Style(NamedTuple):
    """How a sheet was saved."""

    separator: str = ","
    newline: str = "\r\n"
    encoding: str = "utf-8"
    quotes_all: bool = False
    is_workbook: bool = False


class Table:
    """Rows of text, one of which is the header."""

    def __init__(self, rows: list[list[str]], header_at: int = 0, style: Style | None = None):
        self.rows, self.header_at, self.style = rows, header_at, style or Style()

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_at]

    def columns(self, pattern: str) -> list[int]:
        """Those whose heading, as `key` spells it, matches."""
        return [index for index, cell in enumerate(self.header) if re.fullmatch(pattern, key(cell))]

    def column(self, pattern: str) -> int | None:
        return next(iter(self.columns(pattern)), None)

    def body(self) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold something, each with its number as a spreadsheet shows it."""
        for number, row in enumerate(self.rows[self.header_at + 1 :], self.header_at + 2):
            if any(cell.strip() for cell in row) and row != self.header:
                yield number, row

    def add_column(self, heading: str, at: int | None = None) -> int:
        at = len(self.header) if at is None else at
        for row in [row for _, row in self.body()]:
            row += [""] * (at - len(row))
            row.insert(at, "")
        self.header.insert(at, heading)
        return at

    def text(self) -> str:
        buffer = io.StringIO(newline="")
        csv.writer(
            buffer,
            delimiter=self.style.separator,
            lineterminator=self.style.newline,
            quoting=csv.QUOTE_ALL if self.style.quotes_all else csv.QUOTE_MINIMAL,
        ).writerows(self.rows)
        return buffer.getvalue()

    def as_utf8(self) -> bytes:
        """With a BOM unless it came as plain UTF-8, so that Excel still reads its accents."""
        encoding = "utf-8" if self.style.encoding == "utf-8" else "utf-8-sig"
        return self.text().encode(encoding, "backslashreplace")

    def as_saved(self) -> bytes:
        try:
            return self.text().encode(self.style.encoding)
        except UnicodeEncodeError:  # a newcomer's name that the old encoding cannot spell
            return self.as_utf8()


def read_bytes(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise UserError(f"{path} is larger than {MAX_BYTES >> 20} MB.")
    return data


def read_table(path: Path, data: bytes, is_header: IsHeader, wanted: str) -> Table:
    """By its content, since Blackboard calls its tab-separated text `.xls`."""
    if data.startswith(OLD_EXCEL):
        raise UserError(f"{path} is an old or locked Excel workbook. Save it as .xlsx or CSV.")
    read = _from_workbook if data.startswith(ZIP) else _from_text
    if table := read(path, data, is_header):
        return table
    raise UserError(f"{path} has no header row with {wanted}.")


def _from_workbook(path: Path, data: bytes, is_header: IsHeader) -> Table | None:
    from grader.sheets.workbook import read_workbook

    tables = {
        name: Table(rows, at, Style(encoding="utf-8-sig", is_workbook=True))
        for name, rows in read_workbook(path, data).items()
        if (at := _header_at(rows, is_header)) is not None
    }
    if len(tables) > 1:
        raise UserError(f"{path} has several sheets: {', '.join(tables)}. Save one by itself.")
    return next(iter(tables.values()), None)


def _from_text(path: Path, data: bytes, is_header: IsHeader) -> Table | None:
    text, encoding = decoded(data)
    lines = io.StringIO(text.replace("\0", "").rstrip("\x1a"), newline="").readlines()
    csv.field_size_limit(MAX_BYTES)
    readings = []
    for separator in SEPARATORS:
        rows = list(csv.reader(lines, delimiter=separator))
        if (at := _header_at(rows, is_header)) is not None:
            readings.append((rows[at], at, separator))
    if not readings:
        _records(path, lines, ",", is_spaced=False)  # a quote may have swallowed the header
        return None
    header, at, separator = max(readings, key=lambda reading: len(reading[0]))
    # Typed as `a, b`. Otherwise a leading space is part of its cell, as in Canvas.
    is_spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])
    rows = _records(path, lines, separator, is_spaced)
    quoted_header = separator.join('"' + cell.replace('"', '""') + '"' for cell in header)
    style = Style(separator, "\r\n" if "\r\n" in text else "\n", encoding, quoted_header in text)
    table = Table(rows, at, style)
    for number, row in table.body():
        if _has_swallowed_rows(row, len(header), separator):
            raise UserError(f"{path}, row {number}: {UNCLOSED_QUOTE}")
    return table


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that would write it back with its BOM."""
    from bs4.dammit import UnicodeDammit

    # A BOM decides, and then these in turn. A statistical guess misreads short lists of names.
    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    has_bom = found.detector.sniffed_encoding is not None
    encoding = codecs.lookup(found.original_encoding or "utf-8").name
    return found.unicode_markup or "", WITH_BOM.get(encoding, encoding) if has_bom else encoding


def _header_at(rows: list[list[str]], is_header: IsHeader) -> int | None:
    return next((at for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if is_header(row)), None)


def _records(path: Path, lines: list[str], separator: str, is_spaced: bool) -> list[list[str]]:
    """A stray quote is harmless within one line, so only longer records are read strictly."""
    lines = [*lines, "\n"]  # which a quote left open on the last line runs into
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced)
    rows, start = [], 0
    for row in reader:
        rows.append(row)
        if reader.line_num - start > 1:
            try:
                next(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
            except csv.Error:
                raise UserError(f"{path}, row {len(rows)}: {UNCLOSED_QUOTE}") from None
        start = reader.line_num
    return rows[:-1]


def _has_swallowed_rows(row: list[str], width: int, separator: str) -> bool:
    """Where a later stray quote closed the first, each line of the cell completes a row."""
    for column, text in enumerate(row[: width - 1]):
        if "\n" in text:
            first, *middle, last = (line.count(separator) for line in text.split("\n"))
            is_complete = column + first == last + len(row) - column - 1 == width - 1
            if is_complete and all(count == width - 1 for count in middle):
                return True
    return False

"""A sheet as a spreadsheet saves it, kept so that it can be written back the same way."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from grader.errors import UserError
from grader.files import read_text

SEPARATORS = ",;\t|"
MAX_BYTES = 50 << 20
MAX_TITLE_ROWS = 50
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
BOM = "\ufeff"


class Table:
    def __init__(
        self,
        rows: list[list[str]],
        header_at: int = 0,
        separator: str = ",",
        newline: str = "\r\n",
        bom: str = "",
    ) -> None:
        self.rows, self.header_at = rows, header_at
        self.separator, self._newline, self._bom = separator, newline, bom

    @classmethod
    def read(cls, path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> "Table":
        if path.suffix.lower() in (".xlsx", ".ods", ".numbers"):
            raise UserError(f"{path} is a workbook. Save it as CSV (UTF-8) first.")
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path} is larger than {MAX_BYTES >> 20} MB.")
        text = read_text(path, newline="")
        with path.open("rb") as file:
            bom = BOM if file.read(3) == BOM.encode() else ""
        readings = []
        for separator in SEPARATORS:
            rows = _rows(text, separator, is_spaced=False)
            for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
                if is_header([key(cell) for cell in row]):
                    # Typed as `a, b`. Otherwise a leading space is part of its cell, as in Canvas.
                    if all(cell.startswith(" ") for cell in row[1:]):
                        rows = _rows(text, separator, is_spaced=True)
                    newline = "\r\n" if "\r\n" in text else "\n"
                    readings.append(cls(rows, index, separator, newline, bom))
                    break
        if not readings:
            raise UserError(f"{path} has no header row with {wanted}.")
        return max(readings, key=lambda table: len(table.header))

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_at]

    def columns(self, pattern: str) -> list[int]:
        """Those whose heading, as `key` spells it, matches."""
        return [index for index, cell in enumerate(self.header) if re.fullmatch(pattern, key(cell))]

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
        writer = csv.writer(buffer, delimiter=self.separator, lineterminator=self._newline)
        writer.writerows(self.rows)
        return self._bom + buffer.getvalue()


def _rows(text: str, separator: str, is_spaced: bool) -> list[list[str]]:
    try:
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced))
    except csv.Error:
        return []


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def key(text: str) -> str:
    """One spelling for a heading, a name or an id, whatever its case, accents and punctuation."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def id_key(text: str) -> str:
    """Spreadsheets drop leading zeros, Brightspace adds a #, and `as_text` a quote."""
    text = unicodedata.normalize("NFC", text).strip().lstrip("'#").casefold()
    return text.lstrip("0") or text if text.isdigit() else text


def as_text(values: Iterable[str]) -> list[str]:
    """Keeps a spreadsheet from running somebody's name as a formula."""
    return ["'" + text if text.lstrip(" ").startswith(FORMULA_STARTS) else text for text in values]


def read_number(text: str) -> Fraction | None:
    """With a decimal point or a decimal comma. Marks are too small to have thousands."""
    text = (
        unicodedata.normalize("NFKC", text)
        .strip()
        .lstrip("'")
        .replace("\u2212", "-")
        .replace(",", ".")
    )
    return (
        Fraction(text)
        if re.fullmatch(r"[-+]?(\d{1,9}\.?\d{0,20}|\.\d{1,20})([eE][-+]?\d\d?)?", text)
        else None
    )

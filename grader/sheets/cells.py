"""What one cell means, however a spreadsheet has respelt it."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
WHOLE_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[, ]\d{3})+)(?:[.,]00?)?")
NUMBER = re.compile(r"[-+]?(\d{1,9}\.?\d{0,20}|\.\d{1,20})([eE][-+]?\d\d?)?")


def cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def put(row: list[str], column: int, text: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = text


def key(text: str) -> str:
    """One spelling for a heading, whatever its case, accents and punctuation. Not for people."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def id_key(text: str) -> str:
    """Spreadsheets drop leading zeros and add `.0`, Brightspace adds a #, and `as_text` a quote."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'#").casefold()
    if formula := re.fullmatch(r'="(.*)"', text):
        text = formula[1]
    if number := WHOLE_NUMBER.fullmatch(text):
        return re.sub("[, ]", "", number[1]).lstrip("0") or "0"
    return text


def as_text(values: Iterable[str]) -> list[str]:
    """Keeps a spreadsheet from running somebody's name as a formula."""
    return ["'" + text if text.lstrip(" ").startswith(FORMULA_STARTS) else text for text in values]


def from_text(text: str) -> str:
    """Undoes `as_text`."""
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) else text


def read_number(text: str) -> Fraction | None:
    """With a decimal point or a decimal comma. Marks are too small to have thousands."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'")
    text = text.replace("\u2212", "-").replace(",", ".")
    return Fraction(text) if NUMBER.fullmatch(text) else None


def is_same(first: str, second: str) -> bool:
    """`10`, `10.00` and `10,0` are one value."""
    number = read_number(first)
    return id_key(first) == id_key(second) if number is None else number == read_number(second)

"""The cells of an Excel workbook, as the text that its CSV would hold."""

import io
import warnings
import zipfile
from datetime import datetime
from pathlib import Path
from typing import Any

import openpyxl

from grader.errors import UserError

MAX_UNPACKED_BYTES = 200 << 20


def read_workbook(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles, which we do not use
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
            typed = openpyxl.load_workbook(io.BytesIO(data))
    except Exception as error:  # openpyxl has no error type of its own
        raise UserError(
            f"{path} is not a workbook that can be read ({error}). Save it as .xlsx or CSV."
        ) from None
    return {
        sheet.title: [
            [_text(cell, typed[sheet.title][cell.coordinate].value) for cell in row]
            for row in sheet.iter_rows()
        ]
        for sheet in values.worksheets
        if sheet.sheet_state == "visible"
    }


def _text(cell: Any, typed: object) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out must not pass for a blank.
        return "" if typed is None or cell.data_type != "n" else str(typed)
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}" if "h" in cell.number_format.lower() else f"{value:%F}"
    if isinstance(value, int | float) and "%" in cell.number_format:
        return f"{value * 100:.15g}%"
    return f"{value:.15g}" if isinstance(value, float) else str(value)

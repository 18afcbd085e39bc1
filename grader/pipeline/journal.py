"""What `grader review` has saved. A spreadsheet that was open meanwhile saves over it unawares.

No mark is ever taken from the journal. It lets such a loss be seen, and be undone.
"""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Cell(NamedTuple):
    """One value of the marks, in whichever sheet and row it stands."""

    submission: str
    partner: int | None  # their place among the students, for one partner's own
    column: str


class Journal:
    """A file that only grows, by a line for each save."""

    def __init__(self, path: Path) -> None:
        self._path, self._size = path, 0
        self.last: dict[Cell, str] = {}
        self.replaced: dict[Cell, set[str]] = {}

    def refresh(self) -> bool:
        """Whether somebody else has written to it."""
        if self._size == (self._path.stat().st_size if self._path.exists() else 0):
            return False
        data = self._path.read_bytes() if self._path.exists() else b""
        self._size, self.last, self.replaced = len(data), {}, {}
        for line in data.splitlines():
            with contextlib.suppress(ValueError, KeyError, TypeError):  # cut short by a crash
                entry = json.loads(line)
                self._note(Cell(**entry["cell"]), entry["before"], entry["after"])
        return True

    def add(self, before: Mapping[Cell, str], after: Mapping[Cell, str]) -> None:
        with open(self._path, "ab") as file:
            for cell, text in after.items():
                entry = {"cell": cell._asdict(), "before": before[cell], "after": text}
                file.write(b"\n" + json.dumps(entry).encode())
                self._note(cell, before[cell], text)
            self._size = file.tell()

    def _note(self, cell: Cell, before: str, after: str) -> None:
        self.last[cell] = after
        self.replaced.setdefault(cell, set()).add(before)

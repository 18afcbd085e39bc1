"""The marks of a class, cell by cell, for changing them while others may be doing the same."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.assignment.config import Config
from grader.errors import UserError
from grader.pipeline.journal import Cell, Journal
from grader.pipeline.ledger import Ledger
from grader.pipeline.mark_sheets import copy_name, sheet_path
from grader.pipeline.open_sheet import BadRow, OpenSheet
from grader.pipeline.reports_folder import JOURNAL, MARKS, ReportsFolder, save_sheet
from grader.points import show_points
from grader.scoring.marks import Owner, Owners, combine, extended
from grader.scoring.records import Marking, Marks
from grader.sheets.table import read_bytes

MAX_CHARACTERS = 10_000
NEED_A_REASON = ("extension", "adjustment")
NO_REASON = "Give the reason for the extension or adjustment. The student sees it."


class Edit(NamedTuple):
    """A new text for a cell, from somebody who last saw `was` there."""

    was: str
    text: str


class Refusals(NamedTuple):
    """The edits that were not made."""

    problems: dict[Cell, str]
    conflicts: set[Cell]  # somebody else has changed these meanwhile


class MarkBook:
    """Reads the sheets again only when their bytes change, so a save costs one row."""

    def __init__(self, folder: ReportsFolder, ledger: Ledger, config: Config) -> None:
        self._folder, self._members, self._config = folder, ledger.members, config
        self._owners = Owners(ledger.infos, Owners(ledger.former))
        # An instructor who names another sheet will name it again, so new marks go there first.
        self._only = {use.path: set(use.only or ()) for use in ledger.sheets if use.path != MARKS}
        self._only[MARKS] = set()
        self._sheets: dict[str, OpenSheet] = {}
        self._journal = Journal(folder.path / JOURNAL)
        self._blank = extended(folder.path / MARKS, None, config, []) or b""
        self._reader = OpenSheet(folder.path / MARKS, self._blank, config, self._owners)
        self.unmarked: set[str] = set()
        self.saved_over: dict[Cell, str] = {}  # with what we had saved there
        self.readings = 0  # goes up whenever somebody else has changed a sheet

    def refresh(self) -> None:
        is_changed = self._journal.refresh()
        contents = {name: self._bytes_of(name) for name in self._only}
        if contents != {name: sheet.data for name, sheet in self._sheets.items()}:
            self._sheets = {}  # in case one cannot be read
            self._sheets = {
                name: OpenSheet(sheet_path(self._folder, name), data, self._config, self._owners)
                for name, data in contents.items()
            }
            self.unmarked = {name for name in self._members if not self._is_marked(name)}
            self.readings += 1
        elif not is_changed:
            return
        self.saved_over = {
            cell: text
            for cell, text in self._journal.last.items()
            if self._exists(cell) and not self._is_same(cell.column, text, self.text(cell))
        }

    def _bytes_of(self, name: str) -> bytes:
        paths = [sheet_path(self._folder, name), self._folder.path / copy_name(name)]
        return next((read_bytes(path) for path in paths if path.exists()), self._blank)

    @contextlib.contextmanager
    def editing(self) -> Iterator[None]:
        with self._folder.sheets_locked():
            self.refresh()
            try:
                yield
            except BaseException:
                self._sheets = {}  # they may hold what was never written
                raise

    def text(self, cell: Cell) -> str:
        texts = (sheet.text_at(index, cell.column) for sheet, index in self._rows(cell))
        return next(filter(None, texts), "")

    def marking(self, submission: str) -> Marking:
        rows = [row for sheet in self._sheets_of(submission) for row in sheet.marks_of(submission)]
        return combine([row for row in rows if row.marks != Marks()]).get(submission, Marking())

    def section_of(self, submission: str) -> str:
        return next(filter(None, (own.section_of(submission) for own in self._sheets.values())), "")

    def undone(self) -> list[Cell]:
        """Those of `saved_over` that hold again what we had replaced, as after a stale save."""
        return [
            cell
            for cell in self.saved_over
            if any(
                self._is_same(cell.column, old, self.text(cell))
                for old in self._journal.replaced[cell]
            )
        ]

    def problem(self, column: str, text: str) -> str:
        if len(text) > MAX_CHARACTERS:
            return f"This is longer than {MAX_CHARACTERS:,} characters."
        try:
            self._meaning(column, text)
        except BadRow as error:
            if criterion := self._config.rubric.get(column):
                return f"Type a number from 0 to {show_points(criterion.points)}."
            return error.problem[0].upper() + error.problem[1:]
        return ""

    def save(self, edits: Mapping[Cell, Edit]) -> Refusals:
        """Inside `editing`. Each edit that can be made is made."""
        before = {cell: self.text(cell) for cell in edits}
        refused = Refusals({}, set())
        wanted = {}
        for cell, edit in edits.items():
            if before[cell] not in (edit.was, edit.text):
                refused.conflicts.add(cell)
            elif edit.text != before[cell] and (problem := self.problem(cell.column, edit.text)):
                refused.problems[cell] = problem
            else:
                wanted[cell] = edit.text
        refused.problems.update(self._without_reasons(wanted))
        touched: set[OpenSheet] = set()
        for cell, text in wanted.items():
            if cell not in refused.problems and text != before[cell]:
                try:
                    touched.update(self._put(cell, text))
                except UserError as error:
                    refused.problems[cell] = str(error)
        for sheet in touched:
            sheet.data = sheet.as_saved()
            save_sheet(sheet.path, sheet.data)
        made = {cell: text for cell, text in wanted.items() if cell not in refused.problems}
        self._record(before, made)
        return refused

    def _record(self, before: Mapping[Cell, str], made: Mapping[Cell, str]) -> None:
        if made:
            self._journal.add(before, made)
        for cell in made:
            self.saved_over.pop(cell, None)
            self.unmarked.discard(cell.submission)
            if not self._is_marked(cell.submission):
                self.unmarked.add(cell.submission)

    def _without_reasons(self, wanted: Mapping[Cell, str]) -> dict[Cell, str]:
        problems = {}
        for cell in wanted:
            own = {name: cell._replace(column=name) for name in (*NEED_A_REASON, "reason")}
            texts = {name: wanted.get(other, self.text(other)) for name, other in own.items()}
            is_needed = any(self._says_something(name, texts[name]) for name in NEED_A_REASON)
            if cell.column in own and is_needed and not texts["reason"]:
                if wanted[cell]:
                    problems[cell] = "This is saved once there is a reason."
                problems[own["reason"]] = NO_REASON
        return problems

    def _says_something(self, column: str, text: str) -> bool:
        return bool(text) and not self._is_same(column, text, "")

    def _put(self, cell: Cell, text: str) -> list[OpenSheet]:
        """Wherever the cell is filled already, since two different values would stop `grade`."""
        rows = self._rows(cell)
        places = [(sheet, index) for sheet, index in rows if sheet.text_at(index, cell.column)]
        for sheet, _ in places:
            if not self._is_writable(sheet):
                raise UserError(f"This is in {sheet.path}, which cannot be changed from here.")
        places = places or [self._free_place(cell)]
        for sheet, index in places:
            try:
                sheet.put(index, cell.column, text)
            except UserError:
                raise UserError(
                    "In the sheet, these lines would pass for rows. Reword them."
                ) from None
        return [sheet for sheet, _ in places]

    def _free_place(self, cell: Cell) -> tuple[OpenSheet, int]:
        owner = Owner(cell.submission, cell.partner)
        for sheet in filter(self._is_writable, self._sheets_of(cell.submission)):
            own = [at for at, whose in sheet.rows_of(cell.submission).items() if whose == owner]
            if own:
                return sheet, max(own, key=sheet.is_filled)
        names = [cell.submission]
        if cell.partner is not None:
            student = self._members[cell.submission].info.students[cell.partner]
            names = [student.email, student.id, student.name]
        for name in filter(None, names):
            if cell.partner is None or self._owners.find(name) == [owner]:
                return self._sheets[MARKS], self._sheets[MARKS].add_row(owner, name)
        raise UserError("This student is in several submissions, so no row can name just them.")

    def _is_writable(self, sheet: OpenSheet) -> bool:
        is_there = sheet is self._sheets[MARKS] or sheet.path.exists()
        return is_there and not sheet.table.style.is_workbook

    def _sheets_of(self, submission: str) -> list[OpenSheet]:
        return [
            sheet
            for name, sheet in self._sheets.items()
            if not self._only[name] or submission in self._only[name]
        ]

    def _rows(self, cell: Cell) -> list[tuple[OpenSheet, int]]:
        """Partners share a criterion's mark, in whichever of their rows it stands."""
        is_shared = cell.column in self._config.rubric
        return [
            (sheet, index)
            for sheet in self._sheets_of(cell.submission)
            for index, owner in sheet.rows_of(cell.submission).items()
            if is_shared or owner.partner == cell.partner
        ]

    def _is_marked(self, submission: str) -> bool:
        """Without a rubric, a comment is all that there is to give."""
        columns = self._config.rubric or ["comment"]
        return all(self.text(Cell(submission, None, column)) for column in columns)

    def _exists(self, cell: Cell) -> bool:
        member = self._members.get(cell.submission)
        has_column = cell.column in self._reader.table.header
        return bool(member and has_column and (cell.partner or 0) < len(member.info.students))

    def _meaning(self, column: str, text: str) -> Marks:
        return self._reader.read({"reason": "given", column: text})

    def _is_same(self, column: str, first: str, second: str) -> bool:
        """A spreadsheet respells numbers and dates."""
        with contextlib.suppress(BadRow):
            return first == second or self._meaning(column, first) == self._meaning(column, second)
        return False


def saved_over(folder: ReportsFolder, ledger: Ledger, config: Config) -> list[str]:
    """The marks that a stale copy of a sheet seems to have undone."""
    if not (folder.path / JOURNAL).exists():
        return []
    book = MarkBook(folder, ledger, config)
    book.refresh()
    return [
        f"{cell.submission}: {cell.column} was `{book.saved_over[cell][:80]}`"
        for cell in book.undone()
    ]

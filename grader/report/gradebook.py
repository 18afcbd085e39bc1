"""Fills one assignment's column for upload. Any cell that is in doubt is left, and listed."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.notes import ListKind, Lists, Note, NoteKind
from grader.points import show_points
from grader.report.claims import Claims
from grader.report.exports import Exports
from grader.report.grade_column import GradeColumn
from grader.scoring.records import Grade, Status
from grader.sheets.cells import as_text, cell, is_same, key, put, read_number

BLANKS = ("", "n a")
# For each row, by its identity: what an export may hold if nobody else has changed the cell.
History = dict[str, list[str]]


class Filled(NamedTuple):
    """The upload, and what to tell the instructor about it."""

    data: bytes
    notes: list[Note]
    lists: Lists
    history: History
    exports: Exports


class Gradebook:
    """Fills the roster's own rows, so it serves once."""

    def __init__(
        self, column: GradeColumn, history: History, typed: Mapping[str, str], exports: Exports
    ) -> None:
        """`typed` is what somebody has put into our own last upload file."""
        self._column, self._roster = column, column.roster
        self._history, self._typed, self._exports = dict(history), typed, exports
        self._lists: Lists = defaultdict(list)
        self._filled: list[int] = []
        self._has_commas = self._has_decimal_commas()

    def fill(self, grades: Sequence[Grade], claims: Claims) -> Filled:
        roster, column = self._roster, self._column
        claimed, lists = claims.of(grades)
        self._lists.update(lists)
        if self._exports.is_outdated(roster.data):
            self._take_later_cells()
        shown = {number: self._old(number) for number in roster.rows}
        for number, own in claimed.items():
            if typed := self._typed.get(roster.identity(number)):
                self._keep_typed(number, typed)
            elif problem := self._problem(number, own):
                self._list(ListKind.LEFT_AS_IT_WAS, number, problem)
            else:
                self._write(number, own[0])
        maxima = set(filter(None, column.maxima.values())) or {g.max_score for g in grades}
        facts = {
            "count": str(len(self._filled)),
            "column": column.heading,
            "format": roster.platform.name or "plain",
            "maximum": " or ".join(map(show_points, sorted(maxima))),
        }
        notes = [Note(NoteKind.FILLED if column.is_scaled else NoteKind.FILLED_UNSCALED, facts)]
        notes += roster.platform.advice([student for grade in grades for student in grade.students])
        upload = roster.platform.upload(roster, column.index, self._filled)
        by_hand = {
            roster.identity(number): "" if self._is_known(number, text) else text
            for number, text in shown.items()
        }
        exports = self._exports.after(roster.data, by_hand)
        return Filled(upload.as_utf8(), notes, dict(self._lists), self._history, exports)

    def _take_later_cells(self) -> None:
        for number, row in self._roster.rows.items():
            later = self._exports.by_hand.get(self._roster.identity(number))
            if later and not is_same(later, self._old(number)):
                put(row, self._column.index, later)
                self._list(ListKind.LATER_EXPORT, number, later)

    def _is_known(self, number: int, text: str) -> bool:
        known = self._history.get(self._roster.identity(number), ())
        return any(is_same(text, other) for other in known)

    def _keep_typed(self, number: int, typed: str) -> None:
        """Until the platform shows a still later change."""
        identity, old = self._roster.identity(number), self._old(number)
        seen = f"typed {typed}"  # tells it from a grade of ours that has the same value
        if old and self._is_known(number, seen) and not self._is_known(number, old):
            self._list(ListKind.CHANGED_BY_HAND, number, f"{old}, where {typed} was typed")
            return
        known = [*self._history.get(identity, ()), old, typed, seen]
        self._history[identity] = list(dict.fromkeys(known))
        self._list(ListKind.CHANGED_BY_HAND, number, typed)
        put(self._roster.rows[number], self._column.index, typed)
        self._filled.append(number)

    def _problem(self, number: int, grades: list[Grade]) -> str:
        roster, grade, old = self._roster, grades[0], self._old(number)
        if len(grades) > 1:
            return f"several submissions: {', '.join(rival.id for rival in grades)}"
        if grade.status is not Status.GRADED:
            return "incomplete" if grade.status is Status.INCOMPLETE else "not graded"
        if any(note.kind is NoteKind.DRAFT for note in grade.notes):
            return "a draft, which was never submitted"
        if roster.platform.is_locked(roster.rows[number], roster.layout):
            return "locked"
        if old and read_number(old.removesuffix("%")) is None:
            return "excused" if key(old) in ("ex", "excused", "exempt") else f"it says `{old}`"
        return "its maximum is blank" if self._column.is_scaled and not self._out_of(number) else ""

    def _write(self, number: int, grade: Grade) -> None:
        roster, old = self._roster, self._old(number)
        maximum = self._out_of(number) or grade.max_score
        new = show_points(grade.score / (grade.max_score or 1) * maximum, maximum)
        known = self._history.get(roster.identity(number), [old])
        since = next((at for at, text in enumerate(known) if is_same(text, old)), None)
        if old and not is_same(old, new):
            if since is None:
                self._list(ListKind.CHANGED_BY_HAND, number, f"{old}, where we have {new}")
                return
            self._list(ListKind.REPLACED, number, f"{old} -> {new}")
        elif not old and (was := self._exports.by_hand.get(roster.identity(number))):
            self._list(ListKind.REPLACED, number, f"{was}, which this export lacks -> {new}")
        self._history[roster.identity(number)] = list(dict.fromkeys([*known[since or 0 :], new]))
        row = roster.rows[number]
        put(row, self._column.index, new.replace(".", ",") if self._has_commas else new)
        self._filled.append(number)
        if grade.comment:
            (comment,) = as_text([roster.platform.as_comment(grade.comment)])
            if (before := roster.platform.put_comment(roster, row, comment)) not in ("", comment):
                self._list(ListKind.REPLACED, number, f"the comment `{before[:200]}`")
        is_above = grade.score > grade.max_score
        if kind := ListKind.ABOVE_MAXIMUM if is_above else roster.platform.list_for(new):
            self._list(kind, number, new)

    def _out_of(self, number: int) -> Fraction | None:
        return self._column.maxima[number]

    def _old(self, number: int) -> str:
        text = cell(self._roster.rows[number], self._column.index)
        return "" if key(text) in (*BLANKS, *self._roster.platform.placeholders) else text

    def _list(self, kind: ListKind, number: int, detail: str) -> None:
        self._lists[kind].append(f"{self._roster.describe(number)}: {detail}")

    def _has_decimal_commas(self) -> bool:
        table, at = self._roster.table, self._column.index
        rows = [row for _, row in table.body()]
        if table.style.separator == ",":  # elsewhere in such a sheet, 1,2 may well be a list
            rows = [row[at : at + 2] for row in rows]
        return any(re.fullmatch(r"\d+,\d{1,2}", text.strip()) for row in rows for text in row)

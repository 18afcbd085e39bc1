"""Fills one assignment's column in a copy of the gradebook, and leaves every other cell be."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.errors import UserError
from grader.notes import ListKind, Lists
from grader.points import show_points
from grader.scoring.records import Grade, Status
from grader.sheets.roster import Roster
from grader.sheets.table import cell, key, read_number

# Canvas, Brightspace and Blackboard, each with the assignment's title first.
ASSIGNMENT_HEADINGS = (
    re.compile(r"(.+) \(\d+\)"),
    re.compile(r"(.+) Points Grade( *<.*>)?", re.IGNORECASE),
    re.compile(r"(.+?) *\[Total Pts:.*\] *\|\d+", re.IGNORECASE),
)
MAXIMUM = re.compile(r"(?:MaxPoints:|Total Pts:)(?: *up to)? *(\d(?:[\d.,]*\d)?)", re.IGNORECASE)
EXCUSED = ("ex", "excused", "exempt")


class Filled(NamedTuple):
    text: str
    summary: str
    lists: Lists  # what the instructor should check


class Gradebook:
    """Made before grading, so that a sheet we cannot fill stops the command early."""

    def __init__(self, roster: Roster, wanted: str, title: str) -> None:
        self._roster, self._table = roster, roster.table
        self._column = self._find_column(wanted, title)
        self._heading = self._table.header[self._column]
        self._maximum_columns = self._table.columns(
            "max(imum)? (grade|points|score)|points possible"
        )
        if roster.is_moodle:
            self._maximum_columns = self._maximum_columns or [self._column + 1]
        self._maxima = {number: self._maximum(number) for number in roster.rows}

    def fill(self, grades: Sequence[Grade]) -> Filled:
        roster = self._roster
        claims: dict[int, list[Grade]] = {}
        unmatched, renamed, left, above, doubted = [], [], [], [], set()
        for grade in grades:
            for place, student in enumerate(grade.students):
                team = roster.team(student)
                rows = team or roster.candidates(student)
                if team or len(rows) == 1:
                    for number in rows:
                        claims.setdefault(number, []).append(grade.of(place))
                        has_both = student.id and student.id != student.name
                        if has_both and not roster.names_agree(student, number):
                            renamed.append(f"{student.name}: {roster.describe(number)}")
                    continue
                who = grade.id if student.name == grade.id else f"{student.name} ({grade.id})"
                could_be = " or ".join(map(roster.describe, sorted(rows)))
                unmatched.append(f"{who}: could be {could_be}" if rows else who)
                doubted |= rows
        comma = self._has_decimal_commas()
        for number, (grade, *others) in claims.items():
            row = roster.rows[number]
            if others:
                problem = f"several submissions: {', '.join(one.id for one in [grade, *others])}"
            elif grade.status is not Status.GRADED:
                problem = "incomplete" if grade.status is Status.INCOMPLETE else "not graded"
            elif key(cell(row, self._column)) in EXCUSED:
                problem = "excused"
            else:
                row += [""] * (self._column + 1 - len(row))
                row[self._column] = self._scaled(grade, number).replace(".", "," if comma else ".")
                if grade.score > grade.max_score:
                    above.append(roster.describe(number))
                continue
            left.append(f"{roster.describe(number)}: {problem}")
        absent = [roster.describe(n) for n in roster.rows if n not in claims and n not in doubted]
        lists = {
            ListKind.ABSENT: absent,
            ListKind.UNMATCHED: unmatched,
            ListKind.RENAMED: renamed,
            ListKind.LEFT_AS_IT_WAS: left,
            ListKind.ABOVE_MAXIMUM: above,
        }
        summary = f"{len(claims) - len(left)} rows of `{self._heading}` filled"
        if not any(self._maxima.values()):
            summary += f", out of {show_points(grades[0].max_score)} as it states no maximum"
        return Filled(self._table.text(), summary, lists)

    def _has_decimal_commas(self) -> bool:
        rows = [row for _, row in self._table.body()]
        if self._table.separator == ",":  # elsewhere in such a sheet, 1,2 may well be a list
            rows = [row[self._column : self._column + 2] for row in rows]
        return any(re.fullmatch(r"\d+,\d{1,2}", text.strip()) for row in rows for text in row)

    def _scaled(self, grade: Grade, number: int) -> str:
        maximum = self._maxima[number] or grade.max_score
        share = grade.score / grade.max_score if grade.max_score else Fraction(0)
        return show_points(share * maximum, maximum)

    def _maximum(self, number: int) -> Fraction | None:
        stated = MAXIMUM.search(self._heading)
        sources = [
            stated[1] if stated else "",
            cell(self._roster.points_row, self._column),
            *(cell(self._roster.rows[number], column) for column in self._maximum_columns),
        ]
        text = next(filter(None, sources), "")
        is_grouped = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d*)?", text)
        maximum = read_number(text.replace(",", "") if is_grouped else text)
        if text and not (maximum and maximum > 0):
            raise UserError(
                f"{self._roster.path}: cannot scale to the maximum `{text}` of `{self._heading}`. "
                "Give the assignment its points there."
            )
        return maximum

    def _find_column(self, wanted: str, title: str) -> int:
        table, path = self._table, self._roster.path
        assignments = {
            column: key(match[1])
            for column, heading in enumerate(table.header)
            for shape in ASSIGNMENT_HEADINGS
            if (match := shape.fullmatch(heading.strip()))
        }
        name = key(wanted or title)
        exact = table.columns(re.escape(name)) or [
            n for n, own in assignments.items() if own == name
        ]
        if not wanted and self._roster.is_moodle:
            exact = table.columns("grade")
        likely = table.columns(rf"(.* )?{re.escape(name)}( .*)?") or list(assignments)
        found = exact or ([] if wanted else likely or table.columns("grade|score|points|mark"))
        # A column that is only likely may be another assignment's, so it has to be empty.
        if len(found) == 1 and (
            exact or not any(cell(r, found[0]) for r in self._roster.rows.values())
        ):
            return found[0]
        if found or assignments or self._roster.is_moodle:
            choices = exact or assignments or found or range(len(table.header))
            listed = ", ".join(f"`{table.header[column]}`" for column in choices)
            raise UserError(
                f"{path}: name this assignment's column with --column. It has {listed}."
            )
        closing = table.columns("end of line indicator")  # Brightspace's, which must stay last
        heading = (wanted or title) + " Points Grade" * bool(closing)
        return table.add_column(heading, closing[0] if closing else None)

"""Which column of a gradebook is this assignment's, and what it is out of."""

import re
from fractions import Fraction
from typing import NoReturn

from grader.errors import UserError
from grader.sheets import names
from grader.sheets.cells import cell, key, read_number
from grader.submissions.roster import Roster

MAXIMUM = re.compile(
    r"(?:Max ?Points:?|\[[^:\]]+:)(?: *up to)? *(\d(?:[\d.,]*\d)?)?", re.IGNORECASE
)
NOT_POINTS = re.compile(r"(in)?complete|pass|fail|[A-F][-+]?", re.IGNORECASE)


class GradeColumn:
    """Made before grading, so that a sheet we cannot fill stops the command early."""

    def __init__(self, roster: Roster, wanted: str, title: str) -> None:
        self.roster = roster
        self.index = self._find(wanted, title)
        self.heading = roster.table.header[self.index]
        self.title = roster.assignments.get(self.index, self.heading)
        self._require_points()
        stated = {number: self._maximum(number) for number in roster.rows}
        values = set(filter(None, stated.values()))
        self.is_scaled = bool(values)
        has_a_place = roster.layout.maximum is not None or MAXIMUM.search(self.heading)
        if stated and not values and (has_a_place or roster.points_row) and not self._is_new:
            self._refuse(f"the maximum of `{self.heading}` is blank. Fill it in.")
        common = values.pop() if len(values) == 1 else None
        self.maxima = {number: maximum or common for number, maximum in stated.items()}

    def _refuse(self, problem: str) -> NoReturn:
        raise UserError(f"{self.roster.path}: {problem}")

    def _require_points(self) -> None:
        cells = [cell(row, self.index) for row in self.roster.rows.values()]
        words = [text for text in cells if NOT_POINTS.fullmatch(text)]
        has_numbers = any(read_number(text) is not None for text in cells)
        if (words and not has_numbers) or not self.roster.platform.takes_points(self.heading):
            self._refuse(
                f"`{self.heading}` holds complete/incomplete or letters, not points. "
                "Have the platform show it as points, and export it again."
            )

    def _maximum(self, number: int) -> Fraction | None:
        roster, stated = self.roster, MAXIMUM.search(self.heading)
        text = (stated and stated[1]) or cell(roster.points_row, self.index)
        text = text or cell(roster.rows[number], roster.layout.maximum)
        is_grouped = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d*)?", text)
        maximum = read_number(text.replace(",", "") if is_grouped else text)
        if text and not (maximum and maximum > 0):
            self._refuse(
                f"cannot scale to the maximum `{text}` of `{self.heading}`. "
                "Give the assignment its points there."
            )
        return maximum

    def _find(self, wanted: str, title: str) -> int:
        roster, table, self._is_new = self.roster, self.roster.table, False
        if not wanted and roster.layout.grade is not None:
            return roster.layout.grade
        name = wanted or title
        exact = [
            at
            for at, heading in enumerate(table.header)
            if _words(name) in (_words(heading), _words(roster.assignments.get(at, heading)))
        ]
        likely = table.columns(rf"(.* )?{re.escape(key(name))}( .*)?") or list(roster.assignments)
        found = exact or ([] if wanted else likely or table.columns("grade|score|points|mark"))
        # A column that is only likely may be another assignment's, so it has to be empty.
        if len(found) == 1 and (exact or not any(cell(r, found[0]) for r in roster.rows.values())):
            return found[0]
        if found or roster.assignments or roster.layout.grade is not None:
            choices = exact or roster.assignments or found or range(len(table.header))
            listed = ", ".join(f"`{table.header[column]}`" for column in choices)
            self._refuse(f"name this assignment's column with --column. It has {listed}.")
        self._is_new = True
        return roster.platform.add_column(table, name)


def _words(heading: str) -> list[str]:
    """Punctuation aside, but `C++` is not `C#`."""
    return names.words(re.sub(r"[^\w+#\x80-\U0010ffff]|#(?=\d)", " ", heading))

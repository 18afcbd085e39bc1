"""Where the numbers of a text stand: in which wording of a line, and in which list or column."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple

from grader.assignment.expectation import Number
from grader.judge.numbers import COLOUR, NUMBER, as_number
from grader.judge.transcript import LETTER

BETWEEN_MEMBERS = re.compile(r"[\s,;]+(and\s+)?|\s*->\s*")
PLURAL = re.compile(r"(?<=\w\w)s\b|\b(is|are|was|were|has|have)\b")
MENU_ITEM = re.compile(r"(?<![\w.])\d\d?\s*[.):\]=-]\s*[^\W\d]")


class Line(NamedTuple):
    """One line's numbers, and the text around them."""

    numbers: list[Number]
    gaps: list[str]  # before each number, and after the last
    wording: str  # with # for each number; the same whatever the padding, and in the singular

    @classmethod
    def of(cls, text: str, thousands: bool = True) -> "Line":
        text = COLOUR.sub("", text)
        numbers, gaps, end = [], [], 0
        for match in NUMBER[thousands].finditer(text):
            numbers.append(as_number(match))
            gaps.append(text[end : match.start()])
            end = match.end()
        gaps.append(text[end:])
        return cls(numbers, gaps, _plain("#".join(gaps)))

    def lists(self) -> list[list[int]]:
        """The places of its numbers, together where only a separator stands between them."""
        found: list[list[int]] = []
        for place in range(len(self.numbers)):
            if not (place and BETWEEN_MEMBERS.fullmatch(self.gaps[place])):
                found.append([])
            found[-1].append(place)
        return found

    def wording_of_lists(self) -> str:
        """With one # for each list, however long it is."""
        return _plain("#".join([*(self.gaps[places[0]] for places in self.lists()), self.gaps[-1]]))


class Layout(NamedTuple):
    """The sequences that a reader would see in a text."""

    lists: list[list[Number]]  # along a line, or down lines that hold nothing else
    columns: list[list[Number]]  # of tables, which have several numbers on each line

    @classmethod
    def of(cls, text: str) -> "Layout":
        lists: list[list[Number]] = []
        tables: dict[tuple[int, str], list[list[Number]]] = defaultdict(list)
        headings = 0
        for line in map(Line.of, text.split("\n")):
            if line.numbers:
                tables[headings, line.wording].append(line.numbers)
                longer = (places for places in line.lists() if len(places) > 1)
                lists += [line.numbers[places[0] : places[-1] + 1] for places in longer]
            elif LETTER.search(line.wording):
                headings += 1
        columns: list[list[Number]] = []
        for rows in tables.values():
            (columns if len(rows[0]) > 1 else lists).extend(map(list, zip(*rows, strict=False)))
        return cls(lists, columns)


def _plain(wording: str) -> str:
    # Interned, since a long line's wording is compared once for each of its numbers.
    return sys.intern("".join(PLURAL.sub("", wording).split()))

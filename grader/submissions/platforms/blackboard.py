"""Blackboard: `Lab 2_mvoss_attempt_2031-03-04-21-15-00_main.py`, receipts, and the Grade Center."""

import os
import re
from collections.abc import Collection
from datetime import datetime
from typing import TYPE_CHECKING

from grader.sheets.cells import cell, key, put
from grader.sheets.table import Table
from grader.submissions.info import Student
from grader.submissions.platforms.base import Clues, DownloadItem, Items, Layout, Platform, as_html

if TYPE_CHECKING:
    from grader.submissions.roster import Roster

# `attempt` and the receipt's labels are translated.
ITEM = re.compile(
    r"(?P<who>.+_.+?)_(?P<attempt>[^_\d]+)_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))"
)
RECEIPT_NAME = re.compile(r"\s*[^:\n]+: *(.*?) *\(([^()\n]+)\) *\r?$", re.MULTILINE)
RECEIPT_FILE = re.compile(r"(?m)^[ \t]+[^:\n]+: *(.+?)\s*\n[ \t]+[^:\n]+: *(.+?)\s*$")
HEADING = re.compile(r"(.+?) *\[[^:\[]+:.*\] *\|\d+")
FEEDBACK = ("Feedback to Learner", "Feedback Format")


class Blackboard(Platform):
    """Both a title and a user name can hold the `_` that stands between them."""

    name = "Blackboard"
    name_shape = ITEM
    assignment_heading = HEADING
    placeholders = ("needs grading", "needs marking", "in progress")

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        matches = {item: match for item in items if (match := ITEM.fullmatch(item))}
        if len({match["attempt"] for match in matches.values()}) != 1:
            matches = {item: found for item, found in matches.items() if "_attempt_" in item}
        students, original_names = {}, {}
        for item, match in matches.items():
            if not match["file"] and not items[item][0].refused:
                receipt = items[item][0].read().decode("utf-8-sig", "replace")
                if named := RECEIPT_NAME.match(receipt):
                    students[match["who"]] = Student(named[1], id=named[2])
                for name, stored in RECEIPT_FILE.findall(receipt):
                    original_names[stored] = re.split(r"[/\\]", name)[-1]
        titles = _titles({match["who"] for match in matches.values()}, students, clues)
        claims = {}
        for item, match in matches.items():
            users = tuple(match["who"][len(title) :].lstrip("_") for title in titles)
            guessed = Student(users[0], id=users[0], could_be=users if len(users) > 1 else ())
            student = students.get(match["who"], guessed)
            try:
                time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                continue
            file = original_names.get(item, match["file"] or "")
            claims[item] = DownloadItem(student.id, (student,), file, match["time"], time)
        return claims

    def layout(self, table: Table) -> Layout | None:
        if not any(HEADING.fullmatch(heading.strip()) for heading in table.header):
            return None
        layout = Layout.by_headings(table)
        if layout.last_name is None and len(table.header) > 3 and not layout.ids:
            return layout._replace(last_name=0, first_name=1, ids=[2])  # translated
        return layout

    def is_header(self, row: list[str]) -> bool:
        return len(row) > 3 and any(HEADING.fullmatch(heading.strip()) for heading in row)

    def takes_points(self, heading: str) -> bool:
        return not re.search(r"\d (complete/incomplete|letter|text)\]", heading, re.IGNORECASE)

    def as_comment(self, text: str) -> str:
        return as_html(text)

    def put_comment(self, roster: "Roster", row: list[str], comment: str) -> str:
        table = roster.table
        text, form = (table.column(key(name)) or table.add_column(name) for name in FEEDBACK)
        before = cell(row, text)
        put(row, text, comment)
        put(row, form, "HTML")
        return before

    def upload(self, roster: "Roster", column: int, filled: Collection[int]) -> Table:
        table, rows = roster.table, roster.table.rows
        if table.column(key(FEEDBACK[0])):  # which must not seem to be another assignment's
            others = set(roster.assignments) - {column}
            rows = [[text for at, text in enumerate(row) if at not in others] for row in rows]
        # A workbook has no quoting to keep, and Blackboard wants it.
        quotes_all = table.style.quotes_all or table.style.is_workbook
        return Table(rows, table.header_at, table.style._replace(quotes_all=quotes_all))


def _titles(whos: set[str], receipts: dict[str, Student], clues: Clues) -> list[str]:
    """Where the title may end, the likeliest first. Several mean that nothing settles it."""
    shared = os.path.commonprefix(list(whos))  # noqa: RUF071
    possible = [shared[: cut.start()] for cut in re.finditer("_", shared)][::-1] or [""]
    proven = {who.removesuffix(f"_{student.id}") for who, student in receipts.items()}
    roster = clues.roster
    known = set(map(key, [*clues.titles, *(roster.assignments.values() if roster else ())]))
    possible = [title for title in possible if title in proven] or possible
    possible = [title for title in possible if key(title) in known] or possible

    def listed(title: str) -> int:
        users = [who[len(title) + 1 :] for who in whos]
        return sum(
            user in clues.known_ids or bool(roster and roster.rows_with_id(user)) for user in users
        )

    most = max(map(listed, possible))
    best = [title for title in possible if listed(title) == most]
    # One name alone may be that of somebody who is not listed, and end like one who is.
    if len(whos) == 1 and best[0] != possible[-1]:
        return list(dict.fromkeys(best + possible))
    return best if most else best[:1]

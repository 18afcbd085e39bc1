"""D2L Brightspace: `4410-9052 - Mira Voss - Mar 4, 2031 915 PM/`, and its grade import file."""

import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader.sheets.table import Table
from grader.submissions.info import Student, SubmissionInfo
from grader.submissions.platforms.base import (
    PAGE,
    Clues,
    DownloadItem,
    Items,
    Layout,
    Match,
    Platform,
    WayBack,
)
from grader.times import read_time_in_words

if TYPE_CHECKING:
    from grader.submissions.roster import Roster

ITEM = re.compile(
    r"(?P<user>\d+)-(?P<folder>\d+) - (?P<name>.+?) - (?P<day>(?:(?! - ).)*?\d{4}(?:(?! - ).)*?)"
    r" (?P<hour>\d{1,2})[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?( - (?P<file>.+))?"
)
DASH = " - "
CLOSING = "end of line indicator"


class Brightspace(Platform):
    """Its download has no school id, so students match by name."""

    name = "Brightspace"
    name_shape = ITEM
    adds_attempts_up = True
    feedback_upload = "Submissions > Add Feedback Files"
    assignment_heading = re.compile(r"(.+) Points Grade( *<.*>)?", re.IGNORECASE)

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        matches = {item: match for item in items if (match := ITEM.fullmatch(item))}
        written: dict[str, set[str]] = {}
        for match in matches.values():
            written.setdefault(match["user"], set()).add(match["name"])
        owners = {user: self._owner(user, sorted(names), clues) for user, names in written.items()}
        claims = {}
        for item, match in matches.items():
            attempt = f"{match['day']} {match['hour']}:{match['minute']} {match['half'] or ''}"
            owner, students = owners[match["user"]]
            claims[item] = DownloadItem(
                owner, students, match["file"], attempt, read_time_in_words(attempt)
            )
        return claims

    def _owner(self, user: str, names: list[str], clues: Clues) -> tuple[str, tuple[Student, ...]]:
        """A group's work is named `Group - Member`, but a person's name can hold a dash too."""
        group = os.path.commonprefix(names).rpartition(DASH)[0]  # noqa: RUF071
        members = [name.removeprefix(group + DASH) for name in names]
        roster = clues.roster
        is_listed = roster and roster.rows_named(members[0]) and not roster.rows_named(names[0])
        is_known = f"{group}_{user}" in clues.known_ids
        # An empty id for the platform tells a group's member from a student alone.
        if group and (len(names) > 1 or is_known or (is_listed and re.search(r"\d", group))):
            return f"{group}_{user}", tuple(Student(name, platform=self.name) for name in members)
        return f"{names[0]}_{user}", (Student(names[0], platform=self.name, platform_id=user),)

    def layout(self, table: Table) -> Layout | None:
        is_ours = table.columns(f"{CLOSING}|org ?defined ?id")
        return Layout.by_headings(table) if is_ours else None

    def match(self, student: Student, roster: "Roster") -> Match:
        found = roster.match(student)
        if not found.rows and DASH in student.name:
            return Match(roster.rows_named(student.name.rpartition(DASH)[2]))
        return found._replace(hides_partners=not student.platform_id)

    def way_back(self, info: SubmissionInfo, programs: Mapping[str, str]) -> WayBack | None:
        match = ITEM.fullmatch(info.uploads[0].stored_name) if info.uploads else None
        return match and WayBack(f"{match['user']}-{match['folder']} - {match['name']}/{PAGE}")

    def add_column(self, table: Table, title: str) -> int:
        return table.add_column(f"{title} Points Grade", table.column(CLOSING))

"""Which submissions lay claim to each row of a gradebook. A match that is in doubt claims none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from grader.notes import ListKind, Lists
from grader.scoring.marks import ROSTER_ID, Owner
from grader.scoring.records import Grade
from grader.submissions.info import Student
from grader.submissions.platforms.base import Match
from grader.submissions.roster import Listed, Roster

SAY_WHICH = f"If so, give the row's id in a `{ROSTER_ID}` column of marks.csv"


class Claims:
    """`listed` is who has been on any export, and `chosen` the ids that a person has given."""

    def __init__(self, roster: Roster, listed: Listed, chosen: Mapping[Owner, str]) -> None:
        self._roster, self._listed, self._chosen = roster, listed, chosen

    def of(self, grades: Sequence[Grade]) -> tuple[dict[int, list[Grade]], Lists]:
        roster = self._roster
        claims: dict[int, list[Grade]] = defaultdict(list)
        lists: Lists = defaultdict(list, {ListKind.ABSENT: []})
        doubted: set[int] = set()
        absent, groups = ListKind.ABSENT, self._groups(grades)
        for grade in grades:
            for place, student in enumerate(grade.students):
                owner = Owner(grade.id, place if len(grade.students) > 1 else None)
                chosen = self._chosen.get(owner, "")
                match, doubt = self._match(student, chosen)
                absent = ListKind.UNNAMED if match.hides_partners else absent
                if not match.is_sure:
                    who = grade.id if student.name == grade.id else f"{student.name} ({grade.id})"
                    if could_be := " or ".join(map(roster.describe, sorted(match.rows))):
                        who += f": could be {could_be}{doubt}"
                    lists[ListKind.UNMATCHED].append(who)
                    doubted.update(match.rows)
                    continue
                is_for_group = match.hides_partners and student.platform_id and not chosen
                for number in match.rows:
                    claims[number] += groups[student.name] if is_for_group else [grade.of(place)]
                    if match.is_renamed:
                        lists[ListKind.RENAMED].append(f"{student.name}: {roster.describe(number)}")
        lists[absent] = [
            roster.describe(row) for row in roster.rows if row not in claims and row not in doubted
        ]
        return claims, lists

    def _groups(self, grades: Sequence[Grade]) -> dict[str, list[Grade]]:
        """Canvas files a group's work under whoever uploaded it, and either row grades them all."""
        groups = defaultdict(list)
        for grade in grades:
            for student in grade.students:
                match = self._roster.find(student)
                if student.platform_id and (match.hides_partners or not match.rows):
                    groups[student.name].append(grade)
        return groups

    def _match(self, student: Student, chosen: str) -> tuple[Match, str]:
        """With what to add to the rows that it could be."""
        roster, match = self._roster, self._roster.find(student)
        is_a_team = match.is_sure and len(match.rows) > 1
        if chosen and not is_a_team:
            # It only chooses among the likely rows, so a mistyped id grades no stranger.
            if len(rows := roster.rows_with_key(chosen).intersection(match.rows)) == 1:
                return match._replace(rows=rows, is_sure=True), ""
            return match._replace(is_sure=False), f", but the {ROSTER_ID} `{chosen}` is not theirs"
        if match.is_sure and any(
            roster.may_be_namesake(student, n, self._listed) for n in match.rows
        ):
            return match._replace(
                is_sure=False
            ), f", but an earlier export had a namesake. {SAY_WHICH}"
        return match, ""

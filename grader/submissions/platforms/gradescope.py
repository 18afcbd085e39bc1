"""Gradescope's export: `submission_501/` folders, and an index that says whose they are."""

import re
from collections import Counter
from datetime import timezone
from typing import Any

from grader.errors import UserError
from grader.submissions.info import Student
from grader.submissions.platforms.base import Clues, DownloadItem, Items, Platform
from grader.times import read_time


class Gradescope(Platform):
    """Names each student with their school id and address. It has no gradebook to fill."""

    name = "Gradescope"
    index_file = "submission_metadata.yml"

    def read_names(self, items: Items, clues: Clues) -> dict[str, DownloadItem]:
        if self.index_file not in items:
            return {}
        import yaml

        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # keeps an id's leading zeros
        try:
            # Exports have been seen with stray end-of-document markers between entries.
            text = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", items[self.index_file][0].read())
            claims = {
                item: _claim(item, facts, item in items)
                for item, facts in yaml.load(text, loader).items()
            }
        except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
            raise UserError(f"{self.index_file} is not as Gradescope writes it: {error}") from None
        owners = Counter(claim.owner for claim in claims.values())
        for item, claim in claims.items():
            if owners[claim.owner] > 1:
                claims[item] = claim._replace(owner=f"{claim.owner} {item}")
        return claims


def _claim(item: str, facts: dict[str, Any], has_files: bool) -> DownloadItem:
    students = tuple(
        Student(person.get(":name", ""), person.get(":sid", ""), person.get(":email", ""))
        for person in facts.get(":submitters") or ()
    )
    return DownloadItem(
        # Not the submission's number, which changes with each upload while marks must stay put.
        owner=",".join(student.email or student.name for student in students) or item,
        students=students or (Student(item),),
        file=item if "." in item else None,
        time=read_time(facts[":created_at"], timezone.utc) if facts.get(":created_at") else None,
        doubt="" if has_files else "The export lists this submission, but does not hold its files.",
    )

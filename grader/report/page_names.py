"""Where each page lies. Names stay in their folder and differ on any disk, whatever the ids are."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from grader.scoring.records import Marking
from grader.submissions.info import SubmissionInfo

UNSAFE_NAME = re.compile(r"[^\w@,+. -]|^[. -]|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))", re.I)
MAX_NAME_BYTES = 120


def page_names(ids: Iterable[str]) -> dict[str, str]:
    ids = list(ids)
    spellings = Counter(name.casefold() for name in ids)
    names = {}
    for name in ids:
        safe = UNSAFE_NAME.sub("_", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        if safe != name or spellings[name.casefold()] > 1:
            safe += "-" + hashlib.sha256(name.encode()).hexdigest()[:10]
        names[name] = safe + ".html"
    return names


class PageNames:
    """The pages of a class, from the reports folder."""

    def __init__(self, infos: Sequence[SubmissionInfo]) -> None:
        self._names = page_names(info.id for info in infos)
        partners = {
            (info.id, place): student.email or student.name
            for info in infos
            for place, student in enumerate(info.students)
            if len(info.students) > 1
        }
        taken = Counter(name.casefold() for name in [*self._names, *partners.values()])
        self._partners: dict[str, dict[int, str]] = {}
        for (submission, place), who in partners.items():
            label = who if taken[who.casefold()] == 1 else f"{who}/{submission}/{place}"
            self._partners.setdefault(submission, {})[place] = page_names([label])[label]

    def student(self, submission: str) -> str:
        return f"students/{self._names[submission]}"

    def staff(self, submission: str) -> str:
        return f"staff/{self._names[submission]}"

    def partners(self, submission: str) -> dict[int, str]:
        """The page that each partner gets if they have a row of marks to themselves."""
        return {at: f"students/{name}" for at, name in self._partners.get(submission, {}).items()}

    def wanted(self, markings: Mapping[str, Marking]) -> list[str]:
        pages = [page for name in self._names for page in (self.student(name), self.staff(name))]
        for name in self._names.keys() & markings.keys():
            pages += [self.partners(name)[place] for place in markings[name].personal]
        return pages

    @property
    def all(self) -> tuple[str, ...]:
        own = [page for name in self._partners for page in self.partners(name).values()]
        return (*self.wanted({}), *own)

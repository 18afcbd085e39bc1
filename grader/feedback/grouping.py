"""Groups a class by what went wrong: the same fix, slip, crash or wrong answers.

It reads findings only, so a large class need not keep its cases in memory. It is for staff.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.results import Finding, FindingKind, Fix, SlipKind

SLIPS = {
    SlipKind.EXTRA_PRINT.value: "print a line that is not asked for",
    SlipKind.EXTRA_READ.value: "wait for input that is not asked for",
    SlipKind.WORDING.value: "word the output differently",
    SlipKind.LAYOUT.value: "lay the output out differently",
    SlipKind.LETTER_CASE.value: "change the case of letters",
}
HABITS = {
    FindingKind.WRONG_OUTPUT: "give the very same wrong answers",
    FindingKind.CRASH: "crash with {likeness}",
    FindingKind.EXTRA_INPUT: "ask for more input than there is",
    FindingKind.TIME_LIMIT: "run out of time",
    FindingKind.MEMORY_LIMIT: "run out of memory",
    FindingKind.OUTPUT_LIMIT: "print without end",
    FindingKind.OWN: 'make the "{code}" mistake',
}
SINGULAR = {"are": "is", "have": "has", "do": "does"}


class Member(NamedTuple):
    """One submission, as far as grouping needs it."""

    id: str
    students: int
    findings: Sequence[Finding]


class Group(NamedTuple):
    """The submissions that share one mistake. The first of them is the example."""

    key: str  # the same in every run, and safe in an address
    habit: str  # follows "12 students"
    example: str  # what the first member is told
    fix: Fix | None  # the first member's, in a group of fixes
    members: tuple[str, ...] = ()
    students: int = 0

    @property
    def title(self) -> str:
        if self.students != 1:
            return f"{self.students} students {self.habit}"
        verb, _, rest = self.habit.partition(" ")
        usual = verb + ("es" if verb.endswith(("s", "sh", "x")) else "s")
        return f"1 student {SINGULAR.get(verb, usual)} {rest}"


def groups_of(submissions: Iterable[Member]) -> list[Group]:
    """Largest first. A submission with several mistakes is in several."""
    firsts: dict[str, Group] = {}
    members: dict[str, dict[str, int]] = {}
    explained: dict[str, set[str]] = {}
    for submission in submissions:
        for finding in submission.findings:
            for group in _groups_for(finding):
                firsts.setdefault(group.key, group)
                members.setdefault(group.key, {})[submission.id] = submission.students
                if finding.fixes and not group.fix and finding.kind is not FindingKind.OWN:
                    explained.setdefault(group.key, set()).add(submission.id)
    groups = [
        group._replace(members=tuple(members[key]), students=sum(members[key].values()))
        for key, group in firsts.items()
        # A symptom adds nothing where each of its cases has a known cause.
        if explained.get(key, set()) != set(members[key])
        and (len(members[key]) > 1 or group.habit != HABITS[FindingKind.WRONG_OUTPUT])
    ]
    return sorted(groups, key=lambda group: (-group.students, not group.fix, group.key))


def _groups_for(finding: Finding) -> Iterator[Group]:
    for fix in finding.fixes:
        yield Group(_key("fix", fix.habit), fix.habit, fix.hint, fix)
    if finding.kind is FindingKind.SLIP:
        habit = SLIPS.get(finding.likeness, "")
    else:
        habit = HABITS.get(finding.kind, "").format(likeness=finding.likeness, code=finding.code)
    needs_likeness = finding.kind in (FindingKind.CRASH, FindingKind.WRONG_OUTPUT)
    if habit and (finding.likeness or not needs_likeness):
        key = _key(finding.kind.value, f"{finding.code} {finding.likeness}")
        yield Group(key, habit, finding.message, None)


def _key(kind: str, text: str) -> str:
    return f"{kind}-{zlib.crc32(ascii(text).encode()):08x}"

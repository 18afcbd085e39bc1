"""For an assignment's own `diagnose`: keeps track of which failures have been explained."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.hooks import Cause, Evidence, Mistake, Part
from grader.results import Verdict

STOPPED = "stopped"  # the symptom of a run that crashed, hit a limit or asked for more
# With fewer cases to compare with than this, a contrast could be chance.
ENOUGH_CASES = 8


class Clue(NamedTuple):
    """One part of one case."""

    case: str
    group: str
    number: int
    tags: frozenset[str]
    symptom: str
    site: object = None  # how and where the run stopped


class Inquiry:
    """Blames causes in turn. What one cause explains, no later one is blamed for.

    `parts_of` turns a judgement's facts into parts. The last part is the end of the output, so
    in a run that was stopped it gets the symptom STOPPED.
    """

    def __init__(
        self, evidence: Iterable[Evidence], parts_of: Callable[[Any], Sequence[Part]] = tuple
    ) -> None:
        self.clues: list[Clue] = []
        self._excusable: set[str] = set()
        self._blamed: dict[Cause, list[Clue]] = {}
        for seen in evidence:
            if seen.facts is not None:  # else no judge of the assignment's saw this case
                self._add(seen, parts_of(seen.facts))
        self._open = [clue for clue in self.clues if clue.symptom]

    def cases(self, tag: str) -> set[str]:
        """The names of the cases in which some part has this tag."""
        return {clue.case for clue in self.clues if tag in clue.tags}

    def unexplained(self, *symptoms: str, tag: str = "") -> list[Clue]:
        """The failures not yet blamed on anything: all, or those with such symptoms and tag."""
        return [
            clue
            for clue in self._open
            if (not symptoms or clue.symptom in symptoms) and (not tag or tag in clue.tags)
        ]

    def only_with(self, tag: str, control: str) -> list[Clue]:
        """The failures with this tag, if the cases tagged `control` do not fail in their way."""
        controls, usual = self.cases(control), self.unexplained(tag=control)
        ways = {(clue.symptom, clue.site) for clue in usual}
        failures = self.unexplained(tag=tag)
        unusual = [clue for clue in failures if (clue.symptom, clue.site) not in ways]
        if len(controls - {clue.case for clue in usual}) < ENOUGH_CASES:
            # With wrong output all over, only a stop still stands out.
            finished = controls - {clue.case for clue in self.unexplained(STOPPED)}
            is_steady = len(finished) >= ENOUGH_CASES
            unusual = [clue for clue in unusual if is_steady and clue.symptom == STOPPED]
        cases = {clue.case for clue in unusual}
        has_stop = any(clue.symptom == STOPPED for clue in unusual)
        if usual and not has_stop and cases != self.cases(tag):
            return []  # the unknown fault that spoils some controls could have spoiled these too
        return [clue for clue in failures if clue.case in cases]

    def blame(self, cause: Cause, clues: Iterable[Clue], **blanks: str) -> None:
        """`blanks` fill the {fields} of the cause's message."""
        if chosen := set(clues):
            cause = cause._replace(message=cause.message.format(**blanks)) if blanks else cause
            self._blamed.setdefault(cause, []).extend(chosen)
            self._open = [clue for clue in self._open if clue not in chosen]

    def mistakes(self) -> Iterator[Mistake]:
        still_open = {clue.case for clue in self._open}
        for cause, clues in self._blamed.items():
            cases = frozenset(clue.case for clue in clues)
            excuses: frozenset[str] = frozenset()
            if home := {clue.case for clue in clues if clue.group in cause.groups}:
                # Elsewhere, a case that fails for an unknown reason as well is left to that one.
                cases -= still_open - home
                excuses = (cases - home) & self._excusable
            yield Mistake(cause.code, cause.message, cause.hint, cases, excuses)

    def _add(self, seen: Evidence, parts: Sequence[Part]) -> None:
        clues = [
            Clue(seen.case, seen.group, number, part.tags, part.symptom)
            for number, part in enumerate(parts)
        ]
        is_whole = not any(part.symptom for part in parts)
        if seen.verdict is Verdict.WRONG_OUTPUT or (seen.verdict is Verdict.CRASH and is_whole):
            self._excusable.add(seen.case)
        if clues and seen.verdict not in (Verdict.PASSED, Verdict.WRONG_OUTPUT):
            site = (seen.crash.exception, seen.crash.frames[-1:]) if seen.crash else seen.verdict
            clues[-1] = clues[-1]._replace(symptom=STOPPED, site=site)
        self.clues += clues

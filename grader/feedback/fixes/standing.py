"""How one version of a program does on all the cases, and what that says of where to look."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.feedback.edits import Document, Edit
from grader.feedback.fixes.bench import Result
from grader.feedback.fixes.candidates import Candidate, Line

Version = tuple[Candidate, ...]
AT_THE_CRASH, ONLY_IN_FAILURES = 1.0, 1.2
TELLING_LINES = 60  # in a shorter program, which cases reach a line says little


def edits_of(version: Version) -> tuple[Edit, ...]:
    return tuple(edit for candidate in version for edit in candidate.change.edits)


def cost_of(version: Version) -> float:
    return sum(candidate.cost for candidate in version)


def fits(version: Version, candidate: Candidate) -> bool:
    return not any(
        ours.overlaps(theirs) or ours == theirs
        for ours in edits_of(version)
        for theirs in candidate.change.edits
    )


class Seen(NamedTuple):
    """One case's result, in the lines of the program as it was handed in."""

    result: Result
    lines: frozenset[Line]
    crash: Line | None


class Standing:
    """A version that has been surveyed."""

    def __init__(
        self,
        version: Version,
        results: Mapping[str, Result],
        documents: Mapping[str, Document],
        limits: Mapping[str, int],
    ) -> None:
        """`limits` has the steps that each case may take."""
        self.version = version
        self._lines = sum(len(document.lines) for document in documents.values())
        # After which line each edit adds how many.
        self._shifts = [
            (edit.file, documents[edit.file].place(edit).line, added)
            for edit in sorted(edits_of(version))
            if (
                added := edit.text.count("\n")
                - documents[edit.file].text.count("\n", edit.start, edit.end)
            )
        ]
        self.seen = {name: self._seen(result) for name, result in results.items()}
        quickest = sorted(results, key=lambda name: (limits[name], results[name].steps))
        self.passing = [name for name in quickest if results[name].passed]
        self.failing = [name for name in quickest if not results[name].passed]
        self._discounts: dict[frozenset[Line], float] = {}

    def reaches(self, candidate: Candidate, case: str) -> bool:
        return not candidate.reach or not candidate.reach.isdisjoint(self.seen[case].lines)

    def priced(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Cheaper where the program crashes, and where only failing cases go."""
        priced = [
            candidate._replace(cost=candidate.cost - self._discount(candidate.reach))
            for candidate in candidates
            if fits(self.version, candidate)
        ]
        return sorted(priced, key=lambda candidate: candidate.cost)

    def varied(self, names: Sequence[str], count: int) -> list[str]:
        """Quick cases that take different paths, as far as there are any."""
        paths: dict[object, list[str]] = {}
        for name in names:
            paths.setdefault((self.seen[name].lines, self.seen[name].crash), []).append(name)
        turns = {name: turn for alike in paths.values() for turn, name in enumerate(alike)}
        return sorted(names, key=turns.__getitem__)[:count]

    def _discount(self, reach: frozenset[Line]) -> float:
        if reach not in self._discounts:
            is_crash = any(self.seen[name].crash in reach for name in self.failing)
            spared = sum(reach.isdisjoint(self.seen[name].lines) for name in self.passing)
            share = spared / (len(self.passing) + 1) if reach else 0
            share *= min(1, self._lines / TELLING_LINES)
            self._discounts[reach] = ONLY_IN_FAILURES * share + (AT_THE_CRASH if is_crash else 0)
        return self._discounts[reach]

    def _seen(self, result: Result) -> Seen:
        lines = frozenset(
            self._original(file, line) for file, lines in result.lines.items() for line in lines
        )
        frames = result.crash.frames if result.crash else ()
        crash = self._original(frames[-1].file, frames[-1].line) if frames else None
        return Seen(result, lines, crash)

    def _original(self, file: str, line: int) -> Line:
        for edited, after, added in self._shifts:
            if edited == file and line > after + min(0, added):
                line = max(after, line - added)
        return file, line

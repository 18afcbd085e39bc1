"""Decides which versions of a program to try, within the bench's budget.

Each change is tried on one quick failing case, and those that pass it on ever more. If none
passes all, the changes that got furthest are each given a second one.
"""

import ast
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document
from grader.feedback.fixes.bench import Bench, Result
from grader.feedback.fixes.budgets import (
    FINALIST_STEPS,
    LEAD_WORK,
    SURVEY_STEPS,
    SURVEY_WORK,
    WORK,
    size_of,
    step_limits,
    work_for,
)
from grader.feedback.fixes.candidates import Candidate, candidates_of
from grader.feedback.fixes.standing import Standing, Version, cost_of, edits_of, fits
from grader.feedback.fixes.vocabulary import NumberUse, vocabulary_of
from grader.judge.verdicts import Outcome
from grader.results import Verdict

FIRST_WAVE, OTHER_PROBES_WAVE = 120, 200
PANEL = 3  # of failing cases, and as many passing ones
RIVAL_MARGIN = 0.3
MAX_FINALISTS = 8
LONG_STATEMENTS = 25
MAX_CHANGES, MAX_CHANGES_IF_LONG = 2, 3
MAX_LEADS_IF_LONG = 4
SECOND_CHANGES, BLIND_PAIRS = 350, 50
CUT_SHORT = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


class Lead(NamedTuple):
    """A version that does not pass everything, but may be half of one that does."""

    promise: float
    version: Version


class Repair(NamedTuple):
    """A version that the bench found to win cases and lose none."""

    version: Version
    still_failing: frozenset[str] = frozenset()


class Search:
    """For one program. `fresh` are further cases, on which it has not run yet."""

    def __init__(
        self,
        bench: Bench,
        documents: Mapping[str, Document],
        outcomes: Sequence[Outcome],
        fresh: Sequence[Case],
        reference: Sequence[NumberUse],
    ) -> None:
        self._bench, self._documents = bench, documents
        self._outcomes = {outcome.case.name: outcome for outcome in outcomes}
        cases = [*_in_turns(outcomes), *fresh]
        self._cases = {case.name: case for case in cases}
        self._vocabulary = vocabulary_of(
            documents.values(), (out.case for out in outcomes), reference
        )
        size = sum(isinstance(node, ast.stmt) for doc in documents.values() for node in doc.nodes)
        self._size, self._is_long = size, size >= LONG_STATEMENTS
        bench.work_left = work_for(size)
        self._steps = dict.fromkeys(self._cases, SURVEY_STEPS)
        self._types: dict[str, frozenset[str]] = {}
        self._leads: dict[object, Lead] = {}

    def repairs(self) -> list[Repair]:
        """Best first."""
        start = self._start()
        if not any(name in self._outcomes for name in start.failing):
            return []
        candidates = self._candidates(start)
        whole = self._extend(start, candidates, self._bench.work_left * 2 // 5)
        partial: list[Standing] = []
        for standing in () if whole else self._followed(start, candidates):
            if set(start.passing) < set(standing.passing):
                partial.append(standing)
            if self._may_grow(standing, start):
                more = self._candidates(standing) if _crashes(start) else candidates
                if whole := self._extend(standing, more, limit=SECOND_CHANGES):
                    break
        if not whole and not self._is_long:
            whole = self._blind_pairs(start, candidates)
        believed = [version for version in whole if self._is_believable(version, len(start.seen))]
        return [Repair(version) for version in believed] or self._best_partial(start, partial)

    def _start(self) -> Standing:
        """Only of the cases that go on the bench as they really went."""
        results = self._bench.survey((), self._limited(list(self._cases)), SURVEY_WORK)
        kept = {
            name: result
            for name, result in zip(self._cases, results, strict=False)
            if _is_faithful(result, self._outcomes.get(name))
        }
        self._steps = step_limits(kept, self._cases, self._size)
        return Standing((), kept, self._documents, self._steps)

    def _limited(self, names: Sequence[str], at_least: int = 0) -> list[tuple[Case, int]]:
        return [(self._cases[name], max(at_least, self._steps[name])) for name in names]

    def _candidates(self, standing: Standing) -> list[Candidate]:
        names = standing.varied(standing.failing, PANEL) + standing.varied(standing.passing, 2)
        for text, kind in self._bench.types(edits_of(standing.version), self._limited(names)):
            self._types[text] = self._types.get(text, frozenset()) | {kind}
        return candidates_of(self._documents.values(), self._types, self._vocabulary)

    def _extend(
        self,
        standing: Standing,
        candidates: list[Candidate],
        spare: int = 0,
        limit: int | None = None,
    ) -> list[Version]:
        """The versions with one more change that pass everything. `spare` work is left over."""
        probe = standing.failing[0]
        waiting = [
            (*standing.version, candidate)
            for candidate in standing.priced(candidates)
            if standing.reaches(candidate, probe)
        ][:limit]
        whole: list[Version] = []
        size = limit or FIRST_WAVE
        while waiting and self._bench.work_left > spare:
            wave, waiting = waiting[:size], waiting[size:]
            whole += self._sift(standing, wave, probe)
            if whole:
                worst = cost_of(whole[0]) + RIVAL_MARGIN
                waiting = [version for version in waiting if cost_of(version) <= worst]
            size = min(2 * size, 3 * FIRST_WAVE)
        return whole

    def _sift(self, standing: Standing, versions: Sequence[Version], probe: str) -> list[Version]:
        """Those that pass every case. Others that show promise become leads."""
        passers = []
        for version, results in self._attempt(versions, [probe]):
            if results and results[0].passed:
                passers.append(version)
            elif results:
                self._note_lead(standing, version, {probe: results[0]})
        others = [name for name in standing.failing if name != probe]
        panel = standing.varied(standing.passing, PANEL) + standing.varied(others, PANEL)
        survivors = []
        for version, results in self._attempt(passers, panel, SURVEY_STEPS // 4):
            if _all_pass(results, panel):
                survivors.append(version)
            if len(results) == len(panel):
                seen = dict(zip(panel, results, strict=True))
                self._note_lead(standing, version, seen | {probe: Result(True, "")})
        rest = [name for name in standing.seen if name != probe and name not in panel]
        return self._finalists(survivors, standing.varied(rest, len(rest)))

    def _finalists(self, versions: list[Version], cases: list[str]) -> list[Version]:
        """A case that stops one version is the first that the others meet."""
        whole: list[Version] = []
        while versions and len(whole) < MAX_FINALISTS:
            some, versions = versions[:2], versions[2:]
            stoppers: list[str] = []
            for version, results in self._attempt(some, cases, FINALIST_STEPS):
                if _all_pass(results, cases):
                    whole.append(version)
                pairs = zip(cases, results, strict=False)
                stoppers += [name for name, result in pairs if not result.passed][:PANEL]
            if whole:
                worst = cost_of(whole[0]) + RIVAL_MARGIN
                versions = [version for version in versions if cost_of(version) <= worst]
            tried = self._attempt(versions, stoppers, SURVEY_STEPS)
            versions = [version for version, results in tried if _all_pass(results, stoppers)]
            if self._bench.work_left <= 0:
                break
        return whole

    def _attempt(
        self, versions: Sequence[Version], names: list[str], at_least: int = 0
    ) -> Iterator[tuple[Version, list[Result]]]:
        if not names:
            return ((version, []) for version in versions)
        cases = self._limited(names, at_least)
        results = self._bench.attempt(list(map(edits_of, versions)), cases)
        return zip(versions, results, strict=True)

    def _note_lead(self, standing: Standing, version: Version, seen: dict[str, Result]) -> None:
        gain = sum(_gain(standing.seen[name].result, result) for name, result in seen.items())
        if gain > 0:
            promise = 2 * min(gain, 2.5) + 1.5 * len(standing.version) - cost_of(version)
            # Of versions that behave alike, one is enough for each line.
            key = standing.version, version[-1].line, *(result.facts for result in seen.values())
            self._leads.setdefault(key, Lead(promise, version))

    def _followed(self, start: Standing, candidates: list[Candidate]) -> Iterator[Standing]:
        """The leads, the most promising first. More may turn up meanwhile."""
        for probe in start.varied(start.failing, PANEL)[1:]:  # it may show another fault
            versions = [
                (candidate,)
                for candidate in start.priced(candidates)
                if start.reaches(candidate, probe)
            ]
            self._sift(start, versions[:OTHER_PROBES_WAVE], probe)
        self._bench.work_left = max(self._bench.work_left, LEAD_WORK)
        followed: set[frozenset[object]] = set()
        spare = 0 if self._is_long else WORK // 6
        while self._leads and self._bench.work_left > spare:
            if self._is_long and len(followed) == MAX_LEADS_IF_LONG:
                return
            key = max(self._leads, key=lambda key: self._leads[key].promise)
            version = self._leads.pop(key).version
            if (edits := frozenset(edits_of(version))) in followed:
                continue
            followed.add(edits)
            names = list(start.seen)
            results = self._bench.survey(edits_of(version), self._limited(names), 2 * SURVEY_WORK)
            if len(results) == len(names):
                seen = dict(zip(names, results, strict=True))
                yield Standing(version, seen, self._documents, self._steps)

    def _may_grow(self, standing: Standing, start: Standing) -> bool:
        is_gaining = set(start.passing) < set(standing.passing)
        most = MAX_CHANGES_IF_LONG if self._is_long and is_gaining else MAX_CHANGES
        if self._is_long and not is_gaining and not _crashes(start):
            return False  # there are too many second changes to try on a hunch
        return bool(standing.failing) and len(standing.version) < most

    def _blind_pairs(self, start: Standing, candidates: list[Candidate]) -> list[Version]:
        """Two likely changes, of which neither shows any promise alone."""
        pairs = itertools.combinations(start.priced(candidates)[:BLIND_PAIRS], 2)
        versions: list[Version] = [pair for pair in pairs if fits(pair[:1], pair[1])]
        return self._sift(start, sorted(versions, key=cost_of), start.failing[0])

    def _is_believable(self, version: Version, cases: int) -> bool:
        """On few cases, an unlikely change passes by luck."""
        return cost_of(version) <= 1.5 + 3 * math.log2(cases)

    def _best_partial(self, start: Standing, partial: list[Standing]) -> list[Repair]:
        def wins(standing: Standing) -> int:
            return len(standing.passing) - len(start.passing)

        def worth(standing: Standing) -> float:
            return 2.5 * math.log2(wins(standing)) + 1.5 - cost_of(standing.version)

        fair = [
            standing
            for standing in partial
            if worth(standing) > 0 and self._settles_something(start, standing)
        ]
        fair.sort(key=worth, reverse=True)
        return [Repair(standing.version, frozenset(standing.failing)) for standing in fair]

    def _settles_something(self, start: Standing, standing: Standing) -> bool:
        """A change that wins a stray case or two is more likely luck than one of several faults."""

        def faulty(standing: Standing) -> set[tuple[str, str]]:
            cases = [self._cases[name] for name in standing.failing]
            # Each function that the cases call is a program of its own.
            topics = {("call", case.invocation.call.partition("(")[0]) for case in cases}
            return topics | {("group", case.group) for case in cases if self._is_long}

        is_most = self._is_long and 2 * len(standing.failing) <= len(start.failing)
        return is_most or faulty(standing) < faulty(start)


def _in_turns(outcomes: Sequence[Outcome]) -> Iterator[Case]:
    """Failed and passed cases by turns, the small ones first, in case there is no time for all."""
    ordered = sorted(outcomes, key=lambda out: size_of(out.case))
    sides = ([out.case for out in ordered if out.passed is passed] for passed in (False, True))
    return (case for pair in itertools.zip_longest(*sides) for case in pair if case)


def _is_faithful(result: Result, outcome: Outcome | None) -> bool:
    if not outcome:
        return not result.is_cut_short
    return result.passed == outcome.passed and result.is_cut_short == (outcome.verdict in CUT_SHORT)


def _all_pass(results: list[Result], names: list[str]) -> bool:
    return len(results) == len(names) and all(result.passed for result in results)


def _crashes(standing: Standing) -> bool:
    return any(seen.crash for seen in standing.seen.values())


def _gain(before: Result, after: Result) -> float:
    if before.passed or after.passed:
        return float(after.passed) - float(before.passed)
    if after.is_cut_short:
        return 0
    if after.crash:
        is_further = before.crash and (
            after.crash.frames > before.crash.frames
            or after.crash.exception != before.crash.exception
        )
        return 0.3 if is_further else 0
    if before.crash or before.is_cut_short:
        return 0.9 - 0.5 * after.distance
    return max(0, before.distance - after.distance) / (before.distance or 1)

"""Looks for a fresh input on which a program goes wrong, and makes it small."""

import time
from collections.abc import Callable, Iterable

from grader.assignment.cases import CaseSpec
from grader.judge.verdicts import Outcome

# Runs and judges the program on one case. None where that is not a valid case.
Attempt = Callable[[CaseSpec], Outcome | None]


class Search:
    """Counts its tries, and stops at a deadline on the monotonic clock."""

    def __init__(self, attempt: Attempt, smaller: Callable[[CaseSpec], Iterable[CaseSpec]]) -> None:
        self._attempt, self._smaller = attempt, smaller
        self.tries = 0

    def first_failure(
        self, cases: Iterable[CaseSpec], deadline: float
    ) -> tuple[CaseSpec, Outcome] | None:
        for spec in cases:
            if self.tries and time.monotonic() > deadline:
                break
            self.tries += 1
            outcome = self._attempt(spec)
            if outcome and not outcome.passed:
                return spec, outcome
        return None

    def shrunk(self, spec: CaseSpec, failure: Outcome, deadline: float) -> Outcome:
        while found := self.first_failure(self._smaller(spec), deadline):
            spec, failure = found
        return failure

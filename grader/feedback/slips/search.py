"""Finds the slips of one program, from its visible cases alone and within a count of runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document, Edit, edited
from grader.feedback.slips import extra_prints, extra_reads, layout, letter_case, on_import, wording
from grader.feedback.slips.evidence import (
    Candidate,
    Evidence,
    Subject,
    distance,
    has_wrong_text,
    may_be_a_slip,
    printed_lines,
    size_of,
)
from grader.feedback.slips.handout import Handout
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict
from grader.submissions.source import Source

# Runs a program on cases, each in a fresh process, as its outcome is asked for.
Examine = Callable[[Source, Iterable[Case]], Iterator[Outcome]]
# In the order in which they are tried.
KINDS = (on_import, extra_reads, wording, layout, letter_case, extra_prints)
MAX_SLIPS = 3
MAX_TRIALS = 60
MAX_COMPILED_CHARACTERS = 600_000  # over all trials
TRIALS_FOR_A_HANG = 30
MAX_CONFIRMATIONS = 6
MAX_PROBES = 5
CUT_SHORT = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)


class Mending(NamedTuple):
    """Slips, and how the cases go without them."""

    slips: tuple[Candidate, ...]
    outcomes: dict[str, Outcome]


def edits_of(slips: Iterable[Candidate]) -> list[Edit]:
    return [edit for slip in slips for edit in slip.edits]


class Search:
    """Each edit has to bring a case closer. It is kept once cases are won and none is lost."""

    def __init__(
        self,
        source: Source,
        documents: Sequence[Document],
        visible: Sequence[Outcome],
        examine: Examine,
        is_worth_a_slip: Callable[[Iterable[Outcome], Iterable[Outcome]], bool],
    ) -> None:
        self._source, self._examine, self._is_worth_a_slip = source, examine, is_worth_a_slip
        self._subject = Subject(documents, Handout([outcome.case for outcome in visible]))
        self._start = Mending((), {outcome.case.name: outcome for outcome in visible})
        size = sum(len(document.text) for document in documents)
        self._trials = min(MAX_TRIALS, MAX_COMPILED_CHARACTERS // (size + 1))
        self._confirmations = MAX_CONFIRMATIONS

    def run(self) -> Mending | None:
        return self._improved(self._start, self._start)

    def _improved(self, best: Mending, latest: Mending) -> Mending | None:
        """Depth first. `best` has run on all cases; `latest` may add slips, and know only a few."""
        for candidate in self._candidates(latest) if len(latest.slips) < MAX_SLIPS else ():
            if self._trials <= 0 or not self._confirmations:
                break
            slips = (*latest.slips, candidate)
            if (witness := self._try(slips)) and (
                found := self._pursued(best, latest, slips, witness)
            ):
                return found
        return None

    def _pursued(
        self, best: Mending, latest: Mending, slips: tuple[Candidate, ...], witness: Outcome
    ) -> Mending | None:
        """What comes of an edit that has brought its witness closer."""
        seen = [witness] if witness.passed else self._probed(latest, slips, witness)
        if not any(outcome.passed for outcome in seen):
            return self._improved(
                best, Mending(slips, {outcome.case.name: outcome for outcome in seen})
            )
        if not (confirmed := self._confirmed(best, slips)):
            return None
        # An edit that wins a case by luck must not stand in the way of the right one.
        found = self._improved(confirmed, confirmed) or confirmed
        return (
            found
            if self._is_worth_a_slip(best.outcomes.values(), found.outcomes.values())
            else None
        )

    def _candidates(self, state: Mending) -> Iterator[Candidate]:
        evidence = Evidence(self._subject, state.outcomes.values())
        for kind in KINDS if evidence.suspects else ():
            try:
                yield from kind.candidates(evidence)
            except (ValueError, RecursionError):  # source that cannot be written out again
                continue

    def _try(self, slips: tuple[Candidate, ...]) -> Outcome | None:
        """The last slip's witness, if that has come closer in a fair way."""
        before = slips[-1].witness
        for after in self._outcomes(slips, [before.case]):
            self._trials -= TRIALS_FOR_A_HANG if after.verdict in CUT_SHORT else 1
            has_not_broken = after.passed or after.verdict in (Verdict.WRONG_OUTPUT, before.verdict)
            is_closer = has_not_broken and distance(after) < distance(before)
            if is_closer and slips[-1].is_fair(before, after):
                return after
        return None

    def _probed(
        self, state: Mending, slips: tuple[Candidate, ...], witness: Outcome
    ) -> list[Outcome]:
        """A few failed cases, run again, to show a second slip in the first one's way."""
        failed = sorted(
            filter(may_be_a_slip, state.outcomes.values()),
            key=lambda outcome: (distance(outcome), size_of(outcome)),
        )
        others = [outcome.case for outcome in failed if outcome.case is not witness.case]
        self._trials -= len(others[:MAX_PROBES])
        return [witness, *self._outcomes(slips, others[:MAX_PROBES])]

    def _confirmed(self, best: Mending, slips: tuple[Candidate, ...]) -> Mending | None:
        self._confirmations -= 1
        outcomes = dict(best.outcomes)
        # Those that passed come first, since one loss settles it.
        earlier = sorted(
            (outcome for outcome in outcomes.values() if outcome.verdict not in CUT_SHORT),
            key=lambda outcome: not outcome.passed,
        )
        for outcome in self._outcomes(slips, [outcome.case for outcome in earlier]):
            is_lost = outcomes[outcome.case.name].passed and not outcome.passed
            if is_lost or outcome.verdict in (*CUT_SHORT, Verdict.GRADER_ERROR):
                return None
            outcomes[outcome.case.name] = outcome
        mended = list(outcomes.values())
        is_about_case = slips[-1].kind is SlipKind.LETTER_CASE and letter_case.still_differs(mended)
        if is_about_case or on_import.was_needed(slips[-1], mended) or _is_typed_in(mended):
            return None
        return Mending(slips, outcomes)

    def _outcomes(self, slips: Sequence[Candidate], cases: Sequence[Case]) -> Iterator[Outcome]:
        if not (source := edited(self._source, edits_of(slips))):
            return
        for outcome in self._examine(source, cases):
            # One such run rules the edit out, so a hiccup of a busy machine gets a second try.
            if outcome.verdict in (Verdict.TIME_LIMIT, Verdict.GRADER_ERROR):
                outcome = next(self._examine(source, [outcome.case]), outcome)
            yield outcome


def _is_typed_in(outcomes: Sequence[Outcome]) -> bool:
    """One answer whatever the input, which is right for some cases by luck."""
    answers = {tuple(printed_lines(outcome)) for outcome in outcomes}
    return len(answers) == 1 and any(map(has_wrong_text, outcomes))

"""Finds the slips of one program, from its visible cases alone and within a count of runs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document, Edit, edited
from grader.feedback.slips import extra_prints, extra_reads, layout, letter_case, wording
from grader.feedback.slips.evidence import (
    Candidate,
    Evidence,
    Subject,
    distance,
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
KINDS = (extra_reads, wording, layout, letter_case, extra_prints)
MAX_SLIPS = 3
MAX_TRIALS = 60
MAX_COMPILED_CHARACTERS = 600_000  # over all trials
TRIALS_FOR_A_HANG = 15
MAX_CONFIRMATIONS = 6
MAX_PROBES = 6
CUT_SHORT = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)


class Mending(NamedTuple):
    """Slips, and how the cases go without them."""

    slips: tuple[Candidate, ...]
    outcomes: dict[str, Outcome]


def edits_of(slips: Iterable[Candidate]) -> list[Edit]:
    return [edit for slip in slips for edit in slip.edits]


def find_slips(
    source: Source, documents: Sequence[Document], visible: Sequence[Outcome], examine: Examine
) -> Mending:
    """Each edit has to bring a case closer. It is kept once a case is won and none is lost."""
    return _Search(source, documents, visible, examine).run()


class _Search:
    def __init__(
        self,
        source: Source,
        documents: Sequence[Document],
        visible: Sequence[Outcome],
        examine: Examine,
    ) -> None:
        self._source, self._examine = source, examine
        self._subject = Subject(documents, Handout([outcome.case for outcome in visible]))
        self._best = Mending((), {outcome.case.name: outcome for outcome in visible})
        size = sum(len(document.text) for document in documents)
        self._trials = min(MAX_TRIALS, MAX_COMPILED_CHARACTERS // (size + 1))
        self._confirmations = MAX_CONFIRMATIONS

    def run(self) -> Mending:
        self._extend(self._best)
        return self._best

    def _extend(self, state: Mending) -> bool:
        """Depth first. Returns whether it has led to a better program."""
        if len(state.slips) == MAX_SLIPS:
            return False
        for candidate in self._candidates(state):
            if self._trials <= 0 or not self._confirmations:
                break
            slips = (*state.slips, candidate)
            after = self._try(slips)
            if after is None:
                continue
            if not after.passed:
                if self._extend(self._probed(state, slips, after)):
                    return True
            elif confirmed := self._confirm(slips):
                self._best = confirmed
                self._extend(confirmed)
                return True
        return False

    def _candidates(self, state: Mending) -> Iterator[Candidate]:
        evidence = Evidence(self._subject, state.outcomes.values())
        for kind in KINDS if evidence.failed else ():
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

    def _probed(self, state: Mending, slips: tuple[Candidate, ...], witness: Outcome) -> Mending:
        """A few failed cases, run again, to show a second slip in the first one's way."""
        failed = sorted(
            filter(may_be_a_slip, state.outcomes.values()),
            key=lambda outcome: (distance(outcome), size_of(outcome)),
        )
        others = [outcome.case for outcome in failed if outcome.case is not witness.case]
        self._trials -= len(others[: MAX_PROBES - 1])
        outcomes = [witness, *self._outcomes(slips, others[: MAX_PROBES - 1])]
        if any(outcome.passed for outcome in outcomes) and (confirmed := self._confirm(slips)):
            self._best = confirmed
            return confirmed
        return Mending(slips, {outcome.case.name: outcome for outcome in outcomes})

    def _confirm(self, slips: tuple[Candidate, ...]) -> Mending | None:
        self._confirmations -= 1
        outcomes = dict(self._best.outcomes)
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
        return None if is_about_case or _is_typed_in(mended) else Mending(slips, outcomes)

    def _outcomes(self, slips: Sequence[Candidate], cases: Sequence[Case]) -> Iterator[Outcome]:
        source = edited(self._source, edits_of(slips))
        return self._examine(source, cases) if source else iter(())


def _is_typed_in(outcomes: Sequence[Outcome]) -> bool:
    """One answer whatever the input, which is right for some cases by luck."""
    answers = {tuple(printed_lines(outcome)) for outcome in outcomes}
    return len(answers) == 1 and not all(outcome.judgement.passed for outcome in outcomes)

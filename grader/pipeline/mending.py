"""Mends a program's slips and runs it again, as a teaching assistant would."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.suite import Suite
from grader.feedback.edits import Document, documents_of, edited
from grader.feedback.slips.evidence import Candidate, may_be_a_slip, size_of
from grader.feedback.slips.messages import finding_of
from grader.feedback.slips.search import CUT_SHORT, Search, edits_of
from grader.judge.verdicts import Outcome
from grader.pipeline.examiner import Examiner, with_own_frames
from grader.points import total
from grader.results import Finding
from grader.submissions.source import Source

log = logging.getLogger(__name__)

MAX_PROGRAM_BYTES = 100_000


class MendedSlip(NamedTuple):
    """One slip, with how all of its program's cases go while only the others are mended."""

    finding: Finding
    without: list[Outcome]


class Mended(NamedTuple):
    """One program without its slips."""

    source: Source
    outcomes: list[Outcome]
    slips: list[MendedSlip]


def mend(
    examiner: Examiner, source: Source, outcomes: Sequence[Outcome], others: Collection[str]
) -> Mended | None:
    """None unless mending is worth its price. `others` are files that are not the student's."""
    visible = [outcome for outcome in outcomes if not outcome.case.hidden]
    scales, suspects = _Scales(examiner.suite), list(filter(may_be_a_slip, visible))
    size = sum(len(source.files[file]) for file in source.trees if file not in others)
    if size > MAX_PROGRAM_BYTES or not scales.could_repay_a_slip(suspects):
        return None
    documents = documents_of(source, but=others)
    search = Search(
        source, [*documents.values()], visible, examiner.outcomes, scales.is_worth_a_slip
    )
    if not (mending := search.run()):
        return None
    slips = mending.slips
    mended = _rerun(examiner, source, slips, outcomes, mending.outcomes)
    while slips:
        without = [_rerun(examiner, source, _but(slips, slip), outcomes, {}) for slip in slips]
        # One may not be worth its price, or another edit may have made it needless.
        idle = [at for at, rest in enumerate(without) if not scales.is_worth_a_slip(rest, mended)]
        if not idle:
            break
        slips, mended = _but(slips, slips[idle[0]]), without[idle[0]]
    if not slips or not (version := edited(source, edits_of(slips))):
        return None
    log.info("Corrected %d slips in %r.", len(slips), source.name)
    found = [
        _described(slip, documents, rest, mended) for slip, rest in zip(slips, without, strict=True)
    ]
    return Mended(version, mended, sorted(found, key=lambda entry: entry.finding.places))


def _but(slips: tuple[Candidate, ...], left_out: Candidate) -> tuple[Candidate, ...]:
    return tuple(slip for slip in slips if slip is not left_out)


def _rerun(
    examiner: Examiner,
    source: Source,
    slips: Sequence[Candidate],
    outcomes: Sequence[Outcome],
    known: dict[str, Outcome],
) -> list[Outcome]:
    """All cases, with these slips mended. No slip explains a hang, so those are not run again."""
    if not slips or not (version := edited(source, edits_of(slips))):
        return list(outcomes)
    wanted = [
        outcome.case
        for outcome in outcomes
        if outcome.case.name not in known and outcome.verdict not in CUT_SHORT
    ]
    new = known | {outcome.case.name: outcome for outcome in examiner.outcomes(version, wanted)}
    latest = (new.get(outcome.case.name, outcome) for outcome in outcomes)
    # A crash quotes the line as the student wrote it.
    return [outcome._replace(run=with_own_frames(outcome.run, source)) for outcome in latest]


def _described(
    slip: Candidate, documents: dict[str, Document], without: list[Outcome], mended: list[Outcome]
) -> MendedSlip:
    pairs = zip(without, mended, strict=True)
    won = [after for before, after in pairs if after.passed and not before.passed]
    example = min((outcome for outcome in won if not outcome.case.hidden), key=size_of)
    finding = finding_of(slip, documents, example.case.invocation.program)
    return MendedSlip(finding._replace(example=example.case.name), without)


class _Scales:
    """Weighs by what the visible cases foretell, which the student kit can work out too."""

    def __init__(self, suite: Suite) -> None:
        groups = suite.config.all_groups
        counts = Counter(case.group for case in suite.cases if not case.hidden)
        points = {
            name: groups[name].points if name in groups else suite.config.points for name in counts
        }
        self._each = {name: points[name] / count for name, count in counts.items()}
        self._price = suite.config.slip_penalty.of(total(points.values()))

    def could_repay_a_slip(self, failed: Iterable[Outcome]) -> bool:
        return total(self._each[outcome.case.group] for outcome in failed) > self._price

    def is_worth_a_slip(self, before: Iterable[Outcome], after: Iterable[Outcome]) -> bool:
        return self._worth(after) - self._worth(before) > self._price

    def _worth(self, outcomes: Iterable[Outcome]) -> Fraction:
        won = (outcome.case for outcome in outcomes if outcome.passed and not outcome.case.hidden)
        return total(self._each[case.group] for case in won)

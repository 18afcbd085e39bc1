"""A message in other words, or a label that differs or is missing.

Fixed text can be an answer too: `Yes`, `is prime`, `Result: 8`. So the new text has to be fixed in
the expected output as well, and where it is one of several messages, it has to be the one that
the student meant.
"""

import difflib
import functools
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.slips.evidence import (
    NUMBER,
    Candidate,
    Evidence,
    Failure,
    input_tokens,
    printed_lines,
)
from grader.feedback.slips.resemblance import Wording, agreement, likeness
from grader.feedback.slips.templates import Match, Site, Template, find
from grader.results import SlipKind

RELATED = 0.3
CLOSE = 0.6
MAX_BLOCK = 8
MAX_PAIRS = 12  # from one case
MAX_CASES = 12
LONGEST_LINE = 400
HEADING_WORDS = 3


class _Proposal(NamedTuple):
    site: Site
    row: int  # of the site's lines
    new: Template

    @property
    def old(self) -> Template:
        return self.site.lines[self.row]


class _Sighting(NamedTuple):
    failure: Failure
    computes: bool  # a hole holds something that was not typed


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    found = _proposals(evidence)
    review = _Review(evidence, found)
    fair = [proposal for proposal in found if review.allows(proposal)]
    fair.sort(key=lambda proposal: (-_agreement(proposal), -len(found[proposal])))
    for proposal in fair:
        twins = [
            other
            for other in fair
            if (other.old.texts, other.new.texts) == (proposal.old.texts, proposal.new.texts)
        ]
        is_worded = bool(Wording.of_texts(proposal.old.texts).words)
        groups = [twins] if is_worded and len(twins) > 1 and proposal is twins[0] else []
        for group in [*groups, [proposal]]:
            try:
                edits = tuple(twin.site.rewritten(twin.row, twin.new) for twin in group)
            except ValueError:
                continue
            witness = found[proposal][0].failure.outcome
            yield Candidate(SlipKind.WORDING, edits, witness, {"text": proposal.new.shown})


def _agreement(proposal: _Proposal) -> float:
    return agreement(Wording.of_texts(proposal.old.texts), Wording.of_texts(proposal.new.texts))


def _proposals(evidence: Evidence) -> dict[_Proposal, list[_Sighting]]:
    found: dict[_Proposal, list[_Sighting]] = {}
    worded = [failure for failure in evidence.failures if any(map(_has_text, failure.missing))]
    for failure in worded[:MAX_CASES]:
        inputs = input_tokens(failure.outcome.case)
        for printed, expected in itertools.islice(_pairs(failure), MAX_PAIRS):
            starts = _starts(failure, printed)
            for site in evidence.sites:
                for row, old in enumerate(site.lines):
                    matches = filter(None, (find(old.texts, printed, start) for start in starts))
                    for match in dict.fromkeys(matches):
                        if new := _fitted(old, match, printed, expected, inputs):
                            computes = any(
                                value.strip().casefold() not in inputs for value in match.values
                            )
                            found.setdefault(_Proposal(site, row, new), []).append(
                                _Sighting(failure, computes)
                            )
    return found


def _has_text(line: str) -> bool:
    return len(line) <= LONGEST_LINE


def _pairs(failure: Failure) -> Iterator[tuple[str, str]]:
    """Each printed line that differs, with the expected lines that it may stand for."""
    printed, expected = failure.printed, failure.expected
    for tag, a1, a2, b1, b2 in difflib.SequenceMatcher(
        None, printed, expected, False
    ).get_opcodes():
        if tag != "replace":
            continue
        ours, theirs = printed[a1:a2], expected[b1:b2]
        pairs = (
            zip(ours, theirs, strict=True)
            if len(ours) == len(theirs)
            else itertools.product(ours[:MAX_BLOCK], theirs[:MAX_BLOCK])
        )
        yield from (pair for pair in pairs if all(map(_has_text, pair)))


def _starts(failure: Failure, line: str) -> list[int]:
    """Where a .out file shows no reads, a line may begin with prompts."""
    starts, text = [0], ""
    if len(failure.outcome.case.expected.output.replies) == 1:
        for reply in failure.outcome.run.stdout.replies[:-1]:
            text = (text + reply).rpartition("\n")[2]
            if text and line.startswith(text):
                starts.append(len(text))
    return starts


def _fitted(
    old: Template, match: Match, printed: str, expected: str, inputs: set[str]
) -> Template | None:
    """The template that would have printed the expected line, from the same values."""
    if not (expected.startswith(match.before) and expected.endswith(match.after)):
        return None
    target = expected[len(match.before) : len(expected) - len(match.after)]
    if not target or any(_locate(value, printed, 0) is None for value in match.values):
        return None
    texts, holes, at = [], [], 0
    for value, hole in zip(match.values, old.holes, strict=True):
        if span := _locate(value, target, at):
            texts.append(target[at : span[0]])
            holes.append((hole, value))
            at = span[1]
        elif value.strip().casefold() not in inputs:  # only an echo may be dropped
            return None
    has_dropped = len(holes) < len(old.holes)
    if has_dropped and all(value.strip().casefold() in inputs for _, value in holes):
        return None
    padding = "" if match.after else old.texts[-1][len(old.texts[-1].rstrip()) :]
    new = Template((*texts, target[at:] + padding), tuple(hole for hole, _ in holes))
    return None if new.texts == old.texts else new


def _locate(value: str, line: str, start: int) -> tuple[int, int] | None:
    """As a whole word or number: 4 is not in 14, -4 or 4.5."""
    for text in filter(None, dict.fromkeys([value, value.strip()])):
        left = (
            r"(?<![\d-])(?<!\d\.)" if text[0].isdigit() else r"(?<!\w)" if text[0].isalnum() else ""
        )
        right = r"(?!\d|\.\d)" if text[-1].isdigit() else r"(?!\w)" if text[-1].isalnum() else ""
        if match := re.compile(left + re.escape(text) + right).search(line, start):
            return match.span()
    return None


class _Review:
    """Decides which proposals add no answer."""

    def __init__(self, evidence: Evidence, found: dict[_Proposal, list[_Sighting]]) -> None:
        self._evidence, self._found = evidence, found

    def allows(self, proposal: _Proposal) -> bool:
        if self._types_in_a_value(proposal) or self._is_accepted_as_it_is(proposal.old):
            return False
        if self._has_a_better_claim(proposal) or self._stands_for_two_messages(proposal):
            return False
        old, new = Wording.of_texts(proposal.old.texts), Wording.of_texts(proposal.new.texts)
        others = self._other_wordings(proposal.new.texts)
        if old.is_negative != new.is_negative and likeness(old, new) >= CLOSE:
            return False
        if agreement(old, new) >= RELATED:
            return all(agreement(old, other) < agreement(old, new) for other in others)
        return all(likeness(old, other) < CLOSE for other in others) and self._is_plain(
            proposal, others
        )

    def _is_plain(self, proposal: _Proposal, others: set[Wording]) -> bool:
        """For text that is nothing like the old: whether there is only one thing it could say."""
        site, new = proposal.site, Wording.of_texts(proposal.new.texts)
        computes = any(sighting.computes for sighting in self._found[proposal])
        if self._is_in_every_case(proposal.new.texts):
            if new.values:
                return computes or site.is_chosen or self._has_other_answers(proposal.new.texts)
            is_heading = (
                site.callee == "input"
                or len(new.words) >= HEADING_WORDS
                or not proposal.new.shown[-1].isalnum()
            )
            return site.callee != "" and is_heading and self._has_other_answers(proposal.new.texts)
        has_rival = any(other.values == new.values and other.words for other in others)
        has_symbols = not new.words and bool("".join(proposal.old.texts).strip())
        return (
            not has_rival
            and not has_symbols
            and bool(site.callee or new.values)
            and (computes or site.is_chosen)
        )

    def _types_in_a_value(self, proposal: _Proposal) -> bool:
        """A number or a typed word in the new text, unless other cases show it to be fixed."""
        old, new = " ".join(proposal.old.texts).casefold(), " ".join(proposal.new.texts).casefold()
        holders = [case for case, _ in self._cases_with(proposal.new.texts)]
        is_recurring = len({case.expected.output.text for case in holders}) > 1
        if set(NUMBER.findall(new)) - set(NUMBER.findall(old)):
            return not (
                is_recurring and (proposal.new.holes or self._is_in_every_case(proposal.new.texts))
            )
        before = Wording.of_texts(proposal.old.texts).words
        added = set(Wording.of_texts(proposal.new.texts).words) - set(before)
        if any(all(word in input_tokens(case) for case in holders) for word in added):
            return True
        # One case alone cannot show which of its words are fixed.
        is_alone = len(self._evidence.expected) == 1 or (len(holders) == 1 and proposal.new.holes)
        computes = any(sighting.computes for sighting in self._found[proposal])
        return (
            bool(is_alone)
            and not computes
            and not all(difflib.get_close_matches(word, before, 1) for word in added)
        )

    def _is_accepted_as_it_is(self, old: Template) -> bool:
        if not Wording.of_texts(old.texts).words:
            return False
        return any(_is_whole(old.texts, line) for line in self._accepted_lines)

    def _has_a_better_claim(self, proposal: _Proposal) -> bool:
        """The program has another message that is at least as much like the new text."""
        new, own = Wording.of_texts(proposal.new.texts), _agreement(proposal)
        return any(
            line.texts != proposal.old.texts
            and agreement(Wording.of_texts(line.texts), new) >= max(own, CLOSE)
            for site in self._evidence.sites
            for line in site.lines
            if (site.callee == "input") == (proposal.site.callee == "input")
        )

    def _stands_for_two_messages(self, proposal: _Proposal) -> bool:
        """It says one thing where the expected output says now this and now that."""
        words = Wording.of_texts(proposal.new.texts).words
        return not self._is_in_every_case(proposal.new.texts) and any(
            other.site is proposal.site
            and other.row == proposal.row
            and Wording.of_texts(other.new.texts).words not in (words, ())
            and any(len(seen.failure.printed) == len(seen.failure.expected) for seen in sightings)
            and not self._is_in_every_case(other.new.texts)
            and not self._has_a_better_claim(other)
            and (other.new.holes or _agreement(other) >= RELATED or _agreement(proposal) < RELATED)
            for other, sightings in self._found.items()
        )

    @functools.cached_property
    def _accepted_lines(self) -> set[str]:
        return {
            line
            for outcome in self._evidence.outcomes
            if outcome.passed and "anything" not in outcome.case.expected.comparisons
            for line in printed_lines(outcome)
        }

    def _cases_with(self, texts: tuple[str, ...]) -> list[tuple[Case, list[str]]]:
        return [
            (case, lines)
            for case, lines in self._evidence.expected
            if any(find(texts, line) for line in lines)
        ]

    def _is_in_every_case(self, texts: tuple[str, ...]) -> bool:
        return len(self._cases_with(texts)) == len(self._evidence.expected)

    def _has_other_answers(self, texts: tuple[str, ...]) -> bool:
        """The cases differ in other lines, so this one is not all that the task is about."""
        rests = {
            tuple(line for line in lines if not _is_whole(texts, line))
            for _, lines in self._evidence.expected
        }
        return len(rests) > 1

    def _other_wordings(self, texts: tuple[str, ...]) -> set[Wording]:
        """The expected lines that the new text would not print."""
        return {
            Wording.of_line(line, input_tokens(case) if " " in line else ())
            for case, lines in self._evidence.expected
            for line in lines
            if not find(texts, line)
            or Wording.of_texts([line]).is_negative != Wording.of_texts(texts).is_negative
        }


def _is_whole(texts: tuple[str, ...], line: str) -> bool:
    match = find(texts, line)
    return bool(match and not match.before and not match.after)

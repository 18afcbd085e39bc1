"""Tells the reference's answers from its labels and its echoes of the input.

A slot is one number's place in one wording of a line. Over all that the reference has printed, a
label's slot never changes or only counts, and an echo's always holds the same one of the inputs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from grader.assignment.expectation import ExpectedNumbers, Number
from grader.judge.numbers import (
    COLOUR,
    HAS_THOUSANDS,
    NUMBER,
    as_number,
    gives,
    inputs_of,
    numbers_in,
)
from grader.judge.text import content_lines
from grader.judge.transcript import LETTER, Transcript
from grader.run.records import Invocation, Output


class Sample(NamedTuple):
    """One run of the reference."""

    invocation: Invocation
    transcript: Transcript
    ties: tuple[Transcript, ...] = ()


class Role(Enum):
    """Why the reference prints a number."""

    ANSWER = "answer"
    PICKED = "picked"  # an answer that is always one of the inputs
    ECHO = "echo"
    LABEL = "label"


class _Slot(NamedTuple):
    wording: str
    place: int
    is_prompt: bool
    is_glued: bool  # to a letter, as in m2


class _Sighting(NamedTuple):
    slot: _Slot
    number: Number
    sample: int
    reply: int
    nth: int  # how often the sample has had this slot before
    equal_inputs: frozenset[tuple[str, int]]  # each way to name the inputs that it equals


def expected_numbers(
    cases: Sequence[Sample], probes: Sequence[Sample]
) -> list[tuple[tuple[ExpectedNumbers, ...], ...]]:
    """For each case, its readings. `probes` are further runs, which only add evidence."""
    texts = (reply for sample in cases for reply in sample.transcript.replies)
    ways = (True, False) if any(map(HAS_THOUSANDS.search, texts)) else (True,)
    surveys = [_Survey([*cases, *probes], len(cases), thousands) for thousands in ways]
    return [
        tuple(dict.fromkeys(survey.reading(index) for survey in surveys))
        for index in range(len(cases))
    ]


def wordings(output: Output) -> set[str]:
    lines = (line for reply in output.replies for line in content_lines(reply))
    return {NUMBER[True].sub("#", line) for line in lines}


class _Survey:
    def __init__(self, samples: Sequence[Sample], cases: int, thousands: bool) -> None:
        self._samples, self._thousands = samples, thousands
        self._seen = [list(self._sightings(index)) for index in range(len(samples))]
        by_slot: dict[_Slot, list[_Sighting]] = defaultdict(list)
        for sightings in self._seen:
            for sighting in sightings:
                by_slot[sighting.slot].append(sighting)
        self._roles = {slot: self._role(slot, seen) for slot, seen in by_slot.items()}
        said = Counter(text for index in range(cases) for text in set(self._words(index).values()))
        # Words that every case has, such as a farewell, tell nothing. Several kinds are an answer.
        self._telling = {text for text, count in said.items() if count < cases}
        self._words_compare = "content" if len(self._telling) > 1 else "message"

    def reading(self, index: int) -> tuple[ExpectedNumbers, ...]:
        sightings = self._seen[index]
        answers = self._having(sightings, Role.ANSWER, Role.PICKED)
        # Where all looks like an echo or a label, the case is still there to check something.
        spoken = [sighting for sighting in sightings if not sighting.slot.is_prompt]
        last = [sighting for sighting in spoken if sighting.reply == spoken[-1].reply]
        answers = (
            answers or self._having(last, Role.ECHO) or [s for s in last if not s.slot.is_glued]
        )
        count = len(self._samples[index].transcript.replies)
        words = {
            reply: self._words_compare
            for reply, text in self._words(index).items()
            if text in self._telling
        }
        if not answers:
            words[count - 1] = "content"
        by_reply: list[list[_Sighting]] = [[] for _ in range(count)]
        for sighting in sightings:
            by_reply[sighting.reply].append(sighting)
        chosen = set(answers)
        return tuple(
            self._reply(seen, chosen, words.get(reply, "")) for reply, seen in enumerate(by_reply)
        )

    def _reply(self, seen: list[_Sighting], chosen: set[_Sighting], words: str) -> ExpectedNumbers:
        answers = [sighting for sighting in seen if sighting in chosen]
        optional = frozenset(sighting.number.value for sighting in seen if sighting not in chosen)
        if not answers:
            return ExpectedNumbers(optional=optional, words=words)
        sample, reply = self._samples[seen[0].sample], seen[0].reply
        roundings = [[sighting.number for sighting in seen]]
        for tie in sample.ties:
            numbers = numbers_in("".join(tie.replies[reply : reply + 1]), self._thousands)
            if len(numbers) == len(seen):
                roundings.append(numbers)
        return ExpectedNumbers(
            answers=tuple(
                tuple(dict.fromkeys(numbers))
                for sighting, numbers in zip(seen, zip(*roundings, strict=True), strict=True)
                if sighting in chosen
            ),
            optional=optional,
            picks_inputs=bool(self._having(answers, Role.PICKED)),
            in_prompt=any(sighting.slot.is_prompt for sighting in answers),
        )

    def _having(self, sightings: list[_Sighting], *roles: Role) -> list[_Sighting]:
        return [sighting for sighting in sightings if self._roles[sighting.slot] in roles]

    def _words(self, index: int) -> dict[int, str]:
        """The replies to a typed line that have words and no number."""
        transcript = self._samples[index].transcript
        texts = {
            reply: "\n".join(transcript.answer(reply, prompts_are_free=True))
            for reply in range(1, len(transcript.replies))
        }
        return {reply: text for reply, text in texts.items() if text and not re.search(r"\d", text)}

    def _role(self, slot: _Slot, seen: list[_Sighting]) -> Role:
        has_contrast = (
            len({repr(self._samples[at].invocation) for at in {s.sample for s in seen}}) > 1
        )
        is_worded = bool(LETTER.search(slot.wording))
        if len({s.number.value for s in seen}) == 1 and (has_contrast or slot.is_glued):
            return Role.LABEL
        if frozenset.intersection(*(s.equal_inputs for s in seen)) and (has_contrast or is_worded):
            return Role.ECHO
        if _only_counts(slot, seen):
            return Role.LABEL
        return Role.PICKED if all(s.equal_inputs for s in seen) and has_contrast else Role.ANSWER

    def _sightings(self, index: int) -> Iterator[_Sighting]:
        sample, pattern = self._samples[index], NUMBER[self._thousands]
        transcript, counts = sample.transcript, Counter[_Slot]()
        for reply, text in enumerate(transcript.replies):
            lines = content_lines(COLOUR.sub("", text)) if re.search(r"\d", text) else []
            is_last = reply == len(transcript.replies) - 1
            inputs = (
                inputs_of(sample.invocation, len(sample.invocation.typed) if is_last else reply)
                if lines
                else []
            )
            for row, line in enumerate(lines, 1):
                is_prompt = transcript.has_prompt(reply) and (row == len(lines) or not reply)
                wording = pattern.sub("#", line)
                for place, match in enumerate(pattern.finditer(line)):
                    is_glued = bool(LETTER.match(line[: match.start()][-1:]))
                    slot, number = _Slot(wording, place, is_prompt, is_glued), as_number(match)
                    equal = _equal_inputs(number, inputs, counts[slot])
                    yield _Sighting(slot, number, index, reply, counts[slot], equal)
                    counts[slot] += 1


def _equal_inputs(number: Number, inputs: list[Number], nth: int) -> frozenset[tuple[str, int]]:
    # An echo may be rounded. Comparing roughly first spares most of the exact arithmetic.
    places = [
        place
        for place, typed in enumerate(inputs)
        if abs(typed.value - number.value) < 1
        and gives(number, typed._replace(rounding=Decimal(0)), None)
    ]
    return frozenset(
        name
        for place in places
        for name in (("first", place), ("last", len(inputs) - place), ("in turn", place - nth))
    )


def _only_counts(slot: _Slot, seen: list[_Sighting]) -> bool:
    """`Year 1`, `Year 2`; or a prompt whose number depends only on which prompt it is."""
    if slot.is_prompt:
        return len({(s.reply, s.number.value) for s in seen}) == len({s.reply for s in seen})
    is_beside_another = slot.place < slot.wording.count("#") - 1
    return (
        is_beside_another and len(seen) > 1 and {s.number.value - s.nth for s in seen} in ({0}, {1})
    )

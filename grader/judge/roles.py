"""Tells the reference's answers from its labels and its echoes of the input.

A slot is one number's place in one wording of a line. Over all that the reference has printed, a
label's slot never changes or only counts, and an echo's always holds the same one of the inputs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from grader.assignment.expectation import Number
from grader.judge.inputs import Inputs
from grader.judge.layout import MENU_ITEM, Line
from grader.judge.text import content_lines
from grader.judge.transcript import LETTER, Transcript
from grader.run.records import Invocation

LONGEST_ROW = 8  # more numbers in a row than this are a list, and not the fields of a table
SHORTEST_LIST = 3
INTRODUCES_A_RESULT = re.compile(r"([:=]|\bis)\W*$")


class Sample(NamedTuple):
    """One run of the reference, or one .out file."""

    invocation: Invocation
    transcript: Transcript
    ties: tuple[Transcript, ...] = ()


class Role(Enum):
    """Why the reference prints a number."""

    ANSWER = "answer"
    PICKED = "picked"  # an answer that is always one of the inputs
    ECHO = "echo"
    LABEL = "label"


class Slot(NamedTuple):
    """All the members of a list share one."""

    wording: str
    place: int
    is_last: bool  # on its line
    is_prompt: bool
    is_glued: bool  # to a letter, as in m2


class Sighting(NamedTuple):
    """One number that the reference printed."""

    slot: Slot
    number: Number
    sample: int
    reply: int
    nth: int  # how often the sample has had this slot before
    inputs_known: int
    line: str
    before: str  # the text on either side of it
    after: str


class _Printed(NamedTuple):
    line: Line
    reply: int
    is_prompt: bool
    text: str


class Roles:
    """What each number of each sample is there for. The first `cases` samples are the cases."""

    def __init__(self, samples: Sequence[Sample], cases: int, thousands: bool) -> None:
        self._samples, self._is_probed = samples, len(samples) > cases
        self._inputs = [Inputs.of(sample.invocation) for sample in samples]
        self._scripts = [_script_of(sample.invocation) for sample in samples]
        self._starts = [hash(repr(sample.invocation)) for sample in samples]
        lines = [list(_lines_of(sample, thousands)) for sample in samples]
        self._listing = _wordings_that_list(lines)
        self.sightings = [list(self._sightings(index, own)) for index, own in enumerate(lines)]
        by_slot: dict[Slot, list[Sighting]] = defaultdict(list)
        for sightings in self.sightings:
            for sighting in sightings:
                by_slot[sighting.slot].append(sighting)
        self.of = {slot: self._role(slot, seen) for slot, seen in by_slot.items()}
        self.of |= dict.fromkeys(_row_labels(by_slot), Role.LABEL)

    def _role(self, slot: Slot, seen: list[Sighting]) -> Role:
        samples = {sighting.sample for sighting in seen}
        # Two drivers that print the same show nothing: neither can be run on other input.
        starts = {self._starts[index] for index in samples}
        has_contrast = len(starts) > len({self._scripts[index] for index in samples})
        is_constant = len({sighting.number.value for sighting in seen}) == 1
        if is_constant and self._is_label(slot, seen, has_contrast):
            return Role.LABEL
        may_echo = has_contrast or (LETTER.search(slot.wording) and self._repeats_all(seen[0]))
        if may_echo and self._is_one_input(seen):
            return Role.ECHO
        if _only_counts(slot, seen):
            return Role.LABEL
        is_picked = has_contrast and all(map(self._places_of, seen))
        return Role.PICKED if is_picked else Role.ANSWER

    def _is_label(self, slot: Slot, seen: list[Sighting], has_contrast: bool) -> bool:
        """For a slot that always holds the same."""
        first = seen[0]
        sample = self._samples[first.sample]
        invocation, knows_reads = sample.invocation, len(sample.transcript.replies) > 1
        precedes_input = knows_reads and not (invocation.files or invocation.arguments)
        if slot.is_glued or (precedes_input and not first.reply):
            return True
        if self._is_probed and has_contrast:
            return True
        # With so little evidence, the wording has to tell.
        if MENU_ITEM.match("0" + first.after) and len(seen) > 1 and not first.after.startswith(":"):
            return True
        if invocation.typed and not knows_reads and _is_in_first_prompt(first, sample):
            return True
        is_result = slot.is_last and not slot.is_prompt and INTRODUCES_A_RESULT.search(first.before)
        return has_contrast and not is_result

    def _places_of(self, sighting: Sighting) -> list[int]:
        return self._inputs[sighting.sample].places_of(sighting.number, sighting.inputs_known)

    def _is_one_input(self, seen: list[Sighting]) -> bool:
        """The same one each time, counted from the first or the last, or each in its turn."""

        def holds(sighting: Sighting, place: int) -> bool:
            inputs = self._inputs[sighting.sample]
            return 0 <= place < sighting.inputs_known and inputs.is_echoed(place, sighting.number)

        first = seen[0]
        return any(
            all(holds(other, place) for other in seen)
            or all(holds(other, place + other.inputs_known - first.inputs_known) for other in seen)
            or all(holds(other, place + other.nth) for other in seen)
            for place in self._places_of(first)
        )

    def _repeats_all(self, sighting: Sighting) -> bool:
        """`A 3 by 4 room` has all the inputs, in order. `From 1 to 9` has picked some."""
        inputs = self._inputs[sighting.sample].numbers[: sighting.inputs_known]
        printed = (other.number.value for other in self.sightings[sighting.sample])
        return all(number.value in printed for number in inputs)

    def _sightings(self, index: int, lines: list[_Printed]) -> Iterator[Sighting]:
        counts, sample = Counter[Slot](), self._samples[index]
        last_reply = len(sample.transcript.replies) - 1
        for line, reply, is_prompt, text in lines:
            reads = len(sample.invocation.typed) if reply == last_reply else reply
            known = self._inputs[index].count_after(reads)
            wording, groups = line.wording_of_lists(), line.lists()
            if wording not in self._listing:
                wording, groups = line.wording, [[place] for place in range(len(line.numbers))]
            for position, places in enumerate(groups):
                is_glued = bool(LETTER.match(line.gaps[places[0]][-1:]))
                slot = Slot(wording, position, position == len(groups) - 1, is_prompt, is_glued)
                for place in places:
                    number, gaps = line.numbers[place], line.gaps[place : place + 2]
                    yield Sighting(slot, number, index, reply, counts[slot], known, text, *gaps)
                    counts[slot] += 1


def _script_of(invocation: Invocation) -> tuple[str, bytes]:
    return invocation.call, invocation.files.get(invocation.driver, b"")


def _lines_of(sample: Sample, thousands: bool) -> Iterator[_Printed]:
    transcript = sample.transcript
    for reply, text in enumerate(transcript.replies):
        lines = content_lines(text) if re.search(r"\d", text) else []
        has_prompt = bool(lines) and transcript.has_prompt(reply)
        for row, line in enumerate(lines, 1):
            is_prompt = has_prompt and (row == len(lines) or not reply)
            yield _Printed(Line.of(line, thousands), reply, is_prompt, line)


def _wordings_that_list(samples: list[list[_Printed]]) -> set[str]:
    """Those that hold very many numbers, or more of them in one sample than in another."""
    longest: dict[str, dict[int, int]] = defaultdict(dict)
    for index, lines in enumerate(samples):
        for line in (printed.line for printed in lines if printed.line.numbers):
            own = longest[line.wording_of_lists()]
            own[index] = max(own.get(index, 0), *map(len, line.lists()))
    lengths = {wording: set(own.values()) for wording, own in longest.items()}
    return {
        wording
        for wording, seen in lengths.items()
        if max(seen) > LONGEST_ROW or (len(seen) > 1 and max(seen) >= SHORTEST_LIST)
    }


def _is_in_first_prompt(sighting: Sighting, sample: Sample) -> bool:
    """A .out file starts with its prompt, whose own numbers give a range."""
    prompt = re.match(r"[^\n:?>]*[^\W\d][^\n:?>]*[:?>]\s", sample.transcript.replies[0])
    bounds = re.search(r"\d\s*(-|to|and|or|\.\.+)\s*\d", prompt[0]) if prompt else None
    if not prompt or not bounds:
        return False
    line = Line.of(prompt[0])
    return sighting.slot.place < len(line.numbers) and sighting.slot.wording.startswith(
        line.wording
    )


def _row_labels(by_slot: dict[Slot, list[Sighting]]) -> list[Slot]:
    """As in `15% tip: 6.00` and `20% tip: 8.00`: the same rows always, beside what changes."""
    fixed = [slot for slot, seen in by_slot.items() if _is_the_same_in_each(seen)]
    changing = {slot.wording for slot in by_slot.keys() - fixed}
    labels: dict[str, Slot] = {}
    for slot in fixed:
        if slot.wording in changing and len({seen.number.value for seen in by_slot[slot]}) > 1:
            labels.setdefault(slot.wording, slot)  # any later column is worked out from this one
    return list(labels.values())


def _is_the_same_in_each(seen: list[Sighting]) -> bool:
    by_sample: dict[int, list[Number]] = defaultdict(list)
    for sighting in seen:
        by_sample[sighting.sample].append(sighting.number)
    return len(set(map(tuple, by_sample.values()))) == 1


def _only_counts(slot: Slot, seen: list[Sighting]) -> bool:
    """`Year 1`, `Year 2`; or a prompt whose number depends only on which prompt it is."""
    if slot.is_prompt:
        pairs = {(sighting.reply, sighting.number.value) for sighting in seen}
        return len(pairs) == len({reply for reply, _ in pairs})
    starts = {sighting.number.value - sighting.nth for sighting in seen}
    return not slot.is_last and any(sighting.nth for sighting in seen) and starts in ({0}, {1})

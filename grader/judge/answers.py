"""What each reply must hold under `compare: number`, given the role of each number in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.assignment.expectation import ExpectedNumbers
from grader.errors import UserError
from grader.judge.layout import Line
from grader.judge.numbers import HAS_THOUSANDS, numbers_in
from grader.judge.roles import Role, Roles, Sample, Sighting, Slot
from grader.judge.text import content_lines
from grader.judge.worded import WordedReplies
from grader.run.records import Output

FEW_RESULTS = 4  # such as a sum, a difference, a product and a quotient, each on a bare line
ONLY_WORDS = (
    "With `compare: number` a program that only repeats its input would pass, so nobody was "
    "graded: the reference's answers are in words. Use `compare: content`, or `pattern`."
)


def expected_numbers(
    cases: Sequence[Sample], probes: Sequence[Sample]
) -> list[tuple[tuple[ExpectedNumbers, ...], ...]]:
    """For each case, its readings. `probes` are further runs, which only add evidence."""
    texts = (reply for sample in cases for reply in sample.transcript.replies)
    ways = (True, False) if any(map(HAS_THOUSANDS.search, texts)) else (True,)
    worded = WordedReplies([*cases, *probes], len(cases))
    surveys = [_Survey(cases, probes, thousands, worded) for thousands in ways]
    if all(survey.has_only_words() for survey in surveys):
        raise UserError(ONLY_WORDS)
    return [
        tuple(dict.fromkeys(survey.reading(index) for survey in surveys))
        for index in range(len(cases))
    ]


def wordings(output: Output) -> set[str]:
    lines = (line for reply in output.replies for line in content_lines(reply))
    return {Line.of(line).wording_of_lists() for line in lines}


class _Survey:
    def __init__(
        self,
        cases: Sequence[Sample],
        probes: Sequence[Sample],
        thousands: bool,
        worded: WordedReplies,
    ) -> None:
        self._cases, self._thousands, self._worded = cases, thousands, worded
        self._roles = Roles([*cases, *probes], len(cases), thousands)
        self._listing = _slots_that_list(self._roles.sightings)

    def has_only_words(self) -> bool:
        """As with `7 is odd` and `8 is even`."""
        seen = [sighting for own in self._roles.sightings[: len(self._cases)] for sighting in own]
        if self._having(seen, Role.ANSWER, Role.PICKED):
            return False
        echoes = [echo for echo in self._having(seen, Role.ECHO) if not echo.slot.is_prompt]
        # The largest of three may be worded by which one it is. Then the number does tell.
        if any(echo.inputs_known > 1 for echo in echoes):
            return False
        by_case: dict[int, set[str]] = defaultdict(set)
        for echo in echoes:
            by_case[echo.sample].add(echo.slot.wording)
        return len(set(map(frozenset, by_case.values()))) > 1

    def reading(self, index: int) -> tuple[ExpectedNumbers, ...]:
        sightings, case = self._roles.sightings[index], self._cases[index]
        answers = self._having(sightings, Role.ANSWER, Role.PICKED) or self._last_said(sightings)
        count = len(case.transcript.replies)
        words = self._worded.comparisons(index, bool(answers))
        by_reply: list[list[Sighting]] = [[] for _ in range(count)]
        for sighting in sightings:
            by_reply[sighting.reply].append(sighting)
        chosen = set(answers)
        return tuple(
            self._reply(seen, chosen, words.get(reply, "")) for reply, seen in enumerate(by_reply)
        )

    def _last_said(self, sightings: list[Sighting]) -> list[Sighting]:
        """Where all looks like an echo or a label, the case is still there to check something."""
        spoken = [
            sighting
            for sighting in sightings
            if not self._only_asks(sighting)
            and sighting.reply not in self._worded.refusals[sighting.sample]
        ]
        last = [sighting for sighting in spoken if sighting.reply == spoken[-1].reply]
        unglued = [sighting for sighting in last if not sighting.slot.is_glued]
        return self._having(last, Role.ECHO) or unglued

    def _only_asks(self, sighting: Sighting) -> bool:
        """It stands in a prompt, or in the menu above one."""
        menus = self._worded.menus[sighting.sample]
        return sighting.slot.is_prompt or menus.holds(sighting.reply, sighting.line)

    def _reply(self, seen: list[Sighting], chosen: set[Sighting], words: str) -> ExpectedNumbers:
        places = [place for place, sighting in enumerate(seen) if sighting in chosen]
        answers = [seen[place] for place in places]
        optional = frozenset(sighting.number.value for sighting in seen if sighting not in chosen)
        if not answers:
            return ExpectedNumbers(optional=optional, words=words)
        roundings, reply = [[sighting.number for sighting in seen]], seen[0].reply
        for tie in self._cases[seen[0].sample].ties:
            numbers = numbers_in("".join(tie.replies[reply : reply + 1]), self._thousands)
            if len(numbers) == len(seen):
                roundings.append(numbers)
        series: dict[Slot, list[int]] = defaultdict(list)
        for place, sighting in enumerate(answers):
            if sighting.slot in self._listing:
                series[sighting.slot].append(place)
        return ExpectedNumbers(
            answers=tuple(
                tuple(dict.fromkeys(numbers[place] for numbers in roundings)) for place in places
            ),
            optional=optional,
            picks_inputs=bool(self._having(answers, Role.PICKED)),
            in_prompt=any(map(self._only_asks, answers)),
            series=tuple(map(tuple, series.values())),
        )

    def _having(self, sightings: list[Sighting], *roles: Role) -> list[Sighting]:
        return [sighting for sighting in sightings if self._roles.of[sighting.slot] in roles]


def _slots_that_list(samples: list[list[Sighting]]) -> set[Slot]:
    """Those that repeat within a reply, unless they prove to be the same few results each time."""
    lengths: dict[Slot, list[int]] = defaultdict(list)
    for sightings in samples:
        for (slot, _), count in Counter((seen.slot, seen.reply) for seen in sightings).items():
            lengths[slot].append(count)

    def are_few(counts: list[int]) -> bool:
        return len(counts) > 1 and len(set(counts)) == 1 and counts[0] <= FEW_RESULTS

    return {slot for slot, counts in lengths.items() if max(counts) > 1 and not are_few(counts)}

"""Whether a piece of output gives the answers, without hedging among other numbers."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.expectation import ExpectedNumbers, Number
from grader.judge.inputs import Inputs
from grader.judge.layout import Layout
from grader.judge.numbers import gives, numbers_in, readings

Answer = tuple[Number, ...]  # any one of which is right
TIMES_REPEATED = 20
LONGEST_SHOWN = 40
SHORTEST_COLUMN = 3
TOO_MANY = "The output holds too many numbers to tell which is the answer."


class NumberMatch(NamedTuple):
    """What one piece of output is held against."""

    wanted: ExpectedNumbers
    inputs: Inputs
    reads: int  # how many lines had been typed
    tolerance: Fraction | None
    others: int

    def problem(self, text: str) -> str:
        """Empty if some reading of the text is right."""
        wanted, problems = self.wanted, []
        expected = len(wanted.answers) + len(wanted.optional) + len(self.inputs.numbers)
        most = TIMES_REPEATED * (expected + self.others)
        for reading in readings(text):
            printed = numbers_in(reading, most=most + 1)
            if not (
                problem := TOO_MANY if len(printed) > most else self._problem(reading, printed)
            ):
                return ""
            problems.append(problem)
        return problems[0]

    def _problem(self, text: str, everything: list[Number]) -> str:
        answers = self.wanted.answers
        printed = self._without_echo(everything) if self.wanted.picks_inputs else everything
        used, _ = self._align(answers, printed)
        if len(used) < len(answers):
            return (
                f"The output should give the number {_shown(answers[len(used)][0])}, and does not."
            )
        others = {number.value for number in printed if not self._is_harmless(number)}
        others -= {number.value for number in used}
        extra_columns = 0
        if self.wanted.series and len(everything) > len(answers):
            layout = Layout.of(text)
            if surplus := self._surplus(layout):
                return f"The output lists the number {_shown(surplus[0])}, which does not belong."
            for column in self._whole_columns(layout):
                values = {number.value for number in column}
                extra_columns += bool(values & others and not _counts(column))
                others -= values
        if len(others) + extra_columns > self.others:
            return TOO_MANY
        return TOO_MANY if len(used) == 1 and self._is_buried(used[0], printed) else ""

    def _fits(self, number: Number, answer: Answer) -> bool:
        return any(gives(number, rounded, self.tolerance) for rounded in answer)

    def _align(
        self, answers: Sequence[Answer], printed: Iterable[Number]
    ) -> tuple[list[Number], list[Number]]:
        """The numbers that give the answers, in order and as far as they go; and the rest."""
        used: list[Number] = []
        rest: list[Number] = []
        for number in printed:
            fits = len(used) < len(answers) and self._fits(number, answers[len(used)])
            (used if fits else rest).append(number)
        return used, rest

    def _is_harmless(self, number: Number) -> bool:
        is_echo = not self.wanted.picks_inputs and number.value in self.inputs.places
        return is_echo or number.value in self.wanted.optional

    def _surplus(self, layout: Layout) -> list[Number]:
        """One member too many makes a list wrong, as in a loop that runs once too often."""
        answers = self.wanted.answers
        for places in self.wanted.series:
            members = [answers[place] for place in places]
            sequences = (own for own in layout.lists + layout.columns if len(own) >= len(members))
            aligned = (self._align(members, sequence) for sequence in sequences)
            rests = [rest for used, rest in aligned if len(used) == len(members)]
            # The other answers may stand in the same list.
            elsewhere = [answers[place] for place in sorted({*range(len(answers))} - {*places})]
            if rests and not any(self._are_among(rest, elsewhere) for rest in rests):
                return min(rests, key=len)
        return []

    def _are_among(self, numbers: list[Number], answers: list[Answer]) -> bool:
        remaining = iter(answers)
        return all(any(self._fits(number, answer) for answer in remaining) for number in numbers)

    def _whole_columns(self, layout: Layout) -> list[list[Number]]:
        """A table may have columns that the reference's lacks. Each counts as one number."""
        rows = {len(places) for places in self.wanted.series if len(places) >= SHORTEST_COLUMN}
        return [column for column in layout.columns if len(column) in rows]

    def _is_buried(self, found: Number, printed: list[Number]) -> bool:
        """Working may come before the answer, or remarks after it. Guesses lie on both sides."""
        alike = [
            number
            for number in printed
            if number is found
            or (number.is_integer == found.is_integer and not self._is_harmless(number))
        ]
        return not any(self._fits(end, self.wanted.answers[0]) for end in (alike[0], alike[-1]))

    def _without_echo(self, printed: list[Number]) -> list[Number]:
        """Repeating all of the input does not say which part of it is the answer."""
        count = self.inputs.count_after(self.reads)
        if count > len(printed) + 1:
            return printed
        typed = [number.value for number in self.inputs.numbers[:count]]
        answers = [answer[0].value for answer in self.wanted.answers]
        values = [number.value for number in printed]
        if len(answers) == 1 and len(typed) == 2 and sorted(values) == sorted(typed):
            return printed[:1]  # 9 is larger than 3
        # A first input may be a count, which an echo leaves out.
        for echo in (typed, typed[1:]):
            at = _find(echo, values) if len(echo) > 1 else None
            if at is not None and _find(echo, answers) is None:
                return printed[:at] + printed[at + len(echo) :]
        return printed


def _counts(column: list[Number]) -> bool:
    return {number.value - row for row, number in enumerate(column)} in ({0}, {1})


def _find(part: list[Decimal], whole: list[Decimal]) -> int | None:
    starts = (at for at in range(len(whole) - len(part) + 1) if whole[at] == part[0])
    return next((at for at in starts if whole[at : at + len(part)] == part), None)


def _shown(number: Number) -> str:
    text = str(number.value) if number.is_integer else f"{number.value:.10g}"
    return text if len(text) <= LONGEST_SHOWN else f"that starts {text[:LONGEST_SHOWN]}"

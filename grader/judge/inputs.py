"""The numbers that a case gives a program, which its output may repeat."""

import functools
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from grader.assignment.expectation import Number
from grader.judge.numbers import HAS_THOUSANDS, NONE, gives, numbers_in
from grader.run.records import Invocation

MAX_INPUTS = 50_000
MAX_ROUNDED_ECHOES = 200


class Inputs(NamedTuple):
    """In the order in which a program meets them: files, arguments, typed lines."""

    numbers: list[Number]
    counts: list[int]  # how many it has before its first read, after it, and so on
    places: Mapping[Decimal, list[int]]

    @classmethod
    def of(cls, invocation: Invocation) -> "Inputs":
        files = (data for name, data in invocation.files.items() if name != invocation.driver)
        return _parsed(tuple(files), invocation.arguments, invocation.typed)

    def count_after(self, reads: int) -> int:
        return self.counts[min(reads, len(self.counts) - 1)]

    def is_echoed(self, place: int, printed: Number) -> bool:
        """An echo may be rounded."""
        return gives(printed, self.numbers[place]._replace(rounding=NONE), None)

    def places_of(self, printed: Number, count: int) -> list[int]:
        """Those of the first `count` that it repeats."""
        if exact := [place for place in self.places.get(printed.value, ()) if place < count]:
            return exact
        rounded = range(min(count, MAX_ROUNDED_ECHOES) if printed.rounding else 0)
        return [place for place in rounded if self.is_echoed(place, printed)]


@functools.lru_cache(maxsize=64)
def _parsed(files: tuple[bytes, ...], arguments: tuple[str, ...], typed: tuple[str, ...]) -> Inputs:
    at_start = "\n".join([*(data.decode(errors="replace") for data in files), *arguments])
    numbers: list[Number] = []
    counts = []
    for text in (at_start, *typed):
        numbers += numbers_in(text, thousands=False, most=MAX_INPUTS)
        numbers += numbers_in(" ".join(HAS_THOUSANDS.findall(text)), most=MAX_INPUTS)
        counts.append(len(numbers))
    places: dict[Decimal, list[int]] = {}
    for place, number in enumerate(numbers):
        places.setdefault(number.value, []).append(place)
    return Inputs(numbers, counts, places)

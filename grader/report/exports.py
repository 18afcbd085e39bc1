"""Keeps an export that is given again from undoing what a later one showed in the gradebook."""

from typing import NamedTuple

from grader.files import digest_of


class Exports(NamedTuple):
    """An export has no date, so its age is the order in which we first saw it."""

    digests: tuple[str, ...] = ()
    # For each row, by its identity: what somebody else had entered, in the latest export with it.
    by_hand: dict[str, str] = {}  # noqa: RUF012

    def is_outdated(self, data: bytes) -> bool:
        return digest_of([data]) in self.digests[:-1]

    def after(self, data: bytes, by_hand: dict[str, str]) -> "Exports":
        """`by_hand` is empty for each of this export's rows that nobody else has filled."""
        if self.is_outdated(data):
            return self
        cells = {identity: text for identity, text in (self.by_hand | by_hand).items() if text}
        return Exports(tuple(dict.fromkeys([*self.digests, digest_of([data])])), cells)

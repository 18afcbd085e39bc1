"""The types that an assignment's own generator and judge are written against.

A generator module has `generate`, and for `explain` may have `sample`, and `is_valid_input` or
`shrink`. A judge module has `judge`, and may have `diagnose`. See docs/hooks.md and
docs/hook-reference.md.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from grader.results import Crash, Verdict

T = TypeVar("T")


class Dice:
    """Random choices that are the same on every Python, and do not give their seed away."""

    def __init__(self, *seed: object) -> None:
        import hashlib

        self._seeded = hashlib.sha256(repr(seed).encode())
        self._blocks = 0
        self._pool = 0

    def below(self, bound: int) -> int:
        while self._pool < bound << 64:  # 64 spare bits leave no bias worth the name
            block = self._seeded.copy()
            block.update(self._blocks.to_bytes(8, "big"))
            self._blocks += 1
            self._pool = self._pool << 256 | int.from_bytes(block.digest(), "big")
        self._pool, number = divmod(self._pool, bound)
        return number

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.below(highest - lowest + 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(1 << 32))


class Request(NamedTuple):
    """What `generate` is asked for."""

    group: str
    hidden: bool
    dice: Dice
    settings: Mapping[str, str]


class Draft(NamedTuple):
    """One case that a generator makes. Keys that it leaves out come from its group."""

    input: str = ""
    # What the generator knows the whole output to be. The reference has to agree with it.
    output: str | None = None
    call: str = ""
    driver: str = ""  # the script's text
    args: Sequence[str] | None = None
    files: Mapping[str, str] = {}  # each name with its text


class Answer(NamedTuple):
    """What `judge` is given."""

    input: str  # the case's .in text
    expected: str  # its .out text
    replies: tuple[str, ...]  # what the program printed, cut at each read
    settings: Mapping[str, str]


class Judgement(NamedTuple):
    """What `judge` returns."""

    passed: bool  # by content
    message: str = ""  # what is wrong, for this case alone
    # The parts of the two outputs to show side by side; the whole of each if left out.
    expected: str | None = None
    actual: str | None = None
    slips: tuple[str, ...] = ()  # of presentation, one sentence each
    facts: Any = None  # handed on to `diagnose`
    is_literal: bool = True  # False keeps reports from marking each differing letter


class Evidence(NamedTuple):
    """One case, as `diagnose` sees it."""

    case: str
    group: str
    verdict: Verdict
    crash: Crash | None
    facts: Any


class Mistake(NamedTuple):
    """One cause that `diagnose` is sure of."""

    code: str
    message: str
    hint: str  # shown to the student whatever case revealed the mistake, so a fixed text
    cases: frozenset[str]  # the failed cases that it explains
    # Those of them that test another topic, got that topic right, and should not cost again.
    excuses: frozenset[str] = frozenset()


class Part(NamedTuple):
    """One judged piece of a case's output, such as one of several answers."""

    tags: frozenset[str]  # what is special about its input
    symptom: str = ""  # a short name for how it is wrong; empty if it is right
    message: str = ""
    expected: str | None = None
    actual: str | None = None


class Cause(NamedTuple):
    """A mistake that an Inquiry can blame."""

    code: str
    message: str
    hint: str
    # The groups that test for it. If it costs points there, it costs none elsewhere.
    groups: tuple[str, ...] = ()

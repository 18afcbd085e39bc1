"""What the visible cases show of a program's text, and what each kind of slip proposes."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document, Edit
from grader.feedback.slips.templates import Site, sites_in
from grader.judge.text import content_lines
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict
from grader.run.records import Output

MAX_FAILURES = 40
MAX_LINES = 400  # of one side; a slip shows in a smaller case too
WORD = re.compile(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)?")
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?|\d+")


class Candidate(NamedTuple):
    """Edits that would mend one slip."""

    kind: SlipKind
    edits: tuple[Edit, ...]  # several, where the same slip stands in several places
    witness: Outcome  # a case that they should bring closer
    facts: dict[str, str] = {}  # noqa: RUF012 - for the message
    # Given the witness before and after: whether the change is still no more than a slip.
    is_fair: Callable[[Outcome, Outcome], bool] = lambda before, after: True


class Failure(NamedTuple):
    """A failed case, and the lines of the part that failed."""

    outcome: Outcome
    expected: list[str]
    printed: list[str]

    @property
    def surplus(self) -> Counter[str]:
        return Counter(self.printed) - Counter(self.expected)

    @property
    def missing(self) -> Counter[str]:
        return Counter(self.expected) - Counter(self.printed)


class Evidence:
    """The program as handed in, and how its visible cases go with the edits so far."""

    def __init__(
        self, documents: Sequence[Document], outcomes: Sequence[Outcome], latest: Iterable[Outcome]
    ) -> None:
        """`outcomes` has every visible case; `latest` those that have run with the last edit."""
        self.documents, self.outcomes = documents, outcomes
        self.failed = sorted(filter(may_be_a_slip, latest), key=size_of)
        failures = (_failure(outcome) for outcome in self.failed[:MAX_FAILURES])
        self.failures = [
            failure
            for failure in failures
            if not failure.outcome.judgement.passed and len(failure.expected) <= MAX_LINES
        ]

    @functools.cached_property
    def sites(self) -> list[Site]:
        return [site for document in self.documents for site in sites_in(document)]

    @functools.cached_property
    def expected(self) -> list[tuple[Case, list[str]]]:
        """Each visible case, with the distinct lines that it expects."""
        return [
            (outcome.case, list(dict.fromkeys(_expected_lines(outcome.case)))[:MAX_LINES])
            for outcome in self.outcomes
        ]


def may_be_a_slip(outcome: Outcome) -> bool:
    if "exact" in outcome.case.expected.comparisons:
        return False
    if outcome.verdict is Verdict.WRONG_OUTPUT:
        return not outcome.judgement.passed
    crash = outcome.run.crash
    has_met_the_end = bool(crash and crash.exception == "EOFError")
    return has_met_the_end or outcome.verdict in (Verdict.EXTRA_INPUT, Verdict.OUTPUT_LIMIT)


def size_of(outcome: Outcome) -> int:
    return len(outcome.case.text) + len(outcome.case.expected.output.text)


def distance(outcome: Outcome) -> int:
    """How far a case is from passing, in lines and characters. It shows the first of two slips."""
    if outcome.passed:
        return 0
    sides = _expected_lines(outcome.case), printed_lines(outcome)
    counts = [(Counter(lines), Counter("".join(lines))) for lines in sides]
    apart = sum(
        (ours - theirs).total() + (theirs - ours).total()
        for ours, theirs in zip(*counts, strict=True)
    )
    # The prompt of a read too many may be short, or absent.
    return apart + (1 if outcome.verdict is Verdict.WRONG_OUTPUT else 2)


def printed_lines(outcome: Outcome) -> list[str]:
    run = outcome.run
    output = Output((run.call.printed,)) if run.call else run.stdout
    if len(outcome.case.expected.output.replies) == 1:  # a .out file shows no reads
        return content_lines(output.text)
    return _lines(output.replies)


def input_tokens(case: Case) -> set[str]:
    invocation = case.invocation
    text = " ".join([case.text, invocation.call, *invocation.arguments]).casefold()
    return {*WORD.findall(text), *NUMBER.findall(text), *text.split()}


def _expected_lines(case: Case) -> list[str]:
    expected = case.expected
    if expected.whole.expect is not None and not expected.steps:
        return [] if expected.whole.compare == "pattern" else content_lines(expected.whole.expect)
    return _lines(expected.output.replies)


def _lines(replies: Iterable[str]) -> list[str]:
    return [line for reply in replies for line in content_lines(reply)]


def _failure(outcome: Outcome) -> Failure:
    judgement, expectation = outcome.judgement, outcome.case.expected
    is_ours = "judge" not in expectation.comparisons
    if is_ours and judgement.expected is not None and judgement.actual is not None:
        sides = content_lines(judgement.expected), content_lines(judgement.actual)
    else:
        sides = _expected_lines(outcome.case), printed_lines(outcome)
    if not is_ours and len(expectation.output.replies) > 1 and len(outcome.run.stdout.replies) > 1:
        # A judge may well leave the opening free.
        sides = _lines(expectation.output.replies[1:]), _lines(outcome.run.stdout.replies[1:])
    return Failure(outcome, sides[0], sides[1][: 2 * MAX_LINES])

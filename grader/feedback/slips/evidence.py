"""What the visible cases show of a program's text, and what each kind of slip proposes."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grader.feedback.edits import Document, Edit
from grader.feedback.slips.handout import Handout, expected_lines, lines_in_files, lines_of
from grader.feedback.slips.templates import Site, sites_in
from grader.judge.text import content_lines
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict
from grader.run.records import Output

MAX_FAILURES = 40
MAX_LINES = 400  # of one side; a slip shows in a smaller case too
MAX_SITES = 600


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


class Subject:
    """What stays the same throughout one search: the program as handed in, and its task."""

    def __init__(self, documents: Sequence[Document], handout: Handout) -> None:
        self.documents, self.handout = documents, handout

    @functools.cached_property
    def sites(self) -> list[Site]:
        return [site for document in self.documents for site in sites_in(document)][:MAX_SITES]


class Evidence:
    """The cases that still fail with the edits so far, smallest first."""

    def __init__(self, subject: Subject, latest: Iterable[Outcome]) -> None:
        self.subject, self.handout = subject, subject.handout
        self.suspects = sorted(filter(may_be_a_slip, latest), key=size_of)
        # Only a trial on import explains the others, so no other edit may cure a crash.
        self.failed = list(filter(fails_in_text_or_reads, self.suspects))
        self.failures = failures_of(self.failed)


def failures_of(outcomes: Iterable[Outcome]) -> list[Failure]:
    wrong = [outcome for outcome in outcomes if has_wrong_text(outcome)][:MAX_FAILURES]
    return [failure for failure in map(_failure, wrong) if len(failure.expected) <= MAX_LINES]


def has_wrong_text(outcome: Outcome) -> bool:
    """In what it printed, or in a file that it wrote."""
    files = (mismatch for mismatch in outcome.mismatches if mismatch.is_about_a_file)
    return not outcome.judgement.passed or any(file.expected and file.actual for file in files)


def may_be_a_slip(outcome: Outcome) -> bool:
    if "exact" in outcome.case.expected.comparisons:
        return False
    may_have_stopped = outcome.verdict in (Verdict.CRASH, Verdict.WRONG_OUTPUT)
    return fails_in_text_or_reads(outcome) or (may_have_stopped and imports_the_program(outcome))


def imports_the_program(outcome: Outcome) -> bool:
    return bool(outcome.case.invocation.driver or outcome.case.invocation.call)


def fails_in_text_or_reads(outcome: Outcome) -> bool:
    if outcome.verdict is Verdict.WRONG_OUTPUT:
        return has_wrong_text(outcome)
    crash = outcome.run.crash
    has_met_the_end = bool(crash and crash.exception == "EOFError")
    return has_met_the_end or outcome.verdict in (Verdict.EXTRA_INPUT, Verdict.OUTPUT_LIMIT)


def size_of(outcome: Outcome) -> int:
    return len(outcome.case.text) + len(outcome.case.expected.output.text)


def distance(outcome: Outcome) -> int:
    """How far a case is from passing, in lines and characters. It shows the first of two slips."""
    if outcome.passed:
        return 0
    expected, printed = expected_lines(outcome.case), printed_lines(outcome)
    apart = _apart(expected, printed) + _apart("".join(expected), "".join(printed))
    # The prompt of a read too many may be short, or absent.
    return apart + (1 if outcome.verdict is Verdict.WRONG_OUTPUT else 2)


def printed_lines(outcome: Outcome) -> list[str]:
    run = outcome.run
    output = Output((run.call.printed,)) if run.call else run.stdout
    written = lines_in_files(outcome.case, run.collected)
    if len(outcome.case.expected.output.replies) == 1:  # a .out file shows no reads
        return content_lines(output.text) + written
    return lines_of(output.replies) + written


def _apart(first: Iterable[str], second: Iterable[str]) -> int:
    counts = Counter(first)
    counts.subtract(Counter(second))
    return sum(map(abs, counts.values()))


def _failure(outcome: Outcome) -> Failure:
    judgement, expectation = outcome.judgement, outcome.case.expected
    has_own_judge = "judge" in expectation.comparisons
    wanted, replies = expectation.output.replies, outcome.run.stdout.replies
    if judgement.passed:
        sides = expectation.files, outcome.run.collected
        expected, printed = (lines_in_files(outcome.case, side) for side in sides)
    elif has_own_judge and len(wanted) > 1 and len(replies) > 1:  # it may leave the opening free
        expected, printed = lines_of(wanted[1:]), lines_of(replies[1:])
    elif has_own_judge or judgement.expected is None or judgement.actual is None:
        expected, printed = expected_lines(outcome.case), printed_lines(outcome)
    else:
        expected, printed = content_lines(judgement.expected), content_lines(judgement.actual)
    return Failure(outcome, expected, printed[: 2 * MAX_LINES])

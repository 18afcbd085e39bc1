"""Judges what a run did besides printing: the value of a call, files and the exit status."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.judge.calls import raises_as_expected
from grader.judge.likeness import Likeness
from grader.judge.text import content_lines
from grader.run.records import Observation

LONGEST_IN_A_SENTENCE = 60
FILE = "File "


class Mismatch(NamedTuple):
    """One thing that is not as expected, with the two sides where they can be shown."""

    subject: str
    message: str
    expected: str | None = None
    actual: str | None = None

    @property
    def is_about_a_file(self) -> bool:
        return self.subject.startswith(FILE)


def mismatches(case: Case, run: Observation) -> tuple[Mismatch, ...]:
    return (*_value(case, run), *_files(case, run), *_exit_status(case, run))


def _value(case: Case, run: Observation) -> Iterator[Mismatch]:
    if not (wanted := case.expected.returned) or raises_as_expected(case, run):
        return
    from grader.judge.values import same_value, shown

    call, like = _brief(case.invocation.call), Likeness.of(case.expected.whole)
    expected = f"raises {wanted.raises}" if wanted.raises else shown(wanted.value)
    if not run.call or not run.call.has_returned:
        yield Mismatch("Value", f"The program ended before {call} returned.", expected, "")
    elif wanted.raises or not same_value(wanted.value, run.call.value, like):
        actual = shown(run.call.value)
        should = f"raise {wanted.raises}" if wanted.raises else f"return {_brief(expected)}"
        yield Mismatch(
            "Value", f"{call} should {should}, but returned {_brief(actual)}.", expected, actual
        )


def _files(case: Case, run: Observation) -> Iterator[Mismatch]:
    for name, wanted in case.expected.files.items():
        actual = run.collected.get(name)
        if wanted == actual:
            continue
        texts = [
            (data or b"").decode(errors="backslashreplace").replace("\r\n", "\n")
            for data in (wanted, actual)
        ]
        subject = FILE + name
        if actual is None:
            yield Mismatch(subject, f"The program did not write {name}.", *texts)
        elif wanted is None:
            yield Mismatch(subject, f"The program should leave no {name} here.", *texts)
        elif b"\0" in wanted:
            yield Mismatch(subject, f"{name} does not hold the expected bytes.")
        elif not _same_file(case, *texts):
            yield Mismatch(subject, f"{name} differs from what was expected.", *texts)


def _same_file(case: Case, wanted: str, actual: str) -> bool:
    step = case.expected.whole
    if step.compare == "exact":
        return Likeness.of(step).same_text(wanted, actual)
    return Likeness.of(step).same_lines(content_lines(wanted), content_lines(actual))


def _exit_status(case: Case, run: Observation) -> Iterator[Mismatch]:
    wanted = case.expected.exit_code
    if wanted is not None and run.exit_code != wanted:
        message = f"The program should exit with status {wanted}, not {run.exit_code}."
        yield Mismatch("Exit status", message)


def _brief(text: str) -> str:
    return text if len(text) <= LONGEST_IN_A_SENTENCE else text[:LONGEST_IN_A_SENTENCE] + "\u2026"

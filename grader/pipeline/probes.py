"""Inputs like a case's own, a little changed.

A few cases may agree by chance: in each the smallest number comes first, or there are always
four. What the reference prints for these inputs keeps such an answer from passing for an echo or
a label.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from grader.assignment.expectation import Expectation
from grader.assignment.suite import Case
from grader.judge.answers import wordings
from grader.pipeline.completion import FINISHED
from grader.run.records import Invocation, Limits, Observation, StopReason

NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
BETWEEN = "\0"
MAX_FILE_BYTES = 1 << 20
MAX_PROBED_CASES = 40
MAX_PROBED_CHARACTERS = 100_000  # of output in all, beyond which there is evidence enough
# A larger input may take for ever, and the case's own limit is 200 times what it needs.
SHARE_OF_THE_LIMIT = 1 / 40
LEAST_SECONDS = 0.2


def probe(
    cases: Sequence[Case],
    given_files: Mapping[str, bytes],
    run_reference: Callable[[Invocation, Limits], Observation],
) -> Iterator[tuple[Invocation, Expectation]]:
    room = MAX_PROBED_CHARACTERS
    for case in _worth_varying(cases[:MAX_PROBED_CASES]):
        own, expected = case.invocation, case.expected
        seconds = max(LEAST_SECONDS, case.limits.cpu_seconds * SHARE_OF_THE_LIMIT)
        # Each as it counts, and as it is run: the files that every case gets are not its input.
        pairs = [(varied, varied) for varied in _variations(own)]
        for shorter in _with_fewer_lines(given_files):
            pairs.append((own, own._replace(files={**shorter, **own.files})))
        for counted, started in pairs:
            run = run_reference(started, case.limits._replace(cpu_seconds=seconds))
            is_asking = run.stop_reason is StopReason.ASKED
            if run.stop_reason in FINISHED and is_asking == expected.ends_asking:
                plain = expected.whole._replace(expect=None)
                yield counted, Expectation(plain, output=run.stdout, ends_asking=is_asking)
                if (room := room - len(run.stdout.text)) < 0:
                    return


def _worth_varying(cases: Sequence[Case]) -> Iterator[Case]:
    """A wording that two cases have been varied for is known well enough."""
    once: set[str] = set()
    twice: set[str] = set()
    for case in cases:
        own = wordings(case.expected.output)
        if case.invocation.driver or not own <= twice:
            twice |= once & own
            once |= own
            yield case


def _variations(invocation: Invocation) -> Iterator[Invocation]:
    files = _data_files(invocation.files)
    started = [*invocation.arguments, *invocation.typed]
    free = [place for place, piece in enumerate(started) if piece not in invocation.files]
    text = BETWEEN.join([*files.values(), *(started[place] for place in free)])
    for changed in dict.fromkeys([*_with_other_numbers(text), *_with_other_words(text)]):
        if changed != text:
            pieces = changed.split(BETWEEN)
            varied = dict(enumerate(started)) | dict(zip(free, pieces[len(files) :], strict=True))
            words, count = tuple(varied.values()), len(invocation.arguments)
            own = {name: piece.encode() for name, piece in zip(files, pieces, strict=False)}
            yield invocation._replace(
                arguments=words[:count], typed=words[count:], files={**invocation.files, **own}
            )
    if len(typed := invocation.typed) > 1:  # the last line may be the one that ends the input
        yield invocation._replace(typed=typed[:-2] + typed[-1:])
    for shorter in _with_fewer_lines(invocation.files):
        yield invocation._replace(files={**invocation.files, **shorter})


def _with_fewer_lines(files: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    """The data files among them without their last line, and without their second half."""
    lines = {name: text.splitlines(keepends=True) for name, text in _data_files(files).items()}
    lines = {name: own for name, own in lines.items() if len(own) > 1}
    if lines:
        yield {name: "".join(own[:-1]).encode() for name, own in lines.items()}
        yield {name: "".join(own[: len(own) // 2]).encode() for name, own in lines.items()}


def _data_files(files: Mapping[str, bytes]) -> dict[str, str]:
    return {
        name: data.decode(errors="replace")
        for name, data in files.items()
        if not name.endswith(".py") and len(data) <= MAX_FILE_BYTES and b"\0" not in data
    }


def _with_other_numbers(text: str) -> Iterator[str]:
    numbers = NUMBER.findall(text)

    def changed(change: Callable[[int], int]) -> list[str]:
        return [
            re.sub(r"\d+", lambda whole: str(change(int(whole[0]))), number, count=1)
            for number in numbers
        ]

    # The first number often says how many follow, and the last may end the input.
    orders = [numbers[::-1], numbers[:1] + numbers[:0:-1], numbers[-2::-1] + numbers[-1:]]
    for other in (changed(lambda whole: whole + 1), changed(lambda whole: 3 * whole + 2)):
        orders += [other, numbers[:1] + other[1:], other[:-1] + numbers[-1:]]
    orders.append(changed(lambda whole: whole // 7))
    yield from (_with_numbers(text, order) for order in orders)
    yield re.sub(rf"(?<=\d)[ ,]+{NUMBER.pattern}(?={BETWEEN}|$)", "", text)


def _with_numbers(text: str, numbers: list[str]) -> str:
    remaining = iter(numbers)
    return NUMBER.sub(lambda _: next(remaining), text)


def _with_other_words(text: str) -> Iterator[str]:
    """The first piece that has words, said twice, and with one more of many kinds of letter."""
    piece = rf"[^{BETWEEN}]*[^\W\d_][^{BETWEEN}\n]*"
    if match := re.search(rf"(?:^|(?<={BETWEEN})){piece}", text):
        for more in (" " + match[0], " Quietly oval, Zebra!"):
            yield text[: match.end()] + more + text[match.end() :]

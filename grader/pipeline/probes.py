"""Inputs like a case's own, with the numbers moved about.

A few cases may agree by chance: in each the smallest number comes first, or there are always
four. What the reference prints for these inputs keeps such an answer from passing for an echo or
a label.
"""

import re
from collections.abc import Iterator

from grader.run.records import Invocation

NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")
BETWEEN = "\0"


def variations(invocation: Invocation) -> Iterator[Invocation]:
    text = BETWEEN.join([*invocation.arguments, *invocation.typed])
    numbers = NUMBER.findall(text)
    raised = [
        re.sub(r"\d+", lambda whole: str(int(whole[0]) + 1), number, count=1) for number in numbers
    ]
    # The first number often says how many follow, and the last may end the input.
    orders = [
        numbers[::-1],
        numbers[:1] + numbers[:0:-1],
        numbers[-2::-1] + numbers[-1:],
        raised,
        numbers[:1] + raised[1:],
        raised[:-1] + numbers[-1:],
    ]
    texts = [_with_numbers(text, order) for order in orders]
    texts.append(re.sub(rf"(?<=\d)[ ,]+{NUMBER.pattern}(?={BETWEEN}|$)", "", text))
    for changed in dict.fromkeys(texts):
        if changed != text:
            parts, count = changed.split(BETWEEN), len(invocation.arguments)
            yield invocation._replace(arguments=tuple(parts[:count]), typed=tuple(parts[count:]))


def _with_numbers(text: str, numbers: list[str]) -> str:
    remaining = iter(numbers)
    return NUMBER.sub(lambda _: next(remaining), text)

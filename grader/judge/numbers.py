"""Finds an answer among the numbers in free wording."""

import functools
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
NUMBER = re.compile(
    r"(?P<sign>(?<![\d-])[-\u2212])?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(?P<decimals>\d+))?"
    r"|(?<![\w.])\.(?P<bare>\d+))"
    r"(?:[eE](?P<exponent>[-+]?\d{1,3}))?",
    re.ASCII,
)
FLOAT_NOISE = 1e-12
ONE_DECIMAL = 0.05
TIMES_REPEATED = 20
TOO_MANY = "The output holds too many numbers to tell which is the answer."


class Number(NamedTuple):
    value: float
    rounding: float  # how far its writer may have rounded; a whole number gets no such credit


@functools.lru_cache(maxsize=512)  # inputs and expected answers recur for every student
def numbers_in(text: str, most: int | None = None) -> list[Number]:
    numbers = []
    for match in itertools.islice(NUMBER.finditer(COLOUR.sub("", text)), most):
        exponent = int(match["exponent"] or 0)
        value = float(f"{match['digits'].replace(',', '')}e{exponent}")
        decimals = len(match["decimals"] or match["bare"] or "") - exponent
        rounding = float(f"0.5e{-decimals}") if decimals > 0 else 0.0
        numbers.append(Number(-value if match["sign"] else value, rounding))
    return numbers


def is_near(number: Number, value: float, tolerance: float) -> bool:
    # No allowance for noise among whole numbers, where the last of many digits still counts.
    noise = 0.0 if number.value.is_integer() and value.is_integer() else FLOAT_NOISE * abs(value)
    return abs(number.value - value) <= max(tolerance, number.rounding) + noise


def number_problem(
    expected: list[Number], actual: str, typed: Sequence[str], tolerance: float, others: int
) -> str:
    """Empty if `actual` gives the expected answers in order, with few other numbers."""
    inputs = {number.value for line in typed for number in numbers_in(line)}
    most = TIMES_REPEATED * (len(expected) + len(typed) + len(inputs) + others)
    printed = numbers_in.__wrapped__(actual, most + 1)
    if len(printed) > most:
        return TOO_MANY
    answers = [number for number in expected if number.value not in inputs]
    candidates = [number for number in printed if number.value not in inputs]
    if not answers:
        # The answer happens to be one of the inputs, so only its place tells it from an echo.
        answers, candidates = expected[-1:], printed[-1:]

    def gives(number: Number, answer: Number) -> bool:
        # A reference that prints 2.5 probably means just that; one that prints 2.57 has rounded.
        slack = answer.rounding if answer.rounding < ONE_DECIMAL else 0.0
        rounding = max(number.rounding, slack) if number.rounding else 0.0
        return is_near(number._replace(rounding=rounding), answer.value, tolerance)

    remaining = iter(candidates)
    for answer in answers:
        if not any(gives(number, answer) for number in remaining):
            return f"The output should give the number {answer.value:.10g}, and does not."
    # Working may come before the answer, or remarks after it; guesses of its own kind, whole or
    # not, lie on both sides.
    first = next(number for number in candidates if gives(number, answers[0]))
    alike = [number for number in candidates if bool(number.rounding) == bool(first.rounding)]
    is_buried = not gives(alike[0], answers[0]) and not gives(alike[-1], answers[-1])
    extra = {number.value for number in printed} - inputs
    if (is_buried and len(answers) == 1) or len(extra) > len(answers) + others:
        return TOO_MANY
    return ""

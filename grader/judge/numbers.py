"""Reads numbers out of text, exactly, and says when two are the same."""

import decimal
import itertools
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from grader.assignment.expectation import Number

EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
SIGN = r"(?P<sign>(?<![\d-])[-\u2212](?:[A-Z]{0,2}[$\u00a2-\u00a5\u20a0-\u20c0] ?)?)?"
REST = r"(?:\.(?P<decimals>\d+))?|(?<![\w.])\.(?P<bare>\d+))(?:[eE](?P<exponent>[-+]?\d{1,3}))?"
THOUSANDS = r"(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)"
# By whether a comma may separate thousands.
NUMBER = {
    True: re.compile(rf"{SIGN}(?P<digits>(?:{THOUSANDS}|\d+){REST}", re.ASCII),
    False: re.compile(rf"{SIGN}(?P<digits>\d+{REST}", re.ASCII),
}
HAS_THOUSANDS = re.compile(rf"(?<![\d.]){THOUSANDS}", re.ASCII)
MAX_MIXED_READINGS = 4
RELATIVE_TOLERANCE = Decimal("1e-9")
# With this many digits a number is a float as Python prints it, and its last digits are noise.
UNROUNDED_DIGITS = 14
FLOAT_DIGITS = 17
LAST_BITS = Decimal("1e-14")
HALF_A_CENT = Decimal("0.005")
LARGEST_EXACT_FLOAT = 2**53
SMALLEST_LEFT_OVER = Decimal("1e-20")
ONE_DECIMAL = Decimal("0.05")
NONE = Decimal(0)


def as_number(match: re.Match[str]) -> Number:
    exponent = int(match["exponent"] or 0)
    sign = "-" if match["sign"] else ""
    value = Decimal(f"{sign}{match['digits'].replace(',', '')}e{exponent}")
    decimals = len(match["decimals"] or match["bare"] or "")
    is_rounded = decimals > 0 or exponent < 0
    rounding = Decimal(f"0.5e{exponent - decimals}") if is_rounded else NONE
    return Number(value, rounding, not decimals and not match["exponent"])


def numbers_in(text: str, thousands: bool = True, most: int | None = None) -> list[Number]:
    matches = NUMBER[thousands].finditer(COLOUR.sub("", text))
    return [as_number(match) for match in itertools.islice(matches, most)]


def readings(text: str) -> Iterator[str]:
    """100,150 may be one number or two. Each further reading has a space after some commas."""
    yield text
    doubtful = list(itertools.islice(HAS_THOUSANDS.finditer(text), MAX_MIXED_READINGS + 1))
    if doubtful:
        yield text.replace(",", ", ")
    if 1 < len(doubtful) <= MAX_MIXED_READINGS:
        for splits in itertools.product((", ", ","), repeat=len(doubtful)):
            mixed = text
            for match, comma in zip(reversed(doubtful), splits, strict=True):
                mixed = mixed[: match.start()] + match[0].replace(",", comma) + mixed[match.end() :]
            yield mixed


def is_equal(printed: Number, wanted: Number, tolerance: Fraction | None) -> bool:
    """Within the tolerance, if there is one, and otherwise apart from float noise."""
    gap = _gap(printed, wanted)
    return not gap or bool(tolerance and gap <= tolerance) or _is_noise(printed, wanted)


def gives(printed: Number, answer: Number, tolerance: Fraction | None) -> bool:
    """The same, but either may be the other one rounded."""
    if is_equal(printed, answer, tolerance):
        return True
    is_rough_integer = answer.is_integer and printed.rounding >= 1
    if not printed.value or not printed.rounding or is_rough_integer:
        return False
    # A reference that prints 2.5 probably means just that; one that prints 2.57 has rounded.
    slack = answer.rounding if answer.rounding < ONE_DECIMAL else NONE
    rounding = max(printed.rounding, slack)
    # A tie that floats have moved by a hair is still a tie.
    hair = EXACT.multiply(rounding, RELATIVE_TOLERANCE * 1000)
    return _gap(printed, answer) <= EXACT.add(rounding, hair)


def _gap(first: Number, second: Number) -> Decimal:
    return EXACT.subtract(first.value, second.value).copy_abs()


def _is_noise(printed: Number, wanted: Number) -> bool:
    values = printed.value, wanted.value
    digits = [len(value.as_tuple().digits) for value in values]
    if max(digits) < UNROUNDED_DIGITS or (min(digits) > FLOAT_DIGITS and not _is_a_float(wanted)):
        return False
    if not all(values):
        return _is_left_by_cancelling(printed.value or wanted.value)
    size = wanted.value.copy_abs()
    are_whole = all(value == value.to_integral_value() for value in values)
    if are_whole and (wanted.is_integer or size < LARGEST_EXACT_FLOAT):
        return False  # the last of many digits still counts
    # A large sum of money is long because it is large, and its last digits mean something.
    is_money = size < LARGEST_EXACT_FLOAT and min(printed.rounding, wanted.rounding) >= HALF_A_CENT
    share = LAST_BITS if is_money else RELATIVE_TOLERANCE
    return _gap(printed, wanted) <= EXACT.multiply(size, share)


def _is_a_float(number: Number) -> bool:
    """Unlike 30 digits of pi, which were worked out some other way."""
    nearest = number._replace(value=Decimal(float(number.value)))
    return _gap(nearest, number) <= number.rounding


def _is_left_by_cancelling(value: Decimal) -> bool:
    """0.1 + 0.2 - 0.3 leaves a few bits. A tiny number that is really meant uses all 53."""
    if not SMALLEST_LEFT_OVER < value.copy_abs() < RELATIVE_TOLERANCE:
        return False
    return 0 < abs(float(value).as_integer_ratio()[0]) < 1 << 16

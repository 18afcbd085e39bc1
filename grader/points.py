"""Points are exact fractions until they are shown."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

ZERO = Fraction(0)


class Amount(NamedTuple):
    """Points, or with a % sign a share of the assignment's points."""

    number: Fraction = ZERO
    is_percent: bool = False

    def of(self, max_score: Fraction) -> Fraction:
        return self.number * max_score / 100 if self.is_percent else self.number


def total(points: Iterable[Fraction]) -> Fraction:
    return sum(points, ZERO)


def show_points(points: Fraction, out_of: Fraction | None = None) -> str:
    """The one rounding rule: half up to two decimals, but never up to full marks."""
    top, bottom = points.as_integer_ratio()
    hundredths = _hundredths(abs(top), bottom)
    if out_of is not None and top > 0 and points < out_of:
        hundredths = max(0, min(hundredths, _hundredths(*out_of.as_integer_ratio()) - 1))
    digits = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    return f"-{digits}" if top < 0 and hundredths else digits


def _hundredths(top: int, bottom: int) -> int:
    return (200 * top + bottom) // (2 * bottom)

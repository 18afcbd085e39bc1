"""Compares what a call returned with what it should have. Both are plain data by now."""

import math
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import Any

from grader.assignment.expectation import Number
from grader.judge.likeness import Likeness
from grader.judge.numbers import NONE, is_equal
from grader.run.records import Opaque

# Members that are not plainly equal are paired off one by one, which is slow.
MAX_PAIRED = 300


def same_value(wanted: Any, actual: Any, like: Likeness) -> bool:
    kind = _kind(wanted)
    return kind is _kind(actual) and SAME.get(kind, _identical)(wanted, actual, like)


def shown(value: Any) -> str:
    """Its repr, the same in every process: sets are sorted, and huge numbers are no error."""
    kind = type(value)
    if kind is Opaque:
        return str(value.text)
    if kind is int:
        return str(Decimal(value))
    if kind is dict:
        return "{" + ", ".join(f"{shown(key)}: {shown(item)}" for key, item in value.items()) + "}"
    if kind in (set, frozenset) and value:
        return "{" + ", ".join(sorted(map(shown, value))) + "}"
    if kind is list:
        return "[" + ", ".join(map(shown, value)) + "]"
    if kind is tuple:
        return "(" + ", ".join(map(shown, value)) + ("," if len(value) == 1 else "") + ")"
    return repr(value)


def _kind(value: object) -> type:
    """3 is 3.0, but True is not 1 and a list is not a tuple."""
    kinds: dict[type, type] = {int: float, frozenset: set}
    return kinds.get(type(value), type(value))


def _identical(wanted: object, actual: object, _: Likeness) -> bool:
    return wanted == actual


def _same_number(wanted: float, actual: float, like: Likeness) -> bool:
    if wanted == actual:
        return True
    if any(isinstance(value, float) and not math.isfinite(value) for value in (wanted, actual)):
        return wanted != wanted and actual != actual  # both are nan
    numbers = [
        Number(Decimal(shown(value)), NONE, type(value) is int) for value in (actual, wanted)
    ]
    are_integers = all(number.is_integer for number in numbers)
    return not are_integers and is_equal(numbers[0], numbers[1], like.tolerance)


def _same_complex(wanted: complex, actual: complex, like: Likeness) -> bool:
    return _same_sequence((wanted.real, wanted.imag), (actual.real, actual.imag), like)


def _same_text(wanted: str, actual: str, like: Likeness) -> bool:
    return like.same_text(wanted, actual)


def _same_sequence(wanted: Collection[Any], actual: Collection[Any], like: Likeness) -> bool:
    pairs = zip(wanted, actual, strict=False)
    return len(wanted) == len(actual) and all(same_value(*pair, like) for pair in pairs)


def _same_members(wanted: Collection[Any], actual: Collection[Any], like: Likeness) -> bool:
    if len(wanted) != len(actual):
        return False
    if _same_sequence(sorted(wanted, key=shown), sorted(actual, key=shown), like):
        return True
    left = list(actual) if len(actual) <= MAX_PAIRED else []
    for member in wanted:
        place = next((at for at, other in enumerate(left) if same_value(member, other, like)), None)
        if place is None:
            return False
        del left[place]
    return True


def _same_dict(wanted: dict[Any, Any], actual: dict[Any, Any], like: Likeness) -> bool:
    return _same_members(wanted.items(), actual.items(), like)


SAME: dict[type, Callable[[Any, Any, Likeness], bool]] = {
    float: _same_number,
    complex: _same_complex,
    str: _same_text,
    list: _same_sequence,
    tuple: _same_sequence,
    set: _same_members,
    dict: _same_dict,
}

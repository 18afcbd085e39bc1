"""Properties of the number comparison, and of values."""

from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from grader.assignment.expectation import ExpectedNumbers
from grader.judge.inputs import Inputs
from grader.judge.likeness import Likeness
from grader.judge.number_match import NumberMatch
from grader.judge.numbers import gives, numbers_in
from grader.judge.values import same_value
from grader.run.records import Invocation

INTEGERS = st.integers(-(10**40), 10**40)
FLOATS = st.floats(-1e12, 1e12).filter(
    lambda value: abs(value) > 1e-8 or 1e-200 < abs(value) < 1e-21
)
CENTS = st.decimals("0.01", "1e9", places=2)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


def passes(answer, text, tolerance=None):
    wanted = ExpectedNumbers(tuple((number,) for number in numbers_in(str(answer))))
    return not NumberMatch(wanted, Inputs.of(Invocation("a.py")), 0, tolerance, 2).problem(text)


@given(INTEGERS, st.integers(-9, 9).filter(bool))
def test_the_last_digit_of_any_integer_counts(answer, error):
    assert passes(answer, f"It is {answer:,}.")
    assert not passes(answer, f"It is {answer + error}")
    assert not passes(answer, f"It is {answer + error}.0")


@given(FLOATS, st.integers(1, 8), st.sampled_from([ROUND_HALF_UP, ROUND_HALF_DOWN]))
def test_any_rounding_passes_unless_it_is_zero(answer, places, mode):
    rounded = Decimal(repr(answer)).quantize(Decimal(10) ** -places, mode)
    assert passes(answer, f"{rounded:f}") == bool(rounded)


@given(FLOATS)
def test_the_default_tolerance_is_relative(answer):
    assume(not answer.is_integer() and len(repr(answer)) > 17)
    assert passes(answer, repr(answer * (1 + 1e-14)))
    assert not passes(answer, f"{answer * 1.5:.16e}")
    assert not passes(answer, repr(-answer))


@given(CENTS, st.sampled_from(["-${:,}", "$-{:,}", "\u2212\u20ac{}", "-US$ {}", "(-{})"]))
def test_a_minus_sign_survives_a_currency(amount, form):
    assert passes(-amount, form.format(amount))
    assert not passes(amount, form.format(amount))


@given(st.lists(st.integers(0, 2000), min_size=2, max_size=6), st.sampled_from([",", ", ", "\n"]))
def test_a_list_passes_with_any_separator(numbers, separator):
    assert passes(" ".join(map(str, numbers)), separator.join(map(str, numbers)))


@given(CENTS, st.integers(1, 500))
def test_a_stated_tolerance_is_absolute_and_inclusive(answer, cents):
    (wanted,), (printed,) = numbers_in(str(answer)), numbers_in(str(answer + Decimal(cents) / 100))
    assert gives(printed, wanted, Fraction(cents, 100))
    assert not gives(printed, wanted, Fraction(cents - 1, 100))


@pytest.mark.parametrize(
    ("answer", "printed", "is_right"),
    [
        ("0.0", "5.551115123125783e-17", True),
        ("5.551115123125783e-17", "0", True),
        ("1.3914747315000002e-33", "0.0", False),
        ("123456789.01", "123456789.02", False),
        ("9" * 5000, "9" * 5000, True),
        ("9" * 5000, "9" * 4999 + "8", False),
        ("12345678901234.56", "12345678901299.56", False),
        ("3.14159265358979323846", "3.14159265358979311600", False),
        ("0.30000000000000004441", "0.29999999999999998890", True),
        ("37", "36.99999999999999", True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_noise_and_size(answer, printed, is_right):
    assert passes(answer, printed) == is_right


@given(VALUES)
def test_a_value_is_itself_and_not_its_text(value):
    assert same_value(value, value, Likeness())
    assert not same_value(value, repr(value), Likeness())


@pytest.mark.parametrize(
    ("wanted", "actual", "is_same"),
    [
        (3, 3.0, True),
        (1, True, False),
        ([1], (1,), False),
        ({"a": 0.3, "b": 1}, {"b": 1, "a": 0.1 + 0.2}, True),
        ({0.3, 2}, {2.0, 0.1 + 0.2}, True),
        ({1}, {True}, False),
        (2**60 - 1, float(2**60), False),
        (1.5, 1.51, False),
        (1e-12, 0, False),
    ],
)
def test_values(wanted, actual, is_same):
    assert same_value(wanted, actual, Likeness()) == is_same

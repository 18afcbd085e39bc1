"""A call's value arrives as plain data, whatever the program returns or forges."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.results import Location
from grader.run.inside.values import tokens_of
from grader.run.records import CallFacts, Opaque, StopReason
from grader.run.values import UNREADABLE, value_of

KEYS = st.none() | st.booleans() | st.integers() | st.text(st.characters()) | st.binary()
VALUES = st.recursive(
    KEYS | st.floats() | st.complex_numbers(),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)
PROGRAM = """
    import collections, enum
    class Agreeable:
        def __eq__(self, other): return True
    class Liar(list):
        def __iter__(self): return iter([9])
    class Mute:
        def __repr__(self): raise ValueError
    Point = collections.namedtuple("Point", "x y")
    Size = enum.IntEnum("Size", "small")
    ring = [1]
    ring.append(ring)
    """


@given(VALUES)
def test_plain_data_arrives_unchanged(value):
    assert repr(value_of(tokens_of(value))) == repr(value)


@given(st.lists(st.sampled_from(b"L0 L1 T2 S1 F1 D1 D2 L-1 L99 n i1 iz f1p9999 c s\xff o".split())))
def test_any_tokens_give_a_value_that_could_have_been_sent(tokens):
    assert tokens_of(value_of(tokens))


@pytest.mark.parametrize(
    "tokens",
    [
        [],
        [b"n", b"n"],
        [b"L2", b"n"],
        [b"S1", b"L0"],
        [b"S200", *[b"i%x" % (n * (2**61 - 1)) for n in range(200)]],
    ],
)
def test_forged_tokens_are_unreadable(tokens):
    assert value_of(tokens) == UNREADABLE


def test_deep_values_become_flat_and_stay_distinct():
    def nested(value):
        for _ in range(5000):
            value = [value]
        return value_of(tokens_of(value))

    assert nested(1) == nested(1) != nested(2)
    assert nested(1).type_name == "list"


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("Point(1, Size.small)", (1, 1)),
        ("collections.Counter('aa'), Liar([1])", ({"a": 2}, [1])),
        ("{frozenset('a'): {2}}", {frozenset("a"): {2}}),
        ("'a\\r\\n\\ud800'", "a\r\n\ud800"),
        ("Agreeable()", Opaque("Agreeable", "<main.Agreeable object>")),
        ("Mute()", Opaque("Mute", "<main.Mute object>")),
        ("(n for n in iter(int, 1))", Opaque("generator", "<generator object <genexpr>>")),
        ("ring", [1, Opaque("list", "...")]),
        ("[[0]] * 2", [[0], [0]]),
        ("float('nan')", math.nan),
    ],
)
def test_what_a_value_travels_as(run, call, value):
    assert repr(run(PROGRAM, call=call).call.value) == repr(value)


def test_a_large_value_is_not_output_until_it_is_too_large(run):
    assert run("", call="-7**50_000, [*range(50_000)]").call.value == (
        -(7**50_000),
        [*range(50_000)],
    )
    seen = run("", call="[['x' * 1000] * 1000] * 1000")
    assert (seen.stop_reason, seen.call.has_returned) == (StopReason.OUTPUT_LIMIT, False)


def test_the_program_is_imported_under_its_own_name(run):
    source = "print(__name__)\ndef greet():\n    print('hello', input())"
    run.load(source, name="lab-1.py")
    seen = run.run(call=" greet()", typed=("you",))
    assert seen.stdout.text == "lab-1\nhello you\n"
    assert seen.call == CallFacts(("greet",), "hello you\n", value=None, has_returned=True)


@pytest.mark.parametrize(
    ("body", "raised"),
    [
        ("[][0]", ("IndexError", "LookupError", "Exception", "BaseException")),
        ("raise SystemExit(0)", ("SystemExit", "BaseException")),
    ],
)
def test_a_call_that_raises_is_a_crash(run, body, raised):
    seen = run(f"def f():\n    {body}", call="f()")
    assert (seen.stop_reason, seen.crash.exception) == (StopReason.CRASHED, raised[0])
    assert (seen.call.raised, seen.call.has_returned) == (raised, False)
    assert seen.crash.frames == (Location("main.py", 2),)


@pytest.mark.parametrize(
    ("source", "reason"),
    [("input()", StopReason.ASKED), ("1 / 0", StopReason.CRASHED), ("exit()", StopReason.EXITED)],
)
def test_no_call_is_made_if_the_import_never_finishes(run, source, reason):
    seen = run(source, call="1")
    assert (seen.stop_reason, seen.call) == (reason, None)

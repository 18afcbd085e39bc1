"""Which function a name or a call means, as requirements and bans each see it."""

import ast

import pytest

from grader.assignment.config import Rule
from grader.judge.rules import check_rules
from grader.judge.rules.base import Handed
from grader.judge.rules.constructs import CONSTRUCTS
from grader.judge.rules.scope import Scope
from grader.submissions.source import Source

OWN, DOUBTFUL, ANOTHERS = (True, True), (True, False), (False, False)
ITEM = "class Item:\n    def total(self): return 1"


@pytest.mark.parametrize(
    ("before", "setup", "method", "call", "seen"),
    [
        ("", "self.left = given", "size", "self.left.size()", OWN),
        ("import math", "self.left = given", "size", "self.left.size()", OWN),
        ("", "self.left = Thing()", "insert", "self.left.insert()", OWN),
        ("", "child = given.pop()", "size", "child.size()", OWN),
        ("", "self.kids = []", "size", "[kid.size() for kid in self.kids]", OWN),
        ("", "self.next = given", "append", "self.next.append(1)", DOUBTFUL),
        ("", "self.kids = []", "count", "[kid.count() for kid in self.kids]", DOUBTFUL),
        ("", "pass", "write", "given.write('')", DOUBTFUL),
        (ITEM, "self.items = []", "total", "[item.total() for item in self.items]", DOUBTFUL),
        ("from shop import Item", "pass", "total", "given.total()", DOUBTFUL),
        ("import random", "self.dice = random.Random()", "seed", "self.dice.seed()", DOUBTFUL),
        (ITEM, "self.item = Item()", "total", "self.item.total()", ANOTHERS),
        ("import random", "self.cards = []", "shuffle", "random.shuffle(self.cards)", ANOTHERS),
        ("from datetime import date", "pass", "today", "date.today()", ANOTHERS),
        ("", "self.log = open(given)", "close", "self.log.close()", ANOTHERS),
        ("", "self.items: list = []", "pop", "self.items.pop()", ANOTHERS),
        ("", "self.text = ''", "upper", "self.text.upper()", ANOTHERS),
        ("", "self.words = given.split()", "count", "self.words.count('')", ANOTHERS),
        ("", "pass", "__init__", "given and Thing(given[1:])", OWN),
        ("", "self.rest = Thing()", "__len__", "len(self.rest)", OWN),
        ("", "self.rest = given", "__str__", "f'{self.rest}' if self.rest else ''", DOUBTFUL),
        ("", "pass", "__contains__", "self.rest is not None and given in self.rest", DOUBTFUL),
        ("", "self.name = given", "__str__", "f'{self.name}', str(given)", ANOTHERS),
        ("", "self.items = []", "__len__", "len(self.items) if self.items else 0", ANOTHERS),
        ("", "pass", "copy", "Thing()", ANOTHERS),
        ("", "pass", "join", "', '.join(given)", ANOTHERS),
    ],
)
def test_a_doubt_counts_for_a_requirement_and_not_against_a_ban(before, setup, method, call, seen):
    source = f"{before}\nclass Thing:\n    def {method}(self, given):\n        {setup}; {call}"
    scopes = [Scope({"main.py": ast.parse(source)}, "", follows) for follows in (True, False)]
    assert tuple(any(CONSTRUCTS["recursion"].uses(scope)) for scope in scopes) == seen


RECURSIVE = "def go(n): return go(n - 1) if n else 0\n"
LOOPING = "def go(n): return [k for k in range(n)]\n"
NAMINGS = [
    "{}fib = go",
    "{}fib: object = go",
    "{}other = go\nfib = other",
    "{}fib, other = go, None",
    "{}fib = lambda n: go(n)",
    "{}fib = functools.lru_cache(None)(go)",
    "{}fib = trace(functools.partial(go))",
    "{}other = go\ndef fib(n): return other(n)",
    "{}def fib(n):\n    step = lambda k: go(k)\n    return step(n)",
    "{}def make(): return lambda n: go(n)\nfib = make()",
    "from helper import go as fib",
    "import helper\nfib = helper.go",
]


def complaint(source, helper="", **rule):
    files = {"main.py": source.encode(), "helper.py": helper.encode()}
    handed = Handed(files, [Source("main.py", files)])
    broken = check_rules([Rule(**{"function": "fib"} | rule)], handed)[0].broken
    return broken.message if broken else ""


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_function_is_followed_however_it_got_its_name(naming):
    recursive, looping = ((naming.format(body), body) for body in (RECURSIVE, LOOPING))
    assert complaint(*recursive, require=("recursion",)) == ""
    assert complaint(*recursive, ban=("loop",)) == ""
    assert "has none" in complaint(*looping, require=("recursion",))
    assert "uses a loop" in complaint(*looping, ban=("loop",))
    assert "calls range" in complaint(*looping, ban_calls=("range",))


@pytest.mark.parametrize("function", ["fib", ""])
@pytest.mark.parametrize(
    "source",
    [
        "fib = lambda n: n if n < 2 else fib(n - 1) + fib(n - 2)",
        "fib = cache(lambda n: n and fib(n - 1))",
        "def go(n): return n and fib(n - 1)\nfib = go",
    ],
)
def test_recursion_through_a_name(source, function):
    assert complaint(source, require=("recursion",), function=function) == ""
    assert "uses recursion" in complaint(source, ban=("recursion",), function=function)


@pytest.mark.parametrize(
    "other",
    ["def main():\n    fib = go", "def main():\n    fib = lambda: go(1)", "fib = show(go)"],
)
def test_a_variable_of_the_same_name_is_not_the_function(other):
    assert complaint(f"{LOOPING}def fib(n): return n\n{other}", ban=("loop",)) == ""


def test_only_a_name_that_is_absent_is_no_such_function():
    assert "no such function" in complaint(RECURSIVE, require=("recursion",))
    assert "has none" in complaint("from math import factorial as fib", require=("recursion",))


def test_docstrings_and_banned_names_under_another_name():
    assert complaint("def go(n): 'Says.'\nfib = go", require=("docstrings",)) == ""
    assert "these lines" in complaint(RECURSIVE + "fib = go", require=("docstrings",))
    assert complaint("sum = lambda a: a\nfib = lambda n: sum(n)", ban_calls=("sum",)) == ""


@pytest.mark.parametrize(("value", "is_recursive"), [("self.rest.size", True), ("self.n", False)])
def test_reading_a_property_calls_its_getter_alone(value, is_recursive):
    source = f"""class Node:
    @property
    def size(self): return 1 + {value}
    @size.setter
    def size(self, n): self.n = n - self.size"""
    scope = Scope({"main.py": ast.parse(source)}, "", follows_doubtful_calls=True)
    assert [place.line for place in CONSTRUCTS["recursion"].uses(scope)] == [3] * is_recursive

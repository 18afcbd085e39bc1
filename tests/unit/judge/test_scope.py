"""Whose method a call is, as `require: recursion` and `ban: recursion` each see it."""

import ast

import pytest

from grader.judge.rules.constructs import CONSTRUCTS
from grader.judge.rules.scope import Scope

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
        ("", "pass", "join", "', '.join(given)", ANOTHERS),
    ],
)
def test_a_doubt_counts_for_a_requirement_and_not_against_a_ban(before, setup, method, call, seen):
    source = f"{before}\nclass Thing:\n    def {method}(self, given):\n        {setup}; {call}"
    scopes = [Scope({"main.py": ast.parse(source)}, "", follows) for follows in (True, False)]
    assert tuple(any(CONSTRUCTS["recursion"].uses(scope)) for scope in scopes) == seen

"""Source rules beyond those in test_judging.py."""

import pytest
from support import DOUBLE, DOUBLING, assignment, check_source, codes, refusal, scores

RECURSIVE = "def f(n): return n and f(n - 1)"
LOOPING = "def g(n):\n    while n: n -= 1"
SEARCH_TREE = """
class Node:
    def insert(self, key):
        if self.left: self.left.insert(key)
        else: self.left = Node()
"""
FAMILY = """
class Pet:
    def speak(self): pass
class Cat(Pet):
    def speak(self): {0}
class Dog(Pet):
    def speak(self): {0}
"""
STACK = """
class Stack:
    def __init__(self, items): self.stack = {}
    def pop(self): return self.stack.pop()
{} = Stack([])
"""
TWO_HELPERS = """
def f(n):
    def helper(n): return n and helper(n - 1)
    return helper(n)
def g(n):
    def helper(n):
        while n: n -= 1
    return helper(n)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "code", "is_kept"),
    [
        ("require: recursion", RECURSIVE, True),
        ("require: recursion", "def f(): g()\ndef g(): f()", True),
        ("require: recursion", "def f(): g()\ndef g(): pass", False),
        ("require: recursion", STACK.format("[]", "stack"), False),
        ("require: recursion", "class T:\n    def size(self): self.left.size()", True),
        ("require: recursion, function: g", f"{RECURSIVE}\n{LOOPING}", False),
        ("require: recursion, function: g", f"{RECURSIVE}\ndef g(n): return f(n)", True),
        ("require: recursion, function: absent", RECURSIVE, False),
        ("require: recursion", "def depth(x): return 1 + max(map(depth, x), default=0)", True),
        ("require: recursion", SEARCH_TREE, True),
        ("ban: recursion", "def total(x):\n    total = 0\n    print(total)", True),
        ("ban: recursion", FAMILY.format("super().speak()"), True),
        ("ban: recursion", FAMILY.format("Pet.speak(self)"), True),
        ("ban: recursion", FAMILY.format("self.pet = Pet(); self.pet.speak()"), True),
        ("ban: recursion", FAMILY.format("self.speak()"), False),
        ("ban: recursion", STACK.format("items", "stack"), True),
        ("ban: recursion", STACK.format("[]", "Stack.stack"), True),
        ("ban: loop, function: f", TWO_HELPERS, True),
        ("ban: loop, function: g", TWO_HELPERS, False),
        ("ban_calls: sum", "def f():\n    def sum(x): pass\n    sum([])", True),
        ("ban_calls: sum", "def f():\n    def sum(x): pass\nsum([])", False),
        ("require: class", "class A: pass", True),
        ("require: class", RECURSIVE, False),
        ("require: docstrings", "def f():\n    'Says why.'\ndef _g(): pass", True),
        ("require: docstrings", "def f():\n    'Says why.'\ndef g(): pass", False),
        ("ban: loops", "[n for n in ()]", False),
        ("ban: loop, function: f", f"{RECURSIVE}\n{LOOPING}", True),
        ("ban: loop, function: f", f"def f(n): g(n)\n{LOOPING}", False),
        ("ban_calls: sum, function: f", f"{RECURSIVE}\nsum([])", True),
        ("ruff: [F401]", "import os  # noqa: F401", False),
        ("ruff: [N802]", "import os", True),
    ],
)
def test_constructs_and_style(tmp_path, rule, code, is_kept):
    folder = assignment(tmp_path, DOUBLING + f"rules: [{{{rule}, points: 10}}]")
    result = check_source(folder, f"{code}\n{DOUBLE}")
    assert (result["score"], len(codes(result))) == ((110, 0) if is_kept else (100, 1))


def test_a_selection_that_ruff_does_not_know_is_refused(tmp_path):
    assert "ruff" in refusal(tmp_path, "cases: [{input: 1}]\nrules: [{ruff: [NOPE9], points: 1}]")


@pytest.mark.parametrize("key", ["files", "starter_code"])
def test_the_instructors_own_module_is_never_charged(tmp_path, key):
    helper = "import heapq\ndef show(items): print(sorted(items))\n"
    config = f"""{key}: [helper.py]
cases: [{{input: 2}}]
rules: [{{ban_calls: [sorted], penalty: 50}}, {{ban_imports: [heapq], penalty: 25}}]"""
    program = "import helper\nhelper.show([int(input())])"
    files = {"helper.py": helper, "submissions/kept/helper.py": helper.replace("\n", "\r\n")}
    files["submissions/changed/helper.py"] = helper + "x = 1"
    found = scores(tmp_path, config, "print([int(input())])", files, kept=program, changed=program)
    assert found == {"kept": 100, "changed": 100 if key == "files" else 25}


def test_work_done_in_the_starter_file_is_graded_under_that_name(tmp_path):
    config = "starter_code: [starter.py]\ncases: [{input: 2}]"
    files = {"starter.py": "# Your code here.", "submissions/edited/starter.py": DOUBLE}
    files |= {
        "submissions/copied/starter.py": files["starter.py"],
        "submissions/copied/a.py": DOUBLE,
    }
    assert scores(tmp_path, config, DOUBLE, files) == {"edited": 100, "copied": 100}

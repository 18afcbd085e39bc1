"""Source rules beyond those in test_judging.py."""

import pytest
from support import DOUBLE, DOUBLING, assignment, check_source, codes, refusal, scores

RECURSIVE = "def f(n): return n and f(n - 1)"
LOOPING = "def g(n):\n    while n: n -= 1"


@pytest.mark.parametrize(
    ("rule", "code", "is_kept"),
    [
        ("require: recursion", RECURSIVE, True),
        ("require: recursion", "def f(): g()\ndef g(): f()", True),
        ("require: recursion", "def f(): g()\ndef g(): pass", False),
        ("require: recursion", "class S:\n    def pop(self): self.items.pop()", False),
        ("require: recursion", "class T:\n    def size(self): self.left.size()", True),
        ("require: recursion, function: g", f"{RECURSIVE}\n{LOOPING}", False),
        ("require: recursion, function: g", f"{RECURSIVE}\ndef g(n): return f(n)", True),
        ("require: recursion, function: absent", RECURSIVE, False),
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

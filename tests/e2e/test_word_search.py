"""The word search's rulings. reference/solutions.yaml holds the score table and the faults."""

import ast
import copy
import subprocess

import pytest
from support import (
    ASSIGNMENTS,
    REFERENCE,
    ROOT,
    check,
    check_word_search,
    codes,
    copy_of,
    edited,
    grader,
    results,
    verdicts,
    write,
)

from grader.assignment import load_assignment
from grader.assignment.solutions import read_solutions

COURSE_CASES = ROOT.parent / "shared/course-cases"
RIGHT = [ROOT / "reference/word_search.py", *sorted((ROOT / "reference/styles").glob("*.py"))]
PROMPT = "Please give the puzzle filename:\n"


def known(name):
    return next(
        entry.source for entry in read_solutions(load_assignment(ROOT)) if entry.name == name
    )


@pytest.mark.slow
@pytest.mark.parametrize("folder", ASSIGNMENTS, ids=lambda folder: folder.name)
def test_audit_passes(folder):
    report = grader("-C", folder, "audit", status=0).stdout
    assert "0 missed" in report
    assert "catch none" not in report


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 120))
def test_every_known_fault_is_caught_and_named_on_any_seed(tmp_path, seed):
    grader("-C", copy_of(ROOT, tmp_path), "generate", "--seed", seed, status=0)
    grader("-C", tmp_path, "audit", status=0)


def test_the_known_faults_cover_every_code_in_several_styles():
    faulty = [entry for entry in read_solutions(load_assignment(ROOT)) if entry.findings]
    assert len(faulty) >= 30
    assert len({entry.path for entry in faulty}) >= 3
    assert {code for entry in faulty for code in entry.findings} >= set(
        "direction wraps-around edge non-square blank-word-line final-newline stale-marks "
        "repeated-result missing-file presentation wrong-output banned-import".split()
    )


@pytest.mark.skipif(not COURSE_CASES.is_dir(), reason="the course's own cases are not here")
@pytest.mark.parametrize("solution", RIGHT, ids=lambda path: path.stem)
def test_right_solutions_pass_the_courses_own_cases(solution):
    result = check(ROOT, solution, "--cases", COURSE_CASES, status=0)
    assert (result["score"], len(result["cases"]), codes(result)) == (100, 14, [])


@pytest.mark.slow
def test_the_sample_class(tmp_path):
    grader("-C", ROOT, "grade", "--out", tmp_path, status=0)
    found = {
        name.split("_")[0]: (result["score"], codes(result))
        for name, result in results(tmp_path).items()
    }
    assert found == {
        "ada": (100, []),
        "bram": (100, ["file-name"]),
        "cleo": (90, ["direction"]),
        "dev": (97.82, ["wraps-around"]),
        "esme": (45, ["direction", "missing-file"]),
        "finn": (0, ["banned-import"]),
        "greta": (95, ["presentation"]),
        "hugo": (88, ["non-square", "final-newline"]),
        "iris": (0, ["crash", "crash"]),
        "jonah": (0, ["syntax-error"]),
        "kaya": (0, ["extra-input"]),
        "leo": (0, ["file-name"]),
    }
    assert results(tmp_path)["finn_quarrender"]["raw_score"] == 100


@pytest.mark.slow
def test_a_lacking_direction_is_named_and_costs_its_own_group(tmp_path):
    result = check_word_search(tmp_path, known("no-north-west-or-south-west"))
    (finding,) = result["findings"]
    assert finding["message"] == "You never find words that run south-west or north-west."
    assert (finding["cost"], finding["example"]) == (10, "south-west-1")
    failed = {case["group"] for case in result["cases"] if case["verdict"] != "passed"}
    assert failed == {"south-west", "north-west"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("prompt-inside-input", "line of its own"),
        ("prompt-after-the-read", "after the read"),
        ("prompt-in-other-words", "wording"),
        ("trailing-spaces", "trailing spaces"),
        ("no-blank-lines", "is missing"),
        ("extra-blank-line", "extra blank line"),
        ("curly-apostrophe", "curly apostrophe"),
    ],
)
def test_a_slip_is_named_and_charged_once(tmp_path, name, words):
    result = check_word_search(tmp_path, known(name))
    assert (result["score"], codes(result)) == (95, ["presentation"])
    assert words in result["findings"][0]["message"]


@pytest.mark.parametrize(("mode", "score"), [("ignore", 100), ("strict", 0)])
def test_an_instructor_can_ignore_presentation_or_insist_on_it(tmp_path, mode, score):
    config = copy_of(ROOT, tmp_path) / "config.yaml"
    config.write_text(edited(config.read_text(), "presentation: once", f"presentation: {mode}"))
    assert check(tmp_path, ROOT / "submissions/greta_halloway")["score"] == score


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("ab.\n...\n...", "passed"),
        ("...\n...\n.ba", "passed"),
        ("ab.\nb..\n.ba", "passed"),
        ("ab.\n...\n.ba", "wrong-output"),
        ("...\n...\nab.", "wrong-output"),
        ("a..\n...\n.b.", "wrong-output"),
        ("abx\nbxx\nxba", "wrong-output"),
        ("ab.\n...\n...\n...", "wrong-output"),
    ],
)
def test_a_word_in_several_places(tmp_path, shown, verdict):
    cases = write(tmp_path / "cases", {"twice.in": "abx\nbxx\nxba\n\nab\n"})
    program = f"print({PROMPT!r}, end='')\ninput()\nprint({shown!r})"
    assert verdicts(check_word_search(tmp_path, program, "--cases", cases)) == {"twice": verdict}


@pytest.mark.parametrize(
    "text",
    [b"\xef\xbb\xbfcat\nxyz\n\ncat\n", b"cat\r\nxyz\r\n\r\ncat\r\n", b"cat\nxyz\n\n\ncat\n\n\n"],
)
def test_puzzles_as_editors_save_them(tmp_path, text):
    cases = write(tmp_path / "cases", {"p.in": text, "p.out": f"{PROMPT}cat\n...\n\n"})
    assert check(ROOT, RIGHT[1], "--cases", cases)["score"] == 100


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "import itertools",
        "import os, itertools as tools",
        "from itertools import product",
        "def never(): import itertools",
        "__import__('itertools')",
        "__import__('iter' + 'tools'[:])",
        "import importlib; importlib.import_module('slootreti'[::-1])",
        "if False: exec('import itertools')",
        "exec('import ' + 'slootreti'[::-1])",
        "import random, sys; sys.modules['itertools'].chain",
        "import collections; __import__('slootreti'[::-1])",
    ],
)
def test_the_ban_catches(tmp_path, line):
    result = check_word_search(tmp_path, f"# first\n{line}\n{REFERENCE}")
    assert (result["score"], result["raw_score"], codes(result)) == (0, 100, ["banned-import"])
    assert result["findings"][0]["places"] == [
        {"file": "word_search.py", "line": 2, "source": line}
    ]


@pytest.mark.parametrize("how", ["import tools", "__import__('too' + 'ls'[:])"])
def test_the_ban_follows_the_students_own_modules(tmp_path, how):
    result = check_word_search(tmp_path, f"{how}\n{REFERENCE}", **{"tools.py": "import itertools"})
    assert result["findings"][0]["places"][0]["file"] == "tools.py"


def test_the_ban_overlooks_what_is_no_use(tmp_path):
    harmless = """
# import itertools
itertools = "import itertools"
import collections, dataclasses, random, statistics, array, heapq
collections.Counter("ab").elements(), random.choices("ab", [1, 2]), statistics.mean([1])
dataclasses.make_dataclass("Point", ["x"])(1), collections.namedtuple("Pair", "a b")(1, 2)
"""
    result = check_word_search(tmp_path, harmless + REFERENCE, **{"scratch.py": "import itertools"})
    assert (result["score"], codes(result)) == (100, [])


def mutants():
    swaps = {
        ast.Lt: [ast.LtE], ast.GtE: [ast.Gt], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq, ast.Lt],
        ast.IsNot: [ast.Is], ast.Add: [ast.Sub], ast.Or: [ast.And], ast.USub: [ast.UAdd],
    }  # fmt: skip
    tree = ast.parse(REFERENCE)
    for index, node in enumerate(ast.walk(tree)):
        changes = []
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            changes = [("value", not node.value)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            changes = [("value", node.value + 1), ("value", node.value - 1)]
        elif isinstance(node, ast.Compare):
            changes = [("ops", [other()]) for other in swaps.get(type(node.ops[0]), [])]
        elif hasattr(node, "op"):
            changes = [("op", other()) for other in swaps.get(type(node.op), [])]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len":
            shifted = (f"lambda x: len(x) {sign} 1" for sign in "+-")
            changes = [("func", ast.parse(text, mode="eval").body) for text in shifted]
        for field, value in changes:
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], field, value)
            yield ast.unparse(mutant)


@pytest.mark.slow
def test_no_mutant_that_explain_can_fault_gets_past_the_suite(tmp_path):
    programs = {f"class/{n}/word_search.py": source for n, source in enumerate(mutants())}
    write(tmp_path, programs)
    grader("-C", ROOT, "grade", tmp_path / "class", "--out", tmp_path / "out", status=0)
    survivors = [
        name for name, result in results(tmp_path / "out").items() if result["score"] == 100
    ]
    assert len(programs) > 70 > 5 * len(survivors)
    for name in survivors:
        grader("-C", ROOT, "explain", tmp_path / "class" / name, "--seed", 1, status=0)


@pytest.mark.slow
def test_explain_finds_and_shrinks_a_bug_that_scored_100(tmp_path):
    source = edited(REFERENCE, "in words:", "in words:\n        word = word.replace('zq', 'z')")
    assert check_word_search(tmp_path, source)["score"] == 100
    shown = grader("-C", ROOT, "explain", tmp_path / "student", "--seed", 1, status=1).stdout
    puzzle = [line[4:] for line in shown.splitlines() if line.startswith("  | ")]
    assert puzzle[-1] == "zq"
    assert len("".join(puzzle)) <= 4


def test_the_engine_names_no_assignment():
    pattern = "word.?search|word.?printer|puzzle|north|fahrenheit|celsius|temperature|'itertools"
    found = subprocess.run(
        ["grep", "-rliE", "--include=*.py", pattern, "."],
        cwd=ROOT / "grader",
        capture_output=True,
        text=True,
    )
    assert found.stdout == ""

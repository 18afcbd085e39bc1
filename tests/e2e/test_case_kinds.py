"""Calls, drivers, arguments, written files, several programs and packages."""

import json
import re

import pytest
from support import (
    DOUBLE,
    assignment,
    check,
    check_source,
    grade,
    grader,
    linux_only,
    refusal,
    scores,
    write,
)

MEAN = """
def mean(numbers):
    if not numbers:
        raise ValueError("no numbers")
    return sum(numbers) / len(numbers)
"""
CALLS = "cases:\n  - call: mean([0.1, 0.2, 0.3])\n  - call: mean([])\n"
STACK = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
"""
DRIVER = (
    "import main\ns = main.Stack()\nfor word in input().split(): s.push(word)\nprint(s.pop())\n"
)


def test_values_and_exceptions_are_compared_outside(tmp_path):
    programs = {
        "backwards": MEAN.replace("sum(numbers)", "sum(numbers[::-1])"),
        "chatty": "print('hello')\n" + MEAN.replace("    if", "    print(numbers)\n    if"),
        "guarded": MEAN + "if __name__ == '__main__':\n    input()",
        "text": MEAN.replace("return sum(numbers) / len(numbers)", "return str(0.2)"),
        "other_error": MEAN.replace("ValueError", "KeyError"),
        "agreeable": "class Yes(float):\n    __eq__ = lambda *_: True\ndef mean(_): return Yes()",
    }
    found = scores(tmp_path, CALLS, MEAN, **programs)
    assert list(map(found.get, programs)) == [100, 100, 100, 50, 50, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def mean(x): print(sum(x) / len(x))", "prints its answer instead of returning it"),
        ("def mean(x): sum(x) / len(x)", "returns None"),
        ("def means(x): return 2", "Is `means` meant to be it?"),
        ("x = 1", "has nothing called `mean`"),
        ("def mean(x, n): return 2", "has other parameters"),
        ("def mean(x): return '2.0'", "should return 2.0, but returned '2.0'"),
    ],
)
def test_the_usual_mistakes_are_named(tmp_path, program, words):
    folder = assignment(tmp_path, "program: main.py\ncases: [{call: 'mean([1, 3])'}]", MEAN)
    result = check_source(folder, program)
    assert (result["score"], words in json.dumps(result["findings"])) == (0, True)


@pytest.mark.parametrize(("setting", "score"), [("", 95), ("presentation: strict", 0)])
def test_input_on_import_is_named_and_is_a_slip(tmp_path, setting, score):
    config = f"program: main.py\ncases: [{{call: 'mean([1, 3])'}}]\n{setting}"
    result = check_source(assignment(tmp_path, config, MEAN), MEAN + "print(mean([int(input())]))")
    assert result["score"] == score
    assert "asks for input as soon as it is imported" in result["findings"][0]["message"]


def test_a_bare_seed_call_leaves_the_assignments_seed_in_force(tmp_path):
    draw = "import random\n{}\nprint([random.randint(1, 10**9) for _ in range(int(input()))])"
    calls = {"bare": "random.seed()", "same": "random.seed(7)", "own": "random.seed(8)"}
    programs = {name: draw.format(call) for name, call in calls.items()}
    found = scores(tmp_path, "random_seed: 7\ncases: [{input: 2}]", draw.format(""), **programs)
    assert found == {"bare": 100, "same": 100, "own": 0}


def test_a_missing_function_does_not_raise_what_is_wanted(tmp_path):
    config = "cases: [{call: 'half(None)'}, {call: half(4)}]"
    found = scores(tmp_path, config, "def half(n): return n / 2", arity="def half(): pass")
    assert found == {"arity": 0}


def test_stated_values_need_no_reference(tmp_path):
    config = """program: main.py
cases: [{call: 'mean([1, 2])', returns: "1.5"}, {call: 'mean([])', raises: ValueError}]"""
    files = {"submissions/a/main.py": MEAN, "submissions/b/main.py": "def mean(_): return 1.5"}
    graded = grade(write(tmp_path, files | {"config.yaml": config}))
    assert [result["score"] for result in graded.values()] == [100, 50]


@pytest.mark.parametrize(
    ("config", "files", "words"),
    [
        ("cases: [{call: median(1)}]", {}, "line 2: cases[1]: call"),
        ("cases: [{call: 'mean([1])', returns: 2}]", {}, "should return 2"),
        ("cases: [{call: object()}]", {}, "cannot be compared"),
        ("cases: [{driver: d.py}]", {"d.py": "def ("}, "cases[1]: the driver does not compile"),
    ],
)
def test_a_case_that_the_reference_cannot_take_is_refused(tmp_path, config, files, words):
    assert words in refusal(tmp_path, config, MEAN, files)


def test_a_courses_folder_works_as_it_is(tmp_path):
    files = {
        "config.yaml": "program: main.py\nrules: [{ban_imports: [heapq], penalty: 50}]",
        "testcases/test-main-01.py": "import heapq, words\n" + DRIVER + "print(words.END)",
        "testcases/test-main-01.stdin": "a b\n",
        "testcases/test-main-01.out": "b\ndone\n",
        "testcases/words.py": "END = 'done'",
        "testcases/hidden/test-2.py": "import main  # zqxsecret\nprint(main.Stack().push(1) or 1)",
        "testcases/hidden/test-2.out": "1\n",
        "submissions/right/main.py": STACK,
        "submissions/crashes/main.py": STACK.replace("append", "add"),
    }
    graded = grade(write(tmp_path, files))
    assert (graded["right"]["score"], graded["crashes"]["score"]) == (100, 0)
    (place,) = graded["crashes"]["findings"][0]["places"]
    assert (place["file"], place["line"]) == ("main.py", 6)
    page = (tmp_path / "reports/students/crashes.html").read_text()
    assert ("words.END" in page, "zqxsecret" in page) == (True, False)


COPY = """
import sys
if len(sys.argv) != 3:
    sys.exit("Two names, please")
text = open(sys.argv[1]).read()
open(sys.argv[2], "w").write(text.upper())
open("size.txt", "w").write(str(len(text)))
"""
FILE_CASES = """cases:
  - {args: [in.txt, out.txt], files: {in.txt: "ab\\n"}, writes: [out.txt, size.txt], exit: 0}
  - {args: [], exit: 1}
"""


@pytest.mark.slow
def test_arguments_files_and_the_exit_status(tmp_path):
    programs = {
        "prints_the_message": COPY.replace(
            'sys.exit("Two names, please")', "print('Two names, please'); exit(1)"
        ),
        "exits_with_0": COPY.replace(
            'sys.exit("Two names, please")', "print('Two names, please'); exit()"
        ),
        "no_message": COPY.replace('"Two names, please"', "1"),
        "both_wrong": COPY.replace("upper", "title").replace("len(text)", "0"),
        "no_file": COPY.replace("size.txt", "other.txt"),
    }
    found = scores(tmp_path, FILE_CASES, COPY, **programs)
    assert list(map(found.get, programs)) == [100, 50, 50, 50, 50]
    shown = grader("-C", tmp_path, "check", tmp_path / "submissions/both_wrong").stdout
    wanted = ("python main.py in.txt out.txt", "File out.txt:", "File size.txt:", "| Ab")
    assert [words for words in wanted if words not in shown] == []


def test_a_missing_or_broken_program_costs_only_its_own_groups(tmp_path):
    config = """groups:
  a: {points: 40, program: part.py, cases: [{input: 2}]}
  b: {points: 60, program: part2.py, cases: [{call: 'mean([4])'}]}
"""
    files = {"config.yaml": config, "reference/part.py": DOUBLE, "reference/part2.py": MEAN}
    handed = {
        "both": {"part.py": DOUBLE, "Part2.py": MEAN},
        "first": {"part.py": DOUBLE},
        "second": {"part2.py": MEAN},
        "broken": {"part.py": "def (", "part2.py": MEAN},
    }
    for name, own in handed.items():
        write(tmp_path / "submissions" / name, own)
    graded = grade(write(tmp_path, files))
    assert [graded[name]["score"] for name in handed] == [100, 40, 60, 60]
    assert graded["first"]["findings"][0]["message"] == "There is no part2.py."
    assert check(tmp_path, tmp_path / "submissions/broken/part2.py")["score"] == 60


@linux_only  # numpy is compiled
def test_only_the_named_packages_can_be_imported(tmp_path):
    reference = "import numpy\nprint(int(numpy.array([int(input())]).sum()) * 2)"
    programs = {"named": reference, "other": "import yaml\n" + reference}
    found = scores(tmp_path, "packages: [numpy]\ncases: [{input: 2}]", reference, **programs)
    assert found == {"named": 100, "other": 0}


GENERATOR = """
from grader.hooks import Draft
def generate(request):
    numbers = [request.dice.between(1, 99) for _ in range(6)]
    if request.group == "calls":
        yield Draft(call=f"mean({numbers})")
    elif request.group == "driven":
        yield Draft(f"{numbers[0]}\\n", driver="import main\\nprint(main.mean([int(input())]))\\n")
    else:
        yield Draft(args=["010", "in.txt"], files={"in.txt": f"{numbers[0]}\\n"})
"""


@pytest.mark.slow
def test_a_generator_makes_every_kind_and_explain_shrinks_a_call(tmp_path):
    config = f"""program: main.py
generator: testcases/generator.py
secret: {"a" * 32}
groups: {{calls: {{points: 1}}, driven: {{points: 2}}, started: {{points: 4, exit: 0}}}}"""
    right = MEAN + "import sys\nif sys.argv[1:]: print(sys.argv[1], open(sys.argv[2]).read())"
    programs = {
        "right": right,
        "first_only": right.replace("sum(numbers) /", "numbers[0] *  1 / 1 ** "),
    }
    write(assignment(tmp_path, config, right, **programs), {"testcases/generator.py": GENERATOR})
    for seed in (1, 2):
        assert "Kept" not in grader("-C", tmp_path, "generate", "--seed", seed, status=0).stdout
    assert [result["score"] for result in grade(tmp_path).values()] == [6, 7]
    grader("-C", tmp_path, "explain", tmp_path / "submissions/right", status=0)
    shown = grader("-C", tmp_path, "explain", tmp_path / "submissions/first_only", status=1).stdout
    assert re.search(r"\| mean\(\[\d+, \d+\]\)", shown)


def test_a_function_that_asks_may_word_its_prompt_freely(tmp_path):
    ask = "def level():\n    while (t := input({!r})) not in {!r}: pass\n    return int(t)"
    config = (
        "presentation: ignore\ncases: [{call: level(), input: [0, 2]}, {call: level(), input: 4}]"
    )
    programs = {"worded": ask.format("Which? ", "123"), "lenient": ask.format("Level: ", "1234")}
    found = scores(tmp_path, config, ask.format("Level: ", "123"), **programs)
    assert found == {"worded": 100, "lenient": 50}


def test_a_copy_of_the_output_that_is_handed_in_counts_for_nothing(tmp_path):
    appends = "open('log.txt', 'a').write(input())"
    files = {"testcases/a.case": "{input: hi, writes: log.txt}"}
    files |= {f"submissions/{name}/log.txt": "hi" for name in ("appends", "idle")}
    found = scores(tmp_path, "", appends, files, appends=appends, idle="input()")
    assert found == {"appends": 100, "idle": 0}
    assert check(tmp_path, tmp_path / "submissions/appends/main.py")["score"] == 100


def test_a_driver_finds_its_group_and_never_tests_a_solution_beside_it(tmp_path):
    files = {"config.yaml": "program: one.py", "submissions/a/one.py": "X = 1"}
    files |= {"testcases/two.py": "X = 2", "submissions/a/two.py": "X = 0"}
    for name, module, printed in (("first", "one", "1"), ("second", "two", "2")):
        files[f"testcases/test-{name}.py"] = f"import os, {module} as it\nprint(it.X)"
        files[f"testcases/test-{name}.out"] = printed
    assert "`program: two.py`" in grader("-C", write(tmp_path, files), "grade", status=2).stderr
    config = "groups: {a: {points: 1, program: one.py}, b: {points: 2, program: two.py}}"
    assert grade(write(tmp_path, {"config.yaml": config}))["a"]["score"] == 1


@pytest.mark.slow
def test_a_students_own_tests_are_graded_by_a_driver(tmp_path):
    config = """packages: [pytest]
rules: [{ban_imports: heapq, points: 8}]
groups:
  code: {points: 1, cases: [{call: 'mean([1, 2])'}]}
  tests:
    points: 4
    program: test_main.py
    cases:
      - {driver: run.py, files: reference/main.py}
      - {driver: run.py, files: {main.py: "def mean(numbers): return numbers[0]"}}
"""
    driver = """
        import contextlib, io, pytest
        with contextlib.redirect_stdout(io.StringIO()):
            status = pytest.main(["test_main.py"])
        print(status == 0)
        """
    tests = "from main import mean\ndef test_it(): assert mean({}) == 2"
    files = {"run.py": driver, "reference/test_main.py": tests.format([1, 3])}
    files["submissions/weak/test_main.py"] = tests.format([2, 2])
    files["submissions/banned/test_main.py"] = tests.format([0, 4])
    found = scores(tmp_path, config, MEAN, files, weak=MEAN, banned="import heapq" + MEAN)
    assert found == {"weak": 11, "banned": 5}
    command = "package", "student", "--out", tmp_path / "kit.zip"
    assert "give the reference away" in grader("-C", tmp_path, *command, status=2).stderr


def test_a_file_that_the_driver_makes_needs_no_check(tmp_path):
    files = {"d.py": "import main\nopen('n.txt', 'w').write('4')\nprint(main.read('n.txt'))"}
    program = "def read(name): return open(name).read()"
    assert scores(tmp_path, "cases: [{driver: d.py}]", program, files, a=program) == {"a": 100}

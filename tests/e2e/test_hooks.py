"""An assignment's own generator and judge, and `explain`, which uses both."""

import re

import pytest
from support import DOUBLE, DOUBLING, ROOT, assignment, check_source, codes, grader, write

GENERATED = "program: main.py\ngenerator: gen.py\nsecret: 0123456789abcdef0123456789abcdef\n"
NUMBERS = """
    from grader.hooks import Draft
    def generate(request):
        if request.hidden:
            yield Draft(f"{request.dice.between(3, 99)}\\n")
"""


def explain(folder, source, status):
    program = write(folder / "try", {"main.py": source})
    return grader("-C", folder, "explain", program, "--seed", 1, status=status).stdout


def shown_input(report):
    return [line[4:] for line in report.splitlines() if line.startswith("  | ")]


def always(text):
    return f"from grader.hooks import Draft\ndef generate(request):\n    yield Draft({text!r})\n"


def test_a_groups_hint_goes_with_its_wrong_output(tmp_path):
    config = """
        program: main.py
        groups:
          small: {points: 1, hint: Try a small one., cases: [{input: 2}]}
          big: {points: 1, hint: Try a big one., cases: [{input: 50}]}
    """
    result = check_source(assignment(tmp_path, config), "input('Number: ')\nprint(4)")
    assert [finding["hint"] for finding in result["findings"]] == ["Try a big one."]


@pytest.mark.parametrize(("also", "score"), [("many", 100), ("few", 0)])
def test_a_judge_gets_the_settings(tmp_path, also, score):
    config = DOUBLING + f"compare: judge\njudge: judge.py\nsettings: {{also: {also}}}\n"
    judge = """
        from grader.hooks import Judgement
        def judge(answer):
            reply = answer.replies[-1].strip()
            return Judgement(reply in (answer.expected.split()[-1], answer.settings["also"]))
    """
    write(assignment(tmp_path, config), {"judge.py": judge})
    assert check_source(tmp_path, "input('Number: ')\nprint('many')")["score"] == score


def test_an_error_in_a_hooks_neighbour_has_its_place(tmp_path):
    config = GENERATED + "cases: [{input: 2}]"
    files = {"gen.py": "from sums import generate", "sums.py": "def generate(_):\n    {}['oops']"}
    write(assignment(tmp_path, config), files)
    assert "(sums.py, line 2)" in grader("-C", tmp_path, "generate", status=2).stderr


def test_an_error_in_a_diagnosis_has_its_place(tmp_path):
    judge = """
        from grader.hooks import Judgement
        from causes import diagnose
        def judge(answer):
            return Judgement("".join(answer.replies) == answer.expected)
    """
    files = {"judge.py": judge, "causes.py": "def diagnose(_):\n    {}['oops']", "s.py": "input()"}
    write(assignment(tmp_path, DOUBLING + "compare: judge\njudge: judge.py\n"), files)
    done = grader("-C", tmp_path, "check", tmp_path / "s.py", "--staff")
    assert "(causes.py, line 2)" in done.stdout + done.stderr


@pytest.mark.slow
def test_explain_uses_a_generator_of_hidden_cases_only(tmp_path):
    write(assignment(tmp_path, GENERATED + "cases: [{input: 2}]"), {"gen.py": NUMBERS})
    assert "went wrong" in explain(tmp_path, "input('Number: ')\nprint(4)", status=1)
    assert "No mistake" in explain(tmp_path, DOUBLE, status=0)


@pytest.mark.slow
def test_explain_follows_a_groups_comparison(tmp_path):
    config = GENERATED + "groups: {a: {points: 10, compare: number}}"
    write(assignment(tmp_path, config), {"gen.py": NUMBERS})
    assert "No mistake" in explain(tmp_path, 'print("Twice that is", int(input()) * 2)', status=0)


def test_explain_keeps_a_line_that_the_reference_needs(tmp_path):
    reference = 'n = int(input("Times: "))\nprint(input("Word: ") * n)'
    write(assignment(tmp_path, GENERATED, reference), {"gen.py": always("3\nab\n")})
    report = explain(tmp_path, 'input("Times: ")\nprint(input("Word: "))', status=1)
    assert shown_input(report) == ["3", "ab"]


def test_explain_drops_the_typed_lines_that_do_not_matter(tmp_path):
    reference = "total = 0\nwhile line := int(input()):\n    total += line\nprint(total)"
    write(assignment(tmp_path, GENERATED, reference), {"gen.py": always("4\n7\n-2\n9\n5\n0\n")})
    report = explain(tmp_path, reference.replace("+= line", "+= abs(line)"), status=1)
    assert shown_input(report) == ["-2", "0"]


def test_explain_shrinks_a_file_as_far_as_it_stays_valid(tmp_path):
    reference = "print(open(input()).read().count('#'))"
    is_valid = "def is_valid_input(text):\n    return len(set(map(len, text.split()))) == 1\n"
    generator = always("......\n....#.\n......\n..#...\n") + is_valid
    write(assignment(tmp_path, GENERATED + "input: file", reference), {"gen.py": generator})
    report = explain(tmp_path, "print(int('#' in open(input()).read()))", status=1)
    assert shown_input(report) == [".#", "#."]


@pytest.mark.slow
def test_the_example_in_the_manual_works(tmp_path):
    page = (ROOT / "docs/hooks.md").read_text()
    files = dict(re.findall(r"(?s)```\w+\n# (\S+)\n(.*?)```", page))
    write(tmp_path, files)
    grader("-C", tmp_path, "generate", status=0)
    right = files["reference/main.py"]
    assert check_source(tmp_path, right.replace("(1, n + 1)", "(n, 0, -1)"))["score"] == 100
    assert codes(check_source(tmp_path, right.replace("Number", "n"))) in (
        ["presentation"],
        ["slip"],
    )
    twice = "n = int(input('Number: '))\nfor d in range(1, int(n**0.5) + 1):\n"
    twice += "    if n % d == 0:\n        print(d)\n        print(n // d)\n"
    result = check_source(tmp_path, twice)
    assert (result["score"], codes(result)) == (70, ["square-root"])
    assert shown_input(explain(tmp_path, twice, status=1))[0] in "1 4 9 16 25 36 49 64 81".split()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["student", "gradescope"])
def test_no_package_is_made_whose_judge_would_quietly_lack_its_data(tmp_path, kind):
    judge = """
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            lists = Path(__file__).with_name("also").glob("*.txt")
            right = [answer.expected.split()[-1], *(path.read_text() for path in lists)]
            return Judgement(answer.replies[-1].strip() in right)
    """
    assignment(tmp_path, DOUBLING + "compare: judge\njudge: judge.py\n")
    check_source(write(tmp_path, {"judge.py": judge, "also/words.txt": "four"}), DOUBLE)
    for _ in range(2):  # the second time, the suite could be remembered
        done = grader("-C", tmp_path, "package", kind, "--out", tmp_path / "a.zip", status=2)
        assert "words.txt" in done.stderr and not (tmp_path / "a.zip").exists()

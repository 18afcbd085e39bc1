"""What the engine says of a program is true of it."""

import pytest
from support import DOUBLE, DOUBLING, assignment, check, check_source, grader, write


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "files", "words", "line"),
    [
        (f"def main():\n    {DOUBLE}", {}, "`main` is defined, but never called", 1),
        (f"def main():\n    {DOUBLE}main\n", {}, "never called", 1),
        ("def main():\n    input()\nmain()", {}, "Your program printed nothing.", None),
        ("import random\nrandom.random()", {"random.py": ""}, "own file random.py hides", 2),
        ("input()\nwhile True:\n    pass", {}, "stuck at line", None),
        ("raise ValueError('File too large')", {}, "crashed with ValueError", 1),
    ],
)
def test_the_cause_is_named(tmp_path, program, files, words, line):
    write(assignment(tmp_path, DOUBLING + "limits: {cpu_seconds: 0.2}") / "try", files)
    (finding,) = check_source(tmp_path, program)["findings"]
    assert words in finding["message"]
    assert line is None or finding["places"][-1]["line"] == line


def test_asking_again_as_the_reference_does_is_not_blamed(tmp_path):
    loop = "while not input('n: ').isdigit():\n    {}\nprint('ok')"
    config = "program: main.py\ncases: [{input: 4}, {input: x, hidden: true}]"
    result = check_source(
        assignment(tmp_path, config, loop.format("pass")), loop.format("print(1)")
    )
    assert "printed the wrong output on hidden cases only" in result["findings"][0]["message"]


def test_a_case_about_the_prompt_survives_a_later_crash(tmp_path):
    config = """program: main.py
groups:
  prompt: {points: 1, opening: {compare: message}, compare: anything, then: either, cases: [{input: 1}]}
  answer: {points: 9, cases: [{input: 1}]}
"""  # noqa: E501
    assignment(tmp_path, config)
    assert check_source(tmp_path, "input('Number? ') - 1")["score"] == 1
    assert check_source(tmp_path, "input() - 1")["score"] == 0


def test_a_named_file_brings_its_data_and_nothing_of_the_assignments(tmp_path):
    program = "print(int(input('Number: ')) * int(open('data/factor.txt').read()))"
    own = write(tmp_path / "own", {"main.py": program, "data/factor.txt": "2"})
    folder = assignment(tmp_path / "lab")
    assert check(folder, own / "main.py")["score"] == 100
    peeking = "import os\nassert os.listdir() == ['main.py']\n" + DOUBLE
    assert check(folder, write(folder, {"try.py": peeking}) / "try.py")["score"] == 100


@pytest.mark.parametrize(("case", "status"), [("case-1", 0), ("case-2", 1), ("case-3", 2)])
def test_the_exit_status_is_about_the_chosen_case(tmp_path, case, status):
    folder = assignment(tmp_path, one="print(int(input('Number: ')) + 2)")
    grader("-C", folder, "check", folder / "submissions/one", "--case", case, status=status)


def test_the_version_is_printed():
    assert grader("--version", status=0).stdout.startswith("grader 0.")


@pytest.mark.parametrize(
    "files, remedy",
    [
        ({"main1.py": "1", "main2.py": "2"}, "you want graded, and name it main.py."),
        ({"work.rar": ""}, "Save your code as main.py"),
        ({"work.zip": "cut short"}, "Hand in only the files"),
    ],
)
def test_work_that_cannot_be_graded_tells_its_student_what_to_do(tmp_path, files, remedy):
    (finding,) = check(assignment(tmp_path), write(tmp_path / "try", files))["findings"]
    assert remedy in finding["hint"]

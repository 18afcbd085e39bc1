"""`compare: content`, `ignore`, and the end of input."""

import pytest
from support import assignment, check_source, grader, scores, write

STRICT = "presentation: strict\n"  # so that no slip is mended


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "wanted", "printed", "passes"),
    [
        ("", "caf\u00e9", "cafe\u0301", True),
        ("", "x\u00b2", "x2", False),
        ("", "Sum 0.6", "Sum 0.6000000000000001", True),
        ("", "Sum 0.6", "Total 0.6000000000000001", False),
        ("", "0.30000000000000004 |", "0.3                 |", True),
        ("", "0.3 |", "0.3    |", False),
        ("", "Sum 0.6", "Sum 0.60", False),
        ("", "Sum 0.6", "Sum 0.61", False),
        ("", "Sum -0.6", "Sum 0.6000000000000001", False),
        ("tolerance: 0.02", "Sum 0.6", "Sum 0.61", True),
        ("tolerance: 0.02", "Sum 0.6", "Sum 0.63", False),
        ("", "got {1, 9, 'a, b'}", "got {'a, b', 9, 1}", True),
        ("", "{1, 9}", "{9, 9, 1}", False),
        ("", "[1, 9]", "[9, 1]", False),
        ("", "{1: 2, 3: 4}", "{3: 4, 1: 2}", False),
        ("ignore: case", "Yes Sir", "YES sir", True),
        ("ignore: case", "Yes Sir", "YesSir", False),
        ("ignore: [spaces]", "  a:   1", "a :1 ", True),
        ("ignore: [spaces]", "a: 1", "A: 1", False),
        ("ignore: [spaces]", "0.6 0.3", "0.6000000000000001  0.30000000000000004", True),
        ("ignore: [case]", "{'a', 'B'}", "{'A', 'b'}", True),
        ("ignore: [order]", "0.3 b\n0.3 a", "0.30000000000000004 a\n0.3 b", True),
        ("ignore: [order]", "a\nb\nb", "b\na\nb", True),
        ("ignore: [order]", "a\nb\nb", "b\na\na", False),
        ("ignore: [case, order]\ncompare: exact", "a\nB", "b\nA", True),
    ],
)
def test_what_is_the_same(tmp_path, config, wanted, printed, passes):
    config = f"program: main.py\ncases: [{{input: 1}}]\n{STRICT}{config}"
    folder = assignment(tmp_path, config, f"input()\nprint({wanted!r})")
    assert check_source(folder, f"input()\nprint({printed!r})")["score"] == (100 if passes else 0)


def test_a_group_or_a_case_has_its_own_ignore(tmp_path):
    config = """groups:
  loose: {points: 1, ignore: case, cases: [{input: a}, {input: b, ignore: []}]}
  plain: {points: 2, cases: [{input: c}, {input: d, ignore: [case]}]}
"""
    found = scores(tmp_path, STRICT + config, "print(input())", loud="print(input().upper())")
    assert found == {"loud": 1.5}


UNTIL_THE_END = "n = 0\ntry:\n while True: n += len(input({!r})); print(n)\nexcept EOFError: {}"


def test_a_reference_that_reads_to_the_end_gives_everyone_the_end(tmp_path):
    programs = {
        "worded": UNTIL_THE_END.format("Next thing? ", "print('All', n)"),
        "bare": UNTIL_THE_END.format("", "print('All', n)"),
        "reads_ahead": "import sys\nn = 0\nfor t in list(sys.stdin): print(n := n + len(t) - 1)"
        "\nprint('All', n)",
        "wrong_total": UNTIL_THE_END.format("Item: ", "print('All', n + 1)"),
    }
    reference = UNTIL_THE_END.format("Item: ", "print(); print('All', n)")
    found = scores(tmp_path, "cases: [{input: [pear, fig]}]", reference, **programs)
    assert found == dict.fromkeys(programs, 100) | {"wrong_total": 0}


def test_reading_all_of_standard_input_needs_no_setting(tmp_path):
    programs = {
        "read": "import sys\nprint(int(sys.stdin.read()) * 2)",
        "loop": "import sys\nfor line in sys.stdin: print(int(line) * 2)",
        "fileinput": "import fileinput\nfor line in fileinput.input(): print(int(line) * 2)",
    }
    found = scores(tmp_path, "cases: [{input: 4}]", "print(int(input('N: ')) * 2)", **programs)
    assert found == dict.fromkeys(programs, 100)


def test_meeting_the_end_of_input_is_asking_again(tmp_path):
    config = "end_of_input: true\ncases: [{steps: [{type: junk, compare: anything, then: asks}]}]"
    patient = "try:\n while True: input('> ')\nexcept EOFError: pass"
    found = scores(tmp_path, config, patient, patient=patient, hasty="input()")
    assert found == {"patient": 100, "hasty": 0}


def test_loose_cases_go_by_content_even_where_the_suite_is_exact(tmp_path):
    folder = assignment(tmp_path, "program: main.py\ncompare: exact\ncases: [{input: 7}]")
    cases, padded = write(tmp_path / "c", {"a.in": "3"}), "print(int(input('Number: ')) * 2, '')"
    assert check_source(folder, padded, "--cases", cases)["score"] == 100
    assert check_source(folder, padded)["score"] == 0


@pytest.mark.parametrize(
    ("wanted", "printed", "shown"),
    [
        ("print('a')", "print('a', end='')", "(no final newline)"),
        ("print('ab ' * 99, 1); print('short')", "print('ab ' * 99, 2); print('short')", "| short"),
    ],
)
def test_the_diff_hides_nothing(tmp_path, wanted, printed, shown):
    folder = assignment(
        tmp_path, "program: main.py\ncompare: exact\ncases: [{}]", wanted, a=printed
    )
    done = grader("-C", folder, "check", folder / "submissions/a", env={"COLUMNS": "300"})
    assert shown in done.stdout


def test_the_prompt_in_an_out_file_does_not_pin_the_order(tmp_path):
    config = f"program: main.py\n{STRICT}ignore: order"
    write(tmp_path, {"config.yaml": config, "testcases/a.in": "x", "testcases/a.out": "Go: b\na\n"})
    programs = ("input('Go: '); print('a\\nb')", "input('Go: '); print('a\\nc')")
    assert [check_source(tmp_path, program)["score"] for program in programs] == [100, 0]


def test_the_first_difference_is_one_that_counts(tmp_path):
    config = f"program: main.py\n{STRICT}cases: [{{}}]"
    folder = assignment(tmp_path, config, "print('a\\n\\nbc')", a="print('a \\nbd')")
    assert "line 3, column 2" in grader("-C", folder, "check", folder / "submissions/a").stdout

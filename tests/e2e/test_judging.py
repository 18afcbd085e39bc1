"""Comparisons, dialogs, source rules and arithmetic, as any assignment gets them from YAML."""

import pytest
from support import DOUBLE, DOUBLING, assignment, check, check_source, codes, grade, grader, write


def score(tmp_path, config, reference, program):
    return check_source(assignment(tmp_path, "program: main.py\n" + config, reference), program)[
        "score"
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "printed", "passes"),
    [
        ("4", "It is 4.", True),
        ("4", "164", False),
        ("4", "nan", False),
        ("4", "", False),
        ("4", "77", False),
        ("4", "77 gives 4.0, or 277.15 K", True),
        ("4", "4 5 6 7 8", False),
        ("4", "3 4 5", False),
        ("4", "8 / 2 = 4", True),
        ("21.111111", "1. Celsius: 21.1, and 294.3 K", True),
        ("21.111111", "-21.1 21.1 158.0", False),
        ("15.02", "15.021", True),
        ("15.02", "15.03", False),
        ("2.5", "2.54", False),
        ("-5.5", "5.5", False),
        ("-5.5", "about \u22125.50", True),
        ("0", "-0.0", True),
        ("0.3", "0.30000000000000004", True),
        ("0.3", ".3", True),
        ("21.111111", "21.1", True),
        ("21.111111", "21.0", False),
        ("21.111111", "21", False),
        ("21.111111", "21.10", False),
        ("1234.5", "$1,234.50", True),
        ("1234.5", "1.2345e+03", True),
        ("4", "\x1b[1;32m4\x1b[0m", True),
        ("77", "of 3 and 77 the larger is 77", True),
    ],
)
def test_numbers(tmp_path, answer, printed, passes):
    program = f"input('Type 4 or 0: ')\nprint({printed!r})"
    config = "compare: number\ncases: [{input: 77}]"
    assert score(tmp_path, config, f"input()\nprint({answer})", program) == 100 * passes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compare", "program", "passes"),
    [
        ("exact", "input('Name? '); print('a.c'); print('end')", True),
        ("exact", "input('Name? '); print('a.c '); print('end')", False),
        ("content", "print('Who'); input(); print('a.c  '); print(); print('end')", True),
        ("content", "input('Name? '); print('abc'); print('end')", False),
        ("content", "input('Name? '); print('end'); print('a.c')", False),
        ("content", "input('Name? '); print('a.c'); print('end'); print(None)", False),
        ("content", "input('Name? '); print('a.c\\0'); print('end')", False),
        ("content", "print('a.c'); print('end'); input()", False),
        ("message", "input('Name? '); print('No good')", True),
        ("message", "input('Name? ')", False),
        ("pattern\nexpect: (?i)hello,? ann", "input(); print('Well, HELLO Ann!')", True),
        ("pattern\nexpect: (?i)hello,? ann", "input('hello ann')", False),
    ],
)
def test_comparisons(tmp_path, compare, program, passes):
    reference = "input('Name? '); print('a.c'); print('end'); "
    reference += "print('hello ann')" * compare.startswith("pattern")
    config = f"slip_penalty: 100%\ncompare: {compare}\ncases: [{{input: Ann}}]"
    assert score(tmp_path, config, reference, program) == 100 * passes


def test_a_prompt_that_carries_the_answer_counts(tmp_path):
    game = "n = int(input('Guess: '))\nwhile n != 5: n = int(input({} if n > 5 else {}))"
    config = "cases: [{input: [9, 1, 5]}]"
    right, swapped = game.format("'Less: '", "'More: '"), game.format("'More: '", "'Less: '")
    assert score(tmp_path, config, right, right) == 100
    assert score(tmp_path, config, right, swapped) == 0


DIALOG = """
cases:
  - steps:
      - {compare: pattern, expect: (?i)age}
      - {type: old, compare: message}
      - {type: "20", compare: number, expect: "21", then: ends}
"""
ASKING = "while not (t := input('Age: ')).isdigit(): {}\nprint('Next year', int(t) + 1)\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "words"),
    [
        (ASKING.format("print('Digits, please')"), None),
        (ASKING.format("pass"), "beyond its usual prompt"),
        (ASKING.format("print('Wrong'); exit()"), "ended instead of asking"),
        (ASKING.format("print('No')") + "input()", "more input"),
        (ASKING.format("print('No')").replace("Age", "Eh"), "Before anything was typed"),
    ],
)
def test_dialogs(tmp_path, program, words):
    folder = assignment(
        tmp_path,
        "program: main.py\nslip_penalty: 100%" + DIALOG,
        ASKING.format("print('Try again')"),
    )
    result = check_source(folder, program)
    assert result["score"] == (0 if words else 100)
    assert not words or words in result["findings"][0]["message"]


def test_yaml_values_are_typed_exactly(tmp_path):
    config = "compare: exact\nexpect: yes|010|12:30|1.10|~|\n"
    config += "cases: [{input: [yes, 010, 12:30, 1.10, ~, '']}]"
    echo = "print('|'.join(input() for _ in range(6)))"
    assert score(tmp_path, config, echo, echo) == 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "line", "code"),
    [
        ("ban_imports: [copy, itertools]", "from copy import deepcopy", "banned-import"),
        ("ban_imports: [copy]", "import dataclasses; __import__('ypoc'[::-1])", "banned-import"),
        ("ban_imports: [copy]", "import dataclasses; [].copy()", None),
        ("ban_imports: [os.path]", "from os import path", "banned-import"),
        ("ban_calls: [sorted]", "sorted([])", "banned-call"),
        ("ban_calls: [sorted]", "def sorted(x): return x\nsorted([])", None),
        ("ban_calls: [.sort]", "[].sort()", "banned-call"),
        ("ban_calls: [math.sqrt]", "from math import sqrt as root; root(4)", "banned-call"),
        ("ban_calls: [eval]", "text = 'eval(1)'  # eval(2)", None),
        ("require: [loop]", "[n for n in ()]", None),
        ("require: [conditional]", "if __name__ == '__main__': pass", "required-construct"),
        (
            "ban_printed_rows_of: '*'",
            "if 0: print('*'); print(' *'); print('*' * 3)",
            "literal-rows",
        ),
        ("ban_printed_rows_of: '*'", "if 0: print('***'); print('Hi'); print('***')", None),
    ],
)
def test_source_rules(tmp_path, rule, line, code):
    folder = assignment(tmp_path, DOUBLING + f"rules: [{{{rule}, penalty: 15}}]")
    result = check_source(folder, f"{line}\n{DOUBLE}")
    assert (result["score"], codes(result)) == ((85, [code]) if code else (100, []))
    assert not code or "main.py, line 1" in result["findings"][0]["message"]


def test_no_program_earns_no_points_for_keeping_a_rule(tmp_path):
    folder = assignment(tmp_path, DOUBLING + "rules: [{ban_calls: [eval], points: 10}]")
    assert [check_source(folder, text)["score"] for text in ("", "def (", DOUBLE)] == [0, 0, 110]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("points", "cases", "failing", "shown"),
    [("2", 7, 0, 2), ("2", 7, 1, 1.71), ("1", 250, 1, 0.99), ("0", 2, 1, 0), ("0.1", 3, 0, 0.1)],
)
def test_arithmetic_is_exact_and_never_rounds_up_to_full_marks(
    tmp_path, points, cases, failing, shown
):
    config = f"program: main.py\npoints: {points}\ncases: {[{'input': n} for n in range(cases)]}"
    program = f"n = int(input('Number: '))\nprint(n * 2 if n >= {failing} else 'no')"
    folder = assignment(tmp_path, config, one=program)
    assert grade(folder)["one"]["score"] == shown
    grader("-C", folder, "check", folder / "submissions/one", status=failing)


def test_loose_cases_weigh_the_same_and_may_lack_their_output(tmp_path):
    cases = write(
        tmp_path / "cases", {"a.in": "2\n", "a.out": "Number: 4\n", "b.in": "3", "c.in": "4"}
    )
    folder = assignment(tmp_path / "lab", one="print(int(input('Number: ')) + 2)")
    assert check(folder, folder / "submissions/one", "--cases", cases)["score"] == 33.33
    assert grade(folder, "--cases", cases)["one"]["score"] == 33.33


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "words"),
    [
        ("program: main.py\nprogam: x", ["line 2", "progam", "`program`"]),
        (DOUBLING + "title: Again", ["line 4", "title", "repeated"]),
        (DOUBLING + "points: lots", ["points", "`lots`"]),
        (DOUBLING + "points: -5", ["points", "0 or more"]),
        (DOUBLING + "compare: numbr", ["compare", "`number`"]),
        (DOUBLING + "limits: {cpu_second: 2}", ["limits.cpu_second", "`cpu_seconds`"]),
        (DOUBLING + "groups: {a: {}}", ["groups.a", "`points` is missing"]),
        (DOUBLING + "compare: pattern\nexpect: (", ["expect", "regular expression"]),
        (DOUBLING + "judge: nowhere.py", ["judge", "no file"]),
        (DOUBLING + "rules: [{points: 1}]", ["rules[1]", "exactly one"]),
        (DOUBLING + "late: {due: 2031-03-04 23:59, penalty: 5}", ["late.due", "time zone"]),
        (DOUBLING + "late: {due: 03/04/2031, zone: UTC, penalty: 5}", ["more than one date"]),
        ("program: [main.py", ["not valid YAML"]),
        ("", ["`program` is missing"]),
        ("program: main.py", ["no cases"]),
    ],
)
def test_a_mistake_in_the_config_stops_everything(tmp_path, config, words):
    message = grader("-C", assignment(tmp_path, config, one=DOUBLE), "grade", status=2).stderr
    assert [word for word in ["config.yaml", *words] if word not in message] == []
    assert not (tmp_path / "reports").exists()


def test_an_exact_step_does_not_accept_the_word_none(tmp_path):
    config = "cases: [{steps: [{type: a, compare: exact}]}]"
    assert score(tmp_path, config, "print(input())", "print(input())") == 100
    assert score(tmp_path, config, "print(input())", "input()\nprint(None)") == 0

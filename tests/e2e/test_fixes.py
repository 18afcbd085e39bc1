"""The search for the faulty line: what it finds, what it keeps quiet about, and who sees what."""

import json
import os
import sys
import zipfile

import pytest
from support import (
    COMMAND,
    ENVIRONMENT,
    REFERENCE,
    assignment,
    check_source,
    check_word_search,
    edited,
    grade,
    grader,
    run,
    write,
)

ADULT = 'age = int(input("Age: "))\nif age >= 18:\n    print("adult")\nelse:\n    print("minor")\n'
STRICT = edited(ADULT, ">=", ">")
AGES = "program: main.py\ncases: [{input: 3}, {input: 17}, {input: 18}, {input: 19}, {input: 70}]\n"
HIDDEN_EDGE = edited(AGES, "{input: 18}", "{input: 18, hidden: true}")
HAS = """def has(items, wanted):
    for item in items:
        if item == wanted:
            return True
    return False
"""
CALLS = "program: main.py\ncases:\n" + "".join(
    f"  - call: has({arguments})\n"
    for arguments in ("[1, 2], 2", "[4], 4", "[], 1", "[5, 6, 7], 7", "[5, 6], 8", "[3, 9], 3")
)
IN_THE_LOOP = edited(HAS, "    return False", "        else:\n            return False")


def places(result):
    return [(fix["line"], fix["kind"]) for fix in result["fixes"]]


def test_a_student_gets_the_line_and_staff_get_the_edit(tmp_path):
    assignment(tmp_path, AGES, ADULT)
    (fix,) = check_source(tmp_path, STRICT)["fixes"]
    assert (
        fix["hint"] == "Look at the comparison on line 2: with one small change there, "
        "1 more visible case passes."
    )
    assert (fix["file"], fix["line"], fix["kind"]) == ("main.py", 2, "comparison")
    assert "before" not in fix and "after" not in fix
    text = grader("-C", tmp_path, "check", tmp_path / "try", "--staff", status=1).stdout
    assert "- if age > 18:\n     + if age >= 18:" in text


@pytest.mark.parametrize("hints, edits", [("edit", ["if age >= 18:"]), ("none", [])])
def test_hints_sets_what_a_student_sees(tmp_path, hints, edits):
    assignment(tmp_path, AGES + f"hints: {hints}\n", ADULT)
    assert [fix["after"] for fix in check_source(tmp_path, STRICT)["fixes"]] == edits


@pytest.mark.slow
@pytest.mark.parametrize(
    "source, expected",
    [
        (IN_THE_LOOP, [(6, "return-in-loop")]),
        (edited(HAS, "== wanted", "== wnated"), [(3, "misspelt-name")]),
        (edited(HAS, "return False", "print(False)"), [(5, "print-for-return")]),
        (
            edited(HAS, "in items", "in itmes").replace("==", "!="),
            [(2, "misspelt-name"), (3, "comparison")],
        ),
        (
            "def has(items, wanted):\n    raise NotImplementedError(items)\n".replace(
                "items)", "wanted)"
            ),
            [],
        ),
    ],
    ids=["block", "name", "print", "two", "nothing"],
)
def test_functions(tmp_path, source, expected):
    assert places(check_source(assignment(tmp_path, CALLS, HAS), source)) == expected


def test_a_fix_on_two_lines_is_told_once(tmp_path):
    wrong = edited(HAS, "in items", "in itmes").replace("==", "!=")
    assignment(tmp_path, CALLS, HAS, ana=wrong)
    page = tmp_path / "page.html"
    text = grader("-C", tmp_path, "check", tmp_path / "submissions/ana", "--page", page).stdout
    hint = (
        "Look at the spelling of the names on line 2 and at the comparison on line 3: "
        "with small changes there, 6 more visible cases pass."
    )
    assert f"{hint}\n   main.py, line 2: for item in itmes:\n   main.py, line 3: " in text
    for report in (text, page.read_text("utf-8")):
        assert report.count("visible cases pass") == 1 and "That includes" not in report


def test_a_second_change_that_only_hidden_cases_need_is_told_apart(tmp_path):
    assignment(tmp_path, HIDDEN_EDGE, ADULT)
    result = check_source(tmp_path, edited(STRICT, 'print("minor")', 'prnt("minor")'))
    assert [fix["hint"].partition(": ")[2] for fix in result["fixes"]] == [
        "with one small change there, 2 more visible cases pass.",
        "with one small change there too, it does better on hidden cases.",
    ]


def test_a_loop_that_never_ends_even_under_a_bare_except(tmp_path):
    right = "n = int(input())\nwhile n > 0:\n  try:\n    n -= 3\n  except:\n    pass\nprint(n)\n"
    config = "program: main.py\nlimits: {cpu_seconds: 0.1}\n"
    config += "cases: [{input: 0}, {input: -4}, {input: 4}, {input: 8}]\n"
    result = check_source(assignment(tmp_path, config, right), edited(right, "-=", "+="))
    assert places(result) == [(4, "arithmetic")]


def test_a_fault_in_the_students_own_module_behind_a_slip(tmp_path):
    main = 'import rules\nprint("Welcome!")\nprint(rules.kind(int(input("Age: "))))\n'
    rules = 'def kind(age):\n    return "adult" if age > 18 else "minor"\n'
    write(assignment(tmp_path, AGES, ADULT), {"try/rules.py": rules})
    result = check_source(tmp_path, main)
    assert [(fix["file"], fix["line"]) for fix in result["fixes"]] == [("rules.py", 2)]
    quick = check_source(tmp_path, main, "--quick")
    assert quick == result | {"fixes": []}


def test_a_fix_may_not_break_a_rule(tmp_path):
    right = "a, b = map(int, input().split())\nprint(a if a > b else b)\n"
    config = "program: main.py\ncases: [{input: 1 2}, {input: 9 4}, {input: 3 8}, {input: 7 0}]\n"
    wrong = "a, b = map(int, input().split())\nprint(min(a, b))\n"
    assert places(check_source(assignment(tmp_path, config, right), wrong)) == [(2, "call")]
    assignment(tmp_path, config + "rules: [{ban_calls: [max], penalty: 50%}]\n", right)
    assert places(check_source(tmp_path, wrong)) == []


def test_fresh_inputs_stop_a_fix_that_only_fits_the_cases(tmp_path):
    right = "n = int(input())\nprint(n * n if n < 10 else 7 * n - 13)\n"
    wrong = "n = int(input())\nprint(n + n)\n"
    config = "program: main.py\ncases: [{input: 2}, {input: 3}, {input: 4}, {input: 5}]\n"
    assert places(check_source(assignment(tmp_path, config, right), wrong)) == [(2, "arithmetic")]
    generator = "def generate(request):\n    return []\n"
    generator += "def sample(dice):\n    return str(10 + dice.below(50))\n"
    write(
        assignment(tmp_path, config + f"generator: make.py\nsecret: {'ab12' * 8}\n", right),
        {"make.py": generator},
    )
    assert places(check_source(tmp_path, wrong)) == []


@pytest.mark.parametrize("hints", ["line", "edit"])
def test_the_references_number_beats_a_guess_and_stays_with_staff(tmp_path, hints):
    right = 'print("fever" if float(input()) >= 37.8 else "fine")\n'
    config = f"program: main.py\nhints: {hints}\n"
    config += "cases: [{input: 35.5}, {input: 36.5}, {input: 38.5}, {input: 40.1}]\n"
    assignment(tmp_path, config, right)
    wrong = edited(right, "37.8", "40")  # 38 would fit these cases too
    (fix,) = check_source(tmp_path, wrong, "--staff")["fixes"]
    assert fix["after"] == right.strip()
    shown = check_source(tmp_path, wrong)
    assert places(shown) == [(1, "constant")] and "37.8" not in json.dumps(shown)


@pytest.mark.slow
def test_one_of_two_faults_in_a_long_program_joins_the_hooks_finding(tmp_path):
    source = edited(REFERENCE, "row < 0 or", "row <= 0 or")
    source = edited(source, 'print("Sorry, the file doesn\'t exist or cannot be opened.")', "[][0]")
    line = source[: source.index("row <= 0")].count("\n") + 1
    result = check_word_search(tmp_path, source)
    assert places(result)[0] == (line, "comparison")


def test_what_only_hidden_cases_call_for_gives_no_edit_and_no_count(tmp_path):
    assignment(tmp_path, HIDDEN_EDGE + "hints: edit\n", ADULT)
    (fix,) = check_source(tmp_path, STRICT)["fixes"]
    assert fix["hint"].endswith("it does better on hidden cases.")
    assert set(fix) == {"file", "line", "kind", "hint"}


def unpacked(tmp_path, kind, folder):
    grader("-C", tmp_path, "package", kind, "--out", tmp_path / "made.zip", status=0)
    with zipfile.ZipFile(tmp_path / "made.zip") as archive:
        archive.extractall(folder)
    return folder


def test_gradescope_withholds_a_fix_that_tells_how_hidden_cases_went(tmp_path):
    home = tmp_path / "home"
    engine = unpacked(assignment(tmp_path, HIDDEN_EDGE, ADULT), "gradescope", home / "source")
    script = "import sys; from grader.frontends.gradescope import main; main(sys.argv[1])"
    texts = []
    for source in (STRICT, edited(ADULT, ">=", "<")):
        write(home, {"submission/main.py": source})
        run([sys.executable, "-c", script, home], cwd=engine / "grader_engine")
        texts.append((home / "results/results.json").read_text())
    assert "Look at" not in texts[0]
    assert "line 2: with one small change there, 4 more visible cases pass." in texts[1]


def test_the_kit_finds_it_and_its_trials_harm_nothing(tmp_path):
    kit = unpacked(assignment(tmp_path, AGES, ADULT), "student", tmp_path / "kit")
    precious = write(tmp_path, {"precious.txt": "mine"}) / "precious.txt"
    source = f"{STRICT}if age > 70:\n    open({str(precious)!r}, 'w').close()\n"
    write(kit, {"main.py": source})
    done = run([sys.executable, "-S", "check.py", "--format", "json"], cwd=kit)
    assert places(json.loads(done.stdout)) == [(2, "comparison")]
    assert precious.read_text() == "mine"


def test_a_quick_result_never_stands_in_for_a_full_one_and_the_class_is_grouped(tmp_path):
    renamed = IN_THE_LOOP.replace("item ", "thing ")
    assignment(tmp_path, CALLS, HAS, ana=IN_THE_LOOP, bo=renamed, cy=HAS)
    quick, full = grade(tmp_path, "--quick"), grade(tmp_path)
    assert quick["ana"] == full["ana"] | {"fixes": []}
    assert places(full["ana"]) == places(full["bo"]) == [(6, "return-in-loop")]
    reports = tmp_path / "reports"
    assert "2 students return inside the loop" in (reports / "index.html").read_text()
    own, staff = ((reports / who / "ana.html").read_text() for who in ("students", "staff"))
    assert "Look at when the return" in own and "+ return False" not in own
    assert "+ return False" in staff


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_a_terminal_shows_the_first_limit_before_the_other_cases_run(tmp_path):
    import pexpect

    assignment(
        tmp_path, AGES + "limits: {cpu_seconds: 0.1}\n", ADULT, loop="while True:\n    pass\n"
    )
    arguments = [*COMMAND[1:], "-C", tmp_path, "check", tmp_path / "submissions/loop", "--quick"]
    with pexpect.spawn(
        COMMAND[0], list(map(os.fspath, arguments)), env=ENVIRONMENT, timeout=300
    ) as child:
        text = child.read().decode()
    assert text.index("CPU time limit") < text.index("Ran 1 of 5 cases.") < text.index("Score:")

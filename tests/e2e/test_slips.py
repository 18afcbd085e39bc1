"""One slip costs a few points, and mending never gives a wrong program a right answer."""

import ast
import json
import random
import shutil
import sys
from xml.etree import ElementTree

import pytest
from corpus import graded, lab_of, programs, table
from support import (
    REFERENCE,
    ROOT,
    TEMPERATURE,
    assignment,
    check,
    check_source,
    check_word_search,
    codes,
    edited,
    grade,
    grader,
    require_linux,
    results,
    run,
    write,
)

CONFIG = """program: main.py
cases: [{input: 3}, {input: 8}, {input: 12}, {input: 5}, {input: 7919, hidden: true}]
"""
RIGHT = """n = int(input("Number: "))
print("Double:", 2 * n)
print("Square:", n * n)
print("Next:", n + 1)
print("Before:", n - 1)
"""
ONE_SLIP = RIGHT.replace("Double", "double")
TWO_SLIPS = ONE_SLIP + 'print("Done!")\n'
THREE_SLIPS = TWO_SLIPS + "input()\n"


def on_gradescope(archive, folder, source, python=sys.executable):
    require_linux()
    shutil.unpack_archive(archive, folder / "source")
    shutil.copy(folder / "source/run_autograder", folder)
    write(folder, {"submission/main.py": source, "bin/python3": f'#!/bin/sh\nexec {python} "$@"'})
    (folder / "bin/python3").chmod(0o755)
    run(["bash", folder / "run_autograder"], {"PATH": f"{folder}/bin:/usr/bin:/bin"})
    return json.loads((folder / "results/results.json").read_text())


def entries(*names, kind):
    listed = {f"{name}-{key}": entry for name in names for key, entry in table(name).items()}
    return [pytest.param(entry, id=key) for key, entry in listed.items() if programs(entry, kind)]


def slips_of(result):
    return [finding for finding in result["findings"] if finding["code"] == "slip"]


def checked(folder, source, config=""):
    return check_source(assignment(folder, CONFIG + config, RIGHT), source)


@pytest.mark.slow
@pytest.mark.parametrize("entry", entries("one_slip", "other_slips", "no_slip", kind="slips"))
def test_one_slip_costs_a_few_points(tmp_path, entry):
    lowest, highest = entry.get("range", (88, 97))
    scores = {name: result["score"] for name, result in graded(tmp_path, entry, "slips").items()}
    assert {name: score for name, score in scores.items() if not lowest <= score <= highest} == {}


@pytest.mark.slow
@pytest.mark.parametrize("entry", entries("no_slip", kind="faults"))
def test_a_wrong_answer_is_no_slip(tmp_path, entry):
    found = graded(tmp_path, entry, "faults")
    assert [name for name, result in found.items() if slips_of(result)] == []
    assert all(result["findings"] for result in found.values())


def mutants_of(source):
    """Each with one fault of logic: no string changes, except that two may change places."""
    swaps = {
        ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.Lt, ast.GtE: ast.Gt, ast.Eq: ast.NotEq,
        ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot,
        ast.IsNot: ast.Is, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add,
        ast.Div: ast.FloorDiv, ast.Mod: ast.FloorDiv, ast.Or: ast.And, ast.And: ast.Or,
        ast.USub: ast.UAdd,
    }  # fmt: skip
    for node in ast.walk(tree := ast.parse(source)):
        changes = []
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            changes = [{"value": node.value + 1}, {"value": node.value - 1}]
        elif isinstance(node, ast.Compare):
            changes = [{"ops": [swaps[type(node.ops[0])](), *node.ops[1:]]}]
        elif type(getattr(node, "op", None)) in swaps:
            changes = [{"op": swaps[type(node.op)]()}]
        elif isinstance(node, ast.If | ast.IfExp):
            changes = [{"test": ast.Constant(True)}, {"test": ast.Constant(False)}]
            changes += [{"body": node.orelse, "orelse": node.body}] if node.orelse else []
        for change in changes:
            original = dict(vars(node))
            vars(node).update(change)
            yield ast.unparse(tree)
            vars(node).update(original)


def with_logic():
    everything = table("one_slip") | table("other_slips") | table("no_slip")
    for name, entry in everything.items():
        lab = entry["assignment"]
        is_shipped = name in table("one_slip")
        if is_shipped or (
            isinstance(lab, dict) and any(mutants_of(lab.get("reference/main.py", "")))
        ):
            yield pytest.param(entry, id=name)


@pytest.mark.slow
@pytest.mark.parametrize("entry", list(with_logic()))
def test_no_fault_of_logic_gains_from_mending(tmp_path, entry):
    lab = lab_of(tmp_path, entry)
    (reference,) = (lab / "reference").glob("*.py")
    # A gap between the word printer's letters is a slip, although it is set by a number.
    mutants = [text for text in mutants_of(reference.read_text()) if "GAP = 1" not in text]
    chosen = random.Random(14).sample(mutants, min(len(mutants), 40))
    write(tmp_path / "class", {f"{n}/{reference.name}": text for n, text in enumerate(chosen)})
    grader("-C", lab, "grade", tmp_path / "class", "--out", tmp_path / "out", status=0)
    found = results(tmp_path / "out")
    assert len(found) == len(chosen)
    assert [chosen[int(name)] for name, result in found.items() if slips_of(result)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "score", "lines"),
    [
        (ONE_SLIP, 95, [2]),
        (TWO_SLIPS, 90, [2, 6]),
        (THREE_SLIPS, 85, [2, 6, 7]),
        (THREE_SLIPS.replace("Next", "next"), 0, []),
    ],
)
def test_up_to_three_slips_are_mended(tmp_path, source, score, lines):
    result = checked(tmp_path, source)
    assert result["score"] == score
    assert [slip["places"][0]["line"] for slip in slips_of(result)] == lines


@pytest.mark.parametrize(
    "line",
    [
        'label = "double = "\nprint(label + str(2 * n))',
        'print("double = ", end="")\nprint(2 * n)',
    ],
)
def test_a_label_that_stands_apart_keeps_the_space_before_its_value(tmp_path, line):
    assert checked(tmp_path, edited(RIGHT, 'print("Double:", 2 * n)', line))["score"] == 95


@pytest.mark.slow
def test_a_slip_hides_no_other_fault(tmp_path):
    faulty = edited(REFERENCE, "(1, -1),", "")
    alone = check_word_search(tmp_path, faulty)
    both = check_word_search(tmp_path, faulty + "print('Done!')\n")
    assert (both["score"], codes(both)) == (alone["score"] - 5, ["slip", "direction"])


@pytest.mark.parametrize(("penalty", "score"), [("12%", 88), ("2", 98), ("0", 100), ("100%", 0)])
def test_the_price_is_a_setting(tmp_path, penalty, score):
    assert checked(tmp_path, ONE_SLIP, f"slip_penalty: {penalty}\n")["score"] == score


def test_mending_never_lowers_a_grade(tmp_path):
    rare = RIGHT + "if n == 3:\n    print('Lucky!')\n"
    assert checked(tmp_path, rare)["score"] == 95
    for penalty in ("22%", "30%"):  # the case is a quarter of the visible ones, and a fifth of all
        result = checked(tmp_path, rare, f"slip_penalty: {penalty}\n")
        assert result["score"] == 80


def test_an_edit_that_spoils_hidden_cases_is_not_kept(tmp_path):
    reference = RIGHT + "if n > 99:\n    print('Large')\n"
    config = "program: main.py\ncases: [{input: 3}, {input: 8}"
    config += "".join(f", {{input: {n}, hidden: true}}" for n in (100, 200, 300)) + "]\n"
    result = check_source(assignment(tmp_path, config, reference), RIGHT + "print('Large')\n")
    assert (result["score"], codes(result)) == (60, ["wrong-output"])


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["presentation: strict", "compare: exact"])
@pytest.mark.parametrize("source", [ONE_SLIP, RIGHT + "print('Done!')", RIGHT + "input()"])
def test_strict_settings_mend_nothing(tmp_path, setting, source):
    result = checked(tmp_path, source, setting + "\n")
    assert (result["score"], slips_of(result)) == (0, [])


@pytest.mark.parametrize(
    "line",
    ["print('Debug', sorted([n]))", "import sys; print('Debug', sys.modules['sox'[1::-1]].sep)"],
)
def test_rules_are_checked_on_what_was_handed_in(tmp_path, line):
    rules = "rules: [{ban_calls: sorted, penalty: 20}, {ban_imports: os, penalty: 20}]\n"
    result = checked(tmp_path, f"{RIGHT}{line}\n", rules)
    assert (result["score"], len(slips_of(result))) == (75, 1)


def test_a_slip_that_only_hidden_cases_show_is_not_mended(tmp_path):
    result = checked(tmp_path, RIGHT + "if n > 99:\n    print('Large')\n")
    assert (result["score"], codes(result)) == (80, ["wrong-output"])


@pytest.mark.parametrize(
    "label", ["  double:   ", "  Double: ", "Double:   ", "  Duoble:   ", "\tDouble:\t"]
)
def test_spacing_and_case_under_ignored_presentation(tmp_path, label):
    source = "print({!r} + str(2 * int(input())))"
    lab = assignment(tmp_path, CONFIG + "presentation: ignore\n", source.format("  Double:   "))
    result = check_source(lab, source.format(label))
    assert (result["score"], codes(result)) == (95, ["slip"])


def test_what_students_and_staff_are_shown(tmp_path):
    result = grade(assignment(tmp_path, CONFIG, RIGHT, mira=TWO_SLIPS))["mira"]
    assert [slip["staff_note"] for slip in slips_of(result)] == [
        "We changed `print(\"double:\", 2 * n)` to `print('Double: {}'.format(2 * n))`. "
        "Without this the cases earn 0 points.",
        'We removed `print("Done!")`. Without this the cases earn 0 points.',
    ]
    staff, student = (
        (tmp_path / "reports" / reader / "mira.html").read_text()
        for reader in ("staff", "students")
    )
    shown = grader("-C", tmp_path, "check", tmp_path / "submissions/mira", status=1).stdout
    assert "We removed" in staff
    for text in (student, shown):
        assert "Line 6 prints a line that the handout does not ask for." in text
        assert "We removed" not in text and "7919" not in text and "15838" not in text
    assert "double: 6" in shown


def test_the_marker_is_shown_what_was_really_printed(tmp_path):
    source = (
        "f = float(input('Fahrenheit? '))\nprint('Kelvin:', (f - 32) / 1.8)\ninput('Bye now')\n"
    )
    write(tmp_path, {"class/mira/convert.py": source, "class/mira/word_search.txt": "Look."})
    grader("-C", TEMPERATURE, "grade", tmp_path / "class", "--out", tmp_path / "out", status=0)
    page = (tmp_path / "out/staff/mira.html").read_text()
    assert results(tmp_path / "out")["mira"]["score"] == 47.5
    assert "Kelvin: 10.0\nBye now" in page


@pytest.mark.slow
def test_every_front_end_finds_the_same_slips(packaged, tmp_path, bare_python):
    source = edited(ONE_SLIP, '"Next:", n + 1', "f'next = {n + 1:d}'") + "print('Done!')\n"
    lab = assignment(tmp_path / "lab", CONFIG, RIGHT, mira=source)
    submission, batch = lab / "submissions/mira", grade(lab)["mira"]
    messages = [slip["message"] for slip in slips_of(batch)]
    assert (batch["score"], len(messages)) == (85, 3)

    shutil.unpack_archive(packaged("student", lab), kit := tmp_path / "kit")
    script = min(kit.rglob("check.py"), key=lambda path: len(path.parts))
    in_kit = json.loads(run([bare_python, script, submission, "--format", "json"]).stdout)
    assert [slip["message"] for slip in slips_of(in_kit)] == messages

    report = on_gradescope(packaged("gradescope", lab), tmp_path, source, bare_python)
    assert report["score"] == 85
    assert all(message.rpartition(" (")[0] in report["output"] for message in messages)

    grader("pytest", submission, "--", "--junit-xml", tmp_path / "junit.xml", cwd=lab, status=1)
    junit = grader("-C", lab, "check", submission, "--format", "junit", status=1).stdout
    for tree in (ElementTree.parse(tmp_path / "junit.xml"), ElementTree.fromstring(junit)):
        failed = [case for case in tree.iter("testcase") if case.find("failure") is not None]
        assert ["slip" in case.get("name") for case in failed] == [True] * 3


@pytest.mark.slow
def test_gradescope_tells_nothing_of_hidden_results(packaged, tmp_path):
    archive = packaged("gradescope", assignment(tmp_path / "lab", CONFIG, RIGHT))
    seen = []
    for name, extra in {"passes": "", "fails": "assert n < 99\n"}.items():
        report = on_gradescope(archive, tmp_path / name, ONE_SLIP + extra)
        shown = [test for test in report["tests"] if test["visibility"] == "visible"]
        seen.append((report["score"], report["output"], shown))
    assert [score for score, _, _ in seen] == [95, 75]
    assert seen[0][1:] == seen[1][1:]


def runs_of(lab, path):
    log = grader("-C", lab, "--verbose", "check", path, "--quick").stderr
    return len([line for line in log.splitlines() if ".py' on '" in line])


@pytest.mark.slow
def test_what_mending_costs_in_runs(tmp_path):
    def runs(source):
        return runs_of(ROOT, write(tmp_path, {"word_search.py": source}))

    cases = len(check(ROOT, ROOT / "reference/word_search.py")["cases"])
    assert runs(REFERENCE) == cases
    assert runs(edited(REFERENCE, "in DIRECTIONS:", "in DIRECTIONS[:4]:")) <= cases + 3
    assert runs(REFERENCE + "print('Done!')\n") <= 2 * cases + 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "score"),
    [
        (ONE_SLIP + "def unused():\n" + "    print('Double', n, '-')\n" * 2000, 95),
        (ONE_SLIP + "def unused():\n" + "    print('Double', n, '-')\n" * 9000, 0),
        (RIGHT + "for k in range(9000):\n    print('step', k, 'of many')\n", 95),
        (RIGHT + "while True:\n    print('x' * 5000)\n", 0),
        (RIGHT + "print('Done'" + " + '!'" * 400 + ")\n", 95),
    ],
    ids=["long", "past-the-limit", "talkative", "endless", "deep"],
)
def test_huge_programs_and_outputs(tmp_path, source, score):
    assert checked(tmp_path, source)["score"] == score

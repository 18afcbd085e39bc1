"""The shipped suites catch whole kinds of faults, whatever the secret and the seed."""

import itertools
import re

import pytest
from support import (
    ASSIGNMENTS,
    ROOT,
    TEMPERATURE,
    WORD_PRINTER,
    check,
    check_word_search,
    codes,
    copy_of,
    edited,
    grader,
    results,
    write,
)

from grader.assignment import load_assignment
from grader.assignment.solutions import read_solutions

EIGHT_WAYS = (ROOT / "reference/styles/eight_ways.py").read_text()
BOUND = re.compile(r"[rc] \+ len\(word\) > (rows|cols)|[rc] - len\(word\) < -1")


def known(folder, name):
    solutions = read_solutions(load_assignment(folder))
    return next(solution.source for solution in solutions if solution.name == name)


def with_secret(folder, target, number):
    config = copy_of(folder, target) / "config.yaml"
    config.write_text(re.sub(r"(?m)^secret: \w+", f"secret: {number:a>32}", config.read_text()))
    grader("-C", target, "generate", "--seed", number, status=0)
    return target


def bound_slips():
    """Each bound of each direction, spoiled in each way, with the findings that are true of it."""
    for bound in BOUND.finditer(EIGHT_WAYS):
        text = bound[0]
        slips = {"edge": [text + " + 1"], "wraps-around": [text + " - 1", "False"]}
        if bound[1]:
            swapped = text.replace(bound[1], {"rows": "cols", "cols": "rows"}[bound[1]])
            slips = {"edge": [text + " - 1"], "crash": [text + " + 1"], "non-square": [swapped]}
        for code, changes in slips.items():
            for change in changes:
                yield code, EIGHT_WAYS[: bound.start()] + change + EIGHT_WAYS[bound.end() :]


@pytest.mark.slow
@pytest.mark.parametrize("number", range(3))
def test_each_direction_is_tried_against_each_edge(tmp_path, number):
    slips = list(bound_slips())
    folder = with_secret(ROOT, tmp_path / "lab", number)
    write(tmp_path, {f"class/{n}/word_search.py": slip[1] for n, slip in enumerate(slips)})
    grader("-C", folder, "grade", tmp_path / "class", "--out", tmp_path / "out", status=0)
    graded = results(tmp_path / "out")
    assert len(graded) == 36
    for index, (code, source) in enumerate(slips):
        result = graded[str(index)]
        assert {code} <= set(codes(result)) <= {code, "crash"}, source
        finding = next(finding for finding in result["findings"] if finding["code"] == code)
        assert finding["example"], source


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "number"),
    list(itertools.product(ASSIGNMENTS, range(5))),
    ids=lambda value: getattr(value, "name", value),
)
def test_audit_passes_under_other_secrets(tmp_path, folder, number):
    grader("-C", with_secret(folder, tmp_path, number), "audit", status=0)


def test_a_program_that_loops_or_sleeps_has_a_small_budget():
    suite = load_assignment(ROOT)
    assert len(suite.cases) * suite.config.limits.cpu_seconds <= 20
    assert len(suite.cases) * suite.config.limits.wall_seconds <= 100


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "splits-at-newlines",
        "crashes-on-the-empty-last-line",
        "shows-a-grid-for-the-empty-last-line",
    ],
)
def test_the_empty_last_line_costs_its_own_group(tmp_path, name):
    result = check_word_search(tmp_path, known(ROOT, name))
    failed = {case["group"] for case in result["cases"] if case["verdict"] != "passed"}
    assert (result["score"], codes(result), failed) == (97, ["blank-word-line"], {"blank-lines"})


@pytest.mark.slow
def test_an_excused_crash_is_not_the_place_of_another_finding(tmp_path):
    source = edited(known(ROOT, "crashes-on-the-empty-last-line"), "print(line)", "print(line, '')")
    result = check_word_search(tmp_path, source)
    assert codes(result) == ["blank-word-line", "presentation"]
    assert "places" not in result["findings"][1]


def test_any_other_crash_at_the_end_is_not_excused(tmp_path):
    result = check_word_search(tmp_path, EIGHT_WAYS + "fil.close()\n")
    assert (result["score"], codes(result)) == (5, ["crash"])


@pytest.mark.slow
def test_a_crash_before_the_answers_is_not_excused(tmp_path):
    source = known(ROOT, "crashes-on-the-empty-last-line")
    source = edited(
        source, "for word in", "[search(word) for word in lines[rows + 1 :]]\nfor word in"
    )
    result = check_word_search(tmp_path, source)
    assert result["score"] < 10
    assert codes(result) == ["blank-word-line"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prompt", "score"),
    [
        *(
            (text, 50)
            for text in ("Temp?", "tempurature", "Farenheit:", "ferenheight", "Enter F: ")
        ),
        *((text, 50) for text in ("DEGREES", "°F", "fahr")),
        *((text, 42) for text in ("x", "Enter a number: ", "Your attempt, friend?", "How far?")),
    ],
)
def test_a_helpful_prompt_names_what_to_type(tmp_path, prompt, score):
    source = f"print((float(input({prompt!r})) - 32) / 1.8)"
    folder = write(tmp_path, {"convert.py": source, "word_search.txt": "Look."})
    assert check(TEMPERATURE, folder)["score"] == score


def test_refusing_a_repeated_letter_is_shown_on_a_visible_case(tmp_path):
    source = known(WORD_PRINTER, "repeated-letters-refused")
    (finding,) = check(WORD_PRINTER, write(tmp_path, {"word_printer.py": source}))["findings"]
    assert finding["example"] == "repeated-letters-1"
    assert "valid" in finding["hint"]

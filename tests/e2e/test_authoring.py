"""generate, audit and init, also from an installed wheel."""

import sys
import zipfile
from pathlib import Path

import pytest
from support import (
    ASSIGNMENTS,
    DOUBLE,
    DOUBLING,
    ROOT,
    assignment,
    copy_of,
    edited,
    grade,
    grader,
    results,
    run,
    snapshot,
    write,
)

LIBRARIES = str(Path(pytest.__file__).parent.parent)


def cases_in(folder, kind):
    return {path.name: path.read_bytes() for path in (folder / "testcases" / kind).rglob("*.*")}


@pytest.mark.slow
@pytest.mark.parametrize("folder", ASSIGNMENTS, ids=lambda folder: folder.name)
def test_the_stored_cases_come_out_the_same_on_every_python(tmp_path, folder, bare_python):
    copy_of(folder, tmp_path)
    for path in tmp_path.rglob("*.in"):
        path.unlink()
    environment = {"PYTHONPATH": f"{ROOT}:{LIBRARIES}"}
    done = run([bare_python, "-m", "grader", "-C", tmp_path, "generate"], environment)
    assert done.returncode == 0, done.stderr
    for kind in ("visible", "hidden"):
        assert cases_in(tmp_path, kind) == cases_in(folder, kind)


@pytest.mark.slow
def test_hidden_cases_alone_depend_on_the_secret(tmp_path):
    config = copy_of(ROOT, tmp_path) / "config.yaml"
    config.write_text(edited(config.read_text(), "secret: 5", "secret: 6"))
    grader("-C", tmp_path, "generate", status=0)
    assert cases_in(tmp_path, "visible") == cases_in(ROOT, "visible")
    old, new = cases_in(ROOT, "hidden"), cases_in(tmp_path, "hidden")
    assert [name for name in old if name.endswith(".in") and old[name] == new[name]] == []


@pytest.mark.slow
def test_regenerating_keeps_what_an_instructor_added_or_changed(tmp_path):
    own = {"visible/east/mine.in": b"ab\n\nab\n", "visible/west/west-1.in": b"ba\n\nab\n"}
    write(copy_of(ROOT, tmp_path) / "testcases", own)
    for seed in (7, 8):
        assert "west-1" in grader("-C", tmp_path, "generate", "--seed", seed, status=0).stdout
    assert {name: (tmp_path / "testcases" / name).read_bytes() for name in own} == own
    assert cases_in(tmp_path, "visible")["east-1.in"] != cases_in(ROOT, "visible")["east-1.in"]


def test_a_reference_that_disagrees_with_the_generator_writes_nothing(tmp_path):
    reference = copy_of(ROOT, tmp_path) / "reference/word_search.py"
    reference.write_text(edited(reference.read_text(), "(-1, -1),", ""))
    before = snapshot(tmp_path)
    assert "north-west-1" in grader("-C", tmp_path, "generate", "--seed", 9, status=2).stderr
    assert snapshot(tmp_path) == before


def test_grade_refuses_a_suite_that_the_reference_fails(tmp_path):
    write(assignment(tmp_path, one=DOUBLE), {"testcases/bad.in": "1\n", "testcases/bad.out": "3\n"})
    assert "bad" in grader("-C", tmp_path, "grade", status=2).stderr
    assert not (tmp_path / "reports").exists()
    assert "MISS" in grader("-C", tmp_path, "audit", status=1).stdout


@pytest.mark.parametrize(
    ("listing", "words"),
    [
        ("right: {a: {edits: [{replace: '* 2', by: '+ 2'}]}}", "expected full marks"),
        ("faulty: {a: {finding: crash}}", "catch none"),
        ("faulty: {a: {edits: [{replace: '* 2', by: '+ 2'}], finding: crash}}", "crash first"),
        (
            "faulty: {a: {edits: [{replace: '* 2', by: '/ 0'}], finding: crash, score: [1, 9]}}",
            "1 to 9",
        ),
    ],
)
def test_audit_reports_each_kind_of_miss(tmp_path, listing, words):
    write(assignment(tmp_path, DOUBLING), {"reference/solutions.yaml": listing})
    assert words in grader("-C", tmp_path, "audit", status=1).stdout


def test_init_grades_at_once_and_overwrites_nothing(tmp_path):
    grader("init", tmp_path / "lab", status=0)
    assert [one["score"] for one in grade(tmp_path / "lab").values()] == [100, 0]
    before = snapshot(tmp_path)
    grader("init", tmp_path / "lab", "--from", "temperature", status=2)
    assert snapshot(tmp_path) == before


@pytest.mark.slow
def test_a_wheel_works_away_from_the_checkout(tmp_path):
    built = run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT
    )
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert [name for name in wheel.namelist() if "/reports/" in name] == []

    def installed(*arguments):
        environment = {"PYTHONPATH": f"{tmp_path / 'site'}:{LIBRARIES}"}
        done = run([sys.executable, "-S", "-m", "grader", *arguments], environment, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    for name, folder in zip(
        ("word-search", "temperature", "word-printer"), ASSIGNMENTS, strict=True
    ):
        installed("init", name, "--from", name)
        installed("-C", name, "grade")
        installed("-C", name, "package", "student", "--out", "kit.zip")
        assert len(results(tmp_path / name / "reports")) == len(
            list((folder / "submissions").iterdir())
        )
        assert cases_in(tmp_path / name, "visible") == cases_in(folder, "visible")
        assert cases_in(tmp_path / name, "hidden") != cases_in(folder, "hidden")

"""The Gradescope zip, run in a folder that is laid out like its container."""

import json
import subprocess
import sys

import pytest
from support import (
    DOUBLE,
    DOUBLING,
    IS_ROOT,
    REFERENCE,
    WITHOUT_LANDLOCK,
    assignment,
    edited,
    eventually,
    find_python,
    run,
    write,
)
from zips import autograde, container, uploaded


@pytest.mark.slow
def test_gradescope_shows_the_diagnosis_and_keeps_hidden_results_back(packaged, tmp_path):
    command, environment = container(packaged("gradescope"), tmp_path)
    program = "import itertools\n" + edited(REFERENCE, "(-1, -1),", "")
    write(tmp_path, {"submission/word_search.py": program})
    run(command, environment)
    result = uploaded(tmp_path)
    tests = {test["name"]: test for test in result["tests"]}
    assert (result["score"], result["output_format"], result["stdout_visibility"]) == (
        0,
        "text",
        "hidden",
    )
    assert "run north-west" in result["output"]
    assert "cost" not in result["output"]
    assert (tests["Rule: no itertools"]["status"], tests["Rule: no itertools"]["visibility"]) == (
        "failed",
        "visible",
    )
    assert "Expected" in tests["north-west-1"]["output"]
    assert tests["north-west-h1"]["visibility"] == "after_published"
    assert "Expected" not in tests["north-west-h1"]["output"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "files", "status"),
    [
        (None, {}, "graded"),
        (DOUBLE, {"source/grader_engine/suite.pickle": "damaged"}, "error"),
        (DOUBLE, {"submission_metadata.json": "{"}, "error"),
        (DOUBLE, {"bin/python3": "#!/bin/sh\nexit 9"}, "error"),
    ],
)
def test_gradescope_always_has_results(packaged, tmp_path, program, files, status):
    result = autograde(packaged, tmp_path, DOUBLING, program, **files)
    assert (result["score"], result["extra_data"]["status"]) == (0, status)
    assert ("NOT GRADED" in result["output"]) == (status == "error")


HUNDRED = f"program: main.py\ncases: {[{'input': n} for n in range(100)]}\n"
LOOPS_FROM_TEN = "n = int(input('Number: '))\nwhile n >= 10: pass\nprint(n * 2)"


@pytest.mark.slow
def test_the_time_budget_keeps_the_points_earned(packaged, tmp_path):
    result = autograde(
        packaged, tmp_path, HUNDRED + "gradescope: {budget_seconds: 4}", LOOPS_FROM_TEN
    )
    assert (result["score"], len(result["tests"])) == (10, 100)
    assert "Time ran out" in result["output"]


@pytest.mark.slow
def test_a_killed_autograder_keeps_the_points_earned(packaged, tmp_path):
    command, environment = container(
        packaged("gradescope", assignment(tmp_path / "lab", HUNDRED)), tmp_path
    )
    write(tmp_path, {"submission/main.py": LOOPS_FROM_TEN})
    with subprocess.Popen(command, env=environment) as autograder:
        path = tmp_path / "results/results.json"
        eventually(
            lambda: (
                path.exists()
                and "case-12" in path.read_text()
                and uploaded(tmp_path)["score"] == 10
            )
        )
        autograder.kill()
    assert uploaded(tmp_path)["score"] == 10


@pytest.mark.slow
def test_endless_output_leaves_results_small(packaged, tmp_path):
    result = autograde(packaged, tmp_path, HUNDRED, "while True: print('\\U0001f600\\0' * 60)")
    assert len(result["tests"]) == 100
    assert (tmp_path / "results/results.json").stat().st_size < 1_000_000


@pytest.mark.slow
@pytest.mark.skipif(not IS_ROOT, reason="Gradescope runs as root")
@pytest.mark.parametrize(
    "prefix", [(), (sys.executable, "-c", WITHOUT_LANDLOCK)], ids=["landlock", "none"]
)
def test_on_gradescope_a_program_reaches_neither_source_nor_results(packaged, tmp_path, prefix):
    program = f"""
        for path, mode in ("source/setup.sh", "r"), ("results/results.json", "a"):
            try:
                print(open({str(tmp_path)!r} + "/" + path, mode))
            except OSError:
                pass
        print(int(input("Number: ")) * 2)
        """
    result = autograde(packaged, tmp_path, DOUBLING, program, prefix)
    assert result["score"] == 100
    assert ("chroot" in result["extra_data"]["confinement"]) == bool(prefix)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("own_due", "score"), [(None, 80), ("2031-03-07T00:00:00.000000-08:00", 100)]
)
def test_lateness_and_groups_come_from_the_metadata(packaged, tmp_path, own_due, score):
    metadata = {
        "created_at": "2031-03-06T10:15:00.000000-08:00",
        "assignment": {"due_date": "2031-03-04T23:59:00.000000-08:00", "late_due_date": None},
        "users": [
            {"name": "Mira Voss"},
            {"name": "Tam Quillon", "assignment": {"due_date": own_due}},
        ],
    }
    files = {"submission_metadata.json": json.dumps(metadata)}
    result = autograde(packaged, tmp_path, DOUBLING + "late: {penalty: 10%}", DOUBLE, **files)
    assert result["score"] == score
    assert "Mira Voss, Tam Quillon" in result["output"]


PARTLY_HIDDEN = """program: main.py
cases: [{input: 2}, {input: 5, hidden: true}, {input: 6, hidden: true}]
rules: [{name: Later chapters, ban_imports: [heapq], penalty: 100%}]
"""
FAILS_ON_SIX = "import heapq\nn = int(input('Number: '))\nprint(n * 2 if n < 6 else 0)"


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["after_published", "after_due_date", "hidden", "visible"])
def test_gradescope_tells_of_hidden_cases_only_as_it_is_set(packaged, tmp_path, setting):
    config = PARTLY_HIDDEN + f"gradescope: {{hidden: {setting}}}"
    result = autograde(packaged, tmp_path, config, FAILS_ON_SIX)
    assert [test["visibility"] for test in result["tests"]] == [
        "visible",
        *[setting] * 2,
        "visible",
    ]
    shown = [result["output"]] + [
        t["output"] for t in result["tests"] if t["visibility"] == "visible"
    ]
    telling = [words in "".join(shown) for words in ("hidden cases only", "66.67")]
    assert telling == [setting == "visible"] * 2


def test_gradescope_carries_its_own_time_zones(packaged, tmp_path):
    config = DOUBLING + "late: {due: 2031-03-04 23:59, zone: Asia/Kolkata, penalty: 10%}"
    command, environment = container(
        packaged("gradescope", assignment(tmp_path / "lab", config)), tmp_path
    )
    metadata = json.dumps({"created_at": "2031-03-04T19:00:00.000000+00:00"})
    write(tmp_path, {"submission/main.py": DOUBLE, "submission_metadata.json": metadata})
    # As on an image without zone files: -I would ignore PYTHONTZPATH.
    script = tmp_path / "run_autograder"
    script.write_text(
        edited(
            script.read_text(), "import sys\n", "import sys, zoneinfo\nzoneinfo.reset_tzpath([])\n"
        )
    )
    run(command, environment)
    assert uploaded(tmp_path)["score"] == 90


def test_gradescopes_setup_fails_on_an_old_python(packaged, tmp_path):
    python = find_python("3.9") or pytest.skip("Python 3.9 is not installed")
    _, environment = container(packaged("gradescope"), tmp_path, python)
    done = run(["bash", tmp_path / "source/setup.sh"], environment)
    assert (done.returncode, "3.10" in done.stderr) == (1, True)


def test_a_reference_that_reads_the_clock_runs_on_gradescope(packaged, tmp_path):
    program = "import time\nprint(int(input()) + int(time.time() // 10**9))"
    archive = packaged("gradescope", assignment(tmp_path / "lab", DOUBLING, program))
    command, environment = container(archive, tmp_path)
    # A changed reference stands in for a later day.
    later = program.replace("10**9", "10**12")
    write(tmp_path, {"submission/main.py": later, "source/grader_engine/reference/main.py": later})
    run(command, environment)
    assert uploaded(tmp_path)["score"] == 100

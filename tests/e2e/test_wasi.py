"""The commands on the portable sandbox: the same grades, or a stop that says why."""

import shutil
import signal
import subprocess
import sys

import pytest
from support import (
    ASSIGNMENTS,
    COMMAND,
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    ON_WASI,
    ROOT,
    WASI_MARKS,
    assignment,
    codes,
    descendants,
    edited,
    eventually,
    grade,
    grader,
    is_running,
    linux_only,
    results,
    run,
    write,
)

pytestmark = WASI_MARKS
SHIPPED = list(dict.fromkeys([*ASSIGNMENTS, *(p.parent for p in ROOT.glob("examples/*/*.yaml"))]))
HOST = 2  # its depth below the grader
THREADED = "import threading\nthreading.Thread(target=int).start()\n" + DOUBLE


@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_every_known_solution_gets_the_same_score_and_findings(folder):
    plain = grader("-C", folder, "audit", status=0).stdout
    assert grader("-C", folder, "audit", status=0, env=ON_WASI).stdout == plain


def test_the_sample_class_gets_the_same_results(tmp_path):
    grader("-C", ROOT, "grade", "--out", tmp_path / "plain", "--unconfined", status=0)
    grader("-C", ROOT, "grade", "--out", tmp_path / "wasi", status=0, env=ON_WASI)
    plain, confined = results(tmp_path / "plain"), results(tmp_path / "wasi")
    assert {result["confinement"] for result in confined.values()} == {"wasi"}
    assert {name: outline(result) for name, result in confined.items()} == {
        name: outline(result) for name, result in plain.items()
    }


def outline(result):
    findings = [(finding["code"], finding.get("places")) for finding in result["findings"]]
    return result["score"], findings, result.get("fixes")


def test_slips_and_fixes_are_found_as_on_plain_python(tmp_path):
    right = """n = int(input("Number: "))
total = 0
while n > 0:
    total += n
    n -= 1
print("Sum:", total)
"""
    programs = {"slip": right + 'print("Bye")', "fault": edited(right, "n > 0", "n > 1")}
    cases = "cases: [{input: 2}, {input: 5}, {input: 0}, {input: 9}]"
    folder = assignment(tmp_path, f"program: main.py\n{cases}", right, **programs)
    plain, confined = grade(folder, "--unconfined"), grade(folder, env=ON_WASI)
    assert (codes(confined["slip"]), confined["fault"]["fixes"][0]["line"]) == (["slip"], 3)
    assert list(map(outline, confined.values())) == list(map(outline, plain.values()))


def test_a_students_pytest_tests_can_be_run(tmp_path):
    config = "program: main.py\npackages: [pytest]\ncases: [{driver: run.py}]"
    driver = """
        import contextlib, io, pytest
        with contextlib.redirect_stdout(io.StringIO()):
            status = pytest.main(["main.py"])
        print(int(status))
        """
    right, wrong = "def test_it(): assert 1", "def test_it(): assert 0"
    folder = write(assignment(tmp_path, config, right, a=right, b=wrong), {"run.py": driver})
    graded = grade(folder, "--quick", env=ON_WASI)
    assert [(result["status"], result["score"]) for result in graded.values()] == [
        ("graded", 100),
        ("graded", 0),
    ]


def test_a_submission_that_needs_what_wasi_lacks_waits_for_a_person(tmp_path):
    caught = f"try:\n    exec({THREADED!r})\nexcept Exception:\n    print('Sorry')"
    harmless = "try: import readline\nexcept ImportError: pass\n" + DOUBLE
    programs = {"threads": THREADED, "caught": caught, "draws": "import turtle\n" + DOUBLE}
    folder = assignment(tmp_path, harmless=harmless, typo="import trutle", **programs)
    graded = grade(folder, env=ON_WASI)
    assert {name: result["status"] for name, result in graded.items()} == {
        **dict.fromkeys(programs, "error"),
        **dict.fromkeys(["harmless", "typo"], "graded"),
    }
    assert (graded["harmless"]["score"], codes(graded["typo"])) == (100, ["crash"])
    note = str(graded["caught"]["findings"])
    assert "It needs threads" in note and "--unconfined" in note
    assert grade(folder, "--unconfined", env=ON_WASI)["threads"]["score"] == 100


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        (THREADED, "It needs threads"),
        (
            f"try:\n    exec({THREADED!r})\nexcept Exception:\n    print(input())",
            "It needs threads",
        ),
        ("import lzma\n" + DOUBLE, "No module named '_lzma'"),
    ],
)
def test_an_assignment_that_needs_it_stops_before_grading(tmp_path, reference, words):
    folder = assignment(tmp_path, DOUBLING, reference, mira=DOUBLE)
    message = grader("-C", folder, "grade", status=2, env=ON_WASI).stderr
    assert words in message and "--unconfined" in message
    assert not (folder / "reports/results.json").exists()
    assert words in grader("-C", folder, "audit", status=1, env=ON_WASI).stdout
    grader("-C", folder, "audit", status=0)


def test_a_reference_that_depends_on_the_hash_seed_is_still_stopped(tmp_path):
    folder = assignment(tmp_path, DOUBLING, "print(*set(input() + 'abcdef'))", mira=DOUBLE)
    assert "not do the same twice" in grader("-C", folder, "grade", status=2, env=ON_WASI).stderr


def test_a_reference_that_only_shows_the_other_python_is_steady(tmp_path):
    reference = "import sys\nprint(sorted(set(input())), sys.platform)"
    folder = assignment(tmp_path, DOUBLING, reference, mira=reference)
    assert grade(folder, env=ON_WASI)["mira"]["score"] == 100


@linux_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_batch_leaves_nothing_running(tmp_path, how):
    folder = assignment(tmp_path, DOUBLING + "limits: {cpu_seconds: 600, wall_seconds: 900}")
    write(folder, {"submissions/mira/main.py": "while True: pass"})
    command = [*COMMAND, "-C", folder, "grade", "--verbose"]
    with subprocess.Popen(command, env=ENVIRONMENT | ON_WASI, stderr=subprocess.PIPE) as batch:
        assert any(b"Running 'mira'" in line for line in batch.stderr)
        family = eventually(lambda: HOST in (found := descendants(batch.pid)).values() and found)
        batch.send_signal(signal.Signals[how])
        assert b"Traceback" not in batch.stderr.read()
    eventually(lambda: not any(map(is_running, family)))


def test_the_kit_stays_on_plain_python(tmp_path):
    folder = assignment(tmp_path / "lab")
    grader("-C", folder, "package", "student", "--out", tmp_path / "kit.zip", status=0, env=ON_WASI)
    shutil.unpack_archive(tmp_path / "kit.zip", tmp_path / "kit")
    kit = write(tmp_path / "kit", {"main.py": THREADED})
    assert run([sys.executable, "-S", "check.py"], ON_WASI, cwd=kit).returncode == 0


def test_a_misspelt_runner_is_named(tmp_path):
    done = grader("-C", assignment(tmp_path), "audit", status=2, env={"GRADER_RUNNER": "wasm"})
    assert "Did you mean `wasi`?" in done.stderr

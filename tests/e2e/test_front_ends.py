"""The student kit, Gradescope and pytest: the same grade everywhere."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from support import (
    ASSIGNMENTS,
    DOUBLE,
    DOUBLING,
    IS_ROOT,
    REFERENCE,
    ROOT,
    WITHOUT_LANDLOCK,
    assignment,
    check,
    codes,
    edited,
    eventually,
    find_python,
    grader,
    require_linux,
    results,
    run,
    verdicts,
    write,
)

from grader.assignment import load_assignment


def unzip(archive, folder):
    with zipfile.ZipFile(archive) as file:
        file.extractall(folder)
    return folder


def container(archive, folder, python=sys.executable):
    require_linux()
    """Lays a folder out as Gradescope does, and returns the command and its environment."""
    shutil.copy(unzip(archive, folder / "source") / "run_autograder", folder)
    write(folder, {"bin/python3": f'#!/bin/sh\nexec {python} "$@"\n'})
    (folder / "bin/python3").chmod(0o755)
    return ["bash", folder / "run_autograder"], {"PATH": f"{folder}/bin:/usr/bin:/bin"}


def uploaded(folder):
    return json.loads((folder / "results/results.json").read_text())


def autograde(packaged, tmp_path, config, program, prefix=(), **files):
    archive = packaged("gradescope", assignment(tmp_path / "lab", config))
    command, environment = container(archive, tmp_path)
    write(tmp_path, ({"submission/main.py": program} if program else {}) | files)
    run([*prefix, shutil.which("bash"), *command[1:]], environment)
    return uploaded(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ASSIGNMENTS, ids=lambda folder: folder.name)
def test_every_front_end_gives_the_same_verdicts(packaged, tmp_path, folder, bare_python):
    grader("-C", folder, "grade", "--out", tmp_path / "out", status=0)
    kit = unzip(packaged("student", folder), tmp_path / "kit é 1")
    command, environment = container(packaged("gradescope", folder), tmp_path, bare_python)
    for name, batch in results(tmp_path / "out").items():
        submission, expected = folder / "submissions" / name, verdicts(batch)
        passes = {case: verdict == "passed" for case, verdict in expected.items()}
        checked = check(folder, submission)
        assert (verdicts(checked), codes(checked)) == (expected, codes(batch))

        report = tmp_path / "junit.xml"
        grader("pytest", submission, "--", "--junit-xml", report, cwd=folder)
        tests = {
            test.get("name"): not len(test) for test in ElementTree.parse(report).iter("testcase")
        }
        assert passes.items() <= tests.items()

        done = run([bare_python, "-S", kit / "check.py", submission, "--format", "json"])
        visible = {case["name"]: case["verdict"] for case in batch["cases"] if not case["hidden"]}
        assert verdicts(json.loads(done.stdout)) == visible

        shutil.rmtree(tmp_path / "submission", ignore_errors=True)
        shutil.copytree(submission, tmp_path / "submission")
        run(command, environment)
        tests = {test["name"]: test["status"] == "passed" for test in uploaded(tmp_path)["tests"]}
        assert passes.items() <= tests.items()
        assert uploaded(tmp_path)["score"] == batch["score"]


@pytest.mark.parametrize("folder", ASSIGNMENTS, ids=lambda folder: folder.name)
def test_the_kit_holds_no_secret(packaged, folder):
    with zipfile.ZipFile(packaged("student", folder)) as kit:
        files = {name: kit.read(name) for name in kit.namelist()}
    everything = b"\0".join(files.values())
    whole = load_assignment(folder)
    private = [*(folder / "reference").rglob("*.*"), folder / "testcases/generator.py"]
    secrets = [path.read_bytes() for path in private if path.suffix != ".pyc"]
    secrets.append(whole.config.secret.encode())
    hidden = [case for case in whole.cases if case.hidden]
    secrets += [case.text.encode() for case in hidden if len(case.text) > 12]
    assert [secret for secret in secrets if secret in everything] == []
    assert [case.name for case in hidden if case.name.encode() in everything] == []
    suite = pickle.loads(files["grader_engine/suite.pickle"])
    config, cases = suite.config, suite.cases
    assert (config.secret, config.generator, {case.hidden for case in cases}) == ("", "", {False})
    assert [name for name in files if name.endswith((".so", ".pyd", ".yaml"))] == []
    assert len([name for name in files if "/licences/" in name]) >= 4


def test_hidden_cases_in_the_config_stay_out_of_the_kit(packaged, tmp_path):
    config = "program: main.py\ncases: [{input: 2}, {input: 987654321, hidden: true}]"
    with zipfile.ZipFile(packaged("student", assignment(tmp_path, config))) as kit:
        assert not any(b"987654321" in kit.read(name) for name in kit.namelist())
    write(tmp_path, {"config.yaml": config + "\nkit: [reference/main.py]"})
    assert (
        "give"
        in grader(
            "-C", tmp_path, "package", "student", "--out", tmp_path / "k.zip", status=2
        ).stderr
    )


def test_a_student_uses_the_kit(packaged, tmp_path, bare_python):
    kit = unzip(packaged("student"), tmp_path / "my kit")
    write(kit, {"word_search.py": REFERENCE, "argparse.py": "1 / 0", "pickle.py": "1 / 0"})
    done = run([bare_python, "-S", "check.py", "--page", "me.html"], cwd=kit)
    assert done.returncode == 0, done.stderr
    assert "Hidden cases, which are not in this kit, hold" in done.stdout
    assert "Word search" in (kit / "me.html").read_text()
    for size in ([], [], [1, 9], [9, 1], [1, 1], [30, 30]):
        assert run([bare_python, "new_puzzle.py", *size], cwd=kit).returncode == 0
    done = run([bare_python, "check.py", "word_search.py", "--cases", "my_cases"], cwd=kit)
    assert "Passed 6 of 6" in done.stdout
    assert "itertools" not in (kit / "new_puzzle.py").read_text()
    # Handed in along with the program, the kit is neither graded nor scanned.
    assert check(ROOT, kit)["score"] == 100


@pytest.mark.parametrize("version", ["2.7", "3.9"])
def test_an_old_python_gets_one_sentence(packaged, tmp_path, version):
    python = find_python(version) or pytest.skip(f"Python {version} is not installed")
    done = run([python, unzip(packaged("student"), tmp_path) / "check.py"])
    assert (done.returncode, done.stderr.count("\n"), "3.10" in done.stderr) == (2, 1, True)


@pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="opt in: see docs/development.md")
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def main():", "def main():  # right", "Passed 38 of 38"),
        ("(-1, -1),", "", "never find words that run north-west"),
        ("    cells = []", "    cells = None", "crashed with AttributeError"),
        ("        print()", "        print(); print('\u2603 ')", "\\u2603"),
        (
            "    for word in words:",
            "    while True: pass\n    for word in words:",
            "CPU time limit",
        ),
        ("        print()", "        while True: print()", "output limit"),
    ],
)
def test_the_kit_on_windows(packaged, tmp_path, old, new, words):
    python = os.environ["WINDOWS_PYTHON"]
    kit = write(
        unzip(packaged("student"), tmp_path / "kit é"),
        {"word_search.py": edited(REFERENCE, old, new)},
    )
    environment = {
        "WINEPATH": os.path.dirname(python) + "/Library/bin",
        "WINEDEBUG": "-all",
        "LANG": "C.UTF-8",
        "PYTHONIOENCODING": "cp1252",
    }
    command = ["wine", python, "check.py", "--page", "me.html"]
    done = run(command, environment, cwd=kit, encoding="cp1252", stdin=subprocess.DEVNULL)
    assert words in done.stdout, done.stderr
    assert (done.returncode, (kit / "me.html").exists()) == (int("right" not in new), True)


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


def test_the_time_budget_keeps_the_points_earned(packaged, tmp_path):
    result = autograde(
        packaged, tmp_path, HUNDRED + "gradescope: {budget_seconds: 4}", LOOPS_FROM_TEN
    )
    assert (result["score"], len(result["tests"])) == (10, 100)
    assert "Time ran out" in result["output"]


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


def test_endless_output_leaves_results_small(packaged, tmp_path):
    result = autograde(packaged, tmp_path, HUNDRED, "while True: print('\\U0001f600\\0' * 60)")
    assert len(result["tests"]) == 100
    assert (tmp_path / "results/results.json").stat().st_size < 1_000_000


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


def test_pytest_selects_cases_and_gives_the_same_feedback():
    selection = "--", "-k", "north-west-1 or itertools"
    done = grader("pytest", "submissions/cleo_marchbanks", *selection, cwd=ROOT, status=1)
    assert "1 failed, 1 passed" in done.stdout
    assert "You never find words that run south-west or north-west." in done.stdout


def test_another_project_keeps_its_own_submission_option(tmp_path):
    files = {
        "conftest.py": "def pytest_addoption(parser): parser.addoption('--submission')",
        "test_it.py": "import sys\ndef test_it(): assert 'grader' not in sys.modules",
    }
    assert run([sys.executable, "-m", "pytest"], cwd=write(tmp_path, files)).returncode == 0


@pytest.mark.parametrize("start", [".", "test_one"])
def test_pytest_takes_no_settings_or_tests_from_the_student(tmp_path, start):
    mark = f"open({str(tmp_path / 'ran')!r}, 'w')"
    theirs = {"main.py": DOUBLE, "pytest.ini": "[pytest]\npythonpath = .\naddopts = -p plug"}
    theirs |= dict.fromkeys(["conftest.py", "test_it.py", "plug.py", "pytest.py"], mark)
    own = write(assignment(tmp_path) / "test_one", theirs)
    done = grader("-C", tmp_path, "pytest", own, cwd=tmp_path / start, status=0)
    assert ("2 passed" in done.stdout, (tmp_path / "ran").exists()) == (True, False)


@pytest.mark.parametrize("kind", ["student", "gradescope"])
def test_a_package_that_could_not_grade_is_not_written(tmp_path, kind):
    judge = """
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            return Judgement(bool(Path(__file__).with_name("data.txt").read_text()))
        """
    assignment(tmp_path, DOUBLING + "compare: judge\njudge: judge.py")
    write(tmp_path, {"judge.py": judge, "data.txt": "x"})
    grader("-C", tmp_path, "package", kind, "--out", tmp_path / "out.zip", status=2)
    assert not (tmp_path / "out.zip").exists()


PARTLY_HIDDEN = """program: main.py
cases: [{input: 2}, {input: 5, hidden: true}, {input: 6, hidden: true}]
rules: [{name: Later chapters, ban_imports: [heapq], penalty: 100%}]
"""
FAILS_ON_SIX = "import heapq\nn = int(input('Number: '))\nprint(n * 2 if n < 6 else 0)"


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


@pytest.mark.parametrize("folder", ASSIGNMENTS, ids=lambda folder: folder.name)
def test_the_kit_takes_its_own_cases_as_loose_ones(packaged, tmp_path, folder):
    kit = unzip(packaged("student", folder), tmp_path)
    reference = load_assignment(folder).reference
    done = run([sys.executable, "-S", kit / "check.py", reference, "--cases", kit / "testcases"])
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_kit_tells_a_prompts_numbers_from_the_answer(packaged, tmp_path):
    config = "program: main.py\ncompare: number\ncases: [{input: 7}]"
    lab = assignment(tmp_path / "lab", config, "print(int(input('From 1 to 50: ')) * 2)")
    kit = unzip(packaged("student", lab), tmp_path / "kit")
    write(kit, {"mine/a.in": "3\n", "mine/a.out": "From 1 to 50: 6\n", "factor.txt": "2"})
    for factor, status in (("int(open('factor.txt').read())", 0), ("3", 1)):
        write(kit, {"main.py": f"print('So', int(input()) * {factor})"})
        assert run([sys.executable, "check.py", "--cases", "mine"], cwd=kit).returncode == status

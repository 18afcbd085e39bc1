"""The student kit and pytest, and the same grade from every front end."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from support import (
    ASSIGNMENTS,
    COMMAND,
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    REFERENCE,
    ROOT,
    assignment,
    check,
    codes,
    descendants,
    edited,
    eventually,
    find_python,
    grader,
    linux_only,
    results,
    run,
    verdicts,
    write,
)
from zips import container, unzip, uploaded

from grader.assignment import load_assignment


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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_pytest_selects_cases_and_gives_the_same_feedback():
    selection = "--", "-k", "north-west-1 or itertools"
    done = grader("pytest", "submissions/cleo_marchbanks", *selection, cwd=ROOT, status=1)
    assert "1 failed, 1 passed" in done.stdout
    assert "FAILED grader::north-west-1" in done.stdout
    assert "You never find words that run south-west or north-west." in done.stdout


def test_pytest_tells_a_hold_from_a_failure(tmp_path):
    config = "program: main.py\ncases: [{input: 2}, {input: 70707, hidden: true}]"
    write(assignment(tmp_path, config), {"held/work.zip": b"PK cut", "wrong/main.py": "print(0)"})
    for work, status, tag in (("held", 2, "error"), ("wrong", 1, "failure")):
        options = "--", "-l", "--full-trace", "--junit-xml", "junit.xml"
        done = grader("pytest", work, *options, cwd=tmp_path, status=status)
        tests = ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
        assert [[part.tag for part in test] for test in tests] == [[tag], [tag]]
        assert "70707" not in done.stdout and "pytest_items.py" not in done.stdout


@pytest.mark.slow
@linux_only
def test_an_interrupted_pytest_says_so_and_shows_nothing_hidden(tmp_path):
    config = "program: main.py\ncases: [{input: 70707, hidden: true}]\nlimits: {wall_seconds: 99}"
    check(
        assignment(tmp_path, config, sleeper="import time\ntime.sleep(90)"), tmp_path / "reference"
    )
    command = [*COMMAND, "pytest", "submissions/sleeper", "--", "-l", "--full-trace"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE
    ) as running:
        eventually(lambda: 3 in descendants(running.pid).values())
        running.send_signal(signal.SIGINT)
        assert b"70707" not in running.stdout.read()
    assert running.returncode == 130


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


@pytest.mark.slow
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

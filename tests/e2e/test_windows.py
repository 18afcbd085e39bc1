"""The instructor's whole path on Windows Python, under Wine. Opt in: see docs/development.md."""

import json
import os
import subprocess
import sys

import pytest
from reviewing import Server
from support import (
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    ROOT,
    assignment,
    eventually,
    grader,
    results,
    rows,
    run,
    verdicts,
)

PYTHON = os.environ.get("WINDOWS_PYTHON", "")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYTHON, reason="opt in: see docs/development.md"),
]
WINE = {
    "WINEPATH": os.path.dirname(PYTHON) + "/Library/bin",
    "WINEDEBUG": "-all",
    "LANG": "C.UTF-8",
    "PYTHONIOENCODING": "utf-8",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA": "",  # Wine's own, which keeps the component between runs
}


@pytest.fixture(scope="module")
def on_windows():
    """Installs the grader as it is now into that Python, and gives a way to run it."""
    site = os.path.join(os.path.dirname(PYTHON), "Lib/site-packages")
    install = [sys.executable, "-m", "pip", "install", "--upgrade", "--target", site]
    install += ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
    # Here, pip reads the markers of this system, and not those of Windows.
    subprocess.run([*install, f"{ROOT}[wasi]", "colorama"], check=True, capture_output=True)

    def command(*arguments, **options):
        done = run(["wine", PYTHON, "-m", "grader", *arguments], WINE, input="", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return command


def test_the_sample_class_is_graded_confined(on_windows, tmp_path):
    on_windows("-C", ROOT, "grade", "--out", tmp_path / "windows")
    grader("-C", ROOT, "grade", "--out", tmp_path / "here", status=0)
    there, here = results(tmp_path / "windows"), results(tmp_path / "here")
    assert {result["confinement"] for result in there.values()} == {"wasi"}
    assert {name: (result["score"], verdicts(result)) for name, result in there.items()} == {
        name: (result["score"], verdicts(result)) for name, result in here.items()
    }


def test_a_course_is_started_checked_and_packaged(on_windows, tmp_path):
    on_windows("init", "wéek 5", "--from", "temperature", cwd=tmp_path)
    lab = tmp_path / "wéek 5"
    assert "Generated" in on_windows("generate", cwd=lab)
    checked = json.loads(on_windows("check", "reference", "--format", "json", cwd=lab))
    assert (checked["score"], checked["confinement"]) == (checked["max_score"], "wasi")
    for kind in ("student", "gradescope"):
        assert "Wrote" in on_windows("package", kind, "--out", f"{kind}.zip", cwd=lab)


def test_a_mark_is_saved_in_the_browser(on_windows, tmp_path):
    lab = assignment(tmp_path, DOUBLING + "rubric: {style: {points: 10}}", mira=DOUBLE)
    on_windows("grade", "--unconfined", cwd=lab)  # which spares this test the build
    command = ["wine", PYTHON, "-m", "grader", "review", "--no-browser"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=lab, env=ENVIRONMENT | WINE, text=True, **pipes) as process:
        try:
            Server(process).tab("mira").save(style="7")
            eventually(lambda: results(lab / "reports")["mira"]["score"] == 107)
        finally:
            process.kill()
    assert "7" in rows(lab / "reports/marks.csv")[1]


def test_limits_hold_and_nothing_outside_is_reached(on_windows, tmp_path):
    (tmp_path / "diary").write_text("private")
    diary = "Z:" + str(tmp_path / "diary").replace("/", "\\")
    paths = [diary, diary[2:], "..\\" * 20 + diary[3:], "\\\\?\\" + diary]
    probe = f"import posix\nfor path in {paths}:\n try: posix.stat(path); exit()\n"
    probe += " except OSError: pass\n"
    tails = {
        "passed": probe,
        "time-limit": "while True: pass",
        "time-limit-asleep": "import select; select.select([], [], [], 600)",
        "memory-limit": "bytes(1 << 30)",
        "output-limit": "while True: print('more' * 99)",
        "disk-limit": "open('big', 'wb').write(bytes(9 << 20))",
    }
    programs = {name: f"{tail}\n{DOUBLE}" for name, tail in tails.items()}
    limits = "limits: {cpu_seconds: 2, wall_seconds: 4}"
    lab = assignment(tmp_path / "lab", DOUBLING + limits, **programs)
    on_windows("grade", cwd=lab)
    graded = results(lab / "reports")
    assert {name: verdicts(result)["case-1"] for name, result in graded.items()} == {
        name: name.removesuffix("-asleep") for name in tails
    }

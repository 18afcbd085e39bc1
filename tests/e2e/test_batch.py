"""A batch outlasts sleeping programs, dead processes and interruptions."""

import os
import signal
import subprocess

import pytest
from support import (
    COMMAND,
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    HALF_RIGHT,
    assignment,
    descendants,
    eventually,
    grade,
    grader,
    is_running,
    linux_only,
    results,
    snapshot,
    write,
)

WORKER, SERVER, HOST, CASE = 1, 2, 3, 4


@pytest.mark.slow
def test_sleepers_do_not_hold_the_batch_up(tmp_path):
    napper = "import time\ntime.sleep(0.5)\n" + DOUBLE
    programs = {"a_sleeper": "import time\ntime.sleep(99)", "b_napper": napper, "c_quick": DOUBLE}
    config = "program: main.py\ncases: [{input: 1}, {input: 2}]\nlimits: {wall_seconds: 3}"
    graded = grade(assignment(tmp_path, config, **programs), "--jobs", 1)
    assert [result["score"] for result in graded.values()] == [0, 100, 100]
    kept = (tmp_path / "reports/.record/results").iterdir()
    assert "sleep(99)" in max(kept, key=lambda path: path.stat().st_mtime_ns).read_text()


def start_batch(folder):
    command = [*COMMAND, "-C", folder, "grade", "--jobs", "1"]
    return subprocess.Popen(
        command, env=ENVIRONMENT, stderr=subprocess.PIPE, start_new_session=True
    )


def family_at_work(batch):
    """Waits until a worker's case is running, and returns everything below the grader."""
    return eventually(lambda: CASE in (found := descendants(batch.pid)).values() and found)


ENDLESS = "while True: pass"
SPINNING = "import time\nwhile time.process_time() < 0.6: pass\n" + DOUBLE


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("victim", [WORKER, SERVER, HOST])
def test_a_dead_process_of_ours_is_replaced(tmp_path, victim):
    folder = assignment(tmp_path, first=SPINNING, second=DOUBLE)
    with start_batch(folder) as batch:
        family = family_at_work(batch)
        os.kill(next(pid for pid, depth in family.items() if depth == victim), signal.SIGKILL)
    assert batch.returncode == 0
    assert [result["score"] for result in results(folder / "reports").values()] == [100, 100]
    eventually(lambda: not any(map(is_running, family)))


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_batch_leaves_nothing_running_and_resumes(tmp_path, how):
    # The third is so slow that the batch cannot end before we stop it, however busy the machine.
    folder = assignment(tmp_path, DOUBLING + "limits: {cpu_seconds: 60}", first=DOUBLE)
    grade(folder)
    write(folder, {"submissions/second/main.py": HALF_RIGHT, "submissions/third/main.py": ENDLESS})
    inputs, report = snapshot(folder / "submissions"), (folder / "reports/results.json").read_text()
    with start_batch(folder) as batch:
        eventually(lambda: list(folder.glob("reports/.cache/results/*.json")))
        family = family_at_work(batch)
        (os.killpg if how == "SIGINT" else os.kill)(batch.pid, signal.Signals[how])
        assert b"Traceback" not in batch.stderr.read()
    eventually(lambda: not any(map(is_running, family)))
    assert snapshot(folder / "submissions") == inputs
    assert (folder / "reports/results.json").read_text() == report
    write(folder, {"submissions/third/main.py": DOUBLE})
    assert "2 unchanged" in grader("-C", folder, "grade").stdout
    assert results(folder / "reports")["third"]["score"] == 100

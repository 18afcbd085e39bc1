"""`check` runs many cases side by side, and each still runs as if alone."""

import os
import signal
import subprocess
import sys

import pytest
from support import (
    COMMAND,
    DOUBLE,
    ENVIRONMENT,
    IS_ROOT,
    WITHOUT_LANDLOCK,
    assignment,
    check_source,
    descendants,
    eventually,
    is_running,
    linux_only,
    run,
    verdicts,
    write,
)

from grader.run import usable_cores

pytestmark = [linux_only, pytest.mark.skipif(len(usable_cores()) < 2, reason="it needs two cores")]
MANY = f"program: main.py\ncases: {[{'input': number} for number in range(24)]}\n"
SERVER, CASE = 1, 3


def start_check(folder, program):
    check_source(folder, DOUBLE)  # so that the reference has run
    write(folder, {"main.py": program})
    command = [*COMMAND, "-C", folder, "check", folder / "main.py"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=ENVIRONMENT, start_new_session=True, **pipes)


def family_with_two_cases(checking):
    return eventually(
        lambda: [*(found := descendants(checking.pid)).values()].count(CASE) >= 2 and found
    )


def test_each_verdict_goes_to_its_own_case(tmp_path):
    program = "import time\nn = int(input())\ntime.sleep(n % 3 / 50)\nprint(n * 2 + (n % 5 == 0))"
    result = check_source(assignment(tmp_path, MANY), program, "--quick")
    passed = [verdict == "passed" for verdict in verdicts(result).values()]
    assert passed == [number % 5 != 0 for number in range(24)]


@pytest.mark.slow
def test_an_interruption_does_not_wait_for_the_cases(tmp_path):
    folder = assignment(tmp_path, MANY + "limits: {wall_seconds: 500}")
    with start_check(folder, "import time\ntime.sleep(400)") as checking:
        family = family_with_two_cases(checking)
        os.killpg(checking.pid, signal.SIGINT)
        assert eventually(checking.poll) == 130
        assert b"Traceback" not in checking.stderr.read()
    eventually(lambda: not any(map(is_running, family)))


@pytest.mark.slow
def test_a_dead_server_is_replaced(tmp_path):
    folder = assignment(tmp_path, MANY)
    with start_check(folder, "import time\ntime.sleep(0.2)\n" + DOUBLE) as checking:
        family = family_with_two_cases(checking)
        os.kill(max(pid for pid, depth in family.items() if depth == SERVER), signal.SIGKILL)
        assert b"Score: 100 / 100" in checking.stdout.read()


@pytest.mark.slow
@pytest.mark.skipif(not IS_ROOT, reason="it needs root")
def test_cases_that_share_a_jail_have_different_users(tmp_path):
    program = "import os, time\ntime.sleep(0.1)\nprint('user', os.getuid())\nraise SystemExit"
    folder = write(assignment(tmp_path, MANY), {"main.py": program})
    command = [*COMMAND, "-C", folder, "check", folder / "main.py", "--quick", "--format", "junit"]
    report = run([sys.executable, "-c", WITHOUT_LANDLOCK, *command]).stdout
    assert len({text[:5] for text in report.split("user ")[1:] if text[:5].isdigit()}) >= 2


@pytest.mark.slow
def test_a_judge_that_holds_the_grader_up_costs_the_program_nothing(tmp_path):
    judge = """
        import ctypes
        from grader.hooks import Judgement

        def judge(answer):
            if "hold" in "".join(answer.replies):
                ctypes.PyDLL(None).sleep(3)  # keeps the interpreter's lock
            return Judgement(answer.expected.split()[-1] in "".join(answer.replies).split())
    """
    config = MANY + "judge: judge.py\ncompare: judge\nlimits: {wall_seconds: 2}"
    program = "import time\nn = int(input())\ntime.sleep(0.1)\nprint(n * 2, 'hold' * (n == 4))"
    program += "\ntime.sleep(n % 2 / 10)\nprint(' ' * 200_000)"
    folder = write(assignment(tmp_path, config), {"judge.py": judge})
    assert check_source(folder, program, "--quick")["score"] == 100

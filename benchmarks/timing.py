"""Times whole commands, and the baseline that they are held against."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.assignment.cases import CaseSpec
from grader.run import usable_cores
from grader.run.records import Invocation

GRADER = str(Path(sys.executable).with_name("grader"))
CORES = len(usable_cores())
Timed = Callable[[], float]
Lines = Iterator[str]

# The first would slow the baseline down, and the second us. Neither is usual.
os.environ.pop("PYTHONUNBUFFERED", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def measure(*command: object, cwd: Path | None = None) -> tuple[float, int]:
    """Seconds, and the peak kilobytes of the largest process that it waited for."""
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, cwd=cwd, env=environment
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - started
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} failed")
    return seconds, usage.ru_maxrss


def timed(*command: object, cwd: Path | None = None) -> Timed:
    return lambda: measure(*command, cwd=cwd)[0]


def fresh_grade(assignment: Path, *arguments: object) -> Timed:
    def once() -> float:
        with tempfile.TemporaryDirectory() as out:
            return measure(GRADER, "-C", assignment, "grade", *arguments, "--out", out)[0]

    return once


def baseline(programs: Sequence[Path], cases: Sequence[CaseSpec], at_once: int) -> Timed:
    """Starts Python once for each case, and throws the output away."""

    def once() -> float:
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(at_once) as pool:
            for case in cases:
                for name, data in case.invocation.files.items():
                    Path(folder, name).write_bytes(data)

            def start(program: Path) -> None:
                for case in cases:
                    _start_plainly(program, case.invocation, folder)

            started = time.perf_counter()
            list(pool.map(start, programs))
            return time.perf_counter() - started

    return once


def _start_plainly(program: Path, invocation: Invocation, folder: str) -> None:
    script, environment = [str(program)], None
    if invocation.call:
        script, folder = (
            ["-c", f"from {program.stem} import *; {invocation.call}"],
            str(program.parent),
        )
    elif invocation.driver:
        script, environment = [invocation.driver], os.environ | {"PYTHONPATH": str(program.parent)}
    subprocess.run(
        [sys.executable, *script, *invocation.arguments],
        input="".join(line + "\n" for line in invocation.typed).encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
    )


def medians(rounds: int, *contenders: Timed) -> list[float]:
    """They take turns, so that a change in the machine's load falls on all alike."""
    times = [[contender() for contender in contenders] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def against(name: str, rounds: int, ours: Timed, theirs: Timed) -> str:
    return ratio(name, *medians(rounds, ours, theirs))


def ratio(name: str, ours: float, theirs: float) -> str:
    return f"{name}: {ours:.3f} s, baseline {theirs:.3f} s, {theirs / ours:.2f}x"

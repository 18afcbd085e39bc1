"""The two interfaces: a Sandbox opens Runners, and a Runner turns Invocations into Observations."""

import os
import sys
from abc import ABC, abstractmethod

from grader.run.folder import CaseFolder, Leavings
from grader.run.library import time_zone_folders
from grader.run.observe import has_lost_output, observe, on_a_full_disk
from grader.run.orders import Briefing
from grader.run.packages import Packages
from grader.run.records import Invocation, Limits, Observation, Program, StopReason
from grader.run.transcript import Recording

UNCONFINED = "none"
# Loads the `inside` package alone, and notes first which modules a plain start would have.
BOOTSTRAP = """\
import sys
sys.path[0] = sys.argv[1]
import site
plain = set(sys.modules)
from inside.{module} import {function} as start
del sys.path[0]
start(plain, {argument})
"""


class Sandbox(ABC):
    """One way to confine programs. It is made once for a command, and its workers share it."""

    name: str  # as results record it
    suits_a_crew = False  # its runners are quick to open, and their cases cannot meet

    @abstractmethod
    def open_runner(self, hash_seed: int = 0) -> "Runner": ...

    def open_reseeded(self, hash_seed: int) -> "Runner":
        """For the assignment's own reference only, because it need not be confined."""
        return self.open_runner(hash_seed)


class Runner(ABC):
    """Call `load` once for each submission, then `run` for each case.

    A subclass starts the process and records it. The folder and the reading are done here.
    """

    _briefing: Briefing
    _unbuffered: bool

    def __init__(
        self, confinement_name: str, folder: CaseFolder, hash_seed: int, packages: Packages
    ) -> None:
        self.confinement_name, self.folder = confinement_name, folder
        self._hash_seed, self._packages = hash_seed, packages

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self, program: Program) -> None:
        self._briefing, self._unbuffered = Briefing(program, self._packages), False

    def run(self, invocation: Invocation, limits: Limits) -> Observation:
        keys = "".join([line + "\n" for line in invocation.typed]).encode()
        try:
            self.folder.fill({**self._briefing.program.files, **invocation.files})
            recording = self._record(keys, invocation, limits)
            left = self.folder.look(invocation.collect, invocation.lists_written)
        finally:
            is_overfull = self.folder.empty()
        if is_overfull or left.is_too_large:
            recording = recording._replace(stopped=StopReason.DISK_LIMIT)
        run = observe(recording, limits, self.confinement_name != UNCONFINED)
        if has_lost_output(recording, run) and not self._unbuffered:
            self._unbuffered = True  # from here on, pay for flushing each line
            again = self.run(invocation, limits)
            return again._replace(imports=run.imports + again.imports)
        return _with_leavings(run, left)

    def abort(self) -> None:  # noqa: B027 - waiting for the case to end will do
        """From another thread: makes a `run` that is under way fail soon."""

    def close(self) -> None:
        self.folder.remove()

    @abstractmethod
    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording: ...

    def _interpreter(self, module: str, function: str, argument: object) -> list[str]:
        script = BOOTSTRAP.format(module=module, function=function, argument=ascii(argument))
        return [sys.executable, "-S", "-c", script, os.path.dirname(os.path.abspath(__file__))]

    def _environment(self) -> dict[str, str]:
        # Only what an interpreter may need in order to start.
        kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "WINEPATH")
        if sys.platform == "win32":
            kept += ("PATH",)
        zones = os.pathsep.join(time_zone_folders())
        return {name: os.environ[name] for name in kept if name in os.environ} | {
            **fixed_environment(self.folder.path_inside, self._hash_seed, zones),
            "LD_BIND_NOW": "1",  # else every fork looks the same C functions up again
            "MALLOC_ARENA_MAX": "1",  # else each thread reserves 64 MB of the memory limit
            # Else numpy starts a thread for each core, each with a large buffer.
            **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        }


def fixed_environment(home: str, hash_seed: int, time_zones: str) -> dict[str, str]:
    """What a program finds on every runner."""
    return {
        "HOME": home,
        "TMPDIR": home,
        "USER": "student",
        "TZ": "UTC",
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONTZPATH": time_zones,
    }


def _with_leavings(run: Observation, left: Leavings) -> Observation:
    if left.collected or left.written:
        run = run._replace(collected=left.collected, written=left.written)
    if left.is_disk_full and run.stop_reason is not StopReason.DISK_LIMIT:
        return on_a_full_disk(run)
    return run

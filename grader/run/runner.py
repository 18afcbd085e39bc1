"""The interface that both runners offer, and the steps that they share."""

import os
import sys
from abc import ABC, abstractmethod
from typing import NamedTuple

from grader.run.folder import CaseFolder
from grader.run.records import Invocation, Limits, Observation, Program, StopReason
from grader.run.transcript import Recording, read_run

# Imported once for each submission instead of once for each case: none has a visible side effect.
PRELOADABLE = frozenset(
    """collections copy csv dataclasses datetime decimal enum fractions functools json math
    operator pathlib random re string textwrap typing""".split()
)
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


class Confinement(NamedTuple):
    """The sandbox's parts that are the same for every runner of one command."""

    name: str
    readable: tuple[str, ...]
    server_filter: bytes
    case_filter: bytes
    jail: str | None  # where there is no Landlock


class Sandbox(ABC):
    """One way to confine programs. It is made once for a command, and its workers share it."""

    name: str  # as results record it

    @abstractmethod
    def open_runner(self, hash_seed: int = 0) -> "Runner": ...


class Runner(ABC):
    """Call `load` once for each submission, then `run` for each case."""

    folder: CaseFolder
    _program: Program
    _unbuffered: bool

    def __init__(self, confinement_name: str, hash_seed: int) -> None:
        self.confinement_name, self._hash_seed = confinement_name, hash_seed

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self, program: Program) -> None:
        self._program, self._unbuffered = program, False

    def run(self, invocation: Invocation, limits: Limits) -> Observation:
        keys = "".join([line + "\n" for line in invocation.typed]).encode()
        try:
            self.folder.fill({**self._program.files, **invocation.files})
            recording = self._record(keys, invocation, limits)
        finally:
            overfull = self.folder.empty()
        if overfull:
            recording = recording._replace(stopped=StopReason.DISK_LIMIT)
        run = read_run(recording, limits)
        has_lost_output = recording.exit_code < 0 and run.stop_reason is not StopReason.OUTPUT_LIMIT
        if has_lost_output and not self._unbuffered:
            # It died with output still in its buffer. From here on, pay for flushing each line.
            self._unbuffered = True
            again = self.run(invocation, limits)
            return again._replace(imports=run.imports + again.imports)
        return run

    def _launch_settings(self) -> tuple[object, ...]:
        program = self._program
        own_modules = {name.partition("/")[0].removesuffix(".py") for name in program.files}
        shadows_library = not own_modules.isdisjoint(sys.stdlib_module_names)
        preload = () if shadows_library else tuple(sorted(program.imports & PRELOADABLE))
        return (
            program.code,
            self.folder.path_inside,
            program.banned,
            preload,
            program.memory_bytes,
        )

    def _interpreter(self, module: str, function: str, argument: object) -> list[str]:
        script = BOOTSTRAP.format(module=module, function=function, argument=ascii(argument))
        return [sys.executable, "-S", "-c", script, os.path.dirname(os.path.abspath(__file__))]

    def _environment(self) -> dict[str, str]:
        home = self.folder.path_inside
        # Only what an interpreter may need in order to start.
        kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "WINEPATH")
        if sys.platform == "win32":
            kept += ("PATH",)
        return {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": home,
            "TMPDIR": home,
            "TZ": "UTC",
            "LANG": "C.UTF-8",
            "PYTHONUTF8": "1",
            "PYTHONHASHSEED": str(self._hash_seed),
            "LD_BIND_NOW": "1",  # else every fork looks the same C functions up again
            "MALLOC_ARENA_MAX": "1",  # else each thread reserves 64 MB of the memory limit
        }

    @abstractmethod
    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording: ...

    def close(self) -> None:
        self.folder.remove()

"""The interface that both runners offer, and the steps that they share."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import CodeType
from typing import NamedTuple

from grader.results import Ending, Limits, Run
from grader.run.folder import CaseFolder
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


class Program(NamedTuple):
    code: CodeType  # its file name is the name to run it under
    files: Mapping[str, bytes]
    imports: frozenset[str]
    banned: tuple[str, ...]
    memory_bytes: int
    end_of_input: bool


class Runner(ABC):
    """Call `load` once for each submission, then `run` for each case."""

    folder: CaseFolder
    _program: Program
    _unbuffered: bool

    def load(self, program: Program) -> None:
        self._program, self._unbuffered = program, False

    def run(self, typed: tuple[str, ...], files: Mapping[str, bytes], limits: Limits) -> Run:
        keys = "".join([line + "\n" for line in typed]).encode()
        try:
            self.folder.fill({**self._program.files, **files})
            recording = self._record(keys, limits)
        finally:
            overfull = self.folder.empty()
        if overfull:
            recording = recording._replace(stopped=Ending.DISK_LIMIT)
        run = read_run(recording, limits)
        has_lost_output = recording.exit_code < 0 and run.ending is not Ending.OUTPUT_LIMIT
        if has_lost_output and not self._unbuffered:
            # It died with output still in its buffer. From here on, pay for flushing each line.
            self._unbuffered = True
            again = self.run(typed, files, limits)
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
            program.end_of_input,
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
            "PYTHONHASHSEED": "0",
            "LD_BIND_NOW": "1",  # else every fork looks the same C functions up again
            "MALLOC_ARENA_MAX": "1",  # else each thread reserves 64 MB of the memory limit
        }

    @abstractmethod
    def _record(self, keys: bytes, limits: Limits) -> Recording: ...

    def close(self) -> None:
        self.folder.remove()

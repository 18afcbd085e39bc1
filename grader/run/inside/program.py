"""Runs a compiled program so that it cannot tell us from `python program.py`."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import site
import sys

from . import bans, events
from .console import Console

if sys.platform != "win32":
    import _signal as signal
    import _thread
    import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import NoReturn

OUT_OF_MEMORY = events.encode(events.OUT_OF_MEMORY)
OUT_OF_TIME = events.encode(events.OUT_OF_TIME)
# Thread stacks count against the memory limit, and the usual 8 MB would allow few threads.
THREAD_STACK_BYTES = 2 << 20
LONGEST_MESSAGE = 2000
MAX_FRAMES = 20


class Launch:
    """Made once for each submission. `run` is then called once in each case's process."""

    def __init__(
        self,
        plain_modules: set[str],
        code: CodeType,
        folder: str,
        banned: tuple[str, ...],
        preload: tuple[str, ...],
        memory_bytes: int,
    ) -> None:
        self.code, self.folder = code, folder
        self.console = Console()
        sys.dont_write_bytecode = True
        # What we imported must not hide the student's modules of the same names.
        self.our_modules = [sys.modules.pop(name) for name in set(sys.modules) - plain_modules]
        self.our_modules.append(sys.modules["__main__"])
        for name in preload:
            __import__(name)
        bans.watch(banned, self._report_import)
        site.setquit()
        site.setcopyright()
        site.sethelper()
        sys.argv = [code.co_filename]
        sys.orig_argv = [sys.executable, *sys.argv]
        self.main_globals = {
            "__file__": os.path.join(folder, code.co_filename),
            "__builtins__": builtins,
            "__cached__": None,
            "__annotations__": {},
        }
        if sys.platform != "win32":
            signal.signal(signal.SIGPROF, self.stop_for_time)
            _thread.stack_size(THREAD_STACK_BYTES)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))

    def discount_our_frames(self) -> None:
        """Call from the function that calls `run`, to give the program its full recursion depth."""
        ours = 1 if sys.version_info < (3, 12) else 0  # exec() itself used to count
        frame = sys._getframe()
        while frame.f_back:
            ours, frame = ours + 1, frame.f_back
        ours += 1
        get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
        set_limit(get_limit() + ours)
        sys.getrecursionlimit = lambda: get_limit() - ours
        sys.setrecursionlimit = lambda limit: set_limit(min(limit + ours, 2**31 - 1))

    def run(self, cpu_seconds: float, unbuffered: bool, end_of_input: bool) -> NoReturn:
        self.console.end_of_input = end_of_input
        os.chdir(self.folder)
        # Only now, so that no import of the host's can ever run a file of the student's.
        sys.path.insert(0, self.folder)
        if unbuffered:
            self.console.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        sys.modules["__main__"] = type(sys)("__main__")
        sys.modules["__main__"].__dict__.update(self.main_globals)
        status = 1
        try:
            try:
                exec(self.code, sys.modules["__main__"].__dict__)
                status = 0
            except SystemExit as request:
                status = _exit_status(request.code)
            except MemoryError:
                self.console.stop(OUT_OF_MEMORY)
            except BaseException as error:
                self._report_crash(error)
            _finalize()
        finally:
            os._exit(status)

    def stop_for_time(self, *_: object) -> None:
        self.console.stop(OUT_OF_TIME)

    def _report_import(self, module: str, file: str, line: int) -> None:
        self.console.send(events.encode(events.IMPORT, module, self._own_name(file), str(line)))

    def _report_crash(self, error: BaseException) -> None:
        places = []
        trace = error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 1))
        own = [(self._own_name(file), str(line)) for file, line in places]
        own = [place for place in own if place[0][:1] != "<" and not os.path.isabs(place[0])]
        try:
            message = str(error).replace(self.folder + os.sep, "")[:LONGEST_MESSAGE]
        except Exception:
            message = ""
        fields = [field for place in own[-MAX_FRAMES:] for field in place]
        self.console.send(events.encode(events.CRASH, type(error).__name__, message, *fields))

    def _own_name(self, file: str) -> str:
        return file.removeprefix(self.folder + os.sep).replace("\\", "/")


def _exit_status(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    print(code, file=sys.stderr)
    return 1


def _finalize() -> None:
    """The steps of interpreter shutdown that a program can see, without the slow rest."""
    if "threading" in sys.modules and hasattr(sys.modules["threading"], "_shutdown"):
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.modules.pop("__main__", None)
    # Runs the globals' finalizers. The oldest generation is slow to visit, and nearly always empty.
    gc.collect(2 if gc.get_count()[2] else 1)

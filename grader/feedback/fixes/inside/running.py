"""One run of one version on one case, within a count of steps."""

import _signal as signal
import builtins
import io
import os
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any

from .folder import Folder
from .loading import TRACED, Version, module_name
from .streams import Halt, Keyboard, screen

if TYPE_CHECKING:
    from grader.run.inside.values import tokens_of
else:
    from .values import tokens_of  # the bench puts a copy here

# One step can take for ever, as 9 ** 9 ** 9 does. Only for that is there a clock.
BACKSTOP_SECONDS, BACKSTOP_SECONDS_A_STEP = 0.04, 5e-6
HAS_TIMER = hasattr(signal, "setitimer") and hasattr(signal, "SIGVTALRM")
open_file = open


class Exit(BaseException):
    """Stands in for os._exit."""


class Counter:
    """Counts the lines that the program's own modules run, and may note which they are."""

    def __init__(self, limit: int, notes_lines: bool) -> None:
        self.lines: dict[str, set[int]] = {}
        left = limit

        def count(frame: FrameType, event: str, _: object) -> None:
            nonlocal left
            left -= 1
            if left < 0:
                raise Halt("cpu-limit")

        def note(frame: FrameType, event: str, _: object) -> None:
            nonlocal left
            left -= 1
            if left < 0:
                raise Halt("cpu-limit")
            lines[frame.f_globals[TRACED]].add(frame.f_lineno)

        def enter(frame: FrameType, event: str, _: object) -> Any:
            if TRACED not in frame.f_globals:
                return None
            if notes_lines:
                lines.setdefault(frame.f_globals[TRACED], set())
                return note
            return count

        lines = self.lines
        self.enter = enter
        self.steps: Callable[[], int] = lambda: limit - left


class Stage:
    """Makes this one process look new to each run."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._folder = Folder(job["files"])
        self.version = Version(job["scripts"], self._folder.path)
        names = [*job["files"], *(name for case in job["cases"] for name in case["files"])]
        self._own_modules = {module_name(name) for name in names if name.endswith(".py")}
        self._random = __import__("random") if job["uses_random"] else None
        self._recursion_limit = sys.getrecursionlimit()
        self._compiled: dict[str | bytes, CodeType] = {}
        sys.path[0] = self._folder.path
        _stand_in()

    def run(self, case: dict[str, Any], counter: Counter) -> dict[str, Any]:
        self._reset(case)
        sys.stdout, sys.stderr = screens = screen(), screen()
        printed, errors = (stream.buffer for stream in screens)
        keyboard = Keyboard(case["typed"], case["end_of_input"], printed)
        sys.stdin = keyboard
        facts = self._guarded(case, counter, printed)
        if "halt" in facts and facts["halt"] != "asked":
            return {"halt": facts["halt"]}
        if printed.closed or errors.closed or printed.tell() + errors.tell() > case["room"]:
            return {"halt": "output-limit"}
        facts["printed"], facts["cuts"] = _text(printed), keyboard.cuts
        if errors.tell():
            facts["errors"] = _text(errors)
        if keyboard.ended_at is not None:
            facts["ended_at"] = keyboard.ended_at
        if case["collect"]:
            facts["collected"] = self._folder.collect(case["collect"])
        return facts

    def _reset(self, case: dict[str, Any]) -> None:
        self._folder.fill(case["files"])
        for name in self._own_modules:
            sys.modules.pop(name, None)
        if self._random:
            self._random.seed(case["random_seed"] or 0)
        sys.setrecursionlimit(self._recursion_limit)
        sys.argv = [case["driver"] or case["program"], *case["arguments"]]

    def _guarded(self, case: dict[str, Any], counter: Counter, printed: Any) -> dict[str, Any]:
        facts: dict[str, Any] = {}
        module = ModuleType(module_name(case["program"]) if case["call"] else "__main__")
        sys.modules[module.__name__] = module
        try:
            try:
                _set_timer(BACKSTOP_SECONDS + BACKSTOP_SECONDS_A_STEP * case["steps"])
                self._folder.is_guarded = True
                sys.settrace(counter.enter)
                self._execute(case, module.__dict__, facts, printed)
            finally:
                sys.settrace(None)
                module.__dict__.clear()  # which closes the files that it left open
                self._folder.is_guarded = False
                _set_timer(0)
        except BaseException as error:
            facts |= _ending(error, "call_from" in facts, self.version)
        return facts

    def _execute(
        self, case: dict[str, Any], names: dict[str, Any], facts: dict[str, Any], printed: Any
    ) -> None:
        if case["driver"]:
            names["__file__"] = os.path.join(self._folder.path, case["driver"])
            names[TRACED] = case["driver"]
            exec(self._code(case["driver_source"], case["driver"], "exec"), names)
            return
        self.version.execute(case["program"], names)
        if case["call"]:
            facts["call_from"] = printed.tell()
            tokens = tokens_of(eval(self._code(case["call"], "<call>", "eval"), names))
            if tokens is None or sum(map(len, tokens)) > case["room"]:
                raise Halt("output-limit")
            facts["value"] = [token.decode("latin-1") for token in tokens]

    def _code(self, source: str | bytes, name: str, mode: str) -> CodeType:
        if source not in self._compiled:
            self._compiled[source] = compile(source, name, mode, dont_inherit=True)
        return self._compiled[source]


def _ending(error: BaseException, is_in_call: bool, version: Version) -> dict[str, Any]:
    if isinstance(error, Halt | MemoryError):
        return {"halt": error.args[0] if isinstance(error, Halt) else "memory-limit"}
    if isinstance(error, Exit) or (isinstance(error, SystemExit) and not is_in_call):
        status = error.args[0] if error.args else None
        if status is None or isinstance(status, int):
            return {"status": (status or 0) & 0xFF}
        print(status, file=sys.stderr)
        return {"status": 1}
    place, trace = None, error.__traceback__
    while trace:
        if (file := trace.tb_frame.f_code.co_filename) in version.scripts:
            place = file, trace.tb_lineno
        trace = trace.tb_next
    classes = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return {"status": 1, "raised": classes, "place": place}


def _text(stream: Any) -> str:
    """One character for each byte, so that the cuts hold."""
    return str(stream.getvalue(), "latin-1")


def _set_timer(seconds: float) -> None:
    if HAS_TIMER:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _stand_in() -> None:
    def open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin"):
            return sys.stdin.buffer if "b" in mode else sys.stdin
        if isinstance(file, int):  # closing it would close our own output
            raise OSError("not a file name")
        return open_file(file, mode, *arguments, **options)

    def leave(status: int) -> Any:
        raise Exit(status)

    def give_up(*_: object) -> None:
        raise Halt("wall-limit")

    builtins.open = io.open = open
    os._exit, os.system = leave, lambda command: 0
    time.sleep = lambda seconds: None
    if HAS_TIMER:
        signal.signal(signal.SIGVTALRM, give_up)

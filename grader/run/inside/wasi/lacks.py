"""Notes each error that reaches the program and may come of WASI, even if it is then caught.

Whether plain Python has the module or the name is settled outside, in run/refusals.py.
"""

from __future__ import annotations

import errno
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from .. import console, events
from ..places import Places

monitoring: Any = vars(sys).get("monitoring")
TOOL = 3  # one of the two numbers that Python keeps for no kind of tool
# The interpreter tells these apart by their words alone.
NO_THREAD = "can't start new thread"
NO_PROCESS = "does not support processes"
STACK_FULL = "Stack overflow"
TOO_WIDE = ("to convert to C", "index-sized integer", "too many items", "too long")
PAST_MAXSIZE = "<= sys.maxsize"  # islice, which does not say which bound was passed
MAX_NOTES = 20
Lack = tuple[str, ...]  # the value of a records.Refusal, and any names that go with it

# Freed when memory runs out, which leaves enough to say so.
reserve = [bytes(1 << 18)]


class LackWatch:
    """Looks at every exception that passes through a frame of the program's."""

    def __init__(self, places: Places, compiled_modules: tuple[str, ...]) -> None:
        self._places, self._compiled_modules = places, compiled_modules
        self._noted: set[Lack] = set()
        self._readers: dict[type, Callable[[Any], Lack]] = {
            ModuleNotFoundError: self._of_missing_module,
            ImportError: _of_import,
            AttributeError: _of_attribute,
            OSError: _of_system,
            NotImplementedError: _of_missing_service,
            RuntimeError: lambda error: ("thread",) if _says(error, NO_THREAD) else (),
            RecursionError: lambda error: ("capacity",) if _says(error, STACK_FULL) else (),
            OverflowError: lambda error: ("capacity",) if _says(error, *TOO_WIDE) else (),
            ValueError: lambda error: ("capacity",) if _says(error, PAST_MAXSIZE) else (),
        }

    @staticmethod
    def note(*lack: str) -> None:
        console.write(1, events.encode(events.LACKED, *lack))

    def start(self) -> None:
        monitoring.register_callback(TOOL, monitoring.events.RAISE, self._see)

    def _see(self, code: CodeType, _: int, error: BaseException) -> None:
        if type(error) is MemoryError:
            reserve.clear()
        elif (read := self._readers.get(type(error))) and self._places.own_name(code.co_filename):
            lack = read(error)
            if lack and lack not in self._noted and len(self._noted) < MAX_NOTES:
                self._noted.add(lack)
                self.note(*lack)

    def _of_missing_module(self, error: ModuleNotFoundError) -> Lack:
        name = str(error.name)
        return ("compiled", name) if name in self._compiled_modules else ("module", name)


def _says(error: BaseException, *phrases: str) -> bool:
    words = error.args[-1] if error.args else None
    return isinstance(words, str) and any(phrase in words for phrase in phrases)


def _of_import(error: Any) -> Lack:
    return ("name", str(error.name), str(error.name_from)) if error.name_from else ()


def _of_attribute(error: AttributeError) -> Lack:
    if not isinstance(error.obj, ModuleType):
        return ()
    return "name", str(getattr(error.obj, "__name__", "")), str(error.name)


def _of_system(error: OSError) -> Lack:
    if error.errno not in (errno.ENOTSUP, errno.ENOSYS):
        return ()
    return ("process",) if _says(error, NO_PROCESS) else ("system-call",)


def _of_missing_service(error: NotImplementedError) -> Lack:
    return ("system-call",) if _says(error, "on this platform", "multiprocessing") else ()


if monitoring:
    # Ahead of the cases, because turning an event on makes every function be looked at anew.
    monitoring.use_tool_id(TOOL, "grader")
    monitoring.set_events(TOOL, monitoring.events.RAISE)

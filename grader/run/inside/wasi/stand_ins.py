"""Where ordinary programs would notice WASI, this gives them what they have anywhere else."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from .. import events
from ..console import Console
from ..refusals import WRITING
from . import files
from .lacks import LackWatch

NOT_FOUND = 127 << 8  # what a shell returns for a command that it cannot run
LINKS = ("os.link", "os.symlink")
WIDE_MAXSIZE = 2**63 - 1
narrow_maxsize = sys.maxsize
usual_sleep = time.sleep


def for_all_cases() -> None:
    files.stand_in()
    os.system = lambda command: NOT_FOUND
    os.umask = lambda mask: 0o022  # files have no modes here
    vars(os)["__all__"] += ["system", "umask"]
    # WASI's counts from the build. With one thread and little waiting, this is near enough.
    time.process_time, time.process_time_ns = time.monotonic, time.monotonic_ns
    vars(sys)["__all__"] = [name for name in vars(sys) if not name.startswith("_")]


def for_case(console: Console, wall_seconds: float) -> None:
    slept = 0.0

    def sleep(seconds: float, /) -> None:
        """Nothing can interrupt a sleep, so one that would pass the limit is not begun."""
        nonlocal slept
        slept += max(seconds, 0) if isinstance(seconds, int | float) else 0
        if slept > wall_seconds:
            console.stop(events.encode(events.OUT_OF_PATIENCE), sys._getframe())
        usual_sleep(seconds)

    def abort() -> NoReturn:
        console.leave(events.ABORTED)

    def missing_from_sys(name: str) -> int:
        """Programs use `maxsize` for infinity. The library hands it to C, which has 32 bits."""
        if name != "maxsize":
            raise AttributeError(f"module 'sys' has no attribute {name!r}")
        is_own = console.places.own_name(sys._getframe(1).f_code.co_filename)
        return WIDE_MAXSIZE if is_own else narrow_maxsize

    time.sleep, os.abort = sleep, abort  # type: ignore[assignment]
    del sys.maxsize
    vars(sys)["__getattr__"] = missing_from_sys
    sys.addaudithook(_refusals(console.places.prefix))


def _refusals(folder: str) -> Callable[[str, tuple[Any, ...]], None]:
    """The sandbox does not rely on this, which only chooses the error and notes its cause."""

    def hook(name: str, arguments: tuple[Any, ...]) -> None:
        if name == "socket.__new__":  # even a local pair, as asyncio makes
            LackWatch.note("network")
        if name in LINKS:
            LackWatch.note("link")
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
        if name == "open" and not arguments[2] & WRITING and _is_elsewhere(arguments[0], folder):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), arguments[0])

    return hook


def _is_elsewhere(given: Any, folder: str) -> bool:
    """A path of the student's own computer, which WASI would call forbidden and not missing."""
    path = "" if isinstance(given, int) else os.fsdecode(given).replace("\\", "/")
    if ".." in path and not path.startswith("/"):
        return not os.path.abspath(path).startswith(folder)
    return path[1:3] == ":/"

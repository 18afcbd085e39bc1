"""Files that behave as they do anywhere else.

WASI's C library has no null device, writes 4 KB at a time, loses its place in a file that is open
for appending, and once it has met a file's end reads nothing that is added later.
"""

from __future__ import annotations

import builtins
import io
import os
from collections.abc import Callable
from functools import partial
from typing import Any

usual_open, usual_write = builtins.open, os.write
READS = ("read", "readall", "readinto")


def stand_in() -> None:
    builtins.open = io.open = _Open()
    os.write = lambda fd, data, /: _write_all(partial(usual_write, fd), data)


class _Nothing(io.RawIOBase):
    name = os.devnull

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return 0

    def write(self, data: Any) -> int:
        return len(data)


class _Open:
    """A class, so that like the built-in it binds to nothing."""

    def __init__(self) -> None:
        self.__name__ = self.__qualname__ = "open"

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        given = dict(zip(("file", "mode"), arguments, strict=False), **options)
        file, mode = given.get("file"), str(given.get("mode", "r"))
        is_path = isinstance(file, str | bytes | os.PathLike)
        if is_path and str(file) == os.devnull:
            return _Nothing() if "b" in mode else io.TextIOWrapper(_Nothing(), "utf-8")
        appends = is_path and "a" in mode and not options.get("opener")
        if appends:
            options["opener"] = lambda path, flags: os.open(path, flags & ~os.O_APPEND, 0o666)
        opened = usual_open(*arguments, **options)
        buffer = getattr(opened, "buffer", opened)
        _mend(getattr(buffer, "raw", buffer), appends, is_path)
        return opened


def _mend(raw: io.FileIO, appends: bool, is_on_disk: bool) -> None:
    """The layers above look these methods up on the file itself."""
    methods = {"write": partial(_write_all, raw.write)}
    is_used = False

    def afresh(method: Callable[..., Any], at_end: bool, *arguments: Any) -> Any:
        nonlocal is_used
        if is_used or at_end:
            place = raw.seek(0, os.SEEK_END if at_end else os.SEEK_CUR)
            raw.seek(place + 1)  # only a real move makes it drop the streams that it holds
            raw.seek(place)
        is_used = True
        return method(*arguments)

    if is_on_disk:
        methods = {
            "write": partial(afresh, methods["write"], appends),
            **{name: partial(afresh, getattr(raw, name), False) for name in READS},
        }
    vars(raw).update(methods)


def _write_all(write: Callable[[Any], int], data: Any) -> int:
    done = write(data)
    whole = memoryview(data).cast("B")
    while done < len(whole):
        done += write(whole[done:])
    return done

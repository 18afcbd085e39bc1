"""Notes what a confined program tries that the sandbox may refuse, even if it catches the error.

This stops nothing, and the kernel does not rely on it. It is there so that a program which fails
only because of us goes to a person.
"""

from __future__ import annotations

import os
import sys

from . import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .console import Console

# By audit event, the value of a records.Refusal. Not os.system, which raises nothing and is
# nearly always there to clear the screen.
ATTEMPTS = {
    **dict.fromkeys("os.fork os.forkpty os.exec os.posix_spawn".split(), "process"),
    **dict.fromkeys("subprocess.Popen _posixsubprocess.fork_exec".split(), "process"),
    **dict.fromkeys("socket.__new__ socket.getaddrinfo socket.gethostbyname".split(), "network"),
    **dict.fromkeys("os.link os.symlink".split(), "link"),
}
READS = ("os.listdir", "os.scandir", "os.chdir")
WRITES = ("os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect")
WRITING = (os.O_WRONLY | os.O_RDWR) & ~os.O_RDONLY  # on WASI, reading has a bit of its own
INTERNET = (2, 10)  # address families; asyncio makes a local pair for itself
# These look around the machine, and do as well without what they are refused.
TOLERANT = ("importlib", "_frozen_importlib", "linecache", "platform", "uuid", "getpass", "ctypes")
MAX_NOTES = 20


class RefusalWatch:
    """Sends an event for each such attempt. Whether a path was refused is settled outside."""

    def __init__(self, console: Console, readable: tuple[str, ...]) -> None:
        self._console, self._readable = console, readable
        self._folder = console.places.prefix
        self._sent: set[bytes] = set()
        listeners: dict[str, Callable[[str, tuple[Any, ...]], None]] = {
            **dict.fromkeys(ATTEMPTS, self._attempt),
            **dict.fromkeys(READS, self._read),
            **dict.fromkeys(WRITES, self._write),
            "open": self._open,
            "os.rename": self._rename,
        }

        def hear(name: str, arguments: tuple[Any, ...]) -> None:
            if name in listeners:
                try:  # noqa: SIM105 - contextlib is too heavy to load here
                    listeners[name](name, arguments)
                except Exception:  # it would become the operation's own error
                    pass

        self.audit_hook = hear

    def _read(self, _: str, arguments: tuple[Any, ...]) -> None:
        self._path(events.PATH_READ, arguments[0])

    def _write(self, _: str, arguments: tuple[Any, ...]) -> None:
        self._path(events.PATH_WRITTEN, arguments[0])

    def _attempt(self, name: str, arguments: tuple[Any, ...]) -> None:
        if name != "socket.__new__" or arguments[1] in INTERNET:
            self._note(events.ATTEMPT, ATTEMPTS[name])

    def _open(self, _: str, arguments: tuple[Any, ...]) -> None:
        path, _mode, flags = arguments
        self._path(events.PATH_WRITTEN if flags & WRITING else events.PATH_READ, path)

    def _rename(self, _: str, arguments: tuple[Any, ...]) -> None:
        for path in arguments[:2]:
            self._path(events.PATH_WRITTEN, path)

    def _path(self, kind: bytes, given: Any) -> None:
        if given is None or isinstance(given, int):
            return
        name = os.fsdecode(given)
        if ".." not in name and (not name.startswith("/") or name.startswith(self._folder)):
            return
        path = os.path.abspath(name)
        if (path + "/").startswith(self._folder) or path == os.devnull:
            return
        if kind == events.PATH_WRITTEN or not path.startswith(self._readable):
            self._note(kind, path if name.startswith("/") else os.path.relpath(path, self._folder))

    def _note(self, kind: bytes, field: str) -> None:
        event = events.encode(kind, field)
        if event in self._sent or len(self._sent) >= MAX_NOTES or self._is_tolerated():
            return
        self._sent.add(event)
        self._console.send(event)

    def _is_tolerated(self) -> bool:
        frame: FrameType | None = sys._getframe()
        while frame and not self._console.places.own_name(frame.f_code.co_filename):
            if str(frame.f_globals.get("__name__")).startswith(TOLERANT):
                return True
            frame = frame.f_back
        return False

"""The folder that all runs share, and a guard that keeps them in it."""

import os
import sys
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Audit events, each with the number of its first arguments that are paths.
CHANGES = {"os.rename": 2, "os.link": 2, "os.symlink": 2} | dict.fromkeys(
    "open os.remove os.rmdir os.mkdir os.chmod os.chown os.truncate os.chdir shutil.rmtree".split(),
    1,
)
REFUSED = frozenset(
    """subprocess.Popen os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile os.kill
    os.killpg socket.__new__ webbrowser.open ctypes.dlopen""".split()
)


class Folder:
    """Holds what a case starts with, whatever the run before it did."""

    def __init__(self, files: dict[str, bytes]) -> None:
        os.mkdir("work")
        os.chdir("work")
        self.path, self._common = os.getcwd(), files
        self._own: dict[str, bytes] = {}
        self._is_changed = True
        self.is_guarded = False
        sys.addaudithook(self._guard)

    def fill(self, own: dict[str, bytes]) -> None:
        if self._is_changed:
            self._empty()
            self._write(self._common | own)
        elif own != self._own:
            for name in self._own:
                os.remove(name)
            covered = {name: self._common[name] for name in self._own if name in self._common}
            self._write(covered | own)
        self._own, self._is_changed = own, False

    def collect(self, names: tuple[str, ...]) -> dict[str, str]:
        found = {}
        for name in filter(os.path.isfile, names):
            with open(name, "rb") as file:
                found[name] = file.read().decode("latin-1")
        return found

    def _empty(self) -> None:
        os.chdir(self.path)
        for parent, folders, files in os.walk(".", topdown=False):
            for name in files:
                os.remove(os.path.join(parent, name))
            for name in folders:
                os.rmdir(os.path.join(parent, name))

    def _write(self, files: dict[str, bytes]) -> None:
        for name, data in files.items():
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with open(name, "wb", buffering=0) as file:
                file.write(data)

    def _guard(self, event: str, arguments: tuple[Any, ...]) -> None:
        """The kit has no sandbox, and a changed program may do what its author never meant."""
        if not self.is_guarded or (event not in CHANGES and event not in REFUSED):
            return
        if event == "open" and not arguments[2] & WRITING:
            return
        self._is_changed = True
        if event in REFUSED or not all(map(self._holds, arguments[: CHANGES[event]])):
            raise PermissionError(event)

    def _holds(self, path: Any) -> bool:
        if isinstance(path, int):
            return False
        return (os.path.realpath(os.fsdecode(path)) + os.sep).startswith(self.path + os.sep)

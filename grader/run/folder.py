"""The folder that a case runs in: filled before the case and emptied after it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping

FILE_BYTES = 8 << 20  # for any one file that a program writes
GROWTH_BYTES = 32 << 20
NEW_ENTRIES = 500
MEMORY_DISK = "/dev/shm"
ROOMY_BYTES = 2 << 30
CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def _fastest_disk() -> str | None:
    # A small one, as containers have, could be filled by one program while another runs.
    usable = os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > ROOMY_BYTES
    return MEMORY_DISK if usable else None


class CaseFolder:
    def __init__(self, jail: str | None = None, owner: int | None = None) -> None:
        parent = jail or _fastest_disk()
        self.path = os.path.realpath(tempfile.mkdtemp(prefix="grader-", dir=parent))
        self.path_inside = "/" + os.path.basename(self.path) if jail else self.path
        self._owner = owner
        self._files: Mapping[str, bytes] = {}
        self._give_away(self.path)

    def fill(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        for name, data in files.items():
            path = f"{self.path}/{name}"
            if "/" in name:
                self._make_parents(name)
            fd = os.open(path, CREATE, 0o600)
            try:
                while data:
                    data = data[os.write(fd, data) :]
            finally:
                os.close(fd)
            self._give_away(path)

    def is_overfull(self) -> bool:
        entries = NEW_ENTRIES + sum([name.count("/") + 1 for name in self._files])
        room = GROWTH_BYTES + sum(map(len, self._files.values()))
        folders = [self.path]
        while folders:
            try:
                with os.scandir(folders.pop()) as listing:
                    for entry in listing:
                        entries -= 1
                        room -= entry.stat(follow_symlinks=False).st_size
                        if entries < 0 or room < 0:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):  # removed while we looked
                continue
            except OSError:  # unreadable or too deep: anything could be hidden there
                return True
        return False

    def empty(self) -> bool:
        """Returns whether the program had left more than it may."""
        try:
            names = os.listdir(self.path)
            if self._files.keys() == set(names):
                for name in names:
                    os.unlink(f"{self.path}/{name}")
                return False
        except OSError:
            pass
        overfull = self.is_overfull()
        self._clear()
        return overfull

    def remove(self) -> None:
        self._clear()
        os.rmdir(self.path)

    def _clear(self) -> None:
        # The folder itself stays, because the sandbox's rule is tied to it.
        os.makedirs(self.path, 0o700, exist_ok=True)
        os.chmod(self.path, 0o700)
        for entry in list(os.scandir(self.path)):
            try:
                (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
            except (OSError, RecursionError):
                if sys.platform == "win32":
                    raise
                # Unlike rmtree, these cope with any depth and any mode.
                subprocess.run(["chmod", "-R", "u+rwx", entry.path], check=False)
                subprocess.run(["rm", "-rf", entry.path], check=True)

    def _make_parents(self, name: str) -> None:
        folder = self.path
        for part in name.split("/")[:-1]:
            folder += "/" + part
            os.makedirs(folder, exist_ok=True)
            self._give_away(folder)

    def _give_away(self, path: str) -> None:
        if self._owner is not None:
            os.chown(path, self._owner, self._owner)

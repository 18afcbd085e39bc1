"""The folder that a case runs in: filled before the case and emptied after it."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.run.scratch import MEMORY_DISK, Scratch, remove_tree

FILE_BYTES = 8 << 20  # for any one file that a program writes
GROWTH_BYTES = 32 << 20
NEW_ENTRIES = 500
FULL_DISK_BYTES = 16 << 10  # a write can fail while a few blocks are still free
ROOMY_BYTES = 2 << 30
CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def _fastest_disk() -> str | None:
    if sys.platform != "linux":
        return None
    # A small one, as containers have, could be filled by one program while another runs.
    usable = os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > ROOMY_BYTES
    return MEMORY_DISK if usable else None


class Leavings(NamedTuple):
    """What a program left in its folder."""

    collected: Mapping[str, bytes] = {}
    written: tuple[str, ...] = ()
    is_too_large: bool = False
    is_disk_full: bool = False


class Quota(NamedTuple):
    """What a folder may hold during one case."""

    path: str
    entries: int
    size: int
    file_size: int

    def is_overfull(self, unlinked_bytes: int) -> bool:
        entries, room = self.entries, self.size - unlinked_bytes
        try:
            for _, status in _entries(self.path):
                entries -= 1
                room -= status.st_size
                if entries < 0 or room < 0 or status.st_size > self.file_size:
                    return True
        except OSError:  # unreadable or too deep: anything could be hidden there
            return True
        return room < 0


def _entries(root: str) -> Iterator[tuple[str, os.stat_result]]:
    folders = [""]
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                for entry in listing:
                    yield folder + entry.name, entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(f"{folder}{entry.name}/")
        except (FileNotFoundError, NotADirectoryError):  # removed while we looked
            continue


class CaseFolder:
    """One runner's folder. In a jail it has another path inside, and belongs to the jail's user."""

    def __init__(self, jail: str | None = None, owner: int | None = None) -> None:
        self._scratch = Scratch(jail or _fastest_disk())
        self.path = self._scratch.path
        self.path_inside = "/" + os.path.basename(self.path) if jail else self.path
        self.owner = owner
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

    def quota(self) -> Quota:
        entries = NEW_ENTRIES + sum([name.count("/") + 1 for name in self._files])
        sizes = list(map(len, self._files.values()))
        return Quota(self.path, entries, GROWTH_BYTES + sum(sizes), max([FILE_BYTES, *sizes]))

    def is_overfull(self, unlinked_bytes: int = 0) -> bool:
        return self.quota().is_overfull(unlinked_bytes)

    def look(self, collect: tuple[str, ...], lists_written: bool) -> Leavings:
        """Call once the program has ended. Only plain files count, and no link is followed."""
        if not collect and not lists_written:
            return Leavings(is_disk_full=self._is_disk_full())
        if self.is_overfull():
            return Leavings(is_too_large=True)
        sizes = {name: s.st_size for name, s in _entries(self.path) if stat.S_ISREG(s.st_mode)}
        for name, size in sizes.items():
            if size > max(FILE_BYTES, len(self._files.get(name, b""))):
                return Leavings(is_too_large=True)
        found = {name: self._read(os.path.normpath(name), sizes) for name in collect}
        written = [name for name in sizes if lists_written and self._is_written(name, sizes)]
        return Leavings(
            collected={name: data for name, data in found.items() if data is not None},
            written=tuple(sorted(written)),
            is_disk_full=self._is_disk_full(),
        )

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
        self._scratch.remove()

    def _read(self, name: str, sizes: Mapping[str, int]) -> bytes | None:
        name = name.replace(os.sep, "/")
        if name not in sizes:
            return None
        try:
            with open(f"{self.path}/{name}", "rb") as file:
                return file.read(sizes[name])
        except OSError:  # made without the right to read it
            return None

    def _is_written(self, name: str, sizes: Mapping[str, int]) -> bool:
        if "__pycache__" in name.split("/"):
            return False
        return name not in self._files or self._read(name, sizes) != self._files[name]

    def _is_disk_full(self) -> bool:
        try:
            disk = shutil.disk_usage(self.path)
        except OSError:  # an unconfined program removed its folder
            return False
        return disk.total > 0 and disk.free < FULL_DISK_BYTES

    def _clear(self) -> None:
        # The folder itself stays, because the sandbox's rule is tied to it.
        os.makedirs(self.path, 0o700, exist_ok=True)
        os.chmod(self.path, 0o700)
        for entry in list(os.scandir(self.path)):
            (remove_tree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)

    def _make_parents(self, name: str) -> None:
        folder = self.path
        for part in name.split("/")[:-1]:
            folder += "/" + part
            os.makedirs(folder, exist_ok=True)
            self._give_away(folder)

    def _give_away(self, path: str) -> None:
        if self.owner is not None:
            os.chown(path, self.owner, self.owner)

"""What a running process has used so far, as Linux tells it."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable
from typing import NamedTuple

from grader.run.folder import CaseFolder
from grader.run.records import StopReason

MAX_THREADS = 200
MAX_UNLINKED_MAPS = 4
# Positions in /proc/PID/stat, counted from after the name.
USER_TICKS, SYSTEM_TICKS, THREADS, RESIDENT_PAGES = 11, 12, 17, 21


class Usage(NamedTuple):
    """All zeros on other systems, which leaves the wall clock and the folder in charge."""

    cpu_seconds: float = 0.0
    queued_seconds: float = 0.0  # ready to run, but waiting for a core
    threads: int = 0
    resident_bytes: int = 0
    # Files that are still on the disk, where no listing shows them: open ones, and mapped ones.
    unlinked_bytes: int = 0
    unlinked_maps: int = 0

    def limit_passed(self, folder: CaseFolder, memory_bytes: int) -> StopReason | None:
        if folder.is_overfull(self.unlinked_bytes) or self.unlinked_maps > MAX_UNLINKED_MAPS:
            return StopReason.DISK_LIMIT
        if self.threads > MAX_THREADS or self.resident_bytes > memory_bytes:
            return StopReason.MEMORY_LIMIT
        return None


def usage_of(pid: int) -> Usage:
    if sys.platform != "linux":
        return Usage()
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
        ticks = int(fields[USER_TICKS]) + int(fields[SYSTEM_TICKS])
        threads = listed(f"/proc/{pid}/task")
        return Usage(
            cpu_seconds=ticks / os.sysconf("SC_CLK_TCK"),
            queued_seconds=max([0.0, *(queued_seconds(pid, thread) for thread in threads)]),
            threads=int(fields[THREADS]),
            resident_bytes=int(fields[RESIDENT_PAGES]) * os.sysconf("SC_PAGE_SIZE"),
            unlinked_bytes=unlinked_bytes(
                f"/proc/{pid}/fd/{fd}" for fd in listed(f"/proc/{pid}/fd")
            ),
            unlinked_maps=_unlinked_maps(pid),
        )
    except (OSError, IndexError):  # it has just ended
        return Usage()


def queued_seconds(pid: int, thread: int | str) -> float:
    try:
        with open(f"/proc/{pid}/task/{thread}/schedstat", "rb") as file:
            return int(file.read().split()[1]) / 1e9
    except (OSError, IndexError):
        return 0.0


def unlinked_bytes(descriptors: Iterable[str]) -> int:
    """Each is given as the path that the system has for it."""
    sizes = {}
    for path in descriptors:
        with contextlib.suppress(OSError):  # closed while we looked
            status = os.stat(path)
            if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


def listed(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _unlinked_maps(pid: int) -> int:
    try:
        with open(f"/proc/{pid}/maps", "rb") as file:
            return sum(line.endswith(b"(deleted)\n") and b"/grader-pid" in line for line in file)
    except OSError:
        return 0

"""What a running process has used so far, as Linux tells it."""

import os
from typing import NamedTuple


class Usage(NamedTuple):
    cpu_seconds: float
    queued_seconds: float  # ready to run, but waiting for a core
    threads: int
    deleted_files: int  # mapped, and so still on the disk, where no listing shows them


def usage_of(pid: int) -> Usage:
    """All zeros on other systems, which leaves the plain wall clock in charge."""
    ticks = queued = threads = deleted = 0
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
        ticks, threads = int(fields[11]) + int(fields[12]), int(fields[17])
        for thread in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{thread}/schedstat", "rb") as file:
                queued = max(queued, int(file.read().split()[1]))
        with open(f"/proc/{pid}/maps", "rb") as file:
            deleted = sum(line.endswith(b"(deleted)\n") and b"/grader-" in line for line in file)
    except (OSError, IndexError):
        pass
    return Usage(ticks / os.sysconf("SC_CLK_TCK"), queued / 1e9, threads, deleted)

"""Runs a program once for each case and reports what happened. It never grades."""

import os
import sys

from grader.run.sandboxes import open_for_own_code, open_sandbox
from grader.run.sandboxes.unconfined import Unconfined

__all__ = ["Unconfined", "open_for_own_code", "open_sandbox", "usable_cores"]


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))

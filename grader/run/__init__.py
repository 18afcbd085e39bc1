"""Runs a program once for each case and reports what happened. It never grades."""

import contextlib
import os
import sys
from collections.abc import Iterator

from grader.run.runner import Runner, Sandbox


class Unconfined(Sandbox):
    """No protection at all: only the limits apply."""

    name = "none"

    def open_runner(self, hash_seed: int = 0) -> Runner:
        """The fork runner wherever there is a fork. GRADER_RUNNER=pipe picks the portable one."""
        if hasattr(os, "fork") and os.environ.get("GRADER_RUNNER") != "pipe":
            from grader.run.forking import ForkRunner

            return ForkRunner(None, hash_seed)
        from grader.run.piped import PipeRunner

        return PipeRunner(hash_seed)


@contextlib.contextmanager
def open_sandbox(unconfined: bool, packages: tuple[str, ...] = ()) -> Iterator[Sandbox]:
    """Raises UserError, before anything has run, where student code cannot be confined."""
    if unconfined:
        yield Unconfined()
        return
    from grader.run.sandbox import KernelSandbox, confine

    with confine() as confinement:
        yield KernelSandbox(confinement)


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))

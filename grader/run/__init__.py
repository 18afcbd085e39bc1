"""Runs a program once for each case and reports what happened. It never grades."""

import contextlib
import os
import sys
from collections.abc import Iterator

from grader.run.runner import Confinement, Runner


def open_runner(confinement: Confinement | None) -> Runner:
    """The fork runner wherever there is a fork. GRADER_RUNNER=pipe picks the portable one."""
    if confinement or (hasattr(os, "fork") and os.environ.get("GRADER_RUNNER") != "pipe"):
        from grader.run.forking import ForkRunner

        return ForkRunner(confinement)
    from grader.run.piped import PipeRunner

    return PipeRunner()


@contextlib.contextmanager
def confinement_for(unconfined: bool) -> Iterator[Confinement | None]:
    """Raises UserError, before anything has run, where student code cannot be confined."""
    if unconfined:
        yield None
        return
    from grader.run.sandbox import confine

    with confine() as confinement:
        yield confinement


def confinement_name(confinement: Confinement | None) -> str:
    return confinement.name if confinement else "none"


def usable_cores() -> list[int]:
    if sys.platform == "linux":
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count() or 1))

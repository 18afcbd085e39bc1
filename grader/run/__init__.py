"""Runs a program once for each case and reports what happened. It never grades."""

import os

from grader.run.runner import Confinement, Runner


def open_runner(confinement: Confinement | None) -> Runner:
    """The fork runner wherever there is a fork. GRADER_RUNNER=pipe picks the portable one."""
    if confinement or (hasattr(os, "fork") and os.environ.get("GRADER_RUNNER") != "pipe"):
        from grader.run.forking import ForkRunner

        return ForkRunner(confinement)
    from grader.run.piped import PipeRunner

    return PipeRunner()

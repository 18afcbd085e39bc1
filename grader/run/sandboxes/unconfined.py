"""No sandbox, for the kit, the assignment's own solutions and `--unconfined`."""

import os
from collections.abc import Iterable

from grader.run.packages import locate
from grader.run.runner import UNCONFINED, Runner, Sandbox


class Unconfined(Sandbox):
    """No protection at all: only the limits apply."""

    name = UNCONFINED

    def __init__(self, packages: Iterable[str] = ()) -> None:
        self._packages = locate(packages)

    def open_runner(self, hash_seed: int = 0) -> Runner:
        """The fork runner wherever there is a fork. GRADER_RUNNER=pipe picks the portable one."""
        if hasattr(os, "fork") and os.environ.get("GRADER_RUNNER") != "pipe":
            from grader.run.forking import ForkRunner

            return ForkRunner(None, hash_seed, self._packages)
        from grader.run.piped import PipeRunner

        return PipeRunner(hash_seed, self._packages)

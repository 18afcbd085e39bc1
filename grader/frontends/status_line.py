"""What `check` shows in a terminal while a slow program runs. A quick one sees none of it."""

import time
from typing import TYPE_CHECKING, TextIO

from grader.points import ZERO
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.results import Verdict

if TYPE_CHECKING:
    from grader.pipeline.grading import Progress

QUIET_SECONDS = 0.7
SLOW_VERDICTS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)


class StatusLine:
    """Prints the first limit that is reached at once, and then a count that overwrites itself."""

    def __init__(self, screen: TextIO) -> None:
        self._screen, self._started = screen, time.monotonic()
        self._has_told, self._width = False, 0

    def __enter__(self) -> "StatusLine":
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def show(self, progress: "Progress") -> None:
        latest = progress.latest
        if latest and latest.verdict in SLOW_VERDICTS and not self._has_told:
            self._tell(progress, latest.case.name)
        if not self._has_told and time.monotonic() - self._started < QUIET_SECONDS:
            return
        count = f"Ran {progress.done} of {progress.total} cases."
        self._write(count if latest else f"{count} Looking for the faulty line.")

    def _tell(self, progress: "Progress", case: str) -> None:
        for finding in progress.result().findings:
            if case in finding.cases:
                self._write("")
                # Its cost is not known yet.
                early = finding._replace(cost=ZERO, staff_note="")
                print(inert("\n".join(Terminal().finding(early))), end="\n\n", file=self._screen)
                self._has_told = True
                return

    def _write(self, text: str) -> None:
        if text or self._width:
            print(f"\r{text:<{self._width}}\r", end="", file=self._screen, flush=True)
        self._width = len(text)

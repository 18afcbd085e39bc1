"""Tells the host where the program is, as it goes.

WASI has no signals, so a program that is stopped at a limit can neither say where it was nor
flush its output. It is run once more with this, which is too slow for a run that counts.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from .. import events
from ..console import Console
from .lacks import monitoring

TOOL = 4
STEPS_BETWEEN_MARKS = 997  # a prime, so that no loop keeps in step with it


class Trail:
    """Marks each line when it is first reached, and then every so many jumps and calls."""

    def __init__(self, console: Console, mark: Callable[[str], None]) -> None:
        self._console, self._mark = console, mark
        self._steps = 0

    def start(self) -> None:
        kinds = monitoring.events
        monitoring.use_tool_id(TOOL, "grader")
        monitoring.register_callback(TOOL, kinds.LINE, self._reach)
        monitoring.register_callback(TOOL, kinds.JUMP, self._step)
        monitoring.register_callback(TOOL, kinds.PY_START, self._step)
        monitoring.set_events(TOOL, kinds.LINE | kinds.JUMP | kinds.PY_START)

    def _reach(self, code: CodeType, _: int) -> Any:
        if self._console.places.own_name(code.co_filename):
            self._leave_a_mark()
        return monitoring.DISABLE

    def _step(self, *_: object) -> None:
        self._steps += 1
        if self._steps % STEPS_BETWEEN_MARKS == 0:
            self._leave_a_mark()

    def _leave_a_mark(self) -> None:
        self._console.flush(self._console.stdout)
        if fields := self._console.places.of_stack(sys._getframe()):
            self._mark(events.encode(events.STOPPED_AT, *fields).decode("ascii"))

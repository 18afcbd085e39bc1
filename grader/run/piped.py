"""The portable runner: a new interpreter for each case, on pipes. Windows uses it."""

import contextlib
import marshal
import os
import signal
import sys
import time

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.packages import NO_PACKAGES, Packages
from grader.run.records import Invocation, Limits, StopReason
from grader.run.runner import UNCONFINED, Runner
from grader.run.scratch import Scratch
from grader.run.terminal import ProcessTerminal
from grader.run.transcript import Recording, is_flood
from grader.run.usage import usage_of

POLL_SECONDS = 0.002
TICK_SECONDS = 0.02
# The process keeps its own limits. We step in this much later, if it is stuck or slow to start.
GRACE_SECONDS = 3


class PipeRunner(Runner):
    """Slow, and never confined, but it needs nothing of the system."""

    def __init__(self, hash_seed: int = 0, packages: Packages = NO_PACKAGES) -> None:
        super().__init__(UNCONFINED, CaseFolder(), hash_seed, packages)
        self._mailbox = Scratch()

    def close(self) -> None:
        self._mailbox.remove()
        super().close()

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        command = self._interpreter("single", "run_once", self._write_orders(invocation, limits))
        began = time.monotonic()
        try:
            terminal = ProcessTerminal(command, self._environment())
        except OSError as error:
            raise RunnerError(f"could not start Python: {error}") from error
        data, process = bytearray(), terminal.process
        with contextlib.ExitStack() as family:
            family.callback(process.wait)
            if sys.platform == "win32":
                from grader.run.windows import job_for

                family.enter_context(job_for(process.pid, self._briefing.address_bytes))
            else:
                family.callback(_kill_group, process.pid)
            terminal.type(keys)
            stopped = self._follow(terminal, data, limits, began)
        ended = time.monotonic()
        # The output may be held open by a process that left the family.
        while not terminal.has_ended and time.monotonic() < ended + GRACE_SECONDS:
            chunk = _read_or_pause(terminal)
            if not is_flood(data, limits):
                data += chunk
        terminal.close()
        return Recording(
            data=bytes(data),
            exit_code=process.wait(),
            stopped=stopped,
            wall_seconds=ended - began,
            cpu_seconds=None,
        )

    def _write_orders(self, invocation: Invocation, limits: Limits) -> str:
        # Importing ahead saves nothing here, but keeps that time off the case's clock.
        warmth = self._briefing.warmth_for(invocation)
        orders = self._briefing.orders(invocation, limits, self._unbuffered)
        message = {
            "settings": self._briefing.settings(self.folder.path, warmth),
            "orders": orders | {"wall_seconds": limits.wall_seconds},
        }
        with open(path := os.path.join(self._mailbox.path, "orders"), "wb") as file:
            marshal.dump(message, file)
        return path

    def _follow(
        self, terminal: ProcessTerminal, data: bytearray, limits: Limits, began: float
    ) -> StopReason | None:
        """Returns the limit that was hit, if any."""
        next_look = began + TICK_SECONDS
        while terminal.process.poll() is None:
            data += _read_or_pause(terminal)
            if is_flood(data, limits):
                return StopReason.OUTPUT_LIMIT
            if (now := time.monotonic()) < next_look:
                continue
            next_look = now + TICK_SECONDS
            usage = usage_of(terminal.process.pid)
            if reason := usage.limit_passed(self.folder, self._briefing.program.memory_bytes):
                return reason
            if usage.cpu_seconds > limits.cpu_seconds + GRACE_SECONDS:
                return StopReason.CPU_LIMIT
            if now - began > limits.wall_seconds + GRACE_SECONDS:
                return StopReason.WALL_LIMIT
        return None


def _read_or_pause(terminal: ProcessTerminal) -> bytes:
    chunk = terminal.read()
    if not chunk:
        time.sleep(POLL_SECONDS)
    return chunk


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)

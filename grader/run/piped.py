"""The portable runner: a new interpreter for each case, on pipes. Windows uses it."""

import contextlib
import marshal
import os
import queue
import signal
import subprocess
import sys
import tempfile
import time

from pexpect.popen_spawn import PopenSpawn

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.keyboard import type_ahead
from grader.run.records import Invocation, Limits, StopReason
from grader.run.runner import Runner
from grader.run.transcript import STDERR_SWELLING, Recording, is_flood

TICK_SECONDS = 0.02
CHUNK_BYTES = 1 << 16
# The process keeps its own limits. We step in this much later, if it is stuck or slow to start.
GRACE_SECONDS = 3


class _Child(PopenSpawn):  # type: ignore[type-arg]
    """PopenSpawn's own reading spins while it waits, and queues output without bound."""

    def __init__(self, command: list[str], env: dict[str, str], most_bytes: int) -> None:
        self.chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._room = most_bytes
        super().__init__(command, env=env, preexec_fn=getattr(os, "setsid", None))

    def _read_incoming(self) -> None:
        assert self.proc.stdout
        with self.proc.stdout as screen:
            while self._room >= 0 and (chunk := screen.read(CHUNK_BYTES)):
                self._room -= len(chunk)
                self.chunks.put(chunk)
            self.chunks.put(b"")


class PipeRunner(Runner):
    def __init__(self, hash_seed: int = 0) -> None:
        super().__init__("none", hash_seed)
        self.folder = CaseFolder()
        fd, self._orders_file = tempfile.mkstemp(prefix="grader-")
        os.close(fd)

    def close(self) -> None:
        os.unlink(self._orders_file)
        super().close()

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        orders = (self._launch_settings(), *limits[:2], self._unbuffered, invocation.end_of_input)
        with open(self._orders_file, "wb") as file:
            marshal.dump(orders, file)  # type: ignore[arg-type]
        command = self._interpreter("single", "run_once", self._orders_file)
        began = time.monotonic()
        try:
            child = _Child(command, self._environment(), STDERR_SWELLING * limits.output_bytes)
        except OSError as error:
            raise RunnerError(f"could not start Python: {error}") from error
        data = bytearray()
        with contextlib.ExitStack() as family:
            family.callback(child.proc.wait)
            if sys.platform == "win32":
                from grader.run.windows import job_for

                family.enter_context(job_for(child.proc.pid, self._program.memory_bytes))
            else:
                family.callback(_kill_group, child.proc.pid)
            type_ahead(child.send, child.sendeof, keys)
            stopped, closed = self._follow(child, data, limits, began)
        while not closed:
            try:
                data += (chunk := child.chunks.get(timeout=GRACE_SECONDS))
                closed = not chunk
            except queue.Empty:  # held open by a process that left the family
                break
        return Recording(bytes(data), child.proc.wait(), stopped, time.monotonic() - began, None)

    def _follow(
        self, child: _Child, data: bytearray, limits: Limits, began: float
    ) -> tuple[StopReason | None, bool]:
        """Returns the limit that was hit, if any, and whether the output has ended."""
        closed = False
        while child.proc.poll() is None:
            if is_flood(data, limits):
                return StopReason.OUTPUT_LIMIT, closed
            if time.monotonic() - began > limits.wall_seconds + GRACE_SECONDS:
                return StopReason.WALL_LIMIT, closed
            if self.folder.is_overfull():
                return StopReason.DISK_LIMIT, closed
            with contextlib.suppress(queue.Empty, subprocess.TimeoutExpired):
                if closed:
                    child.proc.wait(TICK_SECONDS)
                else:
                    data += (chunk := child.chunks.get(timeout=TICK_SECONDS))
                    closed = not chunk
        return None, closed


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)

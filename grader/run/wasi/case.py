"""The host's account of one case: what it has said, what it has used, and when to stop it."""

import os
import signal
import threading
import time
from collections.abc import Callable

from grader.run.inside import events
from grader.run.records import Limits, Refusal, StopReason
from grader.run.transcript import Recording, is_flood
from grader.run.usage import listed, queued_seconds, unlinked_bytes
from grader.run.wasi.protocol import Reply, Request

# Python is about this much slower here. Uncounted, a program that is in time on Gradescope could
# fail on a laptop.
SLOWNESS = 3
# Compiling is not on the program's clock, but must end too.
COMPILING = Limits(cpu_seconds=10, wall_seconds=120, output_bytes=0)
# An instance that has not ended this long after an interrupt is waiting for the system.
GRACE_SECONDS = 0.5
STOPPED_STATUS = 1  # as after console.stop
MEASURE_BYTES = 4096  # measuring output reads all of it, so that is not done at each write
DESCRIPTORS = "/dev/fd"
GAVE_OUT = events.encode(events.LACKED, Refusal.CAPACITY.value)


def open_descriptors() -> set[str]:
    """Empty on Windows. The listing's own descriptor is closed by the time that it is checked."""
    return set(filter(os.path.exists, (f"{DESCRIPTORS}/{fd}" for fd in listed(DESCRIPTORS))))


class Case:
    """Make it on the thread that will run the instance. `look` is for another."""

    def __init__(
        self, request: Request, interrupt: Callable[[], None], host_descriptors: set[str]
    ) -> None:
        self._request, self._interrupt = request, interrupt
        self._host_descriptors = host_descriptors
        self._thread = threading.get_native_id()
        self.exit_code: int | None = None
        self.last_mark = b""
        self._data = bytearray()
        self._measure_at = request.limits.output_bytes
        self._stopped: StopReason | None = None
        self._stuck_at = float("inf")
        self._used: tuple[float, float] | None = None
        self._queued_before: float
        self._start_the_clocks()
        self._limits = COMPILING

    def begin(self) -> None:
        self._start_the_clocks()
        self._limits = self._request.limits

    def end(self) -> None:
        self._used = self._seconds()

    def hear(self, data: bytes) -> None:
        if self._stopped is not StopReason.OUTPUT_LIMIT:
            self._data += data
            if len(self._data) < self._measure_at:
                return
            self._measure_at = len(self._data) + max(len(self._data) // 8, MEASURE_BYTES)
            if is_flood(self._data, self._request.limits):
                self._stop(StopReason.OUTPUT_LIMIT)

    def look(self) -> None:
        if self._used:
            return
        queued = queued_seconds(os.getpid(), self._thread)
        self._queued_before = min(self._queued_before, queued)
        self._queued = queued - self._queued_before
        limits = self._limits  # before the clocks, which `begin` resets first
        cpu_seconds, wall_seconds = self._seconds()
        held = open_descriptors() - self._host_descriptors
        if self._request.quota.is_overfull(unlinked_bytes(held)):
            self._stop(StopReason.DISK_LIMIT)
        elif cpu_seconds > limits.cpu_seconds:
            self._stop(StopReason.CPU_LIMIT)
        elif wall_seconds > limits.wall_seconds:
            self._stop(StopReason.WALL_LIMIT)

    def is_stuck(self) -> bool:
        return time.monotonic() > self._stuck_at

    def reply(self) -> Reply:
        cpu_seconds, wall_seconds = self._used or self._seconds()
        data, exit_code, stopped = bytes(self._data), self.exit_code, self._stopped
        has_run = self._limits is not COMPILING
        if exit_code is None and stopped and has_run:
            exit_code = STOPPED_STATUS
        elif exit_code is None:  # the interpreter itself failed, as a native one might not have
            data, exit_code, stopped = data + GAVE_OUT, -signal.SIGABRT, None
            cpu_seconds = 0.0
        recording = Recording(data, exit_code, stopped, wall_seconds, cpu_seconds)
        return Reply(recording, self.last_mark)

    def _start_the_clocks(self) -> None:
        self._cpu_began, self._began = time.process_time(), time.monotonic()
        # Most cases end before the first look, so only then is the kernel asked.
        self._queued_before, self._queued = float("inf"), 0.0

    def _seconds(self) -> tuple[float, float]:
        """CPU and wall, as on plain Python. Time spent waiting for a core is the machine's."""
        worked = time.process_time() - self._cpu_began
        idle = max(0.0, time.monotonic() - self._began - self._queued - worked)
        return worked / SLOWNESS, worked / SLOWNESS + idle

    def _stop(self, reason: StopReason) -> None:
        if not self._stopped:
            self._stopped, self._stuck_at = reason, time.monotonic() + GRACE_SECONDS
            self._interrupt()

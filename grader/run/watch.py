"""Follows one forked case from its start to its end, and stops it at a limit."""

import contextlib
import os
import select
import signal
import socket
import time
from collections.abc import Sequence

from pexpect import EOF, TIMEOUT
from pexpect.fdpexpect import fdspawn

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.inside.events import REPORT_BYTES
from grader.run.records import Limits, StopReason
from grader.run.transcript import Recording, is_flood
from grader.run.usage import usage_of

# Most cases end within this, and then we are woken once and not for each write.
QUIET_SECONDS = 0.004
TICK_SECONDS = 0.02
# Between asking a program to flush and stop, and killing it.
GRACE_SECONDS = 0.06
SERVER_PATIENCE_SECONDS = 60
CHUNK_BYTES = 1 << 16
MAX_THREADS = 200
MAX_DELETED_FILES = 4


def _ready(fds: Sequence[int], seconds: float) -> list[int]:
    poll = select.poll()
    for fd in fds:
        poll.register(fd, select.POLLIN)
    return [fd for fd, _ in poll.poll(seconds * 1000)]


class Watch:
    def __init__(
        self, host: socket.socket, screen: "fdspawn[bytes]", limits: Limits, case: CaseFolder
    ) -> None:
        self._host, self._screen, self._limits, self._folder = host, screen, limits, case
        self._data = bytearray()
        self._stopped: StopReason | None = None
        self._kill_at = float("inf")
        self._pid = int(self._report(b"began")[0])
        self._began = time.monotonic()
        self._queued = 0.0

    def to_the_end(self) -> Recording:
        host, screen = self._host.fileno(), self._screen.child_fd
        ready = _ready([host], QUIET_SECONDS)
        next_look = self._began + TICK_SECONDS
        while host not in ready:
            if screen in ready:
                self._read()
            if (now := time.monotonic()) >= next_look:
                self._look(now)
                next_look = now + TICK_SECONDS
            ready = _ready([host] if self._screen.flag_eof else [host, screen], TICK_SECONDS)
        status, cpu_seconds = self._report(b"ended")
        self._pid = 0  # reaped: the id may be somebody else's by now
        while self._read():
            pass
        return Recording(
            bytes(self._data),
            os.waitstatus_to_exitcode(int(status)),
            self._stopped,
            time.monotonic() - self._began - self._queued,
            float(cpu_seconds),
        )

    def _report(self, expected: bytes) -> list[bytes]:
        waiting = _ready([self._host.fileno()], SERVER_PATIENCE_SECONDS)
        words = self._host.recv(REPORT_BYTES, socket.MSG_WAITALL).split() if waiting else []
        if words[:1] != [expected]:
            raise RunnerError("the fork server died")
        return words[1:]

    def _read(self) -> bool:
        if is_flood(self._data, self._limits):
            self._stop(StopReason.OUTPUT_LIMIT, signal.SIGKILL)
            return False
        try:
            self._data += self._screen.read_nonblocking(CHUNK_BYTES, 0)
        except (EOF, TIMEOUT):
            return False
        return True

    def _look(self, now: float) -> None:
        usage = usage_of(self._pid)
        self._queued = max(self._queued, usage.queued_seconds)
        # Time spent waiting for a core is the machine's, not the program's.
        elapsed = now - self._began - self._queued
        if self._stopped:
            if elapsed > self._kill_at:
                self._stop(self._stopped, signal.SIGKILL)
        elif self._folder.is_overfull() or usage.deleted_files > MAX_DELETED_FILES:
            self._stop(StopReason.DISK_LIMIT, signal.SIGKILL)
        elif usage.threads > MAX_THREADS:
            self._stop(StopReason.MEMORY_LIMIT, signal.SIGKILL)
        elif usage.cpu_seconds > self._limits.cpu_seconds + GRACE_SECONDS:
            self._stop(StopReason.CPU_LIMIT, signal.SIGKILL)  # its own timer should have stopped it
        elif elapsed > self._limits.wall_seconds:
            self._stop(StopReason.WALL_LIMIT, signal.SIGPROF)
            self._kill_at = elapsed + GRACE_SECONDS

    def _stop(self, reason: StopReason, signal_number: int) -> None:
        self._stopped = self._stopped or reason
        if self._pid and not _ready([self._host.fileno()], 0):
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal_number)

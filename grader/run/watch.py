"""Follows one forked case from its start to its end, and stops it at a limit."""

import contextlib
import os
import re
import select
import signal
import socket
import time
from collections.abc import Sequence

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.inside import events
from grader.run.inside.places import MAX_FRAMES, Places
from grader.run.records import Limits, StopReason
from grader.run.terminal import PipeTerminal
from grader.run.transcript import Recording, is_flood
from grader.run.usage import usage_of

# Most cases end within this, and then we are woken once and not for each write.
QUIET_SECONDS = 0.004
TICK_SECONDS = 0.02
# Beyond this we were held up ourselves, and the program may have been waiting to be read.
LATE_SECONDS = 0.2
# Between one way of stopping a program and the next.
GRACE_SECONDS = 0.06
# Flush, say where you are and stop; print your stack and die; die. See inside/limits.py.
ESCALATION = (signal.SIGPROF, signal.SIGXCPU, signal.SIGKILL)
SERVER_PATIENCE_SECONDS = 60
LAST_WORDS_BYTES = 1 << 14
STACK_DUMP = b"Stack (most recent call first):\n"
DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in ', re.MULTILINE)


def _ready(fds: Sequence[int], seconds: float) -> list[int]:
    poll = select.poll()
    for fd in fds:
        poll.register(fd, select.POLLIN)
    return [fd for fd, _ in poll.poll(seconds * 1000)]


class Watch:
    """Making one waits until the case has begun, and so has taken its descriptors."""

    def __init__(
        self,
        host: socket.socket,
        terminal: PipeTerminal,
        limits: Limits,
        folder: CaseFolder,
        memory_bytes: int,
    ) -> None:
        self._host, self._terminal, self._limits = host, terminal, limits
        self._folder, self._memory_bytes = folder, memory_bytes
        self._data = bytearray()
        self._last_words = b""  # the end of what came after the output limit
        self._stopped: StopReason | None = None
        self._signals = iter(ESCALATION)
        self._escalate_at = 0.0
        self._pid = int(self._report(b"began")[0])
        self._began = time.monotonic()
        self._queued = self._unwatched = 0.0

    def to_the_end(self) -> Recording:
        host, screen = self._host.fileno(), self._terminal.fd
        ready = _ready([host], QUIET_SECONDS)
        next_look = self._began + TICK_SECONDS
        while host not in ready:
            if screen in ready:
                self._read()
            if (now := time.monotonic()) >= next_look:
                self._unwatched += max(0.0, now - next_look - LATE_SECONDS)
                self._look(now)
                next_look = now + TICK_SECONDS
            ready = _ready([host] if self._terminal.has_ended else [host, screen], TICK_SECONDS)
        status, cpu_seconds = self._report(b"ended")
        self._pid = 0  # reaped: the id may be somebody else's by now
        # An unconfined program may have left a child that prints for ever.
        while self._read() and time.monotonic() < next_look + self._limits.wall_seconds:
            pass
        exit_code = os.waitstatus_to_exitcode(int(status))
        return Recording(
            data=self._all_that_it_said(exit_code),
            exit_code=exit_code,
            stopped=self._stopped,
            wall_seconds=self._elapsed(time.monotonic()),
            cpu_seconds=float(cpu_seconds),
        )

    def _report(self, expected: bytes) -> list[bytes]:
        waiting = _ready([self._host.fileno()], SERVER_PATIENCE_SECONDS)
        words = self._host.recv(events.REPORT_BYTES, socket.MSG_WAITALL).split() if waiting else []
        if words[:1] != [expected]:
            raise RunnerError("the fork server died")
        return words[1:]

    def _read(self) -> bool:
        chunk = self._terminal.read()
        if chunk and (self._last_words or is_flood(self._data, self._limits)):
            self._last_words = (self._last_words + chunk)[-LAST_WORDS_BYTES:]
            self._stop(StopReason.OUTPUT_LIMIT)
        else:
            self._data += chunk
        return bool(chunk)

    def _elapsed(self, now: float) -> float:
        """Time spent waiting for a core is the machine's, not the program's."""
        return now - self._began - self._queued - self._unwatched

    def _look(self, now: float) -> None:
        usage = usage_of(self._pid)
        self._queued = max(self._queued, usage.queued_seconds)
        if self._stopped:
            if self._elapsed(now) > self._escalate_at:
                self._escalate()
        elif reason := usage.limit_passed(self._folder, self._memory_bytes):
            self._stop(reason)
        elif usage.cpu_seconds > self._limits.cpu_seconds + GRACE_SECONDS:
            self._stop(StopReason.CPU_LIMIT)  # its own timer should have stopped it
        elif self._elapsed(now) > self._limits.wall_seconds:
            self._stop(StopReason.WALL_LIMIT)

    def _stop(self, reason: StopReason) -> None:
        if not self._stopped:
            self._stopped = reason
            if reason is StopReason.DISK_LIMIT:  # it could write a lot in the time of grace
                self._signals = iter(())
            self._escalate()

    def _escalate(self) -> None:
        self._escalate_at = self._elapsed(time.monotonic()) + GRACE_SECONDS
        if self._pid and not _ready([self._host.fileno()], 0):
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, next(self._signals, signal.SIGKILL))

    def _all_that_it_said(self, exit_code: int) -> bytes:
        data = bytes(self._data)
        if self._last_words:
            _, mark, place = self._last_words.rpartition(events.MARK + events.STOPPED_AT)
            return data + mark + place if mark else data
        if self._stopped and exit_code < 0 and STACK_DUMP in data:
            data, _, dump = data.rpartition(STACK_DUMP)
            return data + self._as_event(dump.decode("ascii", "replace"))
        return data

    def _as_event(self, dump: str) -> bytes:
        own_name = Places(self._folder.path_inside).own_name
        frames = [(own_name(file), line) for file, line in DUMPED_FRAME.findall(dump)]
        own = [(file, line) for file, line in frames if file][:MAX_FRAMES]
        return events.encode(events.STOPPED_AT, *[field for frame in own[::-1] for field in frame])

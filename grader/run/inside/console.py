"""The program's standard streams: as usual, except that reads and stderr leave events."""

from __future__ import annotations

import io
import os
import sys

from . import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

exit_at_once = os._exit
write = os.write
READ = events.encode(events.READ)


class Console:
    def __init__(self) -> None:
        self.event_fd = 1
        self.end_of_input = False
        self.stdout = sys.stdout
        # Kept so that dropping it does not close its buffer.
        self.real_stdin = sys.stdin
        keyboard = io.BufferedReader(Keyboard(self))
        sys.stdin = sys.__stdin__ = io.TextIOWrapper(keyboard, "utf-8")  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = io.TextIOWrapper(  # type: ignore[misc]
            io.BufferedWriter(ErrorScreen(self)), "utf-8", "backslashreplace", line_buffering=True
        )
        os._exit = self.leave

    def flush(self, *streams: Any) -> None:
        for stream in streams:
            try:  # noqa: SIM105 - contextlib is too heavy to load here
                stream.flush()
            except Exception:  # closed, replaced, or interrupted in mid-write
                pass

    def send(self, event: bytes) -> None:
        self.flush(self.stdout)
        while event:
            event = event[write(self.event_fd, event) :]

    def leave(self, status: int) -> NoReturn:
        """A terminal would have shown each line already, so output survives any way out."""
        self.flush(sys.stdout, self.stdout, sys.stderr)
        exit_at_once(status)

    def stop(self, event: bytes) -> NoReturn:
        try:
            self.flush(sys.stdout, sys.stderr)
            self.send(event)
        finally:
            exit_at_once(1)


class Keyboard(io.RawIOBase):
    """Hands over one typed line for each read, as a terminal does."""

    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self._console = console
        self._typed = console.real_stdin.buffer
        self._rest_of_line = memoryview(b"")

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        line = self._rest_of_line
        if not line:
            line = memoryview(self._typed.readline())
            if line:
                self._console.send(READ)
            elif not self._console.end_of_input:
                self._console.stop(events.encode(events.ASKED))
        size = min(len(buffer), len(line))
        buffer[:size] = line[:size]
        self._rest_of_line = line[size:]
        return size


class ErrorScreen(io.RawIOBase):
    name = "<stderr>"

    def __init__(self, console: Console) -> None:
        self._console = console

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        text = bytes(data).decode("utf-8", "backslashreplace")
        self._console.send(events.encode(events.STDERR, text))
        return len(data)

"""The program's standard streams: as usual, except that reads and stderr leave events."""

from __future__ import annotations

import builtins
import io
import os
import sys

from . import events
from .places import Places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

exit_at_once = os._exit
write = os.write
READ = events.encode(events.READ)
ASKED = events.encode(events.ASKED)
END_OF_INPUT = events.encode(events.END_OF_INPUT)


class Console:
    """Replaces standard input and standard error, and is the one way out for events."""

    def __init__(self, places: Places) -> None:
        self.places = places
        self.event_fd = 1
        self.end_of_input = False
        self.stdout = sys.stdout
        # Kept so that dropping it does not close its buffer.
        self.real_stdin = sys.stdin
        keyboard = TypedBytes(Keyboard(self))
        sys.stdin = sys.__stdin__ = TypedText(keyboard, "utf-8")  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = io.TextIOWrapper(  # type: ignore[misc]
            io.BufferedWriter(ErrorScreen(self)), "utf-8", "backslashreplace", line_buffering=True
        )
        os._exit = self.leave

    def see_reads_through_open(self) -> None:
        """Makes `open(0)` another standard input, whose reads are seen like the first one's."""
        usual = builtins.open

        def open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
            if file not in (0, "/dev/stdin") or mode not in ("r", "rt", "rb"):
                return usual(file, mode, *arguments, **options)
            typed = TypedBytes(Keyboard(self))
            return typed if mode == "rb" else TypedText(typed, options.get("encoding") or "utf-8")

        builtins.open = io.open = open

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

    def stop(self, event: bytes, at: FrameType | BaseException | None = None) -> NoReturn:
        try:
            self.flush(sys.stdout, sys.stderr)
            self.send(event)
            places = self.places
            fields = places.of_error(at) if isinstance(at, BaseException) else places.of_stack(at)
            self.send(events.encode(events.STOPPED_AT, *fields))
        finally:
            exit_at_once(1)


class TypedText(io.TextIOWrapper):
    """`sys.stdin`. Only a read for one line passes through `readline`, where it can be seen."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return io.TextIOWrapper.readline(self, size)

    def __next__(self) -> str:  # type: ignore[override]
        if line := io.TextIOWrapper.readline(self):
            return line
        raise StopIteration


class TypedBytes(io.BufferedReader):
    """`sys.stdin.buffer`, in the same way."""

    def readline(self, size: int | None = -1, /) -> bytes:
        return io.BufferedReader.readline(self, size)

    def __next__(self) -> bytes:
        if line := io.BufferedReader.readline(self):
            return line
        raise StopIteration


def _wants_one_line(reader: FrameType) -> bool:
    """As opposed to reading for as long as there is input."""
    if reader.f_code not in (TypedText.readline.__code__, TypedBytes.readline.__code__):
        return False
    return reader.f_back is None or reader.f_back.f_globals.get("__name__") != "fileinput"


class Keyboard(io.RawIOBase):
    """Hands over one typed line for each read, as a terminal does."""

    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self._console = console
        self._typed = console.real_stdin.buffer
        self._rest_of_line = memoryview(b"")
        self._has_ended = False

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
            else:
                self._meet_the_end(sys._getframe(1))
        size = min(len(buffer), len(line))
        buffer[:size] = line[:size]
        self._rest_of_line = line[size:]
        return size

    def _meet_the_end(self, reader: FrameType) -> None:
        if not self._console.end_of_input and _wants_one_line(reader):
            self._console.stop(ASKED, reader)
        if not self._has_ended:
            self._has_ended = True
            self._console.send(END_OF_INPUT)


class ErrorScreen(io.RawIOBase):
    """Sends standard error as events, which keeps it in order with the output."""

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

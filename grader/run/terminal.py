"""The one place that uses pexpect: typing a case's lines, and reading what the program prints.

All lines are typed ahead, and the program's side hands them over one read at a time and marks
each read in the output. So nothing ever waits for a prompt, or for silence.
"""

import os
import threading
from collections.abc import Callable

from pexpect import EOF, TIMEOUT
from pexpect.spawnbase import SpawnBase

# No system's pipe holds less, so a write of this size never blocks.
PIPE_BYTES = 4000
CHUNK_BYTES = 1 << 16


class Screen:
    """What a program prints."""

    def __init__(self, spawn: "SpawnBase[bytes]", read_seconds: float) -> None:
        self._spawn, self._read_seconds = spawn, read_seconds
        self.has_ended = False

    def read(self) -> bytes:
        """What has arrived, which may be nothing. It never waits."""
        try:
            return self._spawn.read_nonblocking(CHUNK_BYTES, self._read_seconds)
        except EOF:
            self.has_ended = True
        except TIMEOUT:
            pass
        return b""


class PipeTerminal(Screen):
    """Our ends of two pipes, for a process that somebody else starts. It closes both."""

    def __init__(self, keyboard_fd: int, screen_fd: int, keys: bytes) -> None:
        from pexpect.fdpexpect import fdspawn

        keyboard: fdspawn[bytes] = fdspawn(keyboard_fd)
        screen: fdspawn[bytes] = fdspawn(screen_fd, use_poll=True)
        super().__init__(screen, 0)
        self.fd, self.close = screen_fd, screen.close
        _type_ahead(keyboard.send, keyboard.close, keys)


class ProcessTerminal(Screen):
    """Starts a process on pipes, on any system, as the leader of its own group."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        from pexpect.popen_spawn import PopenSpawn

        self._child: PopenSpawn[bytes] = PopenSpawn(
            command, env=environment, preexec_fn=getattr(os, "setsid", None)
        )
        # Its timeout only bounds the copying of what has arrived, and with 0 it copies nothing.
        super().__init__(self._child, 1)
        self.process = self._child.proc

    def type(self, keys: bytes) -> None:
        _type_ahead(self._child.send, self._child.sendeof, keys)

    def close(self) -> None:
        if self.has_ended and self.process.stdout:  # until then, pexpect's thread is reading it
            self.process.stdout.close()


def _type_ahead(send: Callable[[bytes], int], hang_up: Callable[[], None], keys: bytes) -> None:
    def type_all() -> None:
        try:
            rest = keys
            while rest:
                rest = rest[send(rest) :]
        except OSError:  # the program ended without reading it all
            pass
        finally:
            hang_up()

    if len(keys) <= PIPE_BYTES:
        type_all()
    else:
        threading.Thread(target=type_all, daemon=True).start()

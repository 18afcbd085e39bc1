"""The POSIX runner: each case is a fork of a warm interpreter. See inside/server.py."""

import contextlib
import marshal
import os
import signal
import socket
import subprocess
from collections.abc import Sequence

from pexpect.fdpexpect import fdspawn

from grader.errors import RunnerError
from grader.run import folder
from grader.run.inside.events import HEADER_BYTES
from grader.run.keyboard import type_ahead
from grader.run.records import Invocation, Limits, Program
from grader.run.runner import Confinement, Runner
from grader.run.transcript import Recording
from grader.run.watch import Watch


def _send(channel: socket.socket, message: object, fds: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    data = len(body).to_bytes(HEADER_BYTES, "big") + body
    sent = socket.send_fds(channel, [data], fds) if fds else 0
    if sent < len(data):
        channel.sendall(data[sent:])


class ForkRunner(Runner):
    def __init__(self, confinement: Confinement | None, hash_seed: int = 0) -> None:
        super().__init__(confinement.name if confinement else "none", hash_seed)
        self._confinement = confinement
        self._user = None
        if confinement:
            from grader.run.sandbox import spare_user

            self._user = spare_user()
        jail = confinement.jail if confinement else None
        self.folder = folder.CaseFolder(jail, self._user if jail else None)
        self._server: subprocess.Popen[bytes] | None = None
        self._host: socket.socket | None = None
        self._start_server()  # now, so that it boots while the caller does something else

    def load(self, program: Program) -> None:
        super().load(program)
        self._dismiss_host()

    def close(self) -> None:
        self._stop_server()
        super().close()

    def _start_server(self) -> None:
        self._channel, theirs = socket.socketpair()
        with theirs:
            self._server = subprocess.Popen(
                self._interpreter("server", "serve", theirs.fileno()),
                # Pipes, so that the interpreter sets its streams up for the pipes that follow.
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd="/",
                env=self._environment(),
                start_new_session=True,  # Ctrl-C must never look like a student's crash
            )
        if self._confinement:
            from grader.run.sandbox import server_orders

            with server_orders(self._confinement, self.folder.path, self._user) as (orders, fds):
                _send(self._channel, (folder.FILE_BYTES, orders), fds)
        else:
            _send(self._channel, (folder.FILE_BYTES, None))
        self._is_ready = False

    def _await_server(self) -> None:
        answer = self._channel.recv(1000)
        if answer and answer != b"ready" and self._confinement:
            from grader.run.sandbox import cannot_confine

            raise cannot_confine(answer.decode())
        if answer != b"ready":
            raise RunnerError(f"the fork server did not start: {answer.decode() or 'it died'}")
        self._is_ready = True

    def _stop_server(self) -> None:
        self._dismiss_host()
        if self._server:
            server, self._server = self._server, None
            with server, contextlib.suppress(ProcessLookupError, PermissionError):
                self._channel.close()
                os.killpg(server.pid, signal.SIGKILL)

    def _start_host(self) -> socket.socket:
        if not self._server:
            self._start_server()
        if not self._is_ready:
            self._await_server()
        self._host, theirs = socket.socketpair()
        with theirs:
            _send(self._channel, None, [theirs.fileno()])
        _send(self._host, self._launch_settings())
        return self._host

    def _dismiss_host(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        try:
            return self._record_with(self._host or self._start_host(), keys, invocation, limits)
        except BaseException as error:
            self._stop_server()
            if isinstance(error, OSError):
                raise RunnerError(f"lost the fork server: {error}") from error
            raise

    def _record_with(
        self, host: socket.socket, keys: bytes, invocation: Invocation, limits: Limits
    ) -> Recording:
        (stdin, keyboard_fd), (screen_fd, stdout) = os.pipe(), os.pipe()
        theirs = (stdin, stdout, os.open(os.devnull, os.O_WRONLY))
        keyboard: fdspawn[bytes] = fdspawn(keyboard_fd)
        screen: fdspawn[bytes] = fdspawn(screen_fd, use_poll=True)
        try:
            try:
                type_ahead(keyboard.send, keyboard.close, keys)
                _send(host, (limits.cpu_seconds, self._unbuffered, invocation.end_of_input), theirs)
            finally:
                for fd in theirs:
                    os.close(fd)
            recording = Watch(host, screen, limits, self.folder).to_the_end()
        finally:
            screen.close()
        if not screen.flag_eof and not self._confinement:
            self._stop_server()  # and with it whatever the program started and left running
        return recording

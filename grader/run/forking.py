"""The POSIX runner: each case is a fork of a warm interpreter. See inside/server.py."""

import contextlib
import marshal
import os
import signal
import socket
import subprocess
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.inside.events import HEADER_BYTES
from grader.run.orders import Warmth
from grader.run.packages import NO_PACKAGES, Packages
from grader.run.records import Invocation, Limits, Program
from grader.run.runner import UNCONFINED, Runner
from grader.run.terminal import PipeTerminal
from grader.run.transcript import Recording
from grader.run.watch import Watch


class ServerOrders(NamedTuple):
    """The arguments of inside.lockdown.Lockdown."""

    arguments: dict[str, object]
    fds: Sequence[int] = ()


class Confinement(Protocol):
    """What the fork runner asks of the sandbox around it."""

    name: str

    def new_folder(self) -> CaseFolder: ...

    def server_orders(
        self, folder: CaseFolder
    ) -> contextlib.AbstractContextManager[ServerOrders]: ...

    def launch_settings(self) -> dict[str, object]: ...

    def failure(self, reason: str) -> Exception: ...


def _send(channel: socket.socket, message: object, fds: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)  # type: ignore[arg-type]
    data = len(body).to_bytes(HEADER_BYTES, "big") + body
    sent = socket.send_fds(channel, [data], fds) if fds else 0
    if sent < len(data):
        channel.sendall(data[sent:])


class ForkRunner(Runner):
    """Keeps one server, and in it one host for the program that is loaded."""

    def __init__(
        self, confinement: Confinement | None, hash_seed: int = 0, packages: Packages = NO_PACKAGES
    ) -> None:
        if confinement:
            super().__init__(confinement.name, confinement.new_folder(), hash_seed, packages)
        else:
            super().__init__(UNCONFINED, CaseFolder(), hash_seed, packages)
        self._confinement = confinement
        self._server: subprocess.Popen[bytes] | None = None
        self._host: socket.socket | None = None
        self._warmth = Warmth()
        # macOS may drop a descriptor that is closed on its way, so we keep each until it arrives.
        self._in_flight: list[int] = []
        self._start_server()  # now, so that it boots while the caller does something else

    def load(self, program: Program) -> None:
        super().load(program)
        self._dismiss_host()
        self._warmth = Warmth()

    def abort(self) -> None:
        if server := self._server:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(server.pid, signal.SIGKILL)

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
            with self._confinement.server_orders(self.folder) as orders:
                _send(self._channel, orders.arguments, orders.fds)
        else:
            _send(self._channel, None)
        self._is_ready = False

    def _await_server(self) -> None:
        answer = self._channel.recv(1000)
        if answer and answer != b"ready" and self._confinement:
            raise self._confinement.failure(answer.decode())
        if answer != b"ready":
            raise RunnerError(f"the fork server did not start: {answer.decode() or 'it died'}")
        self._is_ready = True

    def _stop_server(self) -> None:
        self._dismiss_host()
        self._close_those_sent()
        if self._server:
            server, self._server = self._server, None
            with server, contextlib.suppress(ProcessLookupError, PermissionError):
                self._channel.close()
                os.killpg(server.pid, signal.SIGKILL)

    def _host_for(self, invocation: Invocation) -> socket.socket:
        needed = self._briefing.warmth_for(invocation)
        if self._host and self._warmth.serves(needed):
            return self._host
        self._dismiss_host()
        self._warmth = self._warmth.joined(needed)
        if not self._server:
            self._start_server()
        if not self._is_ready:
            self._await_server()
        self._host, theirs = socket.socketpair()
        with theirs:
            _send(self._channel, None, [theirs.fileno()])
            if not self._channel.recv(1):  # the server's receipt
                raise RunnerError("the fork server died")
        settings = self._briefing.settings(self.folder.path_inside, self._warmth)
        if self._confinement:
            settings |= self._confinement.launch_settings()
        _send(self._host, settings)
        return self._host

    def _dismiss_host(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def _close_those_sent(self) -> None:
        while self._in_flight:
            os.close(self._in_flight.pop())

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        orders = self._briefing.orders(invocation, limits, self._unbuffered)
        try:
            return self._record_with(self._host_for(invocation), keys, orders, limits)
        except BaseException as error:
            self._stop_server()
            if isinstance(error, OSError):
                raise RunnerError(f"lost the fork server: {error}") from error
            raise

    def _record_with(
        self, host: socket.socket, keys: bytes, orders: dict[str, object], limits: Limits
    ) -> Recording:
        (stdin, keyboard_fd), (screen_fd, stdout) = os.pipe(), os.pipe()
        self._in_flight += (stdin, stdout, os.open(os.devnull, os.O_WRONLY))
        terminal = PipeTerminal(keyboard_fd, screen_fd, keys)
        try:
            _send(host, orders, self._in_flight)
            watch = Watch(host, terminal, limits, self.folder, self._briefing.program.memory_bytes)
            self._close_those_sent()
            recording = watch.to_the_end()
        finally:
            terminal.close()
        if not terminal.has_ended and not self._confinement:
            self._stop_server()  # and with it whatever the program started and left running
        return recording

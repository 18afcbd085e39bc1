"""The fork server.

    server -- confined once; kills its whole process group when the grader goes away
      host -- one for each submission, so that no submission is ever in another's memory
        case -- a fresh process for each case, with one more filter: no fork, no signals

A case is forked before it is needed and fetches its own orders, so the host sees no case data.
"""

from __future__ import annotations

import _signal as signal
import _socket
import gc
import marshal
import os
import resource

from . import limits
from .events import HEADER_BYTES, REPORT_BYTES
from .program import Launch, Orders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .lockdown import Lockdown

FD_SPACE = _socket.CMSG_SPACE(3 * 4)


def _receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """One message and the descriptors sent with it, or None once the grader has hung up."""
    header, extras, _, _ = channel.recvmsg(HEADER_BYTES, FD_SPACE)
    if not header:
        return None, []
    body = channel.recv(int.from_bytes(header, "big"), _socket.MSG_WAITALL)
    return marshal.loads(body), memoryview(extras[0][2]).cast("i").tolist() if extras else []


def serve(plain_modules: set[str], channel_fd: int) -> NoReturn:
    channel = _socket.socket(fileno=channel_fd)
    try:
        confinement, fds = _receive(channel)
        lockdown = None
        if confinement:
            from .lockdown import Lockdown

            lockdown = Lockdown(fds, **confinement)
        channel.sendall(b"ready")
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps the hosts
        while fds := _receive(channel)[1]:
            channel.sendall(b".")  # a receipt: the grader may now close its copy
            if os.fork() == 0:
                channel.close()
                _host(plain_modules, _socket.socket(fileno=fds[0]), lockdown)
            os.close(fds[0])
    except OSError as error:
        channel.sendall(str(error).encode())
    finally:
        os.killpg(0, signal.SIGKILL)
        os._exit(1)


def _host(plain_modules: set[str], channel: _socket.socket, lockdown: Lockdown | None) -> NoReturn:
    exit_at_once = os._exit
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        settings = _receive(channel)[0]
        limits.hold_space(**settings.pop("space"))
        launch = Launch(plain_modules, **settings)
        limits.hold_time(launch.console)
        launch.discount_our_frames()
        # Keeps each case's collector off our objects, and so off our pages.
        gc.freeze()
        used = 0.0
        while True:
            pid = os.fork()
            if pid == 0:
                launch.run(_become_case(launch, channel, lockdown))
            # Not wait4, which would put `resource` back among the loaded modules.
            status = os.waitpid(pid, 0)[1]
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
            before, used = used, usage[0] + usage[1]
            channel.send((b"ended %d %f" % (status, used - before)).ljust(REPORT_BYTES))
    finally:
        exit_at_once(0)


def _become_case(launch: Launch, channel: _socket.socket, lockdown: Lockdown | None) -> Orders:
    pid = os.getpid()
    if lockdown:
        lockdown.enter_case(pid)
    given, (stdin, stdout, stderr) = _receive(channel)
    os.dup2(stdin, 0)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    os.close(stdin)
    os.close(stderr)
    launch.console.event_fd = stdout
    channel.send((b"began %d" % pid).ljust(REPORT_BYTES))
    channel.close()
    orders = Orders(given)
    signal.setitimer(signal.ITIMER_PROF, orders.cpu_seconds)
    return orders

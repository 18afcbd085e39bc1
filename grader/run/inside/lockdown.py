"""Hands the kernel the rules that the grader built with the Landlock and seccomp bindings.

The bindings stay outside because importing them here would triple the cost of every fork.
"""

from __future__ import annotations

import ctypes
import os
import resource

from .events import OWN_PID

LANDLOCK_RESTRICT_SELF = 446  # the same number on every architecture
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522
INSTRUCTION_BYTES = 8

libc = ctypes.CDLL(None, use_errno=True)


def _check(result: int, step: str) -> None:
    if result != 0:
        raise OSError(f"{step} failed: {os.strerror(ctypes.get_errno())}")


class Filter:
    """Everything is built beforehand, because each object that a case touches costs it a page."""

    class Program(ctypes.Structure):
        _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_void_p))

    def __init__(self, instructions: bytes) -> None:
        self._buffer = ctypes.create_string_buffer(instructions)
        self._words = memoryview(self._buffer).cast("B")[: len(instructions)].cast("I")
        self._pid_places = [at for at, word in enumerate(self._words) if word == OWN_PID]
        length = len(instructions) // INSTRUCTION_BYTES
        self._program = ctypes.byref(self.Program(length, ctypes.addressof(self._buffer)))
        self._prctl = libc.prctl

    def load(self, pid: int) -> None:
        for at in self._pid_places:
            self._words[at] = pid
        _check(self._prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self._program), "seccomp")


class Lockdown:
    """Confines the server when it is made, and each case further in `enter_case`."""

    def __init__(
        self,
        ruleset_fds: list[int],
        jail: str | None,
        user: int | None,
        most_tasks: int,
        server_filter: bytes,
        case_filter: bytes,
    ) -> None:
        self._case_filter = Filter(case_filter)
        self._task_limit = (most_tasks, most_tasks)
        _check(libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
        if jail and user:
            os.chroot(jail)
            os.chdir("/")
            os.setgroups([])
            os.setresgid(user, user, user)
            os.setresuid(user, user, user)
        elif user:
            # The real id decides whether the process limit applies. The effective one stays,
            # without its powers, so that an interpreter under root's home remains readable.
            os.setresuid(user, -1, -1)
        header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
        _check(libc.capset(header, (ctypes.c_uint32 * 6)()), "dropping capabilities")
        for fd in ruleset_fds:
            _check(libc.syscall(LANDLOCK_RESTRICT_SELF, fd, 0), "Landlock")
            os.close(fd)
        Filter(server_filter).load(os.getpid())

    def enter_case(self, pid: int) -> None:
        resource.setrlimit(resource.RLIMIT_NPROC, self._task_limit)
        self._case_filter.load(pid)

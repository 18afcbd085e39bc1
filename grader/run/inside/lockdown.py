"""Hands the kernel the rules that the grader built with the Landlock and seccomp bindings.

The bindings stay outside because importing them here would triple the cost of every fork.
"""

from __future__ import annotations

import ctypes
import os
import resource
import sys

from .events import OWN_PID

LANDLOCK_RESTRICT_SELF = 446  # the same number on every architecture
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522
INSTRUCTION_BYTES = 8

libc = ctypes.CDLL(None, use_errno=True)


class Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _check(result: int, step: str) -> None:
    if result != 0:
        raise OSError(f"{step} failed: {os.strerror(ctypes.get_errno())}")


def _load_filter(instructions: bytes) -> None:
    program = Filter(len(instructions) // INSTRUCTION_BYTES, instructions)
    _check(libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.byref(program)), "seccomp")


class Lockdown:
    def __init__(
        self,
        ruleset_fds: list[int],
        jail: str | None,
        user: int | None,
        most_tasks: int,
        server_filter: bytes,
        case_filter: bytes,
    ) -> None:
        self._case_filter_pieces = case_filter.split(OWN_PID.to_bytes(4, sys.byteorder))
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
        _load_filter(server_filter)

    def enter_case(self, pid: int) -> None:
        resource.setrlimit(resource.RLIMIT_NPROC, self._task_limit)
        _load_filter(pid.to_bytes(4, sys.byteorder).join(self._case_filter_pieces))

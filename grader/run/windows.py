"""What Windows needs: chiefly a job object, which caps memory and ends a program's whole family."""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from types import SimpleNamespace

assert sys.platform == "win32"

WINDOWS_8 = (6, 2)
LIMIT_PROCESS_MEMORY = 0x100
KILL_ON_JOB_CLOSE = 0x2000
EXTENDED_LIMIT_INFORMATION = 9
SET_QUOTA_AND_TERMINATE = 0x0101
QUERY_LIMITED_INFORMATION = 0x1000
NO_SUCH_PROCESS = 87  # ERROR_INVALID_PARAMETER

kernel = ctypes.WinDLL("kernel32", use_last_error=True)
kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("active_processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling", ctypes.c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory_and_peaks", ctypes.c_size_t * 3),
    )


@contextlib.contextmanager
def job_for(pid: int, memory_bytes: int) -> Iterator[None]:
    limits = _ExtendedLimits(process_memory=memory_bytes)
    limits.basic.flags = LIMIT_PROCESS_MEMORY | KILL_ON_JOB_CLOSE
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    process = ctypes.c_void_p(kernel.OpenProcess(SET_QUOTA_AND_TERMINATE, False, pid))
    kernel.SetInformationJobObject(
        job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    # This fails if the program has ended already, and then there is nothing to limit.
    kernel.AssignProcessToJobObject(job, process)
    try:
        yield
    finally:
        kernel.TerminateProcess(process, 1)
        kernel.CloseHandle(process)
        kernel.CloseHandle(job)


def allow_for_wine() -> None:
    """Wine 8 calls itself Windows 7 and has the pipes of Windows 8, so a pool would never wake."""
    from multiprocessing import connection

    if sys.getwindowsversion() < WINDOWS_8:
        truthful = vars(sys) | {"getwindowsversion": lambda: WINDOWS_8}
        vars(connection)["sys"] = SimpleNamespace(**truthful)


def is_alive(pid: int) -> bool:
    process = kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid)
    if not process:
        return ctypes.get_last_error() != NO_SUCH_PROCESS
    kernel.CloseHandle(ctypes.c_void_p(process))
    return True

"""What Linux's two sandboxes share: the fork runner, seccomp, and a user id of its own."""

import os
import sys
import threading
from abc import abstractmethod
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from grader.run import library
from grader.run.folder import CaseFolder
from grader.run.packages import locate
from grader.run.runner import Runner
from grader.run.sandboxes.base import Confining, cannot_confine

if TYPE_CHECKING:
    from grader.run.forking import ServerOrders

# Ids that Debian and systemd give to no person, and that a container's usual map still covers.
FIRST_SPARE_USER, SPARE_USERS = 61184, 4096
SPARE_TASKS = 1024


class KernelSandbox(Confining):
    """A subclass decides how files are kept from the program. It is a forking.Confinement."""

    suits_a_crew = True
    stand_ins: tuple[str, ...] = ("truncate", "semaphores")  # see inside/stand_ins.py

    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = locate(packages)
        with library.listing_shared_libraries(self._packages) as shared_libraries:
            from grader.run import forking  # noqa: F401 - loaded while we wait
            from grader.run.sandboxes import syscalls

            self._server_filter = syscalls.server_filter()
            self._case_filter = syscalls.case_filter()
            self.readable = library.readable_paths(self._packages, shared_libraries())

    @classmethod
    def obstacle(cls) -> str | None:
        if sys.platform != "linux":
            return "only Linux has the kernel's sandboxes"
        try:
            import pyseccomp  # noqa: F401 - importing it loads the C library
        except (RuntimeError, OSError):
            return "libseccomp is not installed"
        return None

    def open_runner(self, hash_seed: int = 0) -> Runner:
        from grader.run.forking import ForkRunner

        return ForkRunner(self, hash_seed, self._packages)

    @abstractmethod
    def new_folder(self) -> CaseFolder: ...

    @abstractmethod
    def server_orders(self, folder: CaseFolder) -> "AbstractContextManager[ServerOrders]": ...

    def launch_settings(self) -> dict[str, object]:
        elsewhere = [path for path in self.readable if not path.startswith(library.LIBRARY)]
        return {"stand_ins": self.stand_ins, "readable": (library.LIBRARY, *elsewhere)}

    def failure(self, reason: str) -> Exception:
        return cannot_confine(reason)

    def _lockdown(self, jail: str | None, user: int | None) -> dict[str, object]:
        return {
            "jail": jail,
            "user": user,
            "most_tasks": _most_tasks(),
            "server_filter": self._server_filter,
            "case_filter": self._case_filter,
        }


def spare_user() -> int | None:
    """An id of this runner's own, if we are root and may take one."""
    if os.geteuid() != 0:
        return None
    user = FIRST_SPARE_USER + threading.get_native_id() % SPARE_USERS
    try:
        with open("/proc/self/uid_map") as file:
            ranges = [[int(number) for number in line.split()] for line in file]
    except FileNotFoundError:  # no user namespaces, so every id exists
        return user
    return user if any(first <= user < first + count for first, _, count in ranges) else None


def _most_tasks() -> int:
    """The kernel counts a user's every thread, so leave room for all that run already."""
    import resource

    with open("/proc/loadavg") as file:
        wanted = int(file.read().split()[3].partition("/")[2]) + SPARE_TASKS
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    return wanted if allowed == resource.RLIM_INFINITY else min(wanted, allowed)

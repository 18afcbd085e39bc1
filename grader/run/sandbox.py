"""Chooses the confinement that this machine allows, and prepares it. See docs/confinement.md."""

import contextlib
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator

from grader.errors import UserError
from grader.run import library
from grader.run.runner import Confinement, Runner, Sandbox

# Ids that Debian and systemd give to no person, and that a container's usual map still covers.
FIRST_SPARE_USER, SPARE_USERS = 61184, 4096
SPARE_TASKS = 1024


class KernelSandbox(Sandbox):
    """Linux's own confinement, around the fork runner."""

    def __init__(self, confinement: Confinement) -> None:
        self.name, self._confinement = confinement.name, confinement

    def open_runner(self, hash_seed: int = 0) -> Runner:
        from grader.run.forking import ForkRunner

        return ForkRunner(self._confinement, hash_seed)


def cannot_confine(reason: str) -> UserError:
    return UserError(
        f"Student code cannot be confined here: {reason}. Nothing was run. To run it anyway, "
        "with full access to your files, pass --unconfined (with make: ARGS=--unconfined)."
    )


@contextlib.contextmanager
def confine() -> Iterator[Confinement]:
    if sys.platform != "linux":
        raise cannot_confine("that needs Linux")
    try:
        from grader.run import syscalls
    except (RuntimeError, OSError):
        raise cannot_confine("libseccomp is not installed") from None
    readable = library.readable_paths()
    filters = syscalls.server_filter(), syscalls.case_filter()
    if _has_landlock():
        yield Confinement("landlock+seccomp", readable, *filters, None)
    elif spare_user():
        # Two levels, so that no other user of this machine can enter the jail.
        outer = tempfile.mkdtemp(prefix="grader-jail-")
        try:
            library.furnish_jail(jail := outer + "/root", readable)
            yield Confinement("user+chroot+seccomp", readable, *filters, jail)
        finally:
            shutil.rmtree(outer, ignore_errors=True)
    else:
        raise cannot_confine("this kernel has no Landlock, and you are not root")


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


@contextlib.contextmanager
def server_orders(
    confinement: Confinement, folder: str, user: int | None
) -> Iterator[tuple[tuple[object, ...], list[int]]]:
    """The arguments of inside.lockdown.Lockdown, and the Landlock ruleset to send with them."""
    filters = confinement.server_filter, confinement.case_filter
    orders = (confinement.jail, user, _most_tasks(), *filters)
    if confinement.jail:
        yield orders, []
        return
    from landlockpy import AccessFS as Access
    from landlockpy import Ruleset

    read = Access.READ_FILE | Access.READ_DIR
    write = Access.WRITE_FILE | Access.TRUNCATE
    arrange = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR
    with Ruleset() as ruleset:
        ruleset.allow_path(library.LIBRARY, Access.READ_DIR)
        for path in confinement.readable:
            ruleset.allow_path(path, read if os.path.isdir(path) else Access.READ_FILE)
        ruleset.allow_path(os.devnull, Access.READ_FILE | write)
        ruleset.allow_path(folder, read | write | arrange | Access.REFER)
        yield orders, [ruleset.fileno()]


def _has_landlock() -> bool:
    import landlockpy

    try:
        return landlockpy.abi_version() >= 1
    except OSError:
        return False


def _most_tasks() -> int:
    """The kernel counts a user's every thread, so leave room for all that run already."""
    import resource

    with open("/proc/loadavg") as file:
        wanted = int(file.read().split()[3].partition("/")[2]) + SPARE_TASKS
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    return wanted if allowed == resource.RLIM_INFINITY else min(wanted, allowed)

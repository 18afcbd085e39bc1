"""For root without Landlock: a spare user, in a temporary root that holds what may be read."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.run.folder import CaseFolder
from grader.run.runner import Sandbox
from grader.run.sandboxes.kernel import KernelSandbox, spare_user
from grader.run.scratch import Scratch

if TYPE_CHECKING:
    from grader.run.forking import ServerOrders

NEVER_LOADED = (".opt-1.pyc", ".opt-2.pyc")


class Chroot(KernelSandbox):
    """All runners share the root. Each has a folder in it that only its own user can enter."""

    name = "user+chroot+seccomp"

    def __init__(self, packages: tuple[str, ...], jail: str) -> None:
        super().__init__(packages)
        self._jail = jail
        _furnish(jail, self.readable)

    @classmethod
    def obstacle(cls) -> str | None:
        return super().obstacle() or (None if spare_user() else "you are not root")

    @classmethod
    @contextlib.contextmanager
    def open(cls, packages: tuple[str, ...]) -> Iterator[Sandbox]:
        outer = Scratch()  # two levels, so that no other user of this machine can enter the jail
        try:
            yield cls(packages, outer.path + "/root")
        finally:
            outer.remove()

    def new_folder(self) -> CaseFolder:
        return CaseFolder(self._jail, spare_user())

    @contextlib.contextmanager
    def server_orders(self, folder: CaseFolder) -> "Iterator[ServerOrders]":
        from grader.run.forking import ServerOrders

        yield ServerOrders(self._lockdown(self._jail, folder.owner))


def _furnish(jail: str, paths: tuple[str, ...]) -> None:
    """Gives the jail each readable path under the name that it has outside."""
    previous_umask = os.umask(0o022)
    try:
        for path in paths:
            os.makedirs(jail + os.path.dirname(path), exist_ok=True)
            _mirror(path, jail + path)
        # The loader reads this link to find libraries that lie beside the interpreter.
        interpreter = os.path.realpath(sys.executable)
        os.makedirs(jail + os.path.dirname(interpreter), exist_ok=True)
        os.makedirs(jail + "/proc/self")
        os.symlink(interpreter, jail + "/proc/self/exe")
        os.mkdir(jail + "/dev")
        # An ordinary file would carry data between cases, so it is a device or nothing.
        os.umask(0)
        with contextlib.suppress(PermissionError):
            os.mknod(jail + os.devnull, os.stat(os.devnull).st_mode, os.stat(os.devnull).st_rdev)
    finally:
        os.umask(previous_umask)
    os.chmod(jail, 0o711)


def _mirror(source: str, target: str) -> None:
    if not os.path.isdir(source):
        if os.path.isfile(source) and not os.path.exists(target):
            _link_or_copy(source, target)
        return
    os.makedirs(target, exist_ok=True)  # with our own mode, whatever the source's is
    with os.scandir(source) as listing:
        for entry in listing:
            if entry.is_symlink() and entry.is_dir():  # it may lead in a circle
                os.symlink(os.readlink(entry.path), f"{target}/{entry.name}")
            elif not entry.name.endswith(NEVER_LOADED):
                _mirror(entry.path, f"{target}/{entry.name}")


def _link_or_copy(source: str, target: str) -> None:
    real = os.path.realpath(source) if os.path.islink(source) else source
    # A link shares its mode, and the jailed user must be able to read it and not to write it.
    if os.stat(real).st_mode & 0o006 == 0o004:
        with contextlib.suppress(OSError):  # another file system
            return os.link(real, target)
    shutil.copyfile(real, target)
    shutil.copystat(real, target)  # compiled files are matched to their sources by time
    os.chmod(target, 0o755)
    return None

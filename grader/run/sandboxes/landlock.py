"""Landlock keeps files from the program, for any user, on Linux 5.13 and later."""

import contextlib
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.run.folder import CaseFolder
from grader.run.library import LIBRARY
from grader.run.runner import Sandbox
from grader.run.sandboxes.kernel import KernelSandbox, spare_user

if TYPE_CHECKING:
    from grader.run.forking import ServerOrders


class Landlock(KernelSandbox):
    """The program sees the real file system, and may open next to none of it."""

    name = "landlock+seccomp"

    def __init__(self, packages: tuple[str, ...]) -> None:
        super().__init__(packages)
        if _abi_version() == 1:
            self.stand_ins += ("rename",)

    @classmethod
    def obstacle(cls) -> str | None:
        return super().obstacle() or (None if _abi_version() else "this kernel has no Landlock")

    @classmethod
    def open(cls, packages: tuple[str, ...]) -> contextlib.AbstractContextManager[Sandbox]:
        return contextlib.nullcontext(cls(packages))

    def new_folder(self) -> CaseFolder:
        return CaseFolder()

    @contextlib.contextmanager
    def server_orders(self, folder: CaseFolder) -> "Iterator[ServerOrders]":
        from landlockpy import AccessFS as Access
        from landlockpy import Ruleset

        from grader.run.forking import ServerOrders

        read = Access.READ_FILE | Access.READ_DIR
        write = Access.WRITE_FILE | Access.TRUNCATE
        arrange = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR
        with Ruleset() as ruleset:
            ruleset.allow_path(LIBRARY, Access.READ_DIR)
            for path in self.readable:
                ruleset.allow_path(path, read if os.path.isdir(path) else Access.READ_FILE)
            ruleset.allow_path(os.devnull, Access.READ_FILE | write)
            ruleset.allow_path(folder.path, read | write | arrange | Access.REFER)
            yield ServerOrders(self._lockdown(None, spare_user()), [ruleset.fileno()])


def _abi_version() -> int:
    import landlockpy

    try:
        return max(landlockpy.abi_version(), 0)
    except OSError:
        return 0

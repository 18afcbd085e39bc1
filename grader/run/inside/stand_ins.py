"""Library calls that the kernel cannot safely allow, done with calls that it can."""

from __future__ import annotations

import errno
import os

from .imports import when_imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CHUNK_BYTES = 1 << 20
RECURSIVE = 0  # multiprocessing's name for an RLock's kind


def _truncate(path: Any, length: int) -> None:
    """Older Landlock does not check a path that is truncated, but does check one that is opened."""
    if isinstance(path, int):
        return os.ftruncate(path, length)
    fd = os.open(path, os.O_WRONLY)
    try:
        return os.ftruncate(fd, length)
    finally:
        os.close(fd)


class _Rename:
    """The first Landlock lets no file change its folder. A class, so that it binds to nothing."""

    def __init__(self, usual: Callable[..., None]) -> None:
        self._usual = usual

    def __call__(self, src: Any, dst: Any, **folders: int | None) -> None:
        try:
            return self._usual(src, dst, **folders)
        except OSError as error:
            if error.errno != errno.EXDEV or any(folders.values()):
                raise
        return self._move(os.fsdecode(src), os.fsdecode(dst))

    def _move(self, source: str, target: str) -> None:
        # Made beside the target, so that a real rename decides what may replace what.
        beside = os.path.join(os.path.dirname(target.rstrip("/")), f".moving-{os.urandom(8).hex()}")
        is_folder = os.path.isdir(source)
        remove = os.rmdir if is_folder else os.unlink
        if is_folder:
            os.mkdir(beside)
        else:
            _copy(source, beside)
        try:
            self._usual(beside, target)
        except OSError:
            remove(beside)
            raise
        for name in os.listdir(source) if is_folder else ():
            self._move(os.path.join(source, name), os.path.join(target, name))
        remove(source)


def _copy(source: str, target: str) -> None:
    with open(source, "rb") as old, open(target, "xb") as new:
        while chunk := old.read(CHUNK_BYTES):
            new.write(chunk)


class _SemLock:
    """multiprocessing keeps its locks in /dev/shm. With one process, those of threads will do."""

    SEM_VALUE_MAX = 2**31 - 1
    name = None

    def __init__(self, kind: int, value: int, maxvalue: int, *_: object) -> None:
        import threading

        self.kind, self.maxvalue, self.handle = kind, maxvalue, 0
        self._semaphore = threading.Semaphore(value)
        self._thread = threading.get_ident
        self._owner, self._held = 0, 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        is_again = self.kind == RECURSIVE and self._is_mine()
        if not is_again and not self._semaphore.acquire(block, timeout if block else None):
            return False
        self._owner, self._held = self._thread(), self._held + 1
        return True

    def release(self) -> None:
        if self.kind == RECURSIVE and not self._is_mine():
            raise AssertionError("attempt to release recursive lock not owned by thread")
        if self._get_value() >= self.maxvalue:
            raise ValueError("semaphore or lock released too many times")
        self._held -= 1
        if self.kind != RECURSIVE or not self._held:
            self._semaphore.release()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == self._thread()

    def _get_value(self) -> int:
        return self._semaphore._value

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self._held = 0


def _stand_in_for_truncate() -> None:
    os.truncate = _truncate


def _stand_in_for_rename() -> None:
    os.rename, os.replace = _Rename(os.rename), _Rename(os.replace)


def _stand_in_for_semaphores() -> None:
    when_imported("_multiprocessing", lambda module: setattr(module, "SemLock", _SemLock))


STAND_INS = {
    "truncate": _stand_in_for_truncate,
    "rename": _stand_in_for_rename,
    "semaphores": _stand_in_for_semaphores,
}

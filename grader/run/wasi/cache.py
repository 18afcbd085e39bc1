"""Folders that are slow to make, kept in the user's cache. All of it can be deleted."""

import contextlib
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.files import digest_of
from grader.run.scratch import Scratch

SEAL = "seal"  # written last; its time says when the folder was last used
DRAFT = ".draft-"
KEPT_SECONDS = 30 * 24 * 3600
BLOCK_BYTES = 1 << 20


@contextlib.contextmanager
def cached(name: str, fill: Callable[[Path], None]) -> Iterator[Path]:
    """The folder of that name, made anew if it is missing or damaged."""
    from platformdirs import user_cache_path

    root = user_cache_path("grader") / "wasi"
    with contextlib.ExitStack() as stack:
        if not _is_whole(root / name):
            if not _is_writable(root):  # without a cache we are only slower
                scratch = Scratch()
                stack.callback(scratch.remove)
                root = Path(scratch.path)
            _make(root / name, fill)
        with contextlib.suppress(OSError):
            os.utime(root / name / SEAL)
        yield root / name


def _is_writable(root: Path) -> bool:
    try:
        root.mkdir(0o700, parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(root, os.W_OK)


def _make(folder: Path, fill: Callable[[Path], None]) -> None:
    from filelock import FileLock

    with FileLock(folder.parent / "lock"):
        if _is_whole(folder):  # another run made it while we waited
            return
        _prune(folder.parent)
        draft = Path(tempfile.mkdtemp(prefix=DRAFT, dir=folder.parent))
        try:
            fill(draft)
            (draft / SEAL).write_text(_fingerprint(draft))
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _prune(root: Path) -> None:
    """Call with the lock held: any draft is then a killed run's."""
    for folder in filter(Path.is_dir, list(root.iterdir())):
        seal = folder / SEAL
        if not seal.exists() or seal.stat().st_mtime < time.time() - KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _fingerprint(folder).encode()
    except OSError:
        return False


def _fingerprint(folder: Path) -> str:
    """The content of machine code, which is run unchecked, and the sizes of all other files."""
    machine_code = sorted(folder.glob("*.cwasm"))
    inner = sorted(path for path in folder.iterdir() if path.is_dir())
    return digest_of([*map(_checksum, machine_code), *(sorted(_sizes(path)) for path in inner)])


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _sizes(folder: Path | str) -> Iterator[tuple[str, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _sizes(entry.path)
            elif not entry.name.startswith("."):  # as a file manager leaves
                yield entry.name, entry.stat().st_size

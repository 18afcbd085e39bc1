"""Our temporary folders. Those that a killed grader left behind are swept up by the next one."""

import contextlib
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile

if sys.platform != "win32":
    import fcntl

MEMORY_DISK = "/dev/shm"
OURS = re.compile(r"grader-pid(\d{1,9})-[a-z0-9_]{8}")


class Scratch:
    """A private folder that is named after this process, and locked for as long as it lives."""

    def __init__(self, parent: str | None = None) -> None:
        _sweep_once()
        self.path = os.path.realpath(tempfile.mkdtemp("", f"grader-pid{os.getpid()}-", parent))
        self._hold = contextlib.ExitStack()
        with contextlib.suppress(OSError):  # a file system without locks is never swept
            _lock(self.path, self._hold)

    def remove(self) -> None:
        with self._hold:
            remove_tree(self.path)


def remove_tree(path: str) -> None:
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):
        if sys.platform == "win32":
            raise
        # Unlike rmtree, these cope with any depth and any mode. A jail's files are links to the
        # library's own, so only folders may be changed.
        unlock = ["find", path, "-type", "d", "!", "-perm", "-700", "-exec", "chmod", "700"]
        subprocess.run([*unlock, "{}", ";"], check=False, capture_output=True)
        subprocess.run(["rm", "-rf", path], check=True, capture_output=True)


def sweep(parent: str) -> None:
    try:
        names = os.listdir(parent)
    except OSError:
        return
    for found in filter(None, map(OURS.fullmatch, names)):
        path = os.path.join(parent, found[0])
        failures = (OSError, subprocess.CalledProcessError)
        with contextlib.suppress(*failures), contextlib.ExitStack() as hold:
            if _is_mine(path) and not _is_alive(int(found[1])):
                _lock(path, hold)  # its owner may be alive in another container
                remove_tree(path)


@functools.cache
def _sweep_once() -> None:
    sweep(tempfile.gettempdir())
    if sys.platform == "linux":  # under Wine it is the host's, whose processes we cannot see
        sweep(MEMORY_DISK)


def _lock(path: str, hold: contextlib.ExitStack) -> None:
    if sys.platform != "win32":
        fd = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        hold.callback(os.close, fd)
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _is_mine(path: str) -> bool:
    return sys.platform == "win32" or os.lstat(path).st_uid == os.geteuid()


def _is_alive(pid: int) -> bool:
    if sys.platform == "win32":
        from grader.run.windows import is_alive

        return is_alive(pid)
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True

"""Settles whether a program was denied something that it would have had under plain Python."""

import importlib
import os
import stat
import sys
from pathlib import Path

from grader.run.inside import events
from grader.run.records import Refusal
from grader.run.transcript import Transcript

FULL_DISK = ("ENOSPC", "EDQUOT")
FROM_THE_KERNELS_RULES = ("EPERM", "EXDEV")
PERMISSIONS = {events.PATH_READ: stat.S_IROTH, events.PATH_WRITTEN: stat.S_IWOTH}
MAX_PATHS = 20
# The modules that have fewer names on WASI, or in its newer Python. A program says which to look
# in, so it can be none whose import does anything.
UNEVEN_MODULES = frozenset(
    """_socket _thread ast asyncio collections configparser errno faulthandler hashlib importlib
    inspect locale math os pkgutil platform posix random re select selectors shutil signal socket
    sqlite3 sys threading time typing unittest""".split()
)


def refusal_in(
    transcript: Transcript, system_error: str | None, is_confined: bool
) -> Refusal | None:
    if system_error in FULL_DISK:
        return Refusal.FULL_DISK
    if not is_confined:
        return None
    if attempts := transcript.every(events.ATTEMPT):
        return next((kind for kind in Refusal if [kind.value] in attempts), None)
    for kind, permission in PERMISSIONS.items():
        if any(_anyone_may(path, permission) for path, *_ in transcript.every(kind)[:MAX_PATHS]):
            return Refusal.FILE
    return Refusal.SYSTEM_CALL if system_error in FROM_THE_KERNELS_RULES else None


def lack_in(transcript: Transcript) -> Refusal | None:
    """What the program missed on WASI. Its own misspelt names are not ours."""
    for kind, module, name, *_ in ([*fields, "", ""] for fields in transcript.every(events.LACKED)):
        lack = next((known for known in Refusal if known.value == kind), None)
        if lack is Refusal.MODULE and module not in sys.stdlib_module_names:
            continue
        if lack is not Refusal.NAME or _plain_python_has(module, name):
            return lack
    return None


def _plain_python_has(module: str, name: str) -> bool:
    try:
        return module in UNEVEN_MODULES and name in dir(importlib.import_module(module))
    except ImportError:  # such as posix, on Windows
        return False


def _anyone_may(name: str, permission: int) -> bool:
    """Asked of an ordinary user, so that the answer does not depend on who grades."""
    # Unconfined, the case's folder would lie in the temporary one.
    path = Path(os.path.normpath(os.path.join("/tmp/case", name)))
    try:
        if permission == stat.S_IWOTH and not path.exists():
            path = path.parent
        is_reachable = all(folder.stat().st_mode & stat.S_IXOTH for folder in path.parents)
        return is_reachable and bool(path.stat().st_mode & permission)
    except (OSError, ValueError):
        return False

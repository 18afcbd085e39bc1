"""Settles whether a program was denied something that it would have had under plain Python."""

import errno
import os
import stat
from pathlib import Path

from grader.run.inside import events
from grader.run.records import Refusal
from grader.run.transcript import Transcript

FULL_DISK = (errno.ENOSPC, errno.EDQUOT)
FROM_THE_KERNELS_RULES = (errno.EPERM, errno.EXDEV)
PERMISSIONS = {events.PATH_READ: stat.S_IROTH, events.PATH_WRITTEN: stat.S_IWOTH}
MAX_PATHS = 20


def refusal_in(
    transcript: Transcript, system_error: float | None, is_confined: bool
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

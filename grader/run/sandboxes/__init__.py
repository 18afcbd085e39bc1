"""One file for each sandbox, and the table that picks one. See docs/confinement.md."""

import contextlib
from collections.abc import Iterator

from grader.run.runner import Sandbox
from grader.run.sandboxes.base import Confining, cannot_confine
from grader.run.sandboxes.chroot import Chroot
from grader.run.sandboxes.landlock import Landlock
from grader.run.sandboxes.unconfined import Unconfined

# The first that this machine allows is used.
SANDBOXES: tuple[type[Confining], ...] = (Landlock, Chroot)


@contextlib.contextmanager
def open_sandbox(unconfined: bool, packages: tuple[str, ...] = ()) -> Iterator[Sandbox]:
    """Raises UserError, before anything has run, where student code cannot be confined."""
    if unconfined:
        yield Unconfined(packages)
        return
    obstacles = []
    for kind in SANDBOXES:
        if obstacle := kind.obstacle():
            obstacles.append(obstacle)
            continue
        with kind.open(packages) as sandbox:
            yield sandbox
        return
    raise cannot_confine(", and ".join(dict.fromkeys(obstacles)))

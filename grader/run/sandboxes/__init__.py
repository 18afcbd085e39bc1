"""One file for each sandbox, and the table that picks one. See docs/confinement.md."""

import contextlib
import os
from collections.abc import Iterator

from grader.errors import UserError, did_you_mean
from grader.run.runner import Sandbox
from grader.run.sandboxes.base import Confining, cannot_confine
from grader.run.sandboxes.chroot import Chroot
from grader.run.sandboxes.landlock import Landlock
from grader.run.sandboxes.unconfined import Unconfined
from grader.run.sandboxes.wasi import Wasi

# The first that this machine allows is used.
SANDBOXES: tuple[type[Confining], ...] = (Landlock, Chroot, Wasi)
# What GRADER_RUNNER leaves to choose from. `pipe` is about unconfined runs only.
FORCED: dict[str, tuple[type[Confining], ...]] = {
    "wasi": (Wasi,),
    "pipe": SANDBOXES,
    "fork": SANDBOXES,
}


@contextlib.contextmanager
def open_sandbox(unconfined: bool, packages: tuple[str, ...] = ()) -> Iterator[Sandbox]:
    """Raises UserError, before anything has run, where student code cannot be confined."""
    if unconfined:
        yield Unconfined(packages)
        return
    obstacles = []
    for kind in _candidates():
        if obstacle := kind.obstacle():
            obstacles.append(obstacle)
            continue
        with kind.open(packages) as sandbox:
            yield sandbox
        return
    raise cannot_confine(", and ".join(dict.fromkeys(obstacles)))


def open_for_own_code(packages: tuple[str, ...]) -> contextlib.AbstractContextManager[Sandbox]:
    """For the assignment's own solutions: plain Python, unless GRADER_RUNNER asks for WASI."""
    return open_sandbox(_candidates() is SANDBOXES, packages)


def _candidates() -> tuple[type[Confining], ...]:
    if not (name := os.environ.get("GRADER_RUNNER")):
        return SANDBOXES
    if name not in FORCED:
        raise UserError(f"GRADER_RUNNER is `{name}`. {did_you_mean(name, FORCED)}")
    return FORCED[name]

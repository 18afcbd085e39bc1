"""The limits that a POSIX process can set on itself."""

from __future__ import annotations

import _signal as signal
import _thread
import faulthandler
import resource
import sys

from . import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .console import Console

OUT_OF_TIME = events.encode(events.OUT_OF_TIME)
MAX_OPEN_FILES = 1024
USUAL_STACK_BYTES = 8 << 20
ALL_STACKS_BYTES = 2 << 30


def hold_files(file_bytes: int) -> None:
    _lower(resource.RLIMIT_CORE, 0, 0)
    _lower(resource.RLIMIT_FSIZE, file_bytes, file_bytes)
    _lower(resource.RLIMIT_NOFILE, MAX_OPEN_FILES, MAX_OPEN_FILES)


def hold_space(address_bytes: int, file_bytes: int) -> None:
    hold_files(file_bytes)
    if sys.platform == "linux":
        _lower(resource.RLIMIT_AS, address_bytes, address_bytes + ALL_STACKS_BYTES)
        for name in ("start_new_thread", "start_joinable_thread"):
            if hasattr(_thread, name):
                setattr(_thread, name, _with_stack_room(getattr(_thread, name)))


def hold_time(console: Console) -> None:
    signal.signal(signal.SIGPROF, lambda _, frame: console.stop(OUT_OF_TIME, frame))
    # One long step of C code runs no Python handler. This prints the stack, and then it dies.
    faulthandler.register(signal.SIGXCPU, 1, all_threads=False, chain=True)


def _lower(kind: int, soft: int, hard: int) -> None:
    allowed = resource.getrlimit(kind)[1]
    if allowed != resource.RLIM_INFINITY:
        hard = min(hard, allowed)
    resource.setrlimit(kind, (min(soft, hard), hard))


def _with_stack_room(start: Callable[..., object]) -> Callable[..., object]:
    def start_thread(*arguments: object, **options: object) -> object:
        _make_stack_room()
        return start(*arguments, **options)

    return start_thread


def _make_stack_room() -> None:
    """A thread's stack is addresses, nearly all unused. What is used is measured from outside."""
    chosen = _thread.stack_size()
    _thread.stack_size(chosen)  # asking resets it
    usual = max(resource.getrlimit(resource.RLIMIT_STACK)[0], USUAL_STACK_BYTES)
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    _lower(resource.RLIMIT_AS, soft + (chosen or usual), hard)

"""Reports the exception that ended a program."""

from __future__ import annotations

from errno import errorcode

from . import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .console import Console

LONGEST_MESSAGE = 2000
LONGEST_CHAIN = 20


def _raises(error: BaseException) -> None:
    raise error


RAISE_OPCODE = _raises.__code__.co_code[-2]


def report(error: BaseException, console: Console) -> None:
    try:
        message = str(error).replace(console.places.prefix, "")[:LONGEST_MESSAGE]
    except Exception:
        message = ""
    places = console.places.of_error(error)
    console.send(events.encode(events.CRASH, type(error).__name__, message, *places))
    if cause := _system_error_behind(error):
        # By name, because WASI numbers them in its own way.
        console.send(events.encode(events.SYSTEM_ERROR, errorcode.get(cause.errno or 0, "")))


def _system_error_behind(error: BaseException | None) -> OSError | None:
    """The first one in the chain that came from the system, and not from a `raise`."""
    for _ in range(LONGEST_CHAIN):
        if error is None:
            break
        if isinstance(error, OSError) and isinstance(error.errno, int) and not _was_raised(error):
            return error
        error = error.__cause__ or error.__context__
    return None


def _was_raised(error: BaseException) -> bool:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is None or trace.tb_frame.f_code.co_code[trace.tb_lasti] == RAISE_OPCODE

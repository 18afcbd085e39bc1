"""Works out a case's expression among the names of the imported program."""

from __future__ import annotations

from . import events
from .values import tokens_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    from .console import Console

MAX_NAMES = 1000


class CallExited(Exception):
    """Carries a call's SystemExit, which is an exception like any other to the caller."""


def evaluate(call: CodeType | str, names: dict[str, Any], console: Console) -> None:
    defined = [name for name in names if isinstance(name, str) and not name.startswith("__")]
    console.send(events.encode(events.CALL_BEGAN, *defined[:MAX_NAMES]))
    try:
        value = eval(call, names)
    except MemoryError:
        raise
    except BaseException as error:
        classes = [kind.__name__ for kind in type(error).__mro__[:-1]]
        console.send(events.encode(events.CALL_ENDED, *classes))
        if isinstance(error, SystemExit):
            raise CallExited from error
        raise
    console.send(events.encode(events.CALL_ENDED))
    tokens = tokens_of(value)
    if tokens is None:
        console.stop(events.encode(events.VALUE_TOO_LARGE))
    console.send(events.encode_bytes(events.VALUE, tokens))

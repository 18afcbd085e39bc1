"""One audit hook for all who listen, because each hook slows every audited operation."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_listeners: dict[str, Callable[[str, tuple[Any, ...]], None]] = {}


def on(names: Iterable[str], listener: Callable[[str, tuple[Any, ...]], None]) -> None:
    if not _listeners:
        sys.addaudithook(_hear)
    _listeners.update(dict.fromkeys(names, listener))


def _hear(name: str, arguments: tuple[Any, ...]) -> None:
    if name in _listeners:
        try:  # noqa: SIM105 - contextlib is too heavy to load here
            _listeners[name](name, arguments)
        except Exception:  # it would become the operation's own error
            pass

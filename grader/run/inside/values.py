"""Takes a returned value apart into tokens, each container before its items.

No method of the program's is trusted with that, except `repr` for what is not plain data.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_BYTES = 6 << 20  # as they travel
NONE, BOOL, INT, FLOAT, COMPLEX, STR, BYTES, OPAQUE = b"n", b"?", b"i", b"f", b"c", b"s", b"b", b"o"
LIST, TUPLE, SET, FROZENSET, DICT = b"L", b"T", b"S", b"F", b"D"
SCALARS: dict[type, Callable[[Any], bytes]] = {
    type(None): lambda _: NONE,
    bool: lambda value: BOOL + b"%d" % value,
    int: lambda value: INT + hex(value).encode(),  # decimal digits have a limit
    float: lambda value: FLOAT + float.hex(value).encode(),
    complex: lambda value: COMPLEX + complex.__repr__(value).encode(),
    str: lambda value: STR + str.encode(value, "utf-8", "surrogatepass"),
    bytes: lambda value: b"".join([BYTES, value]),
}
CONTAINERS: dict[type, bytes] = {list: LIST, tuple: TUPLE, set: SET, frozenset: FROZENSET}
CONTAINERS[dict] = DICT


def tokens_of(value: object) -> list[bytes] | None:
    """None for a value that is too large."""
    tokens, room = [], MAX_BYTES
    waiting: list[Any] = [value]
    entered: dict[int, object] = {}  # the containers around the item in hand, outermost first
    leave = object()
    while waiting:
        item = waiting.pop()
        if item is leave:
            entered.popitem()
            continue
        base = _base_of(type(item))
        if base in SCALARS:
            token = SCALARS[base](item)
        elif base is object:
            token = _opaque(item, _repr(item))
        elif id(item) in entered:
            token = _opaque(item, "...")
        else:
            items = _items_of(item, base)
            token = CONTAINERS[base] + b"%d" % len(items)
            entered[id(item)] = item
            waiting += [leave, *reversed(items)]
        tokens.append(token)
        room -= 2 * len(token) + 1
        if room < len(waiting):
            return None
    return tokens


def _base_of(kind: type) -> type:
    if kind in SCALARS:
        return kind
    return next((base for base in (*CONTAINERS, *SCALARS) if issubclass(kind, base)), object)


def _items_of(container: Any, base: Any) -> list[object]:
    if base is dict:
        return [part for pair in dict.items(container) for part in pair]
    return list(base.__iter__(container))


def _repr(item: object) -> str:
    try:
        return repr(item)
    except Exception:
        return object.__repr__(item)


def _opaque(item: object, text: str) -> bytes:
    return OPAQUE + f"{type(item).__name__}\0{text}".encode("utf-8", "backslashreplace")

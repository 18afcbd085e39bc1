"""Builds a returned value from the tokens of inside/values.py. Any of them may be forged."""

import re
import zlib
from collections import Counter
from collections.abc import Callable
from typing import Any

from grader.run.inside import values as tags
from grader.run.records import Opaque

MAX_DEPTH = 100  # so that whoever compares or shows a value may recurse
MAX_EQUAL_HASHES = 100  # a set of many such keys takes quadratic time to build
UNREADABLE = Opaque("object", "<a value that could not be read>")
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def _opaque(body: bytes) -> Opaque:
    type_name, _, text = body.decode("utf-8", "backslashreplace").partition("\0")
    return Opaque(type_name[:100], ADDRESS.sub("", text))


def _keys(items: list[Any]) -> list[Any]:
    if max(Counter(map(hash, items)).values(), default=0) > MAX_EQUAL_HASHES:
        raise ValueError("too many keys collide")
    return items


SCALARS: dict[bytes, Callable[[bytes], object]] = {
    tags.NONE: lambda _: None,
    tags.BOOL: lambda body: body == b"1",
    tags.INT: lambda body: int(body, 16),
    tags.FLOAT: lambda body: float.fromhex(body.decode()),
    tags.COMPLEX: lambda body: complex(body.decode()),
    tags.STR: lambda body: body.decode("utf-8", "surrogatepass"),
    tags.BYTES: bytes,
    tags.OPAQUE: _opaque,
}
CONTAINERS: dict[bytes, Callable[[list[Any]], object]] = {
    tags.LIST: list,
    tags.TUPLE: tuple,
    tags.SET: lambda items: set(_keys(items)),
    tags.FROZENSET: lambda items: frozenset(_keys(items)),
    tags.DICT: lambda items: dict(zip(_keys(items[::2]), items[1::2], strict=True)),
}


def value_of(tokens: list[bytes]) -> object:
    try:
        return _build(tokens)
    except (ValueError, TypeError, KeyError, OverflowError):
        return UNREADABLE


def _build(tokens: list[bytes]) -> object:
    # Read backwards, a container's items are the last ones built.
    built: list[object] = []
    depths: list[int] = []
    for token in reversed(tokens):
        tag, body = token[:1], token[1:]
        if tag in SCALARS:
            built.append(SCALARS[tag](body))
            depths.append(0)
            continue
        first = len(built) - int(body[:12])
        if not 0 <= first <= len(built):
            raise ValueError("a container has the wrong length")
        depth = 1 + max(depths[first:], default=0)
        if depth > MAX_DEPTH:
            return _too_deep(tokens)
        built[first:], depths[first:] = [CONTAINERS[tag](built[first:][::-1])], [depth]
    (value,) = built
    return value


def _too_deep(tokens: list[bytes]) -> Opaque:
    """The checksum keeps two different values from looking the same."""
    names = {tag: kind.__name__ for kind, tag in tags.CONTAINERS.items()}
    name, checksum = names[tokens[0][:1]], zlib.crc32(b"\0".join(tokens))
    return Opaque(name, f"<a {name} nested more than {MAX_DEPTH} deep, checksum {checksum:08x}>")

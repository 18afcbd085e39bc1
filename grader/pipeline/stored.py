"""Records on disk: JSON by field name, with a version and a checksum. It follows annotations."""

import functools
import hashlib
import json
from fractions import Fraction
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from cattrs import Converter
from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory
from cattrs.cols import namedtuple_dict_unstructure_factory as by_field_name
from cattrs.preconf.json import make_converter

from grader.errors import UserError

T = TypeVar("T")
JSON_SHAPES: dict[type, type] = {kind: kind for kind in (dict, list, bool, int, float, type(None))}
JSON_SHAPES |= {tuple: list, frozenset: list}
VERSION = 1  # goes up only when a field changes its meaning: a new one has a default


@functools.cache
def _converter() -> Converter:
    converter = make_converter(detailed_validation=False)
    converter.register_unstructure_hook_factory(
        is_namedtuple, lambda k: by_field_name(k, converter)
    )
    converter.register_structure_hook_factory(
        is_namedtuple, lambda kind: namedtuple_dict_structure_factory(kind, converter)
    )
    fraction = functools.lru_cache(maxsize=1000)(Fraction)
    converter.register_unstructure_hook(Fraction, str)
    converter.register_structure_hook(Fraction, lambda text, _: fraction(text))
    converter.register_unstructure_hook(bytes, lambda data: data.decode(errors="surrogateescape"))
    converter.register_structure_hook(bytes, lambda text, _: text.encode(errors="surrogateescape"))
    converter.register_structure_hook_func(
        lambda kind: len(set(_choices(kind)) - {type(None)}) > 1,
        lambda value, kind: converter.structure(value, _choice_for(value, kind)),
    )
    converter.register_structure_hook(type(None), lambda *_: None)
    return converter


def _choices(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else ()


def _choice_for(value: object, union: Any) -> Any:
    """The first of a union's types that JSON writes in the shape of this value."""
    for choice in _choices(union):
        origin = get_origin(choice) or choice
        shape = dict if is_namedtuple(choice) else JSON_SHAPES.get(origin, str)
        if type(value) is shape:
            return choice
    raise TypeError(f"{value!r} is no {union}")


def prepare(kind: type) -> None:
    """Does once, before a batch forks, what each of its processes would otherwise do."""
    _converter().get_structure_hook(kind)
    _converter().get_unstructure_hook(kind)


def dumps(record: object) -> bytes:
    body = json.dumps(_converter().unstructure(record)).encode() + b"}\n"
    return _first_line(body) + b"\n" + body


def load(path: Path, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    try:
        data = path.read_bytes()
        document, (first, _, body) = json.loads(data), data.partition(b"\n")
        if first.rstrip() != _first_line(body.replace(b"\r", b""), document["version"]):
            return None
        if document["version"] > VERSION:
            raise UserError(f"{path} is from a newer grader. Upgrade, or choose another --out.")
        return _converter().structure(document["data"], kind)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def _first_line(body: bytes, version: int = VERSION) -> bytes:
    checksum = hashlib.sha256(b"%d" % version + body).hexdigest()
    return f'{{"version": {version}, "sha256": "{checksum}", "data":'.encode()

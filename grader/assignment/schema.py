"""Builds typed records from a YAML file, or names the file, line and key that stand in the way.

It works on YAML's nodes and not its values. That gives line numbers and repeated keys, and text
stays as typed: `010` and `yes` become a number or a truth value only where one is wanted.
"""

import re
import types
import typing
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from grader.errors import UserError, did_you_mean
from grader.files import read_text
from grader.points import Amount

T = TypeVar("T")
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NUMBER = re.compile(r"(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[-+]?\d{1,2})?", re.IGNORECASE)


class Document:
    """One YAML file, and the line of each key that has been read from it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[str, int] = {}
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        try:
            self._root = yaml.compose(read_text(path), loader)
        except yaml.MarkedYAMLError as error:
            line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
            raise UserError(f"{path}{line}: not valid YAML: {error.problem}.") from None
        except yaml.YAMLError as error:
            raise UserError(f"{path}: not valid YAML: {str(error).splitlines()[0]}.") from None

    def read(self, kind: type[T]) -> T:
        return typing.cast(T, self._value(self._root or MappingNode("", []), kind, ""))

    def has(self, key: str) -> bool:
        return key in self._lines

    def locate(self, key: str) -> str:
        line = f", line {self._lines[key]}" if key in self._lines else ""
        return f"{self.path}{line}: {key or 'the file'}"

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise UserError(f"{self.locate(key)}: {problem}")

    def _value(self, node: Node, kind: Any, key: str) -> Any:
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        is_blank = isinstance(node, ScalarNode) and not node.value and not node.style
        if origin in (typing.Union, types.UnionType):
            # The first of the kinds, unless the file has keys here and one of them takes keys.
            keyed = [other for other in arguments if typing.get_origin(other) is dict]
            is_keyed = keyed and isinstance(node, MappingNode)
            return self._value(node, keyed[0] if is_keyed else arguments[0], key)
        if origin is tuple:
            items = node.value if isinstance(node, SequenceNode) else [] if is_blank else [node]
            values = []
            for number, item in enumerate(items, 1):
                self._lines[f"{key}[{number}]"] = item.start_mark.line + 1
                values.append(self._value(item, arguments[0], f"{key}[{number}]"))
            return tuple(values)
        if origin is dict:
            entries = {} if is_blank else self._entries(node, key)
            return {
                name: self._value(child, arguments[1], path)
                for name, (child, path) in entries.items()
            }
        if hasattr(kind, "_fields") and kind is not Amount:
            return self._record(node, kind, key)
        if not isinstance(node, ScalarNode):
            self.refuse(key, "expected a single value, not a list or keys.")
        return self._scalar(node.value, kind, key)

    def _entries(self, node: Node, key: str) -> dict[str, tuple[Node, str]]:
        if not isinstance(node, MappingNode):
            self.refuse(key, "expected keys with values, like `name: value`.")
        entries = {}
        for name, child in node.value:
            if not isinstance(name, ScalarNode):
                self.refuse(key, "a key must be plain text.")
            path = f"{key}.{name.value}" if key else name.value
            self._lines[path] = name.start_mark.line + 1
            if name.value in entries:
                self.refuse(path, "this key is repeated.")
            entries[name.value] = (child, path)
        return entries

    def _record(self, node: Node, kind: Any, key: str) -> Any:
        fields = {}
        for name, (child, path) in self._entries(node, key).items():
            if name not in kind._fields:
                self.refuse(path, f"unknown key. {did_you_mean(name, kind._fields)}")
            fields[name] = self._value(child, kind.__annotations__[name], path)
        for name in kind._fields:
            if name not in fields and name not in kind._field_defaults:
                self.refuse(key, f"the key `{name}` is missing.")
        return kind(**fields)

    def _scalar(self, text: str, kind: Any, key: str) -> Any:
        if kind is str:
            return text
        word = text.strip().lower()
        if choices := typing.get_args(kind):
            # `loops` for `loop`, and `docstring` for `docstrings`.
            spellings = (word, word + "s", word.removesuffix("s"), word.removesuffix("es"))
            word = next((spelling for spelling in spellings if spelling in choices), word)
            if word not in choices:
                self.refuse(key, f"`{text}` is not allowed here. {did_you_mean(word, choices)}")
            return word
        if kind is bool:
            if word not in TRUTH:
                self.refuse(key, f"expected true or false, not `{text}`.")
            return TRUTH[word]
        digits = word.removesuffix("%").strip() if kind is Amount else word
        if not NUMBER.fullmatch(digits) or (kind is int and Fraction(digits).denominator != 1):
            wanted = {int: "a whole number", Amount: "points or a percentage"}.get(kind, "a number")
            self.refuse(key, f"expected {wanted}, 0 or more, not `{text}`.")
        number = Fraction(digits)
        return Amount(number, word.endswith("%")) if kind is Amount else kind(number)

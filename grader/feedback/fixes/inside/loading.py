"""Compiles changed versions of a program, and serves them to `import`."""

import os
import re
import sys
from bisect import bisect_left
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
else:
    from _frozen_importlib import ModuleSpec  # which is loaded already

# A global of each module whose steps are counted. It holds the file's name.
TRACED = "__traced__"
Edits = tuple[tuple[str, int, int, str], ...]
# A handler that catches everything would also catch the Halt that ends a run.
CATCH_ALL = re.compile(r"\bexcept(?: +BaseException\b| *(?=:))")
CATCH_USUAL = "except (Exception, SystemExit, KeyboardInterrupt)"


def applied(text: str, edits: Edits, offset: int = 0) -> str:
    for _, start, end, new in sorted(edits, reverse=True):
        text = text[: start - offset] + new + text[end - offset :]
    return CATCH_ALL.sub(CATCH_USUAL, text) if "except" in text else text


class Script:
    """One file, cut before each top-level statement, so that an edit recompiles little."""

    def __init__(self, name: str, text: str, starts: list[int]) -> None:
        self.name, self.text, self._bounds = name, text, [*starts, len(text)]
        self._compiled: dict[tuple[int, int, Edits], CodeType] = {}
        self.compiled_characters = 0

    def pieces(self, edits: Edits) -> list[CodeType]:
        count = len(self._bounds) - 1
        own: list[Edits] = [()] * count
        joined: set[int] = set()  # pieces that have to be compiled with the one before
        for edit in edits:
            # An edit at a piece's very start may indent it into the one before.
            first = max(0, bisect_left(self._bounds, edit[1]) - 1)
            last = min(count - 1, max(first, bisect_left(self._bounds, edit[2] + 1) - 1))
            own[first] += (edit,)
            joined.update(range(first + 1, last + 1))
        starts = [index for index in range(count) if index not in joined]
        return [
            self._piece(first, end, sum(own[first:end], ()) if joined else own[first])
            for first, end in zip(starts, [*starts[1:], count], strict=True)
        ]

    def _piece(self, first: int, end: int, edits: Edits) -> CodeType:
        if (key := (first, end, edits)) not in self._compiled:
            start = self._bounds[first]
            text = applied(self.text[start : self._bounds[end]], edits, start)
            self.compiled_characters += len(text)
            above = "\n" * self.text.count("\n", 0, start)
            self._compiled[key] = compile(above + text, self.name, "exec", dont_inherit=True)
        return self._compiled[key]


class Version:
    """The program with the edits in hand. It is the first finder that `import` asks."""

    def __init__(self, scripts: dict[str, tuple[str, list[int]]], folder: str) -> None:
        self.scripts = {name: Script(name, *parts) for name, parts in scripts.items()}
        self._files = {module_name(name): name for name in scripts}
        self._folder = folder
        self.code: dict[str, list[CodeType]] = {}
        sys.meta_path.insert(0, self)

    def change(self, edits: Edits) -> None:
        self.code = {
            name: script.pieces(tuple(edit for edit in edits if edit[0] == name))
            for name, script in self.scripts.items()
        }

    def execute(self, file: str, names: dict[str, Any]) -> None:
        names["__file__"], names[TRACED] = os.path.join(self._folder, file), file
        for code in self.code[file]:
            exec(code, names)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._files:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        if self._files[name].endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.join(self._folder, *name.split("."))]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.execute(self._files[module.__name__], module.__dict__)


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

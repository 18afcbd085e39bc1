"""Additions to the import system: compiled modules, the assignment's packages, and a hook."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import spec_from_file_location
    from types import CodeType, ModuleType
    from typing import Any
else:
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

LIBRARY = os.path.dirname(os.__file__) + os.sep


def reuse_compiled(folder: str, sources: dict[str, bytes], main: CodeType) -> None:
    """Compiles the program's modules now, so that no case has to. A changed file is read anew."""
    compiled = {}
    for name, source in sources.items():
        path = os.path.join(folder, *name.split("/"))
        try:
            code = main if name == main.co_filename else compile(source, path, "exec", 0, True)
        except Exception:  # the case that imports it will say so
            continue
        compiled[path] = source, code
    serve_compiled(compiled)


def serve_compiled(compiled: dict[str, tuple[bytes, CodeType]]) -> None:
    """Takes each file's source and code, by its path."""
    usual = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if self.path in compiled:
            source, code = compiled[self.path]
            if self.get_data(self.path) == source:
                return code
        return usual(self, fullname)

    if compiled:
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


class PackageFinder:
    """Finds the modules of the assignment's packages, and none of their neighbours."""

    def __init__(self, modules: dict[str, str], metadata: tuple[str, ...]) -> None:
        self._modules, self._metadata = modules, metadata

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._modules:
            return spec_from_file_location(name, self._modules[name])
        if any(known.startswith(name + ".") for known in self._modules):
            return ModuleSpec(name, None, is_package=True)  # a namespace, which others may share
        return None

    def find_distributions(self, context: Any = None) -> Iterator[object]:
        """For `importlib.metadata`, which packages ask for their own version."""
        from importlib.metadata import Distribution

        wanted = getattr(context, "name", None)
        for found in map(Distribution.at, self._metadata):
            if not wanted or _plain(wanted) == _plain(found.metadata["Name"]):
                yield found


def _plain(distribution: str) -> str:
    return distribution.lower().replace("-", "_").replace(".", "_")


def when_imported(name: str, action: Callable[[ModuleType], None]) -> None:
    """Acts now on a module that is loaded, and otherwise as soon as it is."""
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Lookout(name, action))


class _Lookout:
    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self._name, self._action = name, action

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if name != self._name:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path)
            if spec and spec.loader:
                spec.loader = _Loader(spec.loader, self._action)  # type: ignore[assignment]
                return spec
        return None


class _Loader:
    def __init__(self, loader: Any, action: Callable[[ModuleType], None]) -> None:
        self._loader, self._action = loader, action

    def __getattr__(self, attribute: str) -> object:
        return getattr(self._loader, attribute)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        self._action(module)

"""Notices the student's own code, but not a library, importing or using a banned module.

This is a course rule and not containment: it lives in the interpreter that it watches.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType
else:
    ModuleType = type(sys)

LIBRARY = os.path.dirname(os.__file__) + os.sep
IMPORT_MACHINERY = ("<frozen importlib", LIBRARY + "importlib" + os.sep)
OURS = os.path.dirname(__file__) + os.sep


def _student_frame(frame: FrameType | None) -> FrameType | None:
    """The student's frame on whose direct behalf `frame` runs, if there is one."""
    while frame is not None:
        file = frame.f_code.co_filename
        if file.startswith(IMPORT_MACHINERY):
            # A C module that imports as it loads has no frame of its own.
            if frame.f_code.co_name in ("exec_module", "create_module"):
                return None
        elif file.startswith((LIBRARY, "<frozen ", OURS)):
            return None
        elif not file.startswith("<"):  # text given to exec() belongs to its caller
            return frame
        frame = frame.f_back
    return None


def watch(banned: tuple[str, ...], report: Callable[[str, str, int], None]) -> None:  # noqa: C901
    reported: set[tuple[str, str, int]] = set()

    def notice(name: str) -> None:
        frame = _student_frame(sys._getframe(2))
        if frame and (use := (name, frame.f_code.co_filename, frame.f_lineno)) not in reported:
            reported.add(use)
            report(*use)

    def mark(name: str, module: ModuleType) -> None:
        # Importing a module that is already loaded reads its __spec__, so this sees that too.
        class Watched(ModuleType):
            def __getattribute__(self, attribute: str) -> object:
                notice(name)
                return ModuleType.__getattribute__(self, attribute)

        module.__class__ = Watched

    class Finder:
        @staticmethod
        def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
            if name not in banned:
                return None
            notice(name)
            for finder in sys.meta_path:
                spec = None if finder is Finder else finder.find_spec(name, path)  # type: ignore[arg-type]
                if spec and spec.loader:
                    spec.loader = Loader(name, spec.loader)  # type: ignore[assignment]
                    return spec
            return None

    class Loader:
        def __init__(self, name: str, loader: object) -> None:
            self._name, self._loader = name, loader

        def __getattr__(self, attribute: str) -> object:
            return getattr(self._loader, attribute)

        def exec_module(self, module: ModuleType) -> None:
            self._loader.exec_module(module)  # type: ignore[attr-defined]
            mark(self._name, module)

    for name in banned:
        if name in sys.modules:
            mark(name, sys.modules[name])
    if banned:
        sys.meta_path.insert(0, Finder)

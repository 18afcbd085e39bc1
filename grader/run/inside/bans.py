"""Notices the student's own code, but not a library, importing or using a banned module.

This is a course rule and not containment: it lives in the interpreter that it watches.
"""

from __future__ import annotations

import builtins
import sys
from sys import _getframe  # not through `sys`, which may itself be watched

from . import events
from .imports import LIBRARY, when_imported
from .places import line_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, ModuleType
    from typing import Any

    from .console import Console
else:
    ModuleType = type(sys)

IMPORT_MACHINERY = ("<frozen importlib", LIBRARY + "importlib")
machinery: Any = sys.modules["_frozen_importlib"]


class BanWatch:
    """Reports each line of the student's that imports or uses one of the modules."""

    def __init__(self, banned: tuple[str, ...], console: Console) -> None:
        self._banned, self._console = banned, console
        self._outermost = {name.partition(".")[0] for name in banned}
        self._reported: set[tuple[str, str, int]] = set()
        # C code has no frame, so what it imports and then uses would seem to be its caller's doing.
        self._steps_into_c: set[tuple[CodeType, int]] = set()
        self._usual_import = builtins.__import__
        self._usual_import_by_name = machinery._gcd_import

    def start(self) -> None:
        for name in self._banned:
            when_imported(name, lambda module, name=name: self._mark(name, module))  # type: ignore[misc]
        if "sys" in self._banned:  # `types` takes it to be type(sys)
            when_imported("types", lambda module: setattr(module, "ModuleType", ModuleType))
        builtins.__import__ = self._import
        machinery._gcd_import = self._import_by_name

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level == 0 and str.partition(name, ".")[0] in self._outermost:
            self._notice_import(name, fromlist, _getframe().f_back)
        return self._usual_import(name, globals, locals, fromlist, level)

    def _import_by_name(self, name: str, package: str | None = None, level: int = 0) -> object:
        """What `importlib.import_module` calls."""
        caller = _getframe().f_back
        while caller and caller.f_code.co_filename.startswith(IMPORT_MACHINERY):
            caller = caller.f_back
        if level == 0:
            self._notice_import(name, (), caller)
        return self._usual_import_by_name(name, package, level)

    def _notice_import(self, name: str, fromlist: Any, caller: FrameType | None) -> None:
        if caller and fromlist == []:  # only C code asks like this
            self._steps_into_c.add((caller.f_code, caller.f_lasti))
            return
        wanted = [f"{name}.{member}." for member in fromlist or ("",)]
        for banned in self._banned:
            if any(module.startswith(banned + ".") for module in wanted):
                self._charge(banned, caller)

    def _mark(self, name: str, module: ModuleType) -> None:
        notice = self._notice_use

        class Watched(ModuleType):
            def __new__(cls, *arguments: Any) -> Any:  # importlib makes modules with type(sys)
                return ModuleType(*arguments)

            def __getattribute__(self, attribute: str) -> object:
                notice(name, attribute, _getframe().f_back)
                return ModuleType.__getattribute__(self, attribute)

        module.__class__ = Watched

    def _notice_use(self, name: str, attribute: str, frame: FrameType | None) -> None:
        is_the_callers = frame and (frame.f_code, frame.f_lasti) not in self._steps_into_c
        if frame and is_the_callers and _spells(frame.f_code, attribute):
            self._charge(name, frame)

    def _charge(self, name: str, frame: FrameType | None) -> None:
        while frame and _is_executed_text(frame.f_code.co_filename):  # it belongs to its caller
            frame = frame.f_back
        if not frame or not (file := self._console.places.own_name(frame.f_code.co_filename)):
            return
        if (use := (name, file, line := line_of(frame))) not in self._reported:
            self._reported.add(use)
            self._console.send(events.encode(events.IMPORT, name, file, str(line)))


def _is_executed_text(file: str) -> bool:
    return file.startswith("<") and not file.startswith("<frozen ")


def _spells(code: CodeType, attribute: str) -> bool:
    return attribute in code.co_names or attribute in code.co_consts

"""Loads an assignment's generator and judge, and keeps track of the data that they read."""

import functools
import importlib.util
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from grader.errors import UserError
from grader.files import digest_of, file_digest

READING_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_hook_folders: list[str] = []
_data_read: dict[str, str] = {}
ENGINE = str(Path(__file__).parent.parent) + os.sep
INSTALLED = (ENGINE, *(prefix + os.sep + "lib" for prefix in (sys.prefix, sys.base_prefix)), "<")


@functools.cache
def load_hook(path: Path, required: str) -> ModuleType:
    path = path.absolute()
    name = f"grader_hook_{abs(hash(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not spec or not spec.loader:
        raise UserError(f"{path} is not a Python file.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Last in line, so that it can import its neighbours but they can hide nothing.
    sys.path.append(str(path.parent))
    if not _hook_folders:
        sys.addaudithook(_notice_reads)
    _hook_folders.append(str(path.parent) + os.sep)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise UserError(f"{path} could not be loaded: {describe(error)}") from None
    if not callable(getattr(module, required, None)):
        raise UserError(f"{path} has no function `{required}`.")
    return module


def describe(error: BaseException) -> str:
    """One line that takes the hook's author to the place, which may be in a module beside it."""
    trace, place = error.__traceback__, ""
    while trace:
        if _is_hook(file := trace.tb_frame.f_code.co_filename):
            place = f" ({os.path.basename(file)}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"


def data_read() -> dict[str, str]:
    """A digest of each file or folder that a hook has read in this process, by its path."""
    return dict(_data_read)


def is_unchanged(data: Mapping[str, str]) -> bool:
    return all(data_digest(path) == digest for path, digest in data.items())


def data_digest(path: str) -> str:
    """Of a file's bytes, or of the names in a folder."""
    if not os.path.isdir(path) or not os.access(path, os.R_OK):
        return file_digest(path)
    return digest_of(sorted(name for name in os.listdir(path) if not name.startswith((".", "__"))))


def _is_hook(file: str) -> bool:
    return file.startswith(tuple(_hook_folders)) and not file.startswith(INSTALLED)


def _notice_reads(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in READING_EVENTS or isinstance(arguments[0], int):
        return
    if event == "open" and arguments[2] & os.O_WRONLY:
        return
    if _is_opened_for_a_hook(sys._getframe().f_back):
        path = os.path.abspath(os.fsdecode(arguments[0] or "."))
        if path not in _data_read:
            _data_read[path] = data_digest(path)


def _is_opened_for_a_hook(frame: FrameType | None) -> bool:
    """Looks through library calls, such as read_text(), but not through an import or the engine."""
    while frame:
        file = frame.f_code.co_filename
        if file.startswith((ENGINE, "<frozen importlib")):
            return False
        if _is_hook(file):
            return True
        frame = frame.f_back
    return False

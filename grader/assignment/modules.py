"""Loads an assignment's generator and judge."""

import functools
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from grader.errors import UserError


@functools.cache
def load_hook(path: Path, required: str) -> ModuleType:
    name = f"grader_hook_{abs(hash(path))}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not spec or not spec.loader:
        raise UserError(f"{path} is not a Python file.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Last in line, so that it can import its neighbours but they can hide nothing.
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise UserError(f"{path} could not be loaded: {describe(error)}") from None
    if not callable(getattr(module, required, None)):
        raise UserError(f"{path} has no function `{required}`.")
    return module


def describe(error: BaseException) -> str:
    """One line that takes the hook's author to the place."""
    trace, place = error.__traceback__, ""
    while trace:
        if trace.tb_frame.f_globals.get("__name__", "").startswith("grader_hook_"):
            place = f" (line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"

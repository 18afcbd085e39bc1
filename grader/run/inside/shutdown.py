"""The steps of interpreter shutdown that a program can see, without the slow rest."""

from __future__ import annotations

import _io
import atexit
import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Outermost first, so that each can still write to the one below it. The rest, such as a
# GzipFile, lie between text and buffers.
LAYERS: dict[type, int] = {
    _io.TextIOWrapper: 0,
    _io.BufferedWriter: 2,
    _io.BufferedRandom: 2,
    _io.FileIO: 3,
}
# The collector of early Python 3.14 releases has no middle generation to ask for.
IS_INCREMENTAL = not gc.get_threshold()[2]


def finalize(own_modules: tuple[str, ...], files_matter: bool) -> None:
    if "threading" in sys.modules and hasattr(sys.modules["threading"], "_shutdown"):
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # Held from here on, because the collector would close a file's layers in any order.
    files = _open_files() if files_matter else ()
    for name in own_modules:
        sys.modules.pop(name, None)
    # Runs the globals' finalizers. The oldest generation is slow to visit, and nearly always empty.
    gc.collect(2 if files_matter or IS_INCREMENTAL or gc.get_count()[2] else 1)
    for file in files:
        _close(file)


def _open_files() -> list[Any]:
    files = [held for held in gc.get_objects() if issubclass(type(held), _io._IOBase)]
    return sorted(files, key=lambda file: LAYERS.get(type(file), 1))


def _close(file: Any) -> None:
    try:
        if file.fileno() > 2:  # the standard streams have yet to be flushed
            file.close()
    except Exception:  # closed already, or not a file on the disk
        pass

"""The component's entry point. See run/wasi/guest.wit for its functions.

This module is imported once, when the component is built. Every case starts from a copy of the
memory that the import leaves, so all that can be done ahead is done here.
"""

from __future__ import annotations

import atexit
import gc
import marshal
import os
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from typing import Any, ClassVar, NoReturn

import wit_world as host

from .. import console, imports
from ..program import Launch, Orders
from . import stand_ins
from .lacks import LackWatch
from .trail import Trail

# A plain start has these, so no file of a program's can hide them.
PLAIN = frozenset(
    """__main__ _abc _codecs _collections_abc _frozen_importlib _frozen_importlib_external _imp _io
    _signal _sitebuiltins _stat _thread _warnings _weakref abc builtins codecs encodings
    encodings.aliases encodings.utf_8 genericpath marshal os os.path posix posixpath site stat sys
    time zipimport""".split()
)
# None has a visible side effect. Any other module is read from the library's folder when needed.
AHEAD = """bisect collections contextlib copy csv dataclasses datetime decimal enum fractions
    functools heapq io itertools json math operator pathlib random re statistics string textwrap
    traceback typing unittest _strptime""".split()
# PEP 552's header for a file that is never compared with its source, which no case can change.
UNCHECKED_PYC = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
BUILD_FOLDER = "/0"  # where componentize-py mounts the folder that this package is built from
LEFT_OUT = ("__pycache__", "ensurepip", "idlelib", "site-packages", "turtledemo", "config-")


class WitWorld:
    """One instance runs one case: `prepare`, and then `run`. Each call gets a new object."""

    job: ClassVar[dict[str, Any]] = {}
    codes: ClassVar[dict[str, tuple[bytes, Any]]] = {}  # each file's source and code

    def prepare(self, job: str) -> str:
        self.job.update(marshal.loads(bytes.fromhex(job)))
        fresh = []
        for file, (source, known) in self.job["sources"].items():
            code = marshal.loads(known) if known else _compiled(source, file)
            fresh.append("" if known or not code else marshal.dumps(code).hex())
            if code:
                self.codes[file] = source, code
        return ",".join(fresh)

    def run(self) -> None:
        job, codes = self.job, self.codes
        settings, orders = job["settings"], Orders(job["orders"])
        if job["main"] not in codes:
            LackWatch.note("syntax")
            os.abort()
        main = codes.pop(job["main"])
        if orders.driver in codes:
            orders.driver_code = codes.pop(orders.driver)[1]
        imports.serve_compiled(codes | {f"{settings['folder']}/{job['main']}": main})
        own = [name.partition(".")[0] for name in settings["own_modules"]]
        is_shadowed = job["is_shadowed"] or not WARM.isdisjoint(own)
        atexit._clear()
        sys.path[:] = [imports.LIBRARY.rstrip("/")]
        launch = Launch(PLAIN if is_shadowed else WARM, code=main[1], **settings)
        stand_ins.for_case(launch.console, orders.wall_seconds)
        LackWatch(launch.console.places, job["compiled_modules"]).start()
        if job["leaves_trail"]:
            Trail(launch.console, host.mark).start()
        launch.discount_our_frames()
        launch.run(orders)

    def precompile(self, paths: str) -> None:
        for path in paths.splitlines():
            with open(path, "rb") as source:
                code = _compiled(source.read(), path)
            if code:  # py_compile gives up at WASI's short writes
                os.makedirs(os.path.dirname(target := cache_from_source(path)), exist_ok=True)
                with open(target, "wb") as file:
                    file.write(UNCHECKED_PYC + marshal.dumps(code))


def _compiled(source: bytes, file: str) -> Any:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return compile(source, file, "exec", dont_inherit=True)
    except Exception:  # the case that needs it will say so
        return None


def _write_event(_: int, event: bytes) -> int:
    """WASI has no `dup`, and events must get out even if the program closes its output."""
    host.send(event.decode("ascii"))
    return len(event)


def _exit(status: int) -> NoReturn:
    """WASI's own exit tells only success from failure."""
    host.leave(status)
    raise AssertionError("the host ends the instance")


def _export_library() -> None:
    """It can be read only during the build, and cases need it afterwards."""
    for folder, folders, files in os.walk(imports.LIBRARY):
        folders[:] = [name for name in folders if not name.startswith(LEFT_OUT)]
        os.makedirs(BUILD_FOLDER + folder, exist_ok=True)
        for path in (os.path.join(folder, name) for name in files):
            with open(path, "rb") as original, open(BUILD_FOLDER + path, "wb") as copy:
                copy.write(original.read())


def _warm_up() -> frozenset[str]:
    for name in AHEAD:
        __import__(name)
    # The build runs unbuffered, and its streams are not a case's.
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stdout = sys.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
    sys.stdin.buffer.raw.name, sys.stdout.buffer.raw.name = "<stdin>", "<stdout>"  # type: ignore[attr-defined]
    console.write, console.exit_at_once = _write_event, _exit  # type: ignore[assignment]
    stand_ins.for_all_cases()
    gc.collect()
    gc.freeze()  # keeps each case's collector off these objects, and so off their pages
    library = (name for name in sys.modules if name.partition(".")[0] in sys.stdlib_module_names)
    return PLAIN.union(library)


_export_library()
WARM = _warm_up()

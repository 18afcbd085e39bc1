"""What the program's side is told: the arguments of inside.program's Launch and Orders."""

import functools
import re
import sys
import warnings
from collections.abc import Iterable
from types import CodeType
from typing import NamedTuple

from grader.run.folder import FILE_BYTES
from grader.run.packages import Packages
from grader.run.records import Invocation, Limits, Program

# Imported once for each submission instead of once for each case: none has a visible side effect.
PRELOADABLE = frozenset(
    """collections contextlib copy csv dataclasses datetime decimal enum fractions functools json
    math numpy operator pathlib random re statistics string textwrap typing unittest""".split()
)
# Compiled packages map far more than they use. What is used is measured from outside.
PACKAGE_ADDRESS_BYTES = 512 << 20
# Compiling ahead has no time limit, so it is for a modest amount of ordinary source only.
MAX_AHEAD_BYTES = 200_000
# Only such a program pays for having its `open` watched.
OPENS_STDIN = re.compile(rb"open\( ?(0|./dev/stdin|(sys\.)?stdin\.fileno)")
# Watching for refusals costs a case a tenth of its page faults. A lone module that imports only
# these, and names no path outside its folder, has nothing to be refused.
HOMELY = PRELOADABLE - {"contextlib", "numpy", "pathlib", "unittest"} | {
    "sys",
    "time",
    "bisect",
    "heapq",
    "itertools",
}
OUTWARD = re.compile(rb"""["'][^"'\n]*(/|\.\.)|__import__|\b(exec|eval|chr)\(|sys\.modules""")


class Warmth(NamedTuple):
    """The work that is done once, ahead of a program's cases."""

    preload: frozenset[str] = frozenset()
    compiled: frozenset[str] = frozenset()  # file names
    is_shadowed: bool = False  # a file hides a library module, so nothing may be imported ahead

    def serves(self, needed: "Warmth") -> bool:
        if self.is_shadowed != needed.is_shadowed:
            return False
        return self.preload >= needed.preload and self.compiled >= needed.compiled

    def joined(self, needed: "Warmth") -> "Warmth":
        return needed._replace(
            preload=self.preload | needed.preload, compiled=self.compiled | needed.compiled
        )


class Briefing:
    """The messages for one program's processes."""

    def __init__(self, program: Program, packages: Packages) -> None:
        self.program, self._packages = program, packages
        self._sources = frozenset(name for name in program.files if name.endswith(".py"))
        imported = {name.partition(".")[0] for name in program.imports}
        self._is_homely = (len(self._sources) == 1 and imported <= HOMELY) and not any(
            OUTWARD.search(program.files[name]) for name in self._sources
        )
        self._own_warmth = Warmth(
            preload=PRELOADABLE & imported,
            compiled=frozenset(name for name in self._sources if _module(name) in program.imports),
            is_shadowed=self._shadows(program.files),
        )

    def warmth_for(self, invocation: Invocation) -> Warmth:
        warmth = self._own_warmth
        if invocation.files and self._shadows(invocation.files):
            warmth = warmth._replace(is_shadowed=True)
        if invocation.driver:
            names = getattr(self._driver_code(invocation), "co_names", ())
            warmth = warmth._replace(
                preload=warmth.preload | PRELOADABLE.intersection(names), compiled=self._sources
            )
        return warmth

    def settings(self, folder: str, warmth: Warmth) -> dict[str, object]:
        """For an interpreter like our own."""
        return self.shared_settings(folder) | {
            "code": self.program.code,
            "sources": self.worth_compiling(warmth.compiled),
            "preload": () if warmth.is_shadowed else tuple(sorted(warmth.preload)),
            "space": {"address_bytes": self.address_bytes, "file_bytes": FILE_BYTES},
        }

    def shared_settings(self, folder: str) -> dict[str, object]:
        packages = self._packages
        settings: dict[str, object] = {
            "folder": folder,
            "own_modules": tuple(map(_module, self._sources)),
            "banned": self.program.banned,
            "opens_stdin": self._opens_stdin,
        }
        if packages.modules:
            settings["packages"] = {"modules": packages.modules, "metadata": packages.metadata}
        return settings

    @functools.cached_property
    def _opens_stdin(self) -> bool:
        return any(OPENS_STDIN.search(self.program.files[name]) for name in self._sources)

    @property
    def address_bytes(self) -> int:
        extra = PACKAGE_ADDRESS_BYTES if self._packages.binaries else 0
        return self.program.memory_bytes + extra

    def orders(self, invocation: Invocation, limits: Limits, unbuffered: bool) -> dict[str, object]:
        orders = {
            "unbuffered": unbuffered,
            "stays_home": self._stays_home(invocation),
            "end_of_input": invocation.end_of_input,
            "files_matter": bool(invocation.collect or invocation.lists_written),
            "arguments": tuple(invocation.arguments),
            "driver": invocation.driver,
            "driver_code": invocation.driver and self._driver_code(invocation),
            "call": invocation.call and _compiled(invocation.call.strip(), "<call>", "eval"),
        }
        given: dict[str, object] = {name: value for name, value in orders.items() if value}
        if invocation.random_seed is not None:
            given["random_seed"] = invocation.random_seed
        given["cpu_seconds"] = limits.cpu_seconds
        return given

    def _stays_home(self, invocation: Invocation) -> bool:
        given = "".join([*invocation.typed, *invocation.arguments, invocation.call])
        return self._is_homely and not invocation.driver and "/" not in given and ".." not in given

    def driver_source(self, invocation: Invocation) -> bytes:
        files = invocation.files if invocation.driver in invocation.files else self.program.files
        return files[invocation.driver]

    def _driver_code(self, invocation: Invocation) -> CodeType | str | bytes:
        return _compiled(self.driver_source(invocation), invocation.driver, "exec")

    def _shadows(self, files: Iterable[str]) -> bool:
        names = {name.partition("/")[0].removesuffix(".py") for name in files}
        return not (
            names.isdisjoint(sys.stdlib_module_names) and names.isdisjoint(self._packages.modules)
        )

    def worth_compiling(self, names: frozenset[str]) -> dict[str, bytes]:
        sources, room = {}, MAX_AHEAD_BYTES
        for name in sorted(names):
            source = self.program.files[name]
            if name == self.program.code.co_filename:  # compiled already
                sources[name] = source
            elif len(source) <= room and not _names_an_unusual_encoding(source):
                sources[name] = source
                room -= len(source)
        return sources


def _module(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _names_an_unusual_encoding(source: bytes) -> bool:
    lines = source.lower().splitlines()[:2]
    return any(b"coding" in line and b"coding: utf-8" not in line for line in lines)


@functools.lru_cache(maxsize=1024)
def _compiled(source: str | bytes, name: str, mode: str) -> CodeType | str | bytes:
    """The instructor's driver or call, which is the same for every student."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(source, name, mode, dont_inherit=True)
    except (SyntaxError, ValueError):
        return source
    return code

"""What a confined program may read besides its own folder: the library, and the data it needs."""

import contextlib
import functools
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator

from grader.run.packages import Packages

# Installed packages may hold solutions, and the other is for building extensions.
LEFT_OUT = re.compile(r"(site|dist)-packages|config-.*")
LIBRARY = os.path.dirname(os.__file__)
SYSTEM_DATA = ("/etc/ld.so.cache", "/usr/lib/locale", "/usr/share/locale/locale.alias")
TIME_ZONES = (os.path.join(sys.base_prefix, "share", "zoneinfo"), "/usr/share/zoneinfo")


@functools.cache
def time_zone_folders() -> tuple[str, ...]:
    """Where `zoneinfo` finds its data: on the system, or else in the package made for that."""
    if found := tuple(path for path in TIME_ZONES if os.path.isdir(path)):
        return found[:1]
    from importlib.util import find_spec

    spec = find_spec("tzdata")
    return (os.path.join(os.path.dirname(spec.origin), "zoneinfo"),) if spec and spec.origin else ()


def readable_paths(packages: Packages, shared_libraries: list[str]) -> tuple[str, ...]:
    from mimetypes import knownfiles

    entries = [entry.path for entry in os.scandir(LIBRARY) if not LEFT_OUT.fullmatch(entry.name)]
    data = [*SYSTEM_DATA, *time_zone_folders(), *knownfiles]
    paths = dict.fromkeys([*entries, *packages.paths, *shared_libraries, *data])
    return tuple(os.fspath(path) for path in paths if os.path.exists(path))


@contextlib.contextmanager
def listing_shared_libraries(packages: Packages) -> Iterator[Callable[[], list[str]]]:
    """Those that C modules load. The loader lists them while we go on, and runs nothing."""
    folder = os.path.join(LIBRARY, "lib-dynload")
    modules = [entry.path for entry in os.scandir(folder)] if os.path.isdir(folder) else []
    modules += packages.binaries
    folders = dict.fromkeys(map(os.path.dirname, modules))
    loader = subprocess.Popen(
        [sys.executable, "-IS", "-c", ""],
        env={
            "LD_TRACE_LOADED_OBJECTS": "1",
            # By bare name, because this list cannot hold a space. Threads need libgcc to exit.
            "LD_PRELOAD": ":".join([*map(os.path.basename, modules), "libgcc_s.so.1"]),
            "LD_LIBRARY_PATH": ":".join(
                filter(None, [*folders, os.environ.get("LD_LIBRARY_PATH")])
            ),
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )

    def listed() -> list[str]:
        found = re.findall(r"=> (/.*) \(0x", os.fsdecode(loader.communicate()[0]))
        return [
            path for path in map(os.path.normpath, found) if os.path.dirname(path) not in folders
        ]

    with loader:
        yield listed

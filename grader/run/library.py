"""What a confined program may read besides its own folder: the standard library, and no more."""

import contextlib
import os
import re
import shutil
import subprocess
import sys

# Installed packages may hold solutions. The rest is large, and of no use on a console.
LEFT_OUT = re.compile(r"(site|dist)-packages|test|idlelib|ensurepip|lib2to3|config-.*")
LOADER_FILES = ("/etc/ld.so.cache",)
LIBRARY = os.path.dirname(os.__file__)


def readable_paths() -> tuple[str, ...]:
    entries = [entry.path for entry in os.scandir(LIBRARY) if not LEFT_OUT.fullmatch(entry.name)]
    paths = dict.fromkeys([*entries, *_shared_libraries(), *LOADER_FILES])
    return tuple(filter(os.path.exists, paths))


def _shared_libraries() -> list[str]:
    """Those that the library's C modules load. The loader lists them without running anything."""
    folder = os.path.join(LIBRARY, "lib-dynload")
    modules = [entry.path for entry in os.scandir(folder)] if os.path.isdir(folder) else []
    listing = subprocess.run(
        [sys.executable, "-IS", "-c", ""],
        env={
            "LD_TRACE_LOADED_OBJECTS": "1",
            # By bare name, because this list cannot hold a space. Threads need libgcc to exit.
            "LD_PRELOAD": ":".join([*map(os.path.basename, modules), "libgcc_s.so.1"]),
            "LD_LIBRARY_PATH": ":".join(filter(None, [folder, os.environ.get("LD_LIBRARY_PATH")])),
        },
        capture_output=True,
        check=False,
    )
    found = re.findall(r"=> (/.*) \(0x", os.fsdecode(listing.stdout))
    return [os.path.normpath(path) for path in found if os.path.dirname(path) != folder]


def furnish_jail(jail: str, paths: tuple[str, ...]) -> None:
    """Gives the jail each readable path under the name that it has outside."""
    previous_umask = os.umask(0o022)
    try:
        for path in paths:
            os.makedirs(jail + os.path.dirname(path), exist_ok=True)
            if os.path.isdir(path):
                optimised = shutil.ignore_patterns("*.opt-?.pyc")
                shutil.copytree(path, jail + path, ignore=optimised, copy_function=_link_or_copy)
            else:
                _link_or_copy(path, jail + path)
        os.mkdir(jail + "/dev")
        # An ordinary file would carry data between cases, so it is a device or nothing.
        os.umask(0)
        with contextlib.suppress(PermissionError):
            os.mknod(jail + os.devnull, os.stat(os.devnull).st_mode, os.stat(os.devnull).st_rdev)
    finally:
        os.umask(previous_umask)
    os.chmod(jail, 0o711)


def _link_or_copy(source: str, target: str) -> None:
    real = os.path.realpath(source) if os.path.islink(source) else source
    # A link shares its mode, and the jailed user must be able to read it and not to write it.
    if os.stat(real).st_mode & 0o006 == 0o004:
        with contextlib.suppress(OSError):  # another file system
            return os.link(real, target)
    shutil.copyfile(real, target)
    shutil.copystat(real, target)  # compiled files are matched to their sources by time
    os.chmod(target, 0o755)
    return None

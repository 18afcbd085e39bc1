"""The installed distributions that an assignment lets programs import, and what they need."""

import functools
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from grader.errors import UserError, install_command

if TYPE_CHECKING:
    from importlib.metadata import Distribution

# It carries the assignments that `init` copies, with their solutions.
OURSELVES = "grader"
MODULE_FILE = re.compile(r"(\w+)(\.py|(\.[\w-]+)?\.(so|pyd))")
BINARY = re.compile(r"\.(so(\.[\d.]+)?|pyd|dylib)$")


class Packages(NamedTuple):
    """Where the files of some distributions are."""

    modules: Mapping[str, str] = {}  # the file of each outermost module or package, by full name
    metadata: tuple[str, ...] = ()  # each distribution's .dist-info folder
    paths: tuple[str, ...] = ()  # everything that has to be readable
    binaries: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()  # the folders that they are installed in


NO_PACKAGES = Packages()


def installed_versions(names: Iterable[str]) -> dict[str, str]:
    """Of the named distributions and of all that they need. Raises UserError for a missing one."""
    return {name: found.version for name, found in _with_dependencies(tuple(names)).items()}


def locate(names: Iterable[str]) -> Packages:
    modules: dict[str, str] = {}
    paths: dict[str, None] = {}
    binaries: list[str] = []
    roots: dict[str, None] = {}
    for distribution in _with_dependencies(tuple(names)).values():
        root = os.path.realpath(str(distribution.locate_file("")))
        roots[root] = None
        files = _files_of(distribution, root)
        binaries += [os.path.join(root, file) for file in files if BINARY.search(file)]
        for entry in _outermost(files):
            paths[path := os.path.join(root, *entry.split("/"))] = None
            modules |= _module_at(entry, path)
    metadata = tuple(path for path in paths if path.endswith((".dist-info", ".egg-info")))
    return Packages(modules, metadata, tuple(paths), tuple(binaries), tuple(roots))


@functools.cache
def _with_dependencies(names: tuple[str, ...]) -> "dict[str, Distribution]":
    if not names:
        return {}
    from packaging.requirements import InvalidRequirement, Requirement
    from packaging.utils import canonicalize_name

    try:
        waiting = [(Requirement(name), "") for name in names]
    except InvalidRequirement as error:
        raise UserError(f"packages: this is not a distribution's name. {error}") from None
    found: dict[str, Distribution] = {}
    followed = set()
    while waiting:
        wanted, needed_by = waiting.pop()
        name = canonicalize_name(wanted.name)
        found[name] = found.get(name) or _find(name, needed_by)
        for extra in {"", *wanted.extras}:
            if (name, extra) not in followed:
                followed.add((name, extra))
                for need in map(Requirement, found[name].requires or ()):
                    if not need.marker or need.marker.evaluate({"extra": extra}):
                        waiting.append((need, name))
    return dict(sorted(found.items()))


def _find(name: str, needed_by: str) -> "Distribution":
    from importlib.metadata import distributions, packages_distributions

    subject = f"{name}, which {needed_by} needs," if needed_by else name
    if name == OURSELVES:
        raise UserError(f"packages: {subject} is the grader itself, which no program may import.")
    for distribution in distributions(name=name, path=_search_path()):
        return distribution
    if not needed_by and (owners := packages_distributions().get(name)):
        raise UserError(f"packages: {name} is a module. Name its distribution, {owners[0]}.")
    raise UserError(
        f"packages: {subject} is not installed. Install it with: {install_command(name)}"
    )


@functools.cache
def _search_path() -> list[str]:
    if not sys.flags.no_site:
        return sys.path
    # The kit and the Gradescope run start without site-packages, so ask a Python that has them.
    script = "import os, sys; os.write(1, os.fsencode(chr(0).join(['', *sys.path[1:]])))"
    asked = subprocess.run([sys.executable, "-E", "-c", script], capture_output=True, check=False)
    return os.fsdecode(asked.stdout).split("\0")[1:]


def _files_of(distribution: "Distribution", root: str) -> list[str]:
    """Relative to the folder that it is installed in. Its scripts lie elsewhere."""
    if re.search(r'"editable":\s*true', distribution.read_text("direct_url.json") or ""):
        raise UserError(
            f"packages: {distribution.name} is an editable install, whose files are not known. "
            "Install it again without -e."
        )
    if record := distribution.read_text("RECORD"):
        import csv

        files = [row[0] for row in csv.reader(record.splitlines()) if row]
        return [file for file in files if not file.startswith(("..", "/"))]
    # A system's own packages often list only their outermost names.
    from pathlib import Path

    tops = (distribution.read_text("top_level.txt") or distribution.name).split()
    patterns = [pattern for top in tops for pattern in (f"{top}/**/*", f"{top}.*")]
    paths = [path for pattern in patterns for path in Path(root).glob(pattern) if path.is_file()]
    return [path.relative_to(root).as_posix() for path in paths]


def _outermost(files: list[str]) -> list[str]:
    """Whole folders where they are the distribution's alone, and single files elsewhere."""
    whole = {
        folder
        for folder, _, name in (file.rpartition("/") for file in files)
        if name == "__init__.py" or folder.endswith(".dist-info")
    }
    entries = []
    for file in files:
        parts = file.split("/")
        folders = ("/".join(parts[:count]) for count in range(1, len(parts)))
        entries.append(next((folder for folder in folders if folder in whole), file))
    return list(dict.fromkeys(entries))


def _module_at(entry: str, path: str) -> dict[str, str]:
    *parents, name = entry.split("/")
    if os.path.isdir(path):
        path = os.path.join(path, "__init__.py")
    elif found := MODULE_FILE.fullmatch(name):
        name = found[1]
    else:
        return {}
    parts = [*parents, name]
    return {".".join(parts): path} if all(re.fullmatch(r"\w+", part) for part in parts) else {}

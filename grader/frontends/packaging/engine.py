"""The engine as a package carries it: our source, pure-Python libraries, and the judge."""

import importlib.metadata
import re
from collections.abc import Iterable
from pathlib import Path

from grader.assignment import Assignment
from grader.assignment.hook_loader import ENGINE
from grader.errors import UserError, install_command
from grader.frontends.frozen import ENGINE_FOLDER
from grader.submissions.local import load_solution

SCRIPTS = Path(ENGINE, "frontends", "scripts")
OLDEST_PYTHON = (3, 10)
# Each of these libraries works without its compiled speed-ups.
LEFT_OUT = (".pyc", ".pyi", ".so", ".pyd", ".c", ".typed")
Files = dict[str, bytes]


def engine_files(assignment: Assignment, libraries: Iterable[str], more: Files) -> Files:
    """All under the engine's folder, `more` included."""
    root = Path(ENGINE)
    paths = [*root.rglob("*.py"), *(root / "report" / "templates").iterdir()]
    files = {path.relative_to(root.parent).as_posix(): path.read_bytes() for path in paths}
    files |= _licences("grader") | _libraries(list(libraries)) | more
    if assignment.judge_path:
        files |= with_imports(assignment.folder, assignment.judge_path)
    return {f"{ENGINE_FOLDER}/{name}": data for name, data in files.items()}


def with_imports(folder: Path, path: Path, also: tuple[str, ...] = ()) -> Files:
    """One of the assignment's modules and those that it imports, by their paths in its folder."""
    files = load_solution(path, path.name, also).files
    return {_inside(folder, path.parent / name): data for name, data in files.items()}


def _inside(folder: Path, path: Path) -> str:
    name = path.relative_to(folder) if path.is_relative_to(folder) else Path("..")
    if ".." in name.parts:
        raise UserError(f"{path} lies outside {folder}, so it cannot be packaged.")
    return name.as_posix()


def newer_python_for(name: str) -> str:
    """Which Python an installed distribution needs; empty if our oldest will do."""
    found = next(iter(importlib.metadata.distributions(name=name)), None)
    needed = "".join(found.metadata.get_all("Requires-Python") or ()) if found else ""
    oldest = re.search(r">=\s*3\.(\d+)", needed)
    return needed if oldest and (3, int(oldest[1])) > OLDEST_PYTHON else ""


def _libraries(names: list[str]) -> Files:
    files: Files = {}
    for name in names:
        distribution = importlib.metadata.distribution(name)
        if needed := newer_python_for(name):
            older = f"{name}<{distribution.version}"
            raise UserError(
                f"The package has to run on Python 3.10, and {name} {distribution.version} needs "
                f"{needed}. Install an older one: {install_command(older)}"
            )
        needs = [need for need in distribution.requires or () if ";" not in need]
        names += [re.split(r"[^\w.-]", need)[0] for need in needs]
        for file in distribution.files or ():
            is_metadata = file.parts[0].endswith((".dist-info", ".egg-info")) or ".." in file.parts
            if not is_metadata and file.suffix not in LEFT_OUT:
                files[file.as_posix()] = file.read_binary()
        files |= _licences(name)
    return files


def _licences(name: str) -> Files:
    return {
        f"licences/{name}/{file.name}": file.read_binary()
        for file in importlib.metadata.distribution(name).files or ()
        if file.name.upper().startswith(("LICEN", "COPYING"))
    }


def requirements(versions: dict[str, str]) -> Files:
    lines = "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))
    return {"requirements.txt": lines.encode()} if lines else {}

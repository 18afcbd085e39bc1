"""The instructor's files that `files` names."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.errors import UserError

MAX_BYTES = 100 << 20


def given_paths(folder: Path, entries: Iterable[str]) -> dict[str, Path]:
    """By the name that each has in a case's folder: a file its own, and a folder's its path."""
    paths: dict[str, Path] = {}
    for entry in entries:
        matches = [folder / entry]
        if not matches[0].exists() and not Path(entry).is_absolute() and entry:
            matches = [path for path in sorted(folder.glob(entry)) if _is_meant(path.name)]
        found = [pair for match in matches for pair in _files_at(match)]
        if not found or not entry:
            raise UserError(f"there is no file {folder / entry}.")
        for name, path in found:
            if paths.setdefault(name, path) != path:
                raise UserError(f"{paths[name]} and {path} would both be called {name}.")
    if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
        raise UserError(f"every case would get more than {MAX_BYTES >> 20} MB of files.")
    return paths


def _files_at(path: Path) -> Iterator[tuple[str, Path]]:
    if path.is_file():
        yield path.name, path
    for inner in sorted(path.rglob("*")) if path.is_dir() else ():
        parts = inner.relative_to(path).parts
        if inner.is_file() and all(map(_is_meant, parts)):
            yield "/".join([path.resolve().name, *parts]), inner


def _is_meant(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"

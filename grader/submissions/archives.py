"""Lists and reads the files of a folder or zip, without following links or leaving it."""

import functools
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 100 << 20  # for one submission, unpacked
MAX_FILES = 2000  # for one submission, litter aside
MAX_ZIP_ENTRIES = 100_000  # in a student's zip, litter included
MAX_NESTING = 3
LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|.*\.pyc|Thumbs\.db|desktop\.ini|node_modules"
    r"|site-packages|grader_engine",
    re.IGNORECASE | re.DOTALL,
)
VIRTUAL_ENVIRONMENT = "pyvenv.cfg"
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


class Unreadable(Exception):
    """Says why one submission cannot be read. The others are not affected."""


class Entry(NamedTuple):
    name: str  # relative, with forward slashes; a folder's ends with one
    size: int
    source: str | zipfile.ZipFile  # a file on disk, or a zip in memory
    member: int | None = None  # its place in the zip, if the source is one
    refused: str = ""  # why it will not be read

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip") and not self.refused

    def read(self) -> bytes:
        if self.size > MAX_BYTES:
            raise Unreadable(f"{self.name} is larger than {MAX_BYTES >> 20} MB.")
        try:
            if self.member is None:
                return Path(str(self.source)).read_bytes()
            archive = self.source
            archive = _open_zip(archive, os.getpid()) if isinstance(archive, str) else archive
            info = archive.infolist()[self.member]
            if info.flag_bits & 1:
                raise Unreadable(f"{self.name} is encrypted.")
            # The other methods are unpacked all at once, whatever size the entry claims.
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(f"{self.name} is packed in an unusual way; use a plain zip.")
            with archive.open(info) as file:
                return file.read(self.size + 1)
        except BROKEN_ZIP as error:
            raise Unreadable(f"{self.name} is corrupt or cannot be read: {error}") from None


@functools.lru_cache(maxsize=2)
def _open_zip(path: str, _process: int) -> zipfile.ZipFile:
    """Once in each process: forked workers would otherwise share one file position."""
    return zipfile.ZipFile(path)


def list_path(path: Path) -> list[Entry]:
    if path.is_dir():
        return sorted(_list_folder(str(path)))
    try:
        return _list_zip(_open_zip(str(path), os.getpid()), str(path))
    except BROKEN_ZIP as error:
        raise Unreadable(f"{path} is not a zip that can be read: {error}") from None


def unpacked(entries: list[Entry]) -> list[Entry]:
    """The entries, with each zip among them replaced by what it holds."""
    found: list[Entry] = []
    waiting = [(entry, 0) for entry in entries]
    size = 0
    for count, (entry, depth) in enumerate(waiting, 1):
        size += entry.size
        if count > MAX_FILES or size > MAX_BYTES:
            limit = f"{MAX_FILES} files or {MAX_BYTES >> 20} MB"
            raise Unreadable(f"The submission holds more than {limit}.")
        if not entry.is_zip:
            found.append(entry)
            continue
        if depth == MAX_NESTING:
            raise Unreadable(f"Zips are nested more than {MAX_NESTING} deep.")
        data = entry.read()
        # Counted before opening, which would build an object for each.
        if data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
            raise Unreadable(f"{entry.name} has more than {MAX_ZIP_ENTRIES} entries.")
        try:
            inside = _list_zip(archive := zipfile.ZipFile(io.BytesIO(data)), archive)
        except BROKEN_ZIP:
            raise Unreadable(f"{entry.name} is corrupt, or is not a zip.") from None
        named = (one._replace(name=f"{entry.name}/{one.name}") for one in inside[: MAX_FILES + 1])
        waiting += [(one, depth + 1) for one in named]
    return [entry for entry in found if not entry.name.endswith("/")]


def _list_folder(root: str) -> Iterator[Entry]:
    folders = [(root, "")]
    for folder, prefix in folders:
        try:
            items = list(os.scandir(folder))
        except OSError as error:
            yield Entry(prefix + "?", 0, folder, refused=error.strerror or "cannot be read")
            continue
        if prefix and any(item.name == VIRTUAL_ENVIRONMENT for item in items):
            items = [item for item in items if item.name.endswith(".py")]
        for item in items:
            name = prefix + _clean(item.name)
            if LITTER.fullmatch(item.name):
                continue
            if item.is_dir(follow_symlinks=False):
                folders.append((item.path, name + "/"))
                yield Entry(name + "/", 0, item.path)
            elif item.is_file(follow_symlinks=False):
                yield Entry(name, item.stat().st_size, item.path)
            else:
                yield Entry(name, 0, item.path, refused="a link or device, which is not followed")


def _list_zip(archive: zipfile.ZipFile, source: str | zipfile.ZipFile) -> list[Entry]:
    names = [_clean(info.filename).replace("\\", "/") for info in archive.infolist()]
    environments = {n.rpartition("/")[0] for n in names if n.endswith("/" + VIRTUAL_ENVIRONMENT)}
    entries = {}
    for member, (name, info) in enumerate(zip(names, archive.infolist(), strict=True)):
        parts = [part for part in name.split("/") if part not in ("", ".")]
        refused = ""
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            parts, refused = [name.replace("/", "\\")], "it points outside the archive"
        elif stat.S_ISLNK(info.external_attr >> 16):
            refused = "a link, which is not followed"
        elif (
            not parts
            or any(map(LITTER.fullmatch, parts))
            or (
                environments
                and any("/".join(parts[:n]) in environments for n in range(len(parts) - 1))
            )
        ):
            continue
        name = "/".join(parts) + "/" * (info.is_dir() and not refused)
        entries[name] = Entry(name, info.file_size, source, member, refused)
    return [entries[name] for name in sorted(entries)]


def _clean(name: str) -> str:
    """One spelling for each accent, and nothing that cannot be written as UTF-8."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())

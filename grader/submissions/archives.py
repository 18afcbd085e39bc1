"""Lists and reads the files of a folder or zip, without following links or leaving it."""

import contextlib
import functools
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 100 << 20  # for one submission, unpacked
MAX_FILES = 2000  # for one submission, litter aside
MAX_ZIP_ENTRIES = 100_000  # in a student's zip, litter included
MAX_NESTING = 3
UTF8_FLAG = 0x800
LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|node_modules"
    r"|site-packages|grader_engine",
    re.IGNORECASE | re.DOTALL,
)
HIDDEN_PROGRAM = re.compile(r"\.(?!_).*\.py", re.DOTALL)
NEVER_RUN = {
    HIDDEN_PROGRAM: "a hidden file, since its name starts with a dot",
    re.compile(r".*\.pyc", re.IGNORECASE | re.DOTALL): "compiled Python, which is not run",
}
VIRTUAL_ENVIRONMENT = "pyvenv.cfg"
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
IsWork = Callable[[str], bool]


class Unreadable(Exception):
    """Says why one submission cannot be read. The others are not affected."""


class Entry(NamedTuple):
    """One file or folder, which can be read later and in another process."""

    name: str  # relative, with forward slashes; a folder's ends with one
    size: int
    source: str | zipfile.ZipFile | bytes  # a file on disk, a zip in memory, or the content
    member: int | None = None  # its place in the zip, if the source is one
    refused: str = ""  # why it will not be read
    has_twin: bool = False  # its zip holds another file of this name
    is_litter: bool = False  # listed only on request, and then without what it holds

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip") and not self.refused

    def read(self) -> bytes:
        if self.size > MAX_BYTES:
            raise Unreadable(f"{self.name} is larger than {MAX_BYTES >> 20} MB.")
        if self.has_twin:
            raise Unreadable(f"The zip holds two different files called {self.name}.")
        if isinstance(self.source, bytes):
            return self.source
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


def list_path(path: Path, is_work: IsWork | None = None) -> list[Entry]:
    """With `is_work`, litter is listed as such, and the names that it accepts are not litter."""
    if path.is_dir():
        return sorted(_list_folder(str(path), is_work))
    try:
        return _list_zip(_open_zip(str(path), os.getpid()), str(path), is_work)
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
        waiting += [
            (inner._replace(name=f"{entry.name}/{inner.name}"), depth + 1)
            for inner in inside[: MAX_FILES + 1]
        ]
    return [_unless_never_run(entry) for entry in found if not entry.name.endswith("/")]


def _unless_never_run(entry: Entry) -> Entry:
    name = entry.name.rpartition("/")[2]
    reasons = (reason for shape, reason in NEVER_RUN.items() if shape.fullmatch(name))
    return entry._replace(refused=entry.refused or next(reasons, ""))


def _is_litter(name: str, is_work: IsWork | None) -> bool:
    if not LITTER.fullmatch(name) or HIDDEN_PROGRAM.fullmatch(name):
        return False
    return name.startswith("._") or not (is_work and is_work(name))


def _list_folder(root: str, is_work: IsWork | None) -> Iterator[Entry]:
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
            if _is_litter(item.name, is_work):
                if is_work:
                    yield Entry(name, 0, item.path, is_litter=True)
            elif item.is_dir(follow_symlinks=False):
                folders.append((item.path, name + "/"))
                yield Entry(name + "/", 0, item.path)
            elif item.is_file(follow_symlinks=False):
                yield Entry(name, item.stat().st_size, item.path)
            else:
                yield Entry(name, 0, item.path, refused="a link or device, which is not followed")


def _list_zip(
    archive: zipfile.ZipFile, source: str | zipfile.ZipFile, is_work: IsWork | None = None
) -> list[Entry]:
    infos = archive.infolist()
    names = [_clean(_name_in_zip(info)).replace("\\", "/") for info in infos]
    environments = {n.rpartition("/")[0] for n in names if n.endswith("/" + VIRTUAL_ENVIRONMENT)}
    entries: dict[str, Entry] = {}
    checksums: dict[str, set[int]] = {}
    for member, (name, info) in enumerate(zip(names, infos, strict=True)):
        parts = [part for part in name.split("/") if part not in ("", ".")]
        litter = [end for end, part in enumerate(parts, 1) if _is_litter(part, is_work)]
        refused = ""
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            parts, refused = [name.replace("/", "\\")], "it points outside the archive"
        elif litter:
            if is_work:
                name = "/".join(parts[: litter[0]])
                entries[name] = Entry(name, 0, source, member, is_litter=True)
            continue
        elif not parts or (
            environments and any("/".join(parts[:n]) in environments for n in range(len(parts) - 1))
        ):
            continue
        elif stat.S_ISLNK(info.external_attr >> 16):
            refused = "a link, which is not followed"
        name = "/".join(parts) + ("/" if info.is_dir() and not refused else "")
        checksums.setdefault(name, set()).add(info.CRC)
        has_twin = len(checksums[name]) > 1
        entries[name] = Entry(name, info.file_size, source, member, refused, has_twin)
    return [entries[name] for name in sorted(entries)]


def _name_in_zip(info: zipfile.ZipInfo) -> str:
    """macOS and others write UTF-8 without the flag that says so, and zipfile then reads cp437."""
    if not info.flag_bits & UTF8_FLAG:
        with contextlib.suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _clean(name: str) -> str:
    """One spelling for each accent, and nothing that cannot be written as UTF-8."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode())

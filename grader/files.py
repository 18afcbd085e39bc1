"""Reading what people typed, and writing so that a killed grader leaves no half file."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UserError


def read_text(path: Path, newline: str | None = None) -> str:
    try:
        with open(path, encoding="utf-8-sig", newline=newline) as file:
            return file.read()
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        os.replace(draft, path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def split_lines(text: str) -> list[str]:
    """At newlines only: str.splitlines would also cut at form feeds and the like."""
    return text.removesuffix("\n").split("\n") if text else []


def digest_of(parts: Iterable[object]) -> str:
    """Anything but bytes counts as its repr, which must be the same in every process."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()


def file_digest(path: str) -> str:
    """Empty where there is no such file."""
    return digest_of([Path(path).read_bytes()]) if os.path.isfile(path) else ""


def text_digest(data: bytes) -> str:
    """The same however an editor or git has changed the ends of its lines."""
    return digest_of([data.replace(b"\r\n", b"\n").strip()])

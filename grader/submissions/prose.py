"""The text of the files that a person marks, in whatever encoding or format they came."""

import io
import posixpath
import zipfile
from typing import NamedTuple

from grader.assignment.config import Config
from grader.sheets.table import decoded
from grader.submissions.program import SubmittedFiles, resembles

MAX_CHARACTERS = 200_000
MAX_UNPACKED_BYTES = 10 << 20
NOT_TEXT = (".pdf", ".doc", ".odt", ".pages", ".rtf", ".png", ".jpg", ".jpeg", ".heic")
DOCUMENTS = (".docx", ".txt", ".md", *NOT_TEXT)


class Prose(NamedTuple):
    """One file that was handed in for a criterion of the rubric."""

    name: str
    text: str | None = None  # None if it cannot be shown


def prose_of(submitted: SubmittedFiles, config: Config) -> dict[str, Prose]:
    """By the names in the rubric. What was not handed in is left out."""
    found = {}
    files = {posixpath.basename(path): data for path, data in submitted.files.items()}
    for wanted in {criterion.file for criterion in config.rubric.values()} - {"", *config.programs}:
        if wanted in submitted.files:
            found[wanted] = _read(wanted, submitted.files[wanted])
        elif name := _stand_in(wanted, submitted, config):
            found[wanted] = _read(name, files[name]) if name in files else Prose(name)
    return dict(sorted(found.items()))


def _stand_in(wanted: str, submitted: SubmittedFiles, config: Config) -> str:
    """The same name in another format, or else the only document."""
    others = submitted.names - {*config.expected_files, *config.files, *config.kit}
    documents = [name for ending in DOCUMENTS for name in sorted(others) if _ending(name) == ending]
    stem = posixpath.splitext(wanted)[0]
    alike = [name for name in documents if resembles(name, stem + _ending(name))]
    return alike[0] if alike else documents[0] if len(documents) == 1 else ""


def _ending(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def _read(name: str, data: bytes) -> Prose:
    if _ending(name) in NOT_TEXT or data.startswith(b"%PDF"):
        return Prose(name)
    text = _from_word(data) if zipfile.is_zipfile(io.BytesIO(data)) else decoded(data)[0]
    if text and len(text) > MAX_CHARACTERS:
        text = f"{text[:MAX_CHARACTERS]}\n({len(text) - MAX_CHARACTERS} more characters)"
    return Prose(name, text)


def _from_word(data: bytes) -> str | None:
    import mammoth

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            return None
        text: str = mammoth.extract_raw_text(io.BytesIO(data)).value
    except Exception:  # mammoth has no error type of its own
        return None
    return text.replace("\n\n", "\n")  # it ends each paragraph with two

"""The reports folder: where things lie, its lock, and changing it all at once or not at all."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.assignment.config import Config
from grader.errors import UserError
from grader.files import digest_of, file_digest, write_atomically
from grader.pipeline import stored
from grader.pipeline.ledger import Ledger, StoredResult

RECORD = ".record"
LEDGER, CONFIG = f"{RECORD}/class.json", f"{RECORD}/config.json"
IDENTITY, ROSTER = f"{RECORD}/assignment.json", f"{RECORD}/roster"
LAST_UPLOAD, JOURNAL = f"{RECORD}/upload", f"{RECORD}/saved.jsonl"
CLASS_FILES = ("results.json", "grades.csv", "index.html")
GRADEBOOK, SIMILARITY, MARKS = "gradebook.csv", "similarity.html", "marks.csv"
FEEDBACK = "feedback.zip"
REPLACE_TRIES = 25
# Changes with each batch, and not with the marks alone.
EDITION = f"{RECORD}/edition"


class ReportsFolder:
    """Changes are drafted under .cache/, and `commit` only has to rename them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path / ".cache" / "draft"
        self._fresh = path / ".cache" / "results"  # outlasts an interrupted batch

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        (self.path / RECORD).mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / RECORD / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(f"Waiting for another run that is using {self.path}.", file=sys.stderr)
            lock.acquire()
        try:
            shutil.rmtree(self._draft, ignore_errors=True)
            yield
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)
            lock.release()

    @contextlib.contextmanager
    def sheets_locked(self) -> Iterator[None]:
        """For reading a marks sheet and writing it back. It is brief, so a batch blocks nobody."""
        from filelock import FileLock

        with FileLock(self.path / RECORD / "sheets.lock"):
            yield

    def edition(self) -> bytes:
        path = self.path / EDITION
        return path.read_bytes() if path.exists() else b""

    def ledger(self) -> Ledger | None:
        return stored.load(self.path / LEDGER, Ledger)

    def config(self) -> Config | None:
        return stored.load(self.path / CONFIG, Config)

    def opened(self) -> tuple[Ledger, Config]:
        """For work that has nothing but this folder to go on."""
        ledger, config = self.ledger(), self.config()
        if not (ledger and ledger.members and config):
            raise UserError(
                f"{self.path} holds no record of a graded class. Run `grader grade` first, "
                "or name the reports with --out."
            )
        return ledger, config

    def result_paths(self, submission: str) -> tuple[Path, Path]:
        """Where a batch puts a result, and where it lies once the batch is through."""
        name = digest_of([submission])[:24] + ".json"
        return self._fresh / name, self.path / RECORD / "results" / name

    def result(self, submission: str, is_fresh: bool = False) -> StoredResult | None:
        fresh, kept = self.result_paths(submission)
        return stored.load(fresh if is_fresh else kept, StoredResult)

    def drafted(self, name: str) -> Path:
        path = self._draft / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def draft(self, name: str, content: str | bytes) -> None:
        data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
        with contextlib.suppress(OSError):
            if (self.path / name).read_bytes() == data:
                return
        self.drafted(name).write_bytes(data)

    def draft_result(self, submission: str, result: StoredResult) -> None:
        kept = self.result_paths(submission)[1]
        self.draft(str(kept.relative_to(self.path)), stored.dumps(result))

    def digests(self, name: str) -> tuple[str, ...]:
        """Of a file as it is, and as it is about to be."""
        return tuple(filter(None, (file_digest(str(at / name)) for at in (self.path, self._draft))))

    def is_ours(self, name: str, ledger: Ledger) -> bool:
        path = self.path / name
        return not path.exists() or file_digest(str(path)) in ledger.written.get(name, ())

    def require_ours(self, ledger: Ledger, files: Iterable[str], pages: Iterable[str]) -> None:
        foreign = [name for name in files if not self.is_ours(name, ledger)]
        foreign += [name for name in set(pages) - set(ledger.pages) if (self.path / name).exists()]
        if foreign:
            raise self.not_ours(foreign[0])

    def not_ours(self, name: str) -> UserError:
        return UserError(
            f"{self.path / name} was not written by the grader, or has changed since, and the "
            "reports would overwrite it. Move it, or choose another --out."
        )

    def commit(self, fresh: Iterable[str] = (), remove: Iterable[Path] = ()) -> None:
        drafts = sorted(path for path in self._draft.rglob("*") if path.is_file())
        moves = [self.result_paths(submission) for submission in fresh]
        # The record sorts first, so whatever is moved after it is known to be ours.
        moves += [(path, self.path / path.relative_to(self._draft)) for path in drafts]
        for folder in {target.parent for _, target in moves}:
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK):
                raise PermissionError(f"{folder} is read-only")
        for path in remove:
            path.unlink(missing_ok=True)
        for source, target in moves:
            _replace(source, target)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another process is reading the target, as `review`'s two both do."""
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.02)
    os.replace(source, target)


def save_sheet(path: Path, data: bytes) -> None:
    """A sheet that people own keeps its links and its mode."""
    path = path.resolve()
    if not path.exists():
        write_atomically(path, data)
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    is_linked = path.stat().st_nlink > 1
    try:
        shutil.copy(path, draft)
        with open(draft, "wb") as file:
            file.write(data)  # which also shows that there is room
            file.flush()
            os.fsync(file.fileno())
        if not is_linked:
            _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if is_linked:
        path.write_bytes(data)

"""What a batch remembers under its output folder, so that no submission runs twice for nothing.

All of it can be deleted, and none of it is read by any other version of the engine.
"""

import pickle
from collections.abc import Iterable
from pathlib import Path

from grader.assignment.hook_loader import is_unchanged
from grader.assignment.suite import Suite
from grader.files import digest_of, write_atomically
from grader.pipeline.suite_cache import engine_digest
from grader.results import AutoResult
from grader.submissions.program import SubmittedFiles

PAGE_FOLDERS = ("students", "staff")


class ResultCache:
    def __init__(self, out: Path, suite: Suite, confinement: str) -> None:
        self.out, self._folder = out, out / ".cache"
        self._setting = digest_of([engine_digest(), suite.digest, confinement])

    def key(self, submitted: SubmittedFiles) -> bytes:
        described = submitted._replace(files={}, names=frozenset())
        files = [part for pair in sorted(submitted.files.items()) for part in pair]
        return digest_of([self._setting, described, sorted(submitted.names), *files]).encode()

    def recall(self, page: str, key: bytes) -> AutoResult | None:
        try:
            data = (self._folder / f"{page}.work").read_bytes()
            work: AutoResult | None = (
                pickle.loads(data[len(key) :]) if data.startswith(key) else None
            )
        except (OSError, pickle.UnpicklingError, EOFError):
            return None
        return work if work and is_unchanged(work.judge_data) else None

    def remember(self, page: str, key: bytes, work: AutoResult) -> None:
        # A failure is tried again next time, but its record still says that the pages are ours.
        data = b"" if work.failed else key + pickle.dumps(work)
        write_atomically(self._folder / f"{page}.work", data)

    def remove_all_but(self, pages: Iterable[str], earlier: Iterable[str]) -> None:
        """Only pages that we know we wrote: the folders may hold other people's files too."""
        ours = {path.stem for path in self._folder.glob("*.work")} | set(earlier)
        for page in ours - set(pages):
            for folder in PAGE_FOLDERS:
                (self.out / folder / page).unlink(missing_ok=True)
            (self._folder / f"{page}.work").unlink(missing_ok=True)

"""What a batch remembers under its output folder, so that no submission runs twice for nothing.

All of it can be deleted, and none of it is read by any other version of the engine.
"""

import hashlib
import pickle
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.assignment import Assignment
from grader.files import write_atomically
from grader.intake.program import Delivery, deliver_solution
from grader.results import Work

PAGE_FOLDERS = ("students", "staff")


class Store:
    def __init__(self, out: Path, assignment: Assignment, confinement: str) -> None:
        self.out, self._folder = out, out / ".cache"
        config = assignment.config
        own = [assignment.reference, *([assignment.folder / config.judge] if config.judge else [])]
        engine = sorted(Path(__file__).parent.rglob("*.py"))
        self._setting = _digest(
            [
                sys.version,
                confinement,
                config._replace(late=None, rubric={}),  # these are applied afresh on each run
                assignment.given_files,
                [case._replace(reference_seconds=None) for case in assignment.cases],
                [deliver_solution(path, path.name).files for path in own],
                # A judge may read data that lies beside it.
                [path.read_bytes() for path in sorted(own[-1].parent.iterdir()) if _is_data(path)],
                *(path.read_bytes() for path in engine),
            ]
        )

    def key(self, delivery: Delivery) -> bytes:
        described = delivery._replace(files={}, names=frozenset())
        files = [part for pair in sorted(delivery.files.items()) for part in pair]
        return _digest([self._setting, described, sorted(delivery.names), *files])

    def recall(self, page: str, key: bytes) -> Work | None:
        try:
            data = (self._folder / f"{page}.work").read_bytes()
            work: Work | None = pickle.loads(data[len(key) :]) if data.startswith(key) else None
        except (OSError, pickle.UnpicklingError, EOFError):
            return None
        return work

    def remember(self, page: str, key: bytes, work: Work) -> None:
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


def _is_data(path: Path) -> bool:
    return path.is_file() and path.suffix != ".zip"


def _digest(parts: Iterable[object]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        digest.update(b"%d:" % len(data) + data)
    return digest.digest()

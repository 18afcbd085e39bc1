"""Remembers verified suites in the user's cache folder, so that `check` need not verify again.

Entries hold the answers, so only their owner may read them. All of it can be deleted.
"""

import contextlib
import functools
import logging
import os
import pickle
import sys
from collections.abc import Iterator

from grader.assignment.hook_loader import ENGINE, data_read, is_unchanged
from grader.assignment.suite import Case
from grader.files import digest_of, write_atomically

log = logging.getLogger(__name__)

MAX_ENTRIES = 50


@functools.cache
def engine_digest() -> str:
    """Of this Python and of our own source: either can change a result."""
    return digest_of([sys.version, *_sources_in(ENGINE)])


def _sources_in(folder: str) -> Iterator[bytes]:
    """Without pathlib, which makes this a twentieth of a `check`."""
    for name in sorted(os.listdir(folder)):
        if name.endswith(".py"):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:
                yield file.read()
        elif name != "__pycache__" and os.path.isdir(f"{folder}/{name}"):
            yield from _sources_in(f"{folder}/{name}")


class SuiteCache:
    """The entry for one suite, as one sandbox runs it."""

    def __init__(self, *key: object) -> None:
        from platformdirs import user_cache_path

        self._folder = user_cache_path("grader") / "suites"
        self._path = self._folder / digest_of([engine_digest(), *key])

    def recall(self) -> tuple[Case, ...]:
        """Empty if the entry is missing, damaged or out of date."""
        try:
            checksum, _, data = self._path.read_bytes().partition(b"\n")
        except OSError:
            return ()
        if checksum != digest_of([data]).encode():
            return ()
        judge_data, cases = pickle.loads(data)
        return tuple(cases) if is_unchanged(judge_data) else ()

    def remember(self, cases: tuple[Case, ...]) -> None:
        data = pickle.dumps((data_read(), cases))
        with contextlib.suppress(OSError):  # without a cache we are only slower
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self._path, digest_of([data]).encode() + b"\n" + data)
            entries = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime)
            for path in entries[:-MAX_ENTRIES]:
                path.unlink()

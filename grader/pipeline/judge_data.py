"""The files that a judge read for a stored result, and whether they still hold the same."""

import contextlib
import os
from collections.abc import Mapping

from grader.assignment.hook_loader import data_digest


class JudgeData:
    """Names them from the judge's folder, so that a moved or copied assignment looks at its own."""

    def __init__(self, judge_path: str) -> None:
        self._home = os.path.realpath(os.path.dirname(judge_path)) if judge_path else ""
        self._digests: dict[str, str] = {}

    def portable(self, read: Mapping[str, str]) -> dict[str, str]:
        """Without a judge only the generator has read anything, and that changes no grade."""
        return {self._name(path): digest for path, digest in read.items() if self._home}

    def is_unchanged(self, read: Mapping[str, str]) -> bool:
        for name in read.keys() - self._digests.keys():
            self._digests[name] = data_digest(os.path.join(self._home, name))
        return read.items() <= self._digests.items()

    def _name(self, path: str) -> str:
        # Not the file itself: a link to it may later lead elsewhere.
        folder, name = os.path.split(path)
        with contextlib.suppress(ValueError):  # on another drive
            return os.path.relpath(os.path.join(os.path.realpath(folder), name), self._home)
        return path

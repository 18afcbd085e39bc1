"""From all that one student uploaded to the one submission that is graded."""

import contextlib
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from grader.assignment.config import Config
from grader.files import digest_of
from grader.notes import Note, NoteKind
from grader.results import FindingKind
from grader.submissions.archives import MAX_BYTES, Entry, Unreadable
from grader.submissions.info import SubmissionInfo, Upload
from grader.submissions.platforms.base import DownloadItem, Platform
from grader.submissions.program import (
    SubmittedFiles,
    held_back,
    load_submission,
    program_like,
    resembles,
)

ASK_STAFF = "Tell the course staff which of your files you want graded."


class Part(NamedTuple):
    """One top-level name of a download."""

    name: str
    claim: DownloadItem
    entries: list[Entry]


class Submission(NamedTuple):
    """One student's or team's work, not yet read."""

    info: SubmissionInfo
    entries: tuple[Entry, ...]
    attempts: int = 1
    doubt: str = ""  # why we cannot tell which files to grade

    def load(self, config: Config) -> SubmittedFiles:
        if self.doubt:
            return held_back(FindingKind.UNREADABLE, self.doubt, ASK_STAFF)
        submitted = load_submission(self.entries, config)
        missing = [name for name in config.programs if not resembles(submitted.name_of(name), name)]
        if self.attempts > 1 and missing and not submitted.needs_a_person:
            doubt = f"The latest attempt has no {' or '.join(missing)}. An earlier one may."
            return held_back(FindingKind.FILE_NAME, doubt, ASK_STAFF)
        return submitted

    def digest(self) -> str:
        """Of the upload as it came, also where it cannot be loaded."""
        return digest_of(self._contents())

    def _contents(self) -> Iterator[object]:
        yield self.doubt, self.attempts
        is_small = sum(entry.size for entry in self.entries) <= MAX_BYTES
        for entry in sorted(self.entries, key=lambda entry: entry.name):
            yield entry.name, entry.size
            if is_small and entry.size and not entry.refused:
                with contextlib.suppress(Unreadable):
                    yield entry.read()


def assemble(parts: list[Part], platform: Platform, config: Config) -> Submission:
    times = {part.claim.attempt: part.claim.time for part in parts}
    *earlier, latest = sorted(times, key=lambda attempt: times[attempt] or datetime.min)
    graded = [part for part in parts if part.claim.attempt == latest]
    files, repeated = _files(graded, platform, config)
    claim = graded[0].claim
    notes, doubt = [], claim.doubt
    if earlier and None in times.values():
        doubt = f"Cannot tell which attempt is the latest: {'; '.join(times)}."
    elif earlier:
        facts = {"count": str(len(times)), "time": f"{claim.time:%Y-%m-%d %H:%M}"}
        notes.append(Note(NoteKind.ATTEMPTS, facts))
    if platform.replaces_uploads:
        notes += [Note(NoteKind.UPLOADED_AGAIN, {"file": name}) for name in repeated]
    elif repeated:
        doubt = f"There are two files for {repeated[0]}. Remove one."
    if platform.adds_attempts_up and any(_is_a_program(name, config) for name in files):
        for attempt in reversed(earlier):
            older = [part for part in parts if part.claim.attempt == attempt]
            for name, entry in _files(older, platform, config)[0].items():
                if name not in files and _is_an_accessory(entry, config):
                    files[name] = entry
                    notes.append(Note(NoteKind.FROM_EARLIER_ATTEMPT, {"file": name}))
    info = SubmissionInfo(
        claim.owner,
        claim.students,
        claim.time,
        tuple(notes),
        flagged_late=any(part.claim.flagged_late for part in graded),
        platform=platform.name,
        uploads=tuple(
            Upload(part.name, part.claim.file or "", part.claim.upload) for part in graded
        ),
    )
    return Submission(info, tuple(files.values()), len(times), doubt)


def _files(
    parts: list[Part], platform: Platform, config: Config
) -> tuple[dict[str, Entry], list[str]]:
    """One attempt's files by their names inside it, and the names that came more than once."""
    beside = {part.claim.file or "" for part in parts}
    files: dict[str, Entry] = {}
    repeated = []
    for part in sorted(parts, key=lambda part: part.claim.upload):
        if part.claim.file == "":
            continue
        for entry in part.entries:
            names = [entry.name.partition("/")[2]]
            if part.claim.file is not None and "/" not in entry.name:
                found = platform.file_names(part.claim.file, beside, config.expected_files)
                names = [name.strip(".") or "file" for name in found]
            if names[0] in files and not names[0].endswith("/"):
                repeated.append(names[0])
            files |= {name: entry._replace(name=name) for name in names if name}
    return files, repeated


def _is_an_accessory(entry: Entry, config: Config) -> bool:
    """An earlier version of a program, under whatever name, would be a rival to the latest."""
    is_rival = entry.name not in config.programs and _is_a_program(entry.name, config)
    is_rival = is_rival or (entry.name in config.programs and len(config.programs) == 1)
    return not (is_rival or entry.is_zip or entry.name.endswith("/"))


def _is_a_program(path: str, config: Config) -> bool:
    return bool(program_like(path.rpartition("/")[2], config))

"""Sorts every file of a download into submissions, or into the list of what is left over."""

import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.assignment.config import Config
from grader.errors import UserError
from grader.notes import Note, NoteKind
from grader.results import FindingKind
from grader.submissions import platforms
from grader.submissions.archives import Entry, Unreadable, list_path
from grader.submissions.info import SubmissionInfo
from grader.submissions.platforms import DownloadItem, Items
from grader.submissions.program import PYTHON, SubmittedFiles, held_back, load_submission, resembles

# Loose files of these kinds are somebody's work, even where they cannot be graded.
HANDED_IN = re.compile(
    r"(.+?)\.(py(\.txt)?|zip|pdf|docx?|odt|rtf|pages|ipynb|rar|7z|tar(\.gz)?|tgz)", re.IGNORECASE
)


class Submission(NamedTuple):
    info: SubmissionInfo
    entries: tuple[Entry, ...]
    attempts: int = 1
    doubt: str = ""  # why we cannot tell which files to grade

    def load(self, config: Config) -> SubmittedFiles:
        if self.doubt:
            return held_back(FindingKind.UNREADABLE, self.doubt)
        submitted = load_submission(self.entries, config)
        is_found = submitted.needs_a_person or all(
            resembles(submitted.name_of(name), name) for name in config.programs
        )
        if self.attempts > 1 and not is_found:
            doubt = f"The latest attempt has no {config.program}. An earlier one may."
            return held_back(FindingKind.FILE_NAME, doubt)
        return submitted


class Download(NamedTuple):
    platform: str
    submissions: list[Submission]
    unassigned: list[str]


def read_download(path: Path, config: Config, out: Path) -> Download:
    if not path.exists():
        raise UserError(f"There is no folder or zip {path}.")
    try:
        inside_out = str(out.resolve()) + "/"
        entries = list_path(path.resolve())
        entries = [one for one in entries if not f"{one.source}/".startswith(inside_out)]
        outside = {one.name for one in entries if one.refused and "\\" in one.name}
        entries = [one for one in entries if one.name not in outside]
        wrapped = _class_inside(entries, config, in_zip=path.is_file())
        items, unassigned = wrapped or (_top_level(entries), [])
        platform, claims = platforms.recognise(items)
    except Unreadable as error:
        raise UserError(str(error)) from None
    for item, members in items.items():
        if item in claims or item == platforms.GRADESCOPE_INDEX:
            continue
        claim = None if members[0].refused and members[0].name == item else _plain(item, members)
        if claim and (claim.file is None or not platform):
            is_the_program = claim.file is not None and PYTHON.fullmatch(item)
            claims[item] = claim._replace(file=config.program) if is_the_program else claim
        else:
            unassigned.append(item)
    by_owner: dict[str, list[tuple[DownloadItem, list[Entry]]]] = {}
    for item, claim in claims.items():
        by_owner.setdefault(claim.owner, []).append((claim, items.get(item, [])))
    if not by_owner:
        raise UserError(f"There are no submissions in {path}.")
    submissions = [_submission(by_owner[owner], platform, config) for owner in sorted(by_owner)]
    return Download(platform, submissions, sorted(outside) + unassigned)


def _top_level(entries: list[Entry]) -> Items:
    items: Items = {}
    for entry in entries:
        items.setdefault(entry.name.partition("/")[0], []).append(entry)
    return items


def _class_inside(
    entries: list[Entry], config: Config, in_zip: bool
) -> tuple[Items, list[str]] | None:
    """Looks through wrapper folders, or one zip, for a class. A lone student is no wrapper.

    Also returns the stray files that lay beside the wrappers.
    """
    items, strays = _top_level(entries), []
    while not platforms.recognise(items)[0]:
        possible = [item for item, members in items.items() if _plain(item, members)]
        if len(possible) != 1:
            return None
        strays += [item for item in items if item not in possible]
        entries = items[possible[0]]
        if len(entries) == 1 and entries[0].is_zip and entries[0].member is None:
            try:
                entries, in_zip = list_path(Path(str(entries[0].source))), True
            except Unreadable:
                return None
        else:
            inside = ((one.name.partition("/")[2], one) for one in entries)
            entries = [one._replace(name=name) for name, one in inside if name]
        items = _top_level(entries)
        if platforms.recognise(items)[0] or _is_a_class(items, config, in_zip):
            return items, strays
    return None


def _is_a_class(items: Items, config: Config, in_zip: bool) -> bool:
    if any(resembles(item, config.program) for item in items if not item.startswith("_")):
        loose = [item for item in items if PYTHON.fullmatch(item)]
        return in_zip and len(loose) > 1 and config.program not in items
    holders = sum(
        any(one.is_zip or resembles(one.name.rpartition("/")[2], config.program) for one in members)
        for members in items.values()
    )
    has_email = any(platforms.students_named_by(item)[0].email for item in items if "." in item)
    loose_programs = sum(bool(PYTHON.fullmatch(item)) for item in items)
    return holders > 1 or has_email or (in_zip and loose_programs > 1)


def _plain(item: str, members: list[Entry]) -> DownloadItem | None:
    if members[0].name != item:
        return DownloadItem(item, platforms.students_named_by(item))
    match = HANDED_IN.fullmatch(item)
    return DownloadItem(match[1], platforms.students_named_by(match[1]), item) if match else None


def _submission(
    parts: list[tuple[DownloadItem, list[Entry]]], platform: str, config: Config
) -> Submission:
    attempts = {claim.attempt: claim.time for claim, _ in parts}
    latest = max(attempts, key=lambda attempt: attempts[attempt] or datetime.min)
    notes, doubt = [], ""
    if len(attempts) > 1 and None in attempts.values():
        doubt = f"Cannot tell which attempt is the latest: {'; '.join(attempts)}."
    elif len(attempts) > 1:
        facts = {"count": str(len(attempts)), "time": f"{attempts[latest]:%F %R}"}
        notes.append(Note(NoteKind.ATTEMPTS, facts))
    parts = sorted((part for part in parts if part[0].attempt == latest), key=lambda p: p[0].upload)
    files: dict[str, Entry] = {}
    for claim, members in parts:
        for entry in members if claim.file != "" else ():
            name = _name_inside(entry, claim, platform, config)
            if name in files and platform == "Canvas":
                notes.append(Note(NoteKind.UPLOADED_AGAIN, {"file": name}))
            elif name in files and not name.endswith("/"):
                doubt = f"There are two files for {name}. Remove one."
            if name:
                files[name] = entry._replace(name=name)
    claim = parts[0][0]
    if platform == "Gradescope" and not parts[0][1]:
        doubt = "The export lists this submission, but does not hold its files."
    flagged_late = any(one.flagged_late for one, _ in parts)
    info = SubmissionInfo(claim.owner, claim.students, claim.time, tuple(notes), None, flagged_late)
    return Submission(info, tuple(files.values()), len(attempts), doubt)


def _name_inside(entry: Entry, claim: DownloadItem, platform: str, config: Config) -> str:
    if claim.file is None or "/" in entry.name:
        return entry.name.partition("/")[2]
    # Canvas numbers a name that is uploaded again. That is not the student's doing.
    plain = platforms.CANVAS_SUFFIX.sub("", claim.file) if platform == "Canvas" else claim.file
    is_wanted = plain in config.expected_files or plain.endswith((".py", ".zip"))
    is_wanted = is_wanted and claim.file not in config.expected_files
    return (plain if is_wanted else claim.file).strip(".") or "file"

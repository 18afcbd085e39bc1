"""Sorts every file of a download into submissions, or into the list of what is left over."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.assignment.config import Config
from grader.errors import UserError
from grader.submissions import platforms
from grader.submissions.archives import Entry, Unreadable, list_path
from grader.submissions.attempts import Part, Submission, assemble
from grader.submissions.platforms.base import Clues, DownloadItem, Items, students_named_by
from grader.submissions.program import PYTHON, program_like, program_named
from grader.submissions.several import ONE_FOLDER_EACH, Level, companions, loose_claim

# Loose files of these kinds are somebody's work, even where they cannot be graded.
HANDED_IN = re.compile(
    r"(.+?)\.(py(\.txt|w|c)?|zip|pdf|docx?|odt|rtf|pages|ipynb|rar|7z|tar(\.\w+)?|t[gbx]z2?)",
    re.IGNORECASE,
)
# Litter that no person made, and so is not worth listing.
MACHINE_MADE = re.compile(
    r"\._.*|\.DS_Store|\.git\w*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE
)
REPORTS = {"results.json", "index.html", "grades.csv"}


class Download(NamedTuple):
    """All that a folder or zip holds."""

    platform: str
    submissions: list[Submission]
    unassigned: list[str]


def read_download(path: Path, config: Config, out: Path, clues: Clues) -> Download:
    try:
        items, unassigned = _Finder(config, clues).find_class(path, out)
        platform, claims = platforms.recognise_download(items, clues)
    except Unreadable as error:
        raise UserError(str(error)) from None
    for item, members in items.items():
        if item in claims or item == platform.index_file:
            continue
        claim = None if members[0].refused and members[0].name == item else _plain(item, members)
        if claim and claim.file is not None and PYTHON.fullmatch(item):
            is_alone = len(config.programs) == 1
            claim = (
                claim._replace(file=config.program)
                if is_alone
                else loose_claim(claim, item, config)
            )
        if claim and (claim.file is None or not platform.name):
            claims[item] = claim
        else:
            unassigned.append(item)
    by_owner: dict[str, list[Part]] = {}
    for item, claim in claims.items():
        by_owner.setdefault(claim.owner, []).append(Part(item, claim, items.get(item, [])))
    if not by_owner:
        has_programs = any(program_named(item, config) for item in unassigned)
        advice = f" {ONE_FOLDER_EACH}" if has_programs else ""
        raise UserError(f"There are no submissions in {path}.{advice}")
    submissions = [assemble(by_owner[owner], platform, config) for owner in sorted(by_owner)]
    return Download(platform.name, submissions, sorted(unassigned))


class _Finder:
    """Finds the level of a download at which each name is one submission's."""

    def __init__(self, config: Config, clues: Clues) -> None:
        self._config, self._clues = config, clues
        self._has_several = len(config.programs) > 1

    def find_class(self, path: Path, out: Path) -> tuple[Items, list[str]]:
        """Also returns the stray files that lie on the way there."""
        if not path.exists():
            raise UserError(f"There is no folder or zip {path}.")
        source, out = path.resolve(), out.resolve()
        is_lone = source.is_file() and source.suffix != ".zip" and HANDED_IN.fullmatch(source.name)
        if is_lone:
            files = [source, *(companions(source, self._config) if self._has_several else ())]
            entries = [Entry(file.name, file.stat().st_size, str(file)) for file in files]
        else:
            entries = list_path(source, platforms.is_a_platforms_name)
        if out.is_relative_to(source):
            entries = [
                entry for entry in entries if not Path(str(entry.source)).is_relative_to(out)
            ]
        if {entry.name for entry in entries} >= REPORTS:
            raise UserError(f"{path} holds reports, not submissions.")
        items, strays = _top_level(entries)
        if self._is_one_students(items, source):
            name = source.parent.name if is_lone else source.name
            name = name.removesuffix(".zip")
            inside = [entry for members in items.values() for entry in members]
            return {name: [entry._replace(name=f"{name}/{entry.name}") for entry in inside]}, strays
        return self._class_inside(entries, in_zip=source.is_file()) or (items, strays)

    def _is_one_students(self, items: Items, source: Path) -> bool:
        """The program itself lies at the top, with nothing beside it that is somebody else's."""
        if source.name == "submissions":
            return False
        if self._has_several:
            level = Level(items, self._config, source.name)
            return not self._is_a_platforms(items) and level.is_one_students()
        program = next((item for item in items if program_named(item, self._config)), "")
        if not program or items[program][0].refused:
            return False
        text = items[program][0].read()
        others = {
            item: members
            for item, members in items.items()
            if item != program
            and not (PYTHON.fullmatch(item) and item.partition(".")[0].encode() in text)
        }
        folders = (members for item, members in others.items() if not PYTHON.fullmatch(item))
        if any(map(self._holds_a_program, folders)):
            return False
        if (loose := list(filter(PYTHON.fullmatch, others))) and not self._is_a_platforms(items):
            raise UserError(
                f"{source} holds {program} and {loose[0]}, which may be one student's files or "
                f"two students'. {ONE_FOLDER_EACH}"
            )
        return not loose

    def _class_inside(self, entries: list[Entry], in_zip: bool) -> tuple[Items, list[str]] | None:
        """Looks through wrapper folders, or one zip, for a class. A lone student is no wrapper."""
        items, strays = _top_level(entries)
        while not self._is_a_platforms(items):
            possible = [item for item, members in items.items() if _plain(item, members)]
            if len(possible) != 1:
                return None
            wrapper = possible[0]
            strays += [item for item in items if item != wrapper]
            first, *others = items[wrapper]
            if not others and first.is_zip and first.member is None:
                try:
                    entries = list_path(Path(str(first.source)), platforms.is_a_platforms_name)
                except Unreadable:
                    return None
                in_zip = True
            else:
                inside = ((entry.name.partition("/"), entry) for entry in entries)
                entries = [
                    entry._replace(name=name)
                    for (top, _, name), entry in inside
                    if name and top == wrapper
                ]
            items, litter = _top_level(entries)
            strays += litter
            if self._is_a_platforms(items) or self._is_a_class(items, wrapper, in_zip):
                return items, strays
        return None

    def _is_a_platforms(self, items: Items) -> bool:
        return bool(platforms.recognise_download(items, self._clues)[1])

    def _is_a_class(self, items: Items, wrapper: str, in_zip: bool) -> bool:
        config = self._config
        loose = [item for item in items if PYTHON.fullmatch(item)]
        if self._has_several:
            if (is_a_class := Level(items, config, wrapper).is_a_class(in_zip)) is not None:
                return is_a_class
        elif any(program_like(item, config) for item in items if not item.startswith("_")):
            return in_zip and len(loose) > 1 and config.program not in items
        holders = sum(map(self._holds_a_program, items.values()))
        has_email = any(students_named_by(item)[0].email for item in items if "." in item)
        return holders > 1 or has_email or (in_zip and len(loose) > 1)

    def _holds_a_program(self, members: list[Entry]) -> bool:
        return any(
            entry.is_zip or program_like(entry.name.rpartition("/")[2], self._config)
            for entry in members
        )


def _top_level(entries: list[Entry]) -> tuple[Items, list[str]]:
    """The names that could be work, and those that are passed over but worth a mention."""
    items: Items = {}
    strays = []
    for entry in entries:
        top, slash, _ = entry.name.partition("/")
        if entry.is_litter and slash:
            # A folder of nothing but litter is still somebody's.
            items.setdefault(top, [Entry(top + "/", 0, entry.source)])
        elif entry.is_litter or (entry.refused and "\\" in entry.name):
            if not MACHINE_MADE.fullmatch(top):
                strays.append(entry.name)
        else:
            items.setdefault(top, []).append(entry)
    for item, members in list(items.items()):
        inside = {entry.name.partition("/")[2] for entry in members}
        if inside >= REPORTS:  # of another run
            strays.append(item)
            del items[item]
    return items, strays


def _plain(item: str, members: list[Entry]) -> DownloadItem | None:
    if members[0].name != item:
        return DownloadItem(item, students_named_by(item))
    match = HANDED_IN.fullmatch(item)
    return DownloadItem(match[1], students_named_by(match[1]), item) if match else None

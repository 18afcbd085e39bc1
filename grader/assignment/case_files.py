"""Finds the cases in a folder. A file that looks like a case is used, or it stops the command."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import UserError

TYPED, INPUT, OUTPUT, DRIVER, WRITTEN = ".stdin", ".in", ".out", ".py", ".case"
SUFFIXES = (TYPED, INPUT, OUTPUT, DRIVER, WRITTEN)
LOOKS_LIKE_A_CASE = re.compile(
    r".*\.(out|ans|answer|expected|exp|input|output|stdout|(in|out|stdin)\.txt)"
    r"|(.*[-_. \d])?(in|input|out|output|expected)[-_. ]?\d*\.txt|test[-_\d].*\.py",
    re.IGNORECASE,
)
HIDDEN_FOLDER = re.compile(r"hidden([-_ ]?(test)?[-_ ]?(case)?s?)?", re.IGNORECASE)
ADVICE = (
    "A case is NAME.in or NAME.stdin, with NAME.out if you like; or a driver NAME.py with "
    "NAME.out. Rename it, list it under `files`, or move it away."
)


class CaseFiles(NamedTuple):
    """The files of one case."""

    name: str
    folders: tuple[str, ...]  # between the root and it
    by_suffix: dict[str, Path]
    named: dict[str, Path]  # neighbours that its driver or its typed lines name

    @property
    def path(self) -> Path:
        return next(
            self.by_suffix[suffix]
            for suffix in (WRITTEN, DRIVER, TYPED, INPUT)
            if suffix in self.by_suffix
        )


def find_cases(root: Path, used: Collection[Path], programs: Collection[str]) -> list[CaseFiles]:
    """In natural order. `used` are the files that config.yaml has another use for."""
    found: list[CaseFiles] = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        paths = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        inside = tuple(parent[len(str(root)) :].split(os.sep)[1:])
        found += _cases_among(paths, inside, used, programs)

    def order(case: CaseFiles) -> tuple[str, tuple[str, ...]]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), case.name), case.folders

    return sorted(found, key=order)


def is_hidden_folder(name: str, groups: Collection[str] = ()) -> bool:
    """A group may well be called `hidden-words`. No other folder is, unless it is meant."""
    has_the_word = re.search("(?i)(?<![a-z])hidden(?![a-z])", name) and name not in groups
    return bool(HIDDEN_FOLDER.fullmatch(name) or has_the_word)


def _cases_among(
    paths: list[Path], folders: tuple[str, ...], used: Collection[Path], programs: Collection[str]
) -> Iterator[CaseFiles]:
    stems: dict[str, dict[str, Path]] = {}
    for path in paths:
        suffix = path.suffix.lower()
        is_module = suffix == DRIVER and (path in used or path.name in programs)
        if suffix in SUFFIXES and not is_module:
            stems.setdefault(path.stem, {})[suffix] = path
    for own in stems.values():
        if OUTPUT not in own and TYPED not in own:
            own.pop(DRIVER, None)
    answers = {own[OUTPUT] for own in stems.values() if OUTPUT in own and len(own) > 1}
    offered = [path for path in paths if path not in answers and path.name not in programs]
    cases = [
        CaseFiles(name, folders, own, _named_by(own, offered))
        for name, own in stems.items()
        if own.keys() - {OUTPUT}
    ]
    data = {path for case in cases for path in case.named.values()} | set(used)
    cases = [case for case in cases if list(case.by_suffix) != [INPUT] or case.path not in data]
    taken = data | {path for case in cases for path in case.by_suffix.values()}
    for path in paths:
        if path not in taken and LOOKS_LIKE_A_CASE.fullmatch(path.name):
            raise UserError(f"{path} looks like part of a case, but no case uses it. {ADVICE}")
    return iter(cases)


def modules_named(script: str) -> set[str]:
    """The files that a script's imports could mean."""
    lines = re.findall(r"(?m)^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", script)
    listed = (part for module, several in lines for part in (module or several).split(","))
    return {re.split(r"\W", part.strip())[0] + ".py" for part in listed}


def _named_by(own: dict[str, Path], offered: list[Path]) -> dict[str, Path]:
    """With what those files name in turn, if they are modules."""
    named = {own[INPUT].name: own[INPUT]} if TYPED in own and INPUT in own else {}
    waiting = [own[suffix] for suffix in (DRIVER, TYPED) if suffix in own]
    for naming in waiting:
        text = naming.read_text("utf-8-sig", "replace")
        words = {*re.findall(r"[\w.-]+", text), *text.split("\n")}
        if naming.suffix == DRIVER:
            words |= modules_named(text)
        found = {path.name: path for path in offered if path.name in words and path not in waiting}
        waiting += [path for path in found.values() if path.suffix == DRIVER]
        named |= found
    return named

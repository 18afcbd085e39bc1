"""Finds the program among one submission's files, and loads what it needs in order to run."""

import posixpath
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment.config import Config
from grader.errors import UserError
from grader.notes import Note, NoteKind
from grader.results import Finding, FindingKind
from grader.submissions.source import UNREADABLE, Source, unreadable

if TYPE_CHECKING:
    from grader.submissions.archives import Entry

MAX_SOURCE_BYTES = 1 << 20
# What is copied into each case's folder. The program's modules come first.
MAX_COPIED_BYTES = 8 << 20
MAX_COPIED_FILES = 200
MAX_NAME_BYTES = 200
PYTHON = re.compile(r".*\.py(\.txt)?", re.IGNORECASE | re.DOTALL)


class SubmittedFiles(NamedTuple):
    files: dict[str, bytes]  # the program is under the name that the assignment expects
    names: frozenset[str]  # of the files as they were handed in
    program_path: str = ""  # inside the submission, as handed in
    problem: Finding | None = None
    needs_a_person: bool = False  # the problem is no proof that the work deserves 0
    notes: tuple[Note, ...] = ()

    @property
    def program_name(self) -> str:
        return posixpath.basename(self.program_path)

    def source(self, program: str) -> Source | Finding:
        """The program ready to run, or the reason why there is none."""
        if self.problem:
            return self.problem
        try:
            return Source(program, self.files)
        except UNREADABLE as error:
            return unreadable(program, self.files[program], error)


def load_path(path: Path, config: Config) -> SubmittedFiles:
    """For one file, folder or zip that somebody names."""
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    if path.is_dir() or path.suffix.lower() == ".zip":
        from grader.submissions.archives import Entry, list_path

        if path.is_dir():
            return load_submission(list_path(path), config)
        return load_submission([Entry(path.name, path.stat().st_size, str(path))], config)
    if path.is_symlink():
        return held_back(FindingKind.UNREADABLE, f"{path.name} is a link, which is not followed.")
    if path.stat().st_size > MAX_SOURCE_BYTES:
        return _too_large(path.name)
    files = load_solution(path, config.program).files
    folder = path.parent.resolve()
    beside = [name for name in config.expected_files[1:] if _is_plain_file(folder / name)]
    files |= {name: (folder / name).read_bytes() for name in beside}
    # Whoever names some quite other file knows that it is not called what the handout says.
    name = path.name if resembles(path.name, config.program) else config.program
    return _checked(SubmittedFiles(files, frozenset([path.name, *beside]), name), config)


def load_solution(path: Path, program: str) -> SubmittedFiles:
    """One file, with those of its neighbours that it imports."""
    if not path.is_file():
        raise UserError(f"There is no solution {path}.")
    files, folder = {program: path.read_bytes()}, path.resolve().parent
    try:
        while wanted := [
            name
            for name in Source(program, files).module_files()
            if name not in files and _is_plain_file(folder / name)
        ]:
            files |= {name: (folder / name).read_bytes() for name in wanted}
    except UNREADABLE:
        pass  # grading will say so
    return SubmittedFiles(files, frozenset(files), program)


def load_submission(entries: Iterable["Entry"], config: Config) -> SubmittedFiles:
    from grader.submissions.archives import Unreadable, unpacked

    try:
        return _load(unpacked(list(entries)), config)
    except Unreadable as error:
        return held_back(FindingKind.UNREADABLE, str(error))


def held_back(kind: FindingKind, message: str) -> SubmittedFiles:
    finding = Finding(kind, message, "Nothing was graded: a person has to look at it first.")
    return SubmittedFiles({}, frozenset(), problem=finding, needs_a_person=True)


def resembles(name: str, expected: str) -> bool:
    """Whether `Lab Two (1).py.txt` and its like are meant as `lab_two.py`."""
    stem, _, ending = expected.lower().rpartition(".")
    match = re.fullmatch(rf"(.*?)(\.{re.escape(ending)})+(\.txt)?", name.lower(), re.DOTALL)
    if match is None or (re.search("(?<![a-z])test", match[1]) and "test" not in stem):
        return False
    return _letters(stem) in _letters(match[1])


def _load(everything: list["Entry"], config: Config) -> SubmittedFiles:
    notes = tuple(
        Note(NoteKind.NOT_READ, {"file": one.name, "reason": one.refused})
        for one in everything
        if one.refused
    )
    entries = [entry for entry in everything if not entry.refused]
    names = frozenset(posixpath.basename(entry.name) for entry in entries)
    candidates = _candidates(entries, config.program, config)
    if any(entry.size > MAX_SOURCE_BYTES for entry in candidates):
        return _too_large(max(candidates, key=lambda entry: entry.size).name)
    if len({entry.read() for entry in candidates}) > 1:
        listed = ", ".join(entry.name for entry in candidates[:20])
        return held_back(
            FindingKind.FILE_NAME, f"Several files could be {config.program}: {listed}."
        )
    files: dict[str, bytes] = {}
    if candidates:
        files, left_out = _files_beside(candidates[0], entries, config.program)
        twins = [one.name for one in entries if one.name.endswith("/" + config.program)]
        if others := [name for name in twins if name != candidates[0].name]:
            facts = {"file": candidates[0].name, "others": ", ".join(others[:10])}
            notes += (Note(NoteKind.PASSED_OVER, facts),)
        if left_out:
            notes += (Note(NoteKind.SURPLUS_FILES, {"count": str(left_out)}),)
    for name in config.expected_files[1:]:
        found = _candidates(entries, name, config)
        if found and name not in files and found[0].size <= MAX_SOURCE_BYTES:
            files[name] = found[0].read()
    if candidates:
        return _checked(SubmittedFiles(files, names, candidates[0].name, notes=notes[:20]), config)
    listed = ", ".join(entry.name for entry in entries[:10])
    found_text = f"The submission holds: {listed}." if entries else "The submission is empty."
    finding = Finding(FindingKind.FILE_NAME, f"There is no {config.program}. {found_text}")
    may_hold_it = any(
        re.search(r"\.(rar|7z|tar|gz|tgz|ipynb|html)$", name, re.IGNORECASE) for name in names
    )
    return SubmittedFiles(files, names, "", finding, bool(notes) or may_hold_it, notes[:20])


def _candidates(entries: list["Entry"], expected: str, config: Config) -> list["Entry"]:
    """The best-matching files."""
    ours = {"check.py", *(posixpath.basename(name) for name in config.kit + config.starter_code)}
    named = [(posixpath.basename(entry.name), entry) for entry in entries]
    exact = [entry for name, entry in named if name == expected]
    if exact:
        folders = [entry.name.removesuffix(expected) for entry in exact]
        top = min(folders, key=len)
        # What lies below the top one is an old version; what lies elsewhere is a rival.
        return [one for one in exact if one.name == top + expected or not one.name.startswith(top)]
    near = [entry for name, entry in named if resembles(name, expected)]
    if near or expected != config.program:
        return near
    return [entry for name, entry in named if PYTHON.fullmatch(name) and name not in ours]


def _files_beside(
    program: "Entry", entries: list["Entry"], name: str
) -> tuple[dict[str, bytes], int]:
    prefix = program.name[: program.name.rfind("/") + 1]
    beside = [one for one in entries if one.name.startswith(prefix) and one is not program]
    beside.sort(key=lambda one: (not one.name.endswith(".py"), one.name.count("/"), one.size))
    files, room = {name: program.read()}, MAX_COPIED_BYTES
    folders: set[str] = set()
    for entry in beside[:MAX_COPIED_FILES]:
        path = entry.name[len(prefix) :]
        limit = min(room, MAX_SOURCE_BYTES if path.endswith(".py") else room)
        parents = {path[: match.start()] for match in re.finditer("/", path)}
        if entry.size <= limit and _fits(path, parents, files, folders):
            files[path] = entry.read()
            room -= entry.size
            folders |= parents
    return files, len(beside) + 1 - len(files)


def _fits(path: str, parents: set[str], files: Collection[str], folders: set[str]) -> bool:
    """A zip can use one name for both a file and a folder, or a name no disk would take."""
    is_free = path not in files and path not in folders and parents.isdisjoint(files)
    return is_free and len(path.encode()) <= MAX_NAME_BYTES and not re.search(r"[\0:\\]", path)


def _checked(submitted: SubmittedFiles, config: Config) -> SubmittedFiles:
    if submitted.files[config.program].removeprefix(b"\xef\xbb\xbf").strip():
        return submitted
    finding = Finding(
        FindingKind.EMPTY_FILE, f"{submitted.program_name} is empty.", "Was it saved?"
    )
    return submitted._replace(problem=finding)


def _too_large(name: str) -> SubmittedFiles:
    return held_back(FindingKind.UNREADABLE, f"{name} is larger than {MAX_SOURCE_BYTES >> 20} MB.")


def _is_plain_file(path: Path) -> bool:
    try:
        return path.is_file() and path.resolve() == path
    except OSError:
        return False


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)

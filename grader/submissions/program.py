"""Finds the programs among one submission's files, and loads what they need in order to run."""

import posixpath
import re
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from grader.assignment.config import Config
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
PYTHON = re.compile(r".*\.pyw?(\.txt)?", re.IGNORECASE | re.DOTALL)
ENDINGS = re.compile(r"( ?\(\d+\))?(\.pyw?)+(\.txt)?$")
MAY_HOLD_THE_PROGRAM = re.compile(
    r"\.(rar|7z|tar|[gx]z|t[gx]z|t?bz2?|zst|zipx|sitx?|ipynb|html|pyc)$", re.IGNORECASE
)
PLAIN_FILES = "Hand in only the files that the handout asks for, as your editor saves them."


class SubmittedFiles(NamedTuple):
    """One submission, read into memory."""

    files: dict[str, bytes]  # each program is under the name that the assignment expects
    names: frozenset[str]  # of the files as they were handed in
    program_paths: dict[str, str] = {}  # noqa: RUF012 - inside the submission, as handed in
    problem: Finding | None = None  # why nothing at all can be run
    needs_a_person: bool = False  # the problem is no proof that the work deserves 0
    notes: tuple[Note, ...] = ()

    def name_of(self, program: str) -> str:
        """What it was called; empty if it is missing."""
        return posixpath.basename(self.program_paths.get(program, ""))

    def source(self, program: str, also: Collection[str] = ()) -> Source | Finding:
        """The program ready to run, or the reason why there is none. Raises TooLarge."""
        if self.problem:
            return self.problem
        if program not in self.program_paths:
            return Finding(FindingKind.FILE_NAME, f"There is no {program}.", _supply([program]))
        if not self.files[program].removeprefix(b"\xef\xbb\xbf").strip():
            return Finding(
                FindingKind.EMPTY_FILE, f"{self.name_of(program)} is empty.", "Was it saved?"
            )
        try:
            return Source(program, self.files, also)
        except UNREADABLE as error:
            return unreadable(program, self.files[program], error)


def load_submission(entries: Iterable["Entry"], config: Config) -> SubmittedFiles:
    from grader.submissions.archives import Unreadable, unpacked

    try:
        return _load(unpacked(list(entries)), config)
    except Unreadable as error:
        return held_back(FindingKind.UNREADABLE, str(error))


def held_back(kind: FindingKind, message: str, remedy: str = PLAIN_FILES) -> SubmittedFiles:
    """`remedy` is for the student. Staff find the message among the work that is not graded."""
    finding = Finding(kind, message, remedy)
    return SubmittedFiles({}, frozenset(), problem=finding, needs_a_person=True)


def resembles(name: str, expected: str) -> bool:
    """Whether `Lab Two (1).py.txt` and its like are meant as `lab_two.py`."""
    stem, _, ending = expected.lower().rpartition(".")
    match = re.fullmatch(rf"(.*?)(\.{re.escape(ending)}w?)+(\.txt)?", name.lower(), re.DOTALL)
    if match is None or (re.search("(?<![a-z])test", match[1]) and "test" not in stem):
        return False
    return _letters(stem) in _letters(match[1])


def program_like(name: str, config: Config) -> str:
    """The program that a file's name resembles most, if any."""
    fitting = [program for program in config.programs if resembles(name, program)]
    return name if name in fitting else max(fitting, key=len, default="")


def program_named(name: str, config: Config) -> str:
    """The same, for a name that adds nothing, such as a student's: `Lab Two (1).py` does not."""
    stem = _letters(ENDINGS.sub("", name.lower()))
    program = program_like(name, config)
    return program if name == program or stem == _letters(program.lower()[:-3]) else ""


def without_outputs(files: dict[str, bytes], config: Config) -> dict[str, bytes]:
    outputs = config.written_files
    return {name: data for name, data in files.items() if name not in outputs}


def _load(everything: list["Entry"], config: Config) -> SubmittedFiles:
    notes = [
        Note(NoteKind.NOT_READ, {"file": entry.name, "reason": entry.refused})
        for entry in everything
        if entry.refused
    ]
    entries = [entry for entry in everything if not entry.refused]
    names = frozenset(posixpath.basename(entry.name) for entry in entries)
    found: dict[str, Entry] = {}
    for program in config.programs:
        if candidates := _candidates(entries, program, config):
            if held := _unless_clear(candidates, [program]):
                return held
            found[program] = candidates[0]
    missing = [program for program in config.programs if program not in found]
    if missing and len(config.programs) > 1:
        from grader.submissions.misnamed import spare_files

        code = [entry for entry in entries if PYTHON.fullmatch(entry.name)]
        if spare := spare_files(code, found, config):
            if held := _unless_clear(spare, missing):
                return held
            found[missing.pop()] = spare[0]
    # Any of these could be what is missing, so its absence is no proof of a 0.
    unclaimed = [entry for entry in entries if entry not in found.values()]
    is_doubtful = bool(notes) or any(MAY_HOLD_THE_PROGRAM.search(entry.name) for entry in unclaimed)
    files = without_outputs(_files_of(found, entries, config, notes), config)
    paths = {program: entry.name for program, entry in found.items()}
    submitted = SubmittedFiles(files, names, paths, notes=tuple(notes[:20]))
    if missing and (is_doubtful or not found):
        listed = ", ".join(entry.name for entry in entries[:10])
        holds = f"The submission holds: {listed}." if entries else "The submission is empty."
        message = f"There is no {' or '.join(missing)}. {holds}"
        problem = Finding(FindingKind.FILE_NAME, message, _supply(missing))
        return submitted._replace(problem=problem, needs_a_person=is_doubtful)
    return submitted


def _unless_clear(candidates: list["Entry"], programs: list[str]) -> SubmittedFiles | None:
    """Holds the submission, unless there is one file to take for one program."""
    if any(entry.size > MAX_SOURCE_BYTES for entry in candidates):
        return too_large(max(candidates, key=lambda entry: entry.size).name)
    listed, wanted = ", ".join(entry.name for entry in candidates[:20]), " or ".join(programs)
    if len(programs) > 1:
        return held_back(
            FindingKind.FILE_NAME,
            f"There is no {wanted}, but one of them could be under another name: {listed}.",
            "Name each program as the handout does, and leave out any that it does not ask for.",
        )
    if len({entry.read() for entry in candidates}) > 1:
        return held_back(
            FindingKind.FILE_NAME,
            f"Several files could be {wanted}: {listed}.",
            f"Keep only the one that you want graded, and name it {wanted}.",
        )
    return None


def _supply(programs: list[str]) -> str:
    return f"Save your code as {' and '.join(programs)}, and hand that in."


def _files_of(
    found: dict[str, "Entry"], entries: list["Entry"], config: Config, notes: list[Note]
) -> dict[str, bytes]:
    """Adds to `notes` what it passes over."""
    files: dict[str, bytes] = {}
    left_out = 0
    for program, entry in found.items():
        beside, surplus = _files_beside(entry, entries, program)
        files, left_out = beside | files | {program: beside[program]}, max(left_out, surplus)
        twins = [other.name for other in entries if other.name.endswith("/" + program)]
        if others := [name for name in twins if name != entry.name]:
            facts = {"file": entry.name, "others": ", ".join(others[:10])}
            notes.append(Note(NoteKind.PASSED_OVER, facts))
    if left_out:
        notes.append(Note(NoteKind.SURPLUS_FILES, {"count": str(left_out)}))
    for name in config.expected_files[len(config.programs) :]:
        candidates = _candidates(entries, name, config)
        if candidates and name not in files and candidates[0].size <= MAX_SOURCE_BYTES:
            files[name] = candidates[0].read()
    return files


def _candidates(entries: list["Entry"], expected: str, config: Config) -> list["Entry"]:
    """The best-matching files."""
    named = [(posixpath.basename(entry.name), entry) for entry in entries]
    exact = [entry for name, entry in named if name == expected]
    if exact:
        folders = [entry.name.removesuffix(expected) for entry in exact]
        top = min(folders, key=len)
        # What lies below the top one is an old version; what lies elsewhere is a rival.
        return [
            entry
            for entry in exact
            if entry.name == top + expected or not entry.name.startswith(top)
        ]
    # part2.py resembles part.py too, but belongs to the program that it fits more closely.
    longer = [other for other in config.programs if len(other) > len(expected)]
    near = [
        entry
        for name, entry in named
        if resembles(name, expected) and not any(resembles(name, other) for other in longer)
    ]
    if near or (expected,) != config.programs:
        return near
    starters = set(map(posixpath.basename, config.starter_code))
    tools = {"check.py", *map(posixpath.basename, config.kit)} - starters
    code = [(name, entry) for name, entry in named if PYTHON.fullmatch(name) and name not in tools]
    # With nothing else there, the student has worked in the starter file itself.
    return [entry for name, entry in code if name not in starters] or [entry for _, entry in code]


def _files_beside(
    program: "Entry", entries: list["Entry"], name: str
) -> tuple[dict[str, bytes], int]:
    prefix = program.name[: program.name.rfind("/") + 1]
    beside = [entry for entry in entries if entry.name.startswith(prefix) and entry is not program]
    beside.sort(
        key=lambda entry: (not entry.name.endswith(".py"), entry.name.count("/"), entry.size)
    )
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


def too_large(name: str) -> SubmittedFiles:
    return held_back(FindingKind.UNREADABLE, f"{name} is larger than {MAX_SOURCE_BYTES >> 20} MB.")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)

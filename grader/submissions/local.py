"""One file, folder or zip that somebody names on the command line."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from grader.assignment.config import Config
from grader.errors import UserError
from grader.results import FindingKind
from grader.submissions.program import (
    MAX_COPIED_BYTES,
    MAX_COPIED_FILES,
    MAX_SOURCE_BYTES,
    SubmittedFiles,
    held_back,
    load_submission,
    program_like,
    program_named,
    too_large,
    without_outputs,
)
from grader.submissions.source import UNREADABLE, Source, TooLarge

# Other programs, other people's work, cases, and what belongs to the kit or the assignment.
NOT_DATA = (".py", ".pyc", ".zip", ".html", ".in", ".stdin", ".out", ".case")
NOT_THE_STUDENTS = {"testcases", "grader_engine", "node_modules", "__pycache__", "__MACOSX"}
MARKS_OF_OTHER_FOLDERS = {"pyvenv.cfg", "config.yaml", "results.json", "grader_engine"}
MAX_LOOKED_AT = 2000


def load_path(path: Path, config: Config, also: Collection[str] = ()) -> SubmittedFiles:
    """`also` are the modules that the instructor's own files import."""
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
        return too_large(path.name)
    return _load_file(path, config, also)


def load_solution(path: Path, program: str, also: Collection[str] = ()) -> SubmittedFiles:
    """One file, with those of its neighbours that it imports."""
    if not path.is_file():
        raise UserError(f"There is no solution {path}.")
    files, folder = {program: path.read_bytes()}, path.resolve().parent
    try:
        while wanted := [
            name
            for name in Source(program, files, also).module_files()
            if name not in files and _is_plain_file(folder / name)
        ]:
            files |= {name: (folder / name).read_bytes() for name in wanted}
    except (*UNREADABLE, TooLarge):
        pass  # grading will say so
    return SubmittedFiles(files, frozenset(files), {program: program})


def _load_file(path: Path, config: Config, also: Collection[str]) -> SubmittedFiles:
    folder = path.parent.resolve()
    fitting, others = program_like(path.name, config), _programs_in(folder, config)
    absent = [name for name in config.programs if name not in others]
    program = fitting or (absent or config.programs)[0]
    others.pop(program, None)
    # Whoever names some quite other file knows that it is not called what the handout says.
    paths = {program: path.name if fitting else program}
    files = without_outputs(dict(_data_beside(folder)), config)
    beside = [
        name
        for name in config.expected_files[len(config.programs) :]
        if _is_plain_file(folder / name)
    ]
    for name, handed in others.items():
        files |= load_solution(folder / handed, name, also).files
    files |= {name: (folder / name).read_bytes() for name in beside}
    files |= load_solution(path, program, also).files
    return SubmittedFiles(files, frozenset([path.name, *others.values(), *beside]), paths | others)


def _programs_in(folder: Path, config: Config) -> dict[str, str]:
    """What each is called there, if there are several. The exact name comes first."""
    if len(config.programs) == 1:
        return {}
    listed = sorted(os.listdir(folder)) if os.access(folder, os.R_OK) else []
    return {
        program: name
        for name in [*listed, *config.programs]
        if (program := program_named(name, config)) and _is_plain_file(folder / name)
    }


def _data_beside(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The files that a folder handed in would bring, within the same limits."""
    room = MAX_COPIED_BYTES
    found = sorted(_files_below(folder), key=lambda pair: (pair[0].count("/"), pair[1]))
    for name, size in found[:MAX_COPIED_FILES]:
        if size <= room and os.access(folder / name, os.R_OK):
            room -= size
            yield name, (folder / name).read_bytes()


def _files_below(root: Path) -> Iterator[tuple[str, int]]:
    folders, seen = [""], 0
    for prefix in folders:
        if seen > MAX_LOOKED_AT or not os.access(root / prefix, os.R_OK | os.X_OK):
            continue
        entries = [entry for entry in os.scandir(root / prefix) if not entry.name.startswith(".")]
        names, seen = {entry.name for entry in entries}, seen + len(entries)
        if prefix and names & MARKS_OF_OTHER_FOLDERS:
            continue
        # In an assignment's own folder, all that lies below is the instructor's.
        is_assignment = "config.yaml" in names and bool(names & {"reference", "testcases"})
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if not is_assignment and entry.name not in NOT_THE_STUDENTS:
                    folders.append(f"{prefix}{entry.name}/")
            elif _is_data(entry) and not (is_assignment and entry.name == "config.yaml"):
                yield prefix + entry.name, entry.stat().st_size


def _is_data(entry: os.DirEntry[str]) -> bool:
    return entry.is_file(follow_symlinks=False) and not entry.name.lower().endswith(NOT_DATA)


def _is_plain_file(path: Path) -> bool:
    try:
        return path.is_file() and path.resolve() == path
    except OSError:
        return False

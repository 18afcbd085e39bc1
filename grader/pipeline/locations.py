"""Where staff find a submission on disk, to check it by itself."""

import os
from pathlib import Path

from grader.assignment import Assignment
from grader.submissions.attempts import Submission
from grader.submissions.program import PYTHON, program_like


def location_of(submission: Submission, assignment: Assignment) -> str:
    """Its folder, or else its one file, from the assignment's folder. Empty inside a zip."""
    paths = {
        entry.name: Path(entry.source).as_posix()
        for entry in submission.entries
        if isinstance(entry.source, str) and entry.member is None and not entry.name.endswith("/")
    }
    own_folders = [
        path[: -len(name) - 1] for name, path in paths.items() if path.endswith("/" + name)
    ]
    is_loose = any(upload.original_name for upload in submission.info.uploads)
    names = [name for name in paths if program_like(name, assignment.config)]
    names += [name for name in paths if PYTHON.fullmatch(name) or name.lower().endswith(".zip")]
    found = [paths[name] for name in names] if is_loose else own_folders
    if not found:
        return ""
    try:
        return Path(os.path.relpath(found[0], assignment.folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return found[0]

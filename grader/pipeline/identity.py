"""Tells a mended or moved assignment from another one that is given the same reports folder."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from grader.assignment import Assignment
from grader.errors import UserError
from grader.files import digest_of, text_digest


class Identity(NamedTuple):
    """The assignment that a reports folder is for."""

    home: str
    title: str
    program: str
    answers: str  # a digest of the reference, or of the stated outputs where there is none
    inputs: tuple[str, ...]  # a digest of each case's
    schedule: str  # the due date and the gradebook's column
    is_trial: bool


def identity_of(assignment: Assignment, is_trial: bool) -> Identity:
    config = assignment.config
    sources = sorted(assignment.reference.parent.glob("*.py"))
    answers = [text_digest(path.read_bytes()) for path in sources]
    return Identity(
        home=str(assignment.folder.resolve()),
        title=config.title,
        program=" ".join(config.programs),
        answers=digest_of(answers or [case.stated_output for case in assignment.cases]),
        inputs=tuple(sorted({digest_of([case.text])[:12] for case in assignment.cases})),
        schedule=f"{config.late.due if config.late else ''} {config.gradebook_column}",
        is_trial=is_trial,
    )


def is_a_copy(old: Identity, new: Identity) -> bool:
    return old.home != new.home and Path(old.home, "config.yaml").exists()


def differences(old: Identity, new: Identity, is_other_work: Callable[[], bool]) -> list[str]:
    """What shows `new` to be another assignment. Empty if it is the same one."""
    shared = len(set(old.inputs) & set(new.inputs))
    signs = {
        "title": _is_retitled(old.title, new.title),
        "program": old.program != new.program,
        "reference": old.answers != new.answers,
        "cases": 2 * shared < min(len(old.inputs), len(new.inputs)) and not new.is_trial,
    }
    found = [name for name, differs in signs.items() if differs]
    if is_a_copy(old, new):  # the original is still there, so any change makes this another
        signs |= {
            "title": old.title != new.title,
            "due date or column": old.schedule != new.schedule,
        }
        return [name for name, differs in signs.items() if differs]
    is_renamed = are_numbered_apart(Path(old.home).name, Path(new.home).name)
    if are_numbered_apart(old.title, new.title) or len(found) > 1 or (found and is_renamed):
        return found
    return [*found, "students' files"] if found and is_other_work() else []


def are_numbered_apart(first: str, second: str) -> bool:
    """`Lab 5` and `Lab 6`, but not `Lab 5` and `Lab 5 (2031)`."""
    ours, theirs = (set(map(int, re.findall(r"\d{1,9}", title))) for title in (first, second))
    return not (ours <= theirs or theirs <= ours)


def another_assignment(out: Path, name: str, found: list[str], evidence: Path) -> UserError:
    return UserError(
        f"{out} holds the reports and marks of another assignment, `{name}` "
        f"(what differs: {', '.join(found)}). Nothing was changed.\n"
        f"For a new assignment, give a new folder with --out, or move {out} away.\n"
        f"If it is the same one, delete just {evidence} and run again. All marks are kept."
    )


def _is_retitled(first: str, second: str) -> bool:
    """Adding or dropping words is not."""
    ours, theirs = (set(re.findall(r"\w+", title.casefold())) for title in (first, second))
    return are_numbered_apart(first, second) or not (ours <= theirs or theirs <= ours)

"""reference/solutions.yaml: the assignment's own solutions, each with what it must earn."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.assignment import Assignment
from grader.assignment.schema import Document
from grader.files import read_text


class Edit(NamedTuple):
    replace: str
    by: str


class Listed(NamedTuple):
    file: str = ""  # beside solutions.yaml; the reference if left out
    edits: tuple[Edit, ...] = ()
    score: tuple[Fraction, ...] = ()  # lowest and highest
    finding: tuple[str, ...] = ()  # the codes that must come first


class Listing(NamedTuple):
    right: dict[str, Listed] = {}  # noqa: RUF012
    faulty: dict[str, Listed] = {}  # noqa: RUF012


class Solution(NamedTuple):
    name: str
    path: Path
    source: str
    score: tuple[Fraction, ...] = ()
    findings: tuple[str, ...] = ()  # none for a right solution


def read_solutions(assignment: Assignment) -> list[Solution]:
    """The reference first."""
    reference = assignment.reference
    solutions = [Solution("reference", reference, read_text(reference))]
    path = reference.with_name("solutions.yaml")
    if not path.exists():
        return solutions
    document = Document(path)
    for kind, entries in document.read(Listing)._asdict().items():
        for name, listed in entries.items():
            key = f"{kind}.{name}"
            if (kind == "faulty") != bool(listed.finding) or len(listed.score) not in (0, 2):
                document.refuse(key, "only a faulty one has `finding`, and `score: [low, high]`.")
            file = path.parent / listed.file if listed.file else reference
            source = read_text(file)
            for number, edit in enumerate(listed.edits, 1):
                if (count := source.count(edit.replace)) != 1:
                    document.refuse(f"{key}.edits[{number}]", f"it fits {count} places, not one.")
                source = source.replace(edit.replace, edit.by)
            solutions.append(Solution(name, file, source, listed.score, listed.finding))
    return solutions

"""reference/solutions.yaml: the assignment's own solutions, each with what it must earn."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.assignment import Assignment
from grader.assignment.schema import Document
from grader.errors import did_you_mean
from grader.files import read_text


class Edit(NamedTuple):
    """Text that stands once in a solution, and what to put there."""

    replace: str
    by: str


class Listed(NamedTuple):
    """One entry of solutions.yaml."""

    program: str = ""  # where there are several; by default the first
    file: str = ""  # beside solutions.yaml; the reference if left out
    edits: tuple[Edit, ...] = ()
    score: tuple[Fraction, ...] = ()  # lowest and highest
    finding: tuple[str, ...] = ()  # the codes that must come first


class Listing(NamedTuple):
    """The whole file."""

    right: dict[str, Listed] = {}  # noqa: RUF012
    faulty: dict[str, Listed] = {}  # noqa: RUF012


class Solution(NamedTuple):
    """A program whose worth is known."""

    name: str
    program: str
    path: Path
    source: str
    score: tuple[Fraction, ...] = ()
    findings: tuple[str, ...] = ()  # none for a right solution


def read_solutions(assignment: Assignment) -> list[Solution]:
    """The reference first."""
    reference, config = assignment.reference, assignment.config
    solutions = []
    if reference.exists():
        solutions.append(Solution("reference", config.program, reference, read_text(reference)))
    path = reference.with_name("solutions.yaml")
    if not path.exists():
        return solutions
    document = Document(path)
    for kind, entries in document.read(Listing)._asdict().items():
        for name, listed in entries.items():
            key = f"{kind}.{name}"
            if (kind == "faulty") != bool(listed.finding) or len(listed.score) not in (0, 2):
                document.refuse(key, "only a faulty one has `finding`, and `score: [low, high]`.")
            if (program := listed.program or config.program) not in config.programs:
                document.refuse(f"{key}.program", did_you_mean(program, config.programs))
            file = path.parent / listed.file if listed.file else assignment.reference_of(program)
            source = read_text(file)
            for number, edit in enumerate(listed.edits, 1):
                if (count := source.count(edit.replace)) != 1:
                    document.refuse(f"{key}.edits[{number}]", f"it fits {count} places, not one.")
                source = source.replace(edit.replace, edit.by)
            solutions.append(Solution(name, program, file, source, listed.score, listed.finding))
    return solutions

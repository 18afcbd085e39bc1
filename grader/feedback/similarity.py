"""Ranks pairs of programs by how much code they share, with copydetect. It never scores."""

import contextlib
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.assignment import Assignment
from grader.assignment.solutions import read_solutions
from grader.errors import UserError, how_to_add
from grader.files import read_text, split_lines
from grader.submissions.attempts import Submission
from grader.submissions.source import Source, TooLarge, source_lines

try:
    import numpy
    from copydetect import CodeFingerprint, compare_files
except ImportError:
    raise UserError(f"--similarity needs copydetect. {how_to_add('similarity')}.") from None

MATCH_LENGTH = 25  # in characters, once names are blanked and comments are gone
LISTED_FROM = 0.6
FEWEST_MATCHES = 40  # below this, programs are too short for a likeness to mean anything
MAX_PAIRS = 100
MAX_CHARACTERS = 100_000
RUN = re.compile(b"\0+|\1+")
DOCSTRING = re.compile(r"(?ms)^[ \t]*[rR]?(\"\"\"|''').*?\1[ \t]*$")


class Stretch(NamedTuple):
    """A piece of one program's text."""

    text: str
    is_shared: bool = False


class Line(NamedTuple):
    """One line of a program."""

    file: str
    number: int
    stretches: list[Stretch]


class Side(NamedTuple):
    """One program of a pair."""

    name: str  # a submission's id, or what one of the assignment's own solutions is called
    lines: list[Line]


class Pair(NamedTuple):
    """Two programs that are alike."""

    sides: list[Side]
    percent: int


class Similarity(NamedTuple):
    """How alike a class's programs are."""

    pairs: list[Pair]  # the most alike
    total: int
    too_short: list[str]  # ids
    compared: int


class _Program(NamedTuple):
    name: str
    files: dict[str, list[str]]

    @property
    def text(self) -> str:
        lines = (line for lines in self.files.values() for line in lines)
        return "\n".join(lines)[:MAX_CHARACTERS].expandtabs(4)


def similar_pairs(assignment: Assignment, submissions: Sequence[Submission]) -> Similarity:
    config = assignment.config
    starter: set[int] = set()
    for name in config.starter_code + config.kit:
        starter |= _fingerprint(read_text(assignment.folder / name).expandtabs(4)).hashes
    programs = [_Program(found.info.id, _code_of(found, assignment)) for found in submissions]
    programs += [
        _Program(
            f"the assignment's own solution ({solution.name})",
            {config.program: split_lines(solution.source)},
        )
        for solution in read_solutions(assignment)
        if not solution.findings
    ]
    hashes = [
        numpy.fromiter(_fingerprint(program.text).hashes - starter, numpy.int64)
        for program in programs
    ]
    ranked, total = _ranked(hashes, len(submissions))
    pairs = [
        Pair(_sides([programs[first], programs[second]], starter), int(100 * share))
        for share, first, second in ranked
    ]
    too_short = [
        found.info.id
        for found, own in zip(submissions, hashes, strict=False)
        if len(own) < FEWEST_MATCHES
    ]
    return Similarity(pairs, total, too_short, len(submissions) - len(too_short))


def _ranked(hashes: list[Any], students: int) -> tuple[list[tuple[float, int, int]], int]:
    """Counts shared fingerprints through one index, where copydetect would go pair by pair."""
    sizes = numpy.array([len(own) for own in hashes])
    owners = numpy.repeat(numpy.arange(len(hashes)), sizes)
    everything = numpy.concatenate(hashes)
    order = numpy.argsort(everything)
    everything, owners = everything[order], owners[order]
    best: list[tuple[float, int, int]] = []
    total = 0
    for first, own in enumerate(hashes[:students]):
        if len(own) < FEWEST_MATCHES:
            continue
        bounds = [numpy.searchsorted(everything, own, side) for side in ("left", "right")]
        holders = numpy.concatenate([owners[start:end] for start, end in zip(*bounds, strict=True)])
        shared = numpy.bincount(holders, minlength=len(hashes))
        shares = 2 * shared / (sizes + len(own))
        shares[: first + 1] = 0
        shares[sizes < FEWEST_MATCHES] = 0
        alike = numpy.flatnonzero(shares >= LISTED_FROM)
        total += len(alike)
        top = alike[numpy.argsort(-shares[alike], kind="stable")[:MAX_PAIRS]]
        best += [(float(shares[second]), first, int(second)) for second in top]
        best = sorted(best, key=lambda pair: (-pair[0], pair[1:]))[:MAX_PAIRS]
    return best, total


def _code_of(submission: Submission, assignment: Assignment) -> dict[str, list[str]]:
    submitted = submission.load(assignment.config)
    if submitted.problem:
        return {}
    names = dict.fromkeys(submitted.program_paths)  # one that does not compile can still be a copy
    for program in submitted.program_paths:
        with contextlib.suppress(TooLarge):
            if isinstance(source := submitted.source(program), Source):
                names |= dict.fromkeys(
                    name for name in source.trees if name not in assignment.given_files
                )
    return {name: source_lines(submitted.files[name]) for name in names}


def _fingerprint(text: str) -> Any:
    # A docstring is a comment in all but name, and copydetect would count it as code. Blanks take
    # its place, and that of the first line ends, which would be dropped: so every offset holds.
    text = DOCSTRING.sub(lambda match: " " * len(match[0]), text[:MAX_CHARACTERS])
    text = text.lstrip("\n").rjust(len(text))
    return CodeFingerprint("program.py", MATCH_LENGTH, 1, language="python", fp=io.StringIO(text))


def _sides(programs: list[_Program], starter: set[int]) -> list[Side]:
    prints = [_fingerprint(program.text) for program in programs]
    for fingerprint in prints:
        fingerprint.hashes -= starter
    return [
        Side(program.name, _lines(program, slices))
        for program, slices in zip(programs, compare_files(*prints)[2], strict=True)
    ]


def _lines(program: _Program, slices: Any) -> list[Line]:
    text = program.text
    is_shared = bytearray(len(text))
    for start, end in zip(*slices, strict=True) if len(slices) else ():
        is_shared[start:end] = b"\1" * len(text[start:end])
    places = ((name, at) for name, own in program.files.items() for at in range(1, len(own) + 1))
    lines, start = [], 0
    for (name, number), line in zip(places, text.split("\n"), strict=False):
        runs = RUN.finditer(is_shared[start : start + len(line)])
        stretches = [Stretch(line[run.start() : run.end()], bool(run[0][0])) for run in runs]
        lines.append(Line(name, number, stretches))
        start += len(line) + 1
    return lines

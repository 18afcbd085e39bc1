"""Ranks pairs of programs by how much code they share, with copydetect. It never scores."""

import contextlib
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.assignment import Assignment
from grader.assignment.solutions import read_solutions
from grader.errors import UserError
from grader.files import read_text
from grader.submissions.download import Submission
from grader.submissions.source import Source, TooLarge, source_lines

try:
    import numpy
    from copydetect import CodeFingerprint, compare_files
except ImportError:
    raise UserError(
        "--similarity needs the extra of that name. In grader's folder: pip install '.[similarity]'"
    ) from None

MATCH_LENGTH = 25  # in characters, once names are blanked and comments are gone
LISTED_FROM = 0.6
FEWEST_MATCHES = 40  # below this, programs are too short for a likeness to mean anything
MAX_PAIRS = 100
MAX_CHARACTERS = 100_000
DOCSTRING = re.compile(r"(?ms)^[ \t]*[rR]?(\"\"\"|''').*?\1[ \t]*$")


class Stretch(NamedTuple):
    """A piece of one program's text."""

    text: str
    is_shared: bool = False


class Pair(NamedTuple):
    """Two programs that are alike."""

    names: tuple[str, str]
    percent: int
    code: list[list[Stretch]]


def similar_pairs(
    assignment: Assignment, submissions: Sequence[Submission]
) -> tuple[list[Pair], int]:
    """The most alike, and how many there are in all."""
    config = assignment.config
    starter: set[int] = set()
    for name in config.starter_code + config.kit:
        starter |= _fingerprint(read_text(assignment.folder / name)).hashes
    texts = [(one.info.id, _code_of(one, assignment)) for one in submissions]
    texts += [
        (f"the assignment's own solution ({solution.name})", solution.source)
        for solution in read_solutions(assignment)
        if not solution.findings
    ]
    hashes = [numpy.fromiter(_fingerprint(text).hashes - starter, numpy.int64) for _, text in texts]
    ranked, total = _ranked(hashes, len(submissions))
    pairs = []
    for share, first, second in ranked:
        prints = [_fingerprint(texts[index][1]) for index in (first, second)]
        for one in prints:
            one.hashes -= starter
        slices = compare_files(*prints)[2]
        code = [_marked(one.raw_code, part) for one, part in zip(prints, slices, strict=True)]
        pairs.append(Pair((texts[first][0], texts[second][0]), int(100 * share), code))
    return pairs, total


def _ranked(hashes: list[Any], students: int) -> tuple[list[tuple[float, int, int]], int]:
    """Counts shared fingerprints through one index, where copydetect would go pair by pair."""
    sizes = numpy.array([len(one) for one in hashes])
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
        alike = numpy.flatnonzero(shares >= LISTED_FROM)
        total += len(alike)
        top = alike[numpy.argsort(-shares[alike], kind="stable")[:MAX_PAIRS]]
        best += [(float(shares[second]), first, int(second)) for second in top]
        best = sorted(best, key=lambda pair: (-pair[0], pair[1:]))[:MAX_PAIRS]
    return best, total


def _code_of(submission: Submission, assignment: Assignment) -> str:
    submitted = submission.load(assignment.config)
    if submitted.problem:
        return ""
    names = dict.fromkeys(submitted.program_paths)  # one that does not compile can still be a copy
    for program in submitted.program_paths:
        with contextlib.suppress(TooLarge):
            if isinstance(source := submitted.source(program), Source):
                names |= dict.fromkeys(
                    name for name in source.trees if name not in assignment.given_files
                )
    return "\n".join(line for name in names for line in source_lines(submitted.files[name]))


def _fingerprint(text: str) -> Any:
    # A docstring is a comment in all but name, and copydetect would count it as code.
    text = DOCSTRING.sub("", text[:MAX_CHARACTERS]).strip("\n").expandtabs(4)
    return CodeFingerprint("program.py", MATCH_LENGTH, 1, language="python", fp=io.StringIO(text))


def _marked(code: str, slices: Any) -> list[Stretch]:
    spans, at = [], 0
    for start, end in zip(*slices, strict=True) if len(slices) else ():
        start = max(at, int(start))
        spans += [Stretch(code[at:start]), Stretch(code[start : int(end)], is_shared=True)]
        at = max(at, int(end))
    spans.append(Stretch(code[at:]))
    return spans

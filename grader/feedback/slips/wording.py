"""A message in other words, or a label that differs or is missing."""

import difflib
import itertools
import re
from collections.abc import Iterator, Sequence

from grader.feedback.edits import Edit
from grader.feedback.slips.evidence import Candidate, Evidence, Failure
from grader.feedback.slips.templates import Match, Site, Template, find
from grader.feedback.slips.wording_rules import Proposal, Review, Sighting
from grader.results import SlipKind

MAX_BLOCK = 8
MAX_PAIRS = 12  # from one case
MAX_CASES = 12
MAX_LINES = 120  # of one case
MAX_PROPOSALS = 40
LONGEST_LINE = 400
# Between two letters, or among the digits, the point and the sign of a number.
INSIDE_A_VALUE = re.compile(r"(?<=[^\W\d])[^\W\d]|(?<=[\d-])\d|(?<=\d\.)\d|(?<=\d)\.\d")


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    found = _proposals(evidence)
    ranked = sorted(found, key=lambda proposal: (-proposal.likeness, -len(found[proposal])))
    fair = list(filter(Review(evidence.subject, found).allows, ranked[:MAX_PROPOSALS]))
    for proposal in fair:
        # A message that was pasted into several places is still one slip.
        twins = [other for other in fair if other.habit == proposal.habit]
        is_first_twin = proposal.said.words and len(twins) > 1 and proposal is twins[0]
        for group in [twins, [proposal]] if is_first_twin else [[proposal]]:
            try:
                edits = _edits(group)
            except ValueError:
                continue
            witness = found[proposal][0].failure.outcome
            yield Candidate(SlipKind.WORDING, edits, witness, {"text": proposal.new.shown})


def _edits(group: Sequence[Proposal]) -> tuple[Edit, ...]:
    """One for each message, which may have several lines to change. Raises ValueError."""
    rows: dict[Site, dict[int, Template | None]] = {}
    for proposal in group:
        rows.setdefault(proposal.site, {})[proposal.row] = proposal.new
    return tuple(site.rewritten(lines) for site, lines in rows.items())


def _proposals(evidence: Evidence) -> dict[Proposal, list[Sighting]]:
    found: dict[Proposal, list[Sighting]] = {}
    for failure in itertools.islice(filter(_may_be_reworded, evidence.failures), MAX_CASES):
        typed = evidence.handout.examples[failure.outcome.case.name].typed
        for printed, expected in itertools.islice(_pairs(failure), MAX_PAIRS):
            for site, row, match in _printers(evidence.subject.sites, failure, printed):
                if new := _fitted(site.lines[row], match, printed, expected, typed):
                    computes = not all(_is_echo(value, typed) for value in match.values)
                    sighting = Sighting(failure, computes)
                    found.setdefault(Proposal(site, row, new), []).append(sighting)
    return found


def _may_be_reworded(failure: Failure) -> bool:
    """Under a pattern the words are the student's to find, and the handout has none to lend."""
    has_a_pattern = "pattern" in failure.outcome.case.expected.comparisons
    return not has_a_pattern and bool(failure.missing and failure.surplus)


def _pairs(failure: Failure) -> Iterator[tuple[str, str]]:
    """Each printed line that differs, with the expected lines that it may stand for."""
    printed, expected = failure.printed[:MAX_LINES], failure.expected[:MAX_LINES]
    matcher = difflib.SequenceMatcher(None, printed, expected, autojunk=False)
    for _, start, end, their_start, their_end in matcher.get_opcodes():
        ours, theirs = printed[start:end], expected[their_start:their_end]
        pairs = list(itertools.product(ours[:MAX_BLOCK], theirs[:MAX_BLOCK]))
        if len(ours) == len(theirs):
            pairs = [pair for pair in zip(ours, theirs, strict=True) if ours != theirs]
        elif (len(ours), len(theirs)) == (2, 1):  # a label, with its value on the next line
            pairs.append(("\n".join(ours), theirs[0]))
        yield from (pair for pair in pairs if max(map(len, pair)) <= LONGEST_LINE)


def _printers(
    sites: Sequence[Site], failure: Failure, line: str
) -> Iterator[tuple[Site, int, Match]]:
    """Each line of a message that could have printed this."""
    starts = _starts(failure, line)
    for site in (site.as_one_line for site in sites) if "\n" in line else sites:
        for row, template in enumerate(site.lines):
            matches = dict.fromkeys(find(template.texts, line, start) for start in starts)
            yield from ((site, row, match) for match in matches if match)


def _starts(failure: Failure, line: str) -> list[int]:
    """Where a .out file shows no reads, a line may begin with prompts."""
    starts, text = [0], ""
    if len(failure.outcome.case.expected.output.replies) == 1:
        for reply in failure.outcome.run.stdout.replies[:-1]:
            text = (text + reply).rpartition("\n")[2][:LONGEST_LINE]
            if text and line.startswith(text):
                starts.append(len(text))
    return list(dict.fromkeys(starts))


def _fitted(
    old: Template, match: Match, printed: str, expected: str, typed: set[str]
) -> Template | None:
    """The template that would have printed the expected line, from the same values."""
    if not (expected.startswith(match.before) and expected.endswith(match.after)):
        return None
    target = expected[len(match.before) : len(expected) - len(match.after)]
    if not target:
        return None
    texts, holes, kept, at = [], [], [], 0
    for value, hole in zip(match.values, old.holes, strict=True):
        if span := _locate(value, target, at):
            texts.append(target[at : span[0]])
            holes.append(hole)
            kept.append(value)
            at = span[1]
        elif not _is_echo(value, typed):  # only an echo may be dropped
            return None
    if len(kept) < len(match.values) and all(_is_echo(value, typed) for value in kept):
        return None  # what was dropped may have been the answer
    if not all(_locate(value, printed, 0) for value in match.values):
        return None
    padding = old.texts[-1][len(old.texts[-1].rstrip()) :]
    # The match leaves the text's own trailing spaces to what follows, which still needs them.
    padding = padding if not match.after or match.after.startswith(padding) else ""
    new = Template((*texts, target[at:] + padding), tuple(holes))
    return None if new.texts == old.texts else new


def _is_echo(value: str, typed: set[str]) -> bool:
    return value.strip().casefold() in typed


def _locate(value: str, line: str, start: int) -> tuple[int, int] | None:
    """As a whole word or number: 4 is not in 14, -4 or 4.5."""
    for text in filter(None, dict.fromkeys([value, value.strip()])):
        at = line.find(text, start)
        while at >= 0:
            end = at + len(text)
            if not INSIDE_A_VALUE.match(line, at) and not INSIDE_A_VALUE.match(line, end):
                return at, end
            at = line.find(text, at + 1)
    return None

"""A program that does not parse keeps its 0, but staff learn what a token or two would earn."""

from collections.abc import Callable
from fractions import Fraction

from grader.feedback.syntax import Repair, repairs
from grader.points import show_points, total
from grader.results import AutoResult, Finding, FindingKind
from grader.words import plural

HINT = "Look at the brackets, quotes, colons and indentation there."


def with_repair(
    finding: Finding, data: bytes, graded: Callable[[bytes], AutoResult] | None
) -> Finding:
    """Without `graded`, as for a student, nothing is run."""
    if not (found := repairs(finding.places[0].file, data)):
        return finding
    places = found[0].places
    lines = f"{plural('line', len(places))} {' and '.join(str(place.line) for place in places)}"
    hint = f"A small change in {lines} lets Python read it. {HINT}"
    finding = finding._replace(places=places, hint=hint)
    if not graded:
        return finding
    tried: list[tuple[Repair, AutoResult]] = []
    for repair in found:
        if not (result := graded(repair.data)).failed:
            tried.append((repair, result))
        if all(case.passed for case in result.cases):
            break
    note = _note(*max(tried, key=lambda pair: _points(pair[1]))) if tried else ""
    return finding._replace(staff_note=note)


def _points(result: AutoResult) -> Fraction:
    slips = (finding for finding in result.findings if finding.kind is FindingKind.SLIP)
    return result.case_points - total(slip.cost for slip in slips)


def _note(repair: Repair, result: AutoResult) -> str:
    changes = " and ".join(
        f"line {place.line} as `{line.strip()}`"
        for place, line in zip(repair.places, repair.after, strict=True)
    )
    note = f"With {changes} its cases would earn {show_points(_points(result))} points."
    broken = [rule.name for rule in result.rules if rule.broken]
    return note + (f" It would break: {', '.join(broken)}." if broken else "")

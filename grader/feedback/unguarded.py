"""One missing `try`, or one missing check, crashes a program in several ways. It is one finding."""

from collections.abc import Sequence

from grader.judge.verdicts import Outcome
from grader.results import Crash, Finding

FROM_BAD_INPUT = {
    "EOFError",
    "FileNotFoundError",
    "IsADirectoryError",
    "NotADirectoryError",
    "UnicodeDecodeError",
    "ValueError",
    "ZeroDivisionError",
}
HINT = "Each comes from input that the program does not cope with. Check it first, or use `try`."


def joined(found: Sequence[tuple[Finding, Sequence[Outcome]]]) -> list[Finding]:
    """Joins such crashes where they are on one line, or in one group of cases.

    Each finding comes with its cases, or with none if its cause is known. Only visible ones count.
    """
    findings: list[Finding] = []
    first_in: dict[object, int] = {}
    for finding, cases in found:
        shown = [outcome for outcome in cases if not outcome.case.hidden]
        crash = shown[0].run.crash if shown else None
        if not (crash and crash.frames and crash.exception in FROM_BAD_INPUT):
            findings.append(finding)
            continue
        sites = [crash.frames[-1], frozenset(outcome.case.group for outcome in shown)]
        place = next((first_in[site] for site in sites if site in first_in), len(findings))
        first_in |= dict.fromkeys(sites, place)
        if place < len(findings):
            findings[place] = _with(findings[place], finding, crash)
        else:
            findings.append(finding)
    return findings


def _with(first: Finding, other: Finding, crash: Crash) -> Finding:
    also = f"It also crashes with {crash.exception} at line {crash.frames[-1].line}."
    return first._replace(
        message=f"{first.message.removesuffix('.')}. {also}",
        hint=HINT,
        cost=first.cost + other.cost,
        places=tuple(dict.fromkeys([*first.places, crash.frames[-1]])),
        cases=first.cases + other.cases,
    )

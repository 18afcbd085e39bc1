"""Reads what the bench's process printed. A program shares that process, so it may be forged."""

import itertools
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.assignment.suite import Case
from grader.results import Crash, Location
from grader.run.records import CallFacts, Observation, Output, StopReason
from grader.run.values import value_of

MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError)


class Run(NamedTuple):
    """One version on one case."""

    facts: str  # as JSON; equal for runs that did the same
    steps: int
    lines: dict[str, list[int]]  # those that ran, in a survey


class Report(NamedTuple):
    """One version on the cases, or on the first of them."""

    work: int  # of the whole process so far
    runs: list[Run]
    types: list[tuple[str, str]]  # an expression's text, and a type that it had


def reports_in(printed: str) -> Iterator[Report]:
    """Up to the first line that is not one."""
    known: list[str] = []
    for line in printed.split("\n"):
        try:
            data, runs = json.loads(line), []
            for facts, steps, lines in data["runs"]:
                if isinstance(facts, str):
                    known.append(facts)
                runs.append(Run(facts if isinstance(facts, str) else known[facts], steps, lines))
            yield Report(max(0, int(data["work"])), runs, data["types"])
        except MALFORMED:
            return


def observation_of(text: str, case: Case) -> Observation:
    facts = json.loads(text)
    printed, cuts = facts.get("printed", ""), facts.get("cuts", [])
    bounds = itertools.pairwise([0, *cuts, len(printed)])
    stdout = Output(tuple(_decoded(printed[start:end]) for start, end in bounds))
    if "ended_at" in facts:
        stdout = stdout._replace(after_end=_decoded(printed[facts["ended_at"] :]))
    last = stdout.replies[-1] + _decoded(facts.get("errors", ""))
    reason, crash = StopReason(facts.get("halt", "exited")), None
    if "raised" in facts:
        frames = (Location(*facts["place"]),) if facts["place"] else ()
        reason, crash = StopReason.CRASHED, Crash(facts["raised"][0], "", frames)
    collected = facts.get("collected", {})
    return Observation(
        stop_reason=reason,
        exit_code=facts.get("status", 0),
        stdout=stdout,
        console=stdout._replace(replies=(*stdout.replies[:-1], last)),
        limits=case.limits,
        crash=crash,
        collected={name: data.encode("latin-1") for name, data in collected.items()},
        call=_call(facts) if "call_from" in facts else None,
    )


def _call(facts: dict[str, Any]) -> CallFacts:
    printed = _decoded(facts["printed"][facts["call_from"] :])
    if "value" not in facts:
        return CallFacts((), printed, raised=tuple(facts.get("raised", ())))
    value = value_of([token.encode("latin-1") for token in facts["value"]])
    return CallFacts((), printed, value, has_returned=True)


def _decoded(text: str) -> str:
    return text.encode("latin-1").decode("utf-8", "backslashreplace").replace("\r\n", "\n")

"""A read after the whole answer, as in "Press enter"."""

import ast
from collections.abc import Iterator

from grader.feedback.slips.evidence import Candidate, Evidence
from grader.feedback.slips.templates import callee_of
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    documents = {document.file: document for document in evidence.documents}
    seen = set()
    for outcome in evidence.failed:
        run = outcome.run
        frames = run.crash.frames if run.crash else run.stopped_at
        if outcome.verdict not in (Verdict.EXTRA_INPUT, Verdict.CRASH) or not frames:
            continue
        place = frames[-1]
        if place in seen or place.file not in documents:
            continue
        seen.add(place)
        document = documents[place.file]
        for node in document.nodes:
            if (
                isinstance(node, ast.Call)
                and callee_of(node) in ("input", "readline")
                and node.lineno <= place.line <= (node.end_lineno or 0)
            ):
                edit = document.replacing(node, ast.Constant(""))
                yield Candidate(SlipKind.EXTRA_READ, (edit,), outcome, {}, _has_still_read_it_all)


def _has_still_read_it_all(before: Outcome, after: Outcome) -> bool:
    """Else this was the read that the task needs, in a loop that should have ended."""
    return len(after.run.stdout.replies) == len(before.run.stdout.replies) and after.verdict in (
        Verdict.PASSED,
        Verdict.WRONG_OUTPUT,
    )

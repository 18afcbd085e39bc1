"""A read after the whole answer, as in "Press enter"."""

import ast
from collections.abc import Iterator

from grader.feedback.edits import Document
from grader.feedback.slips.evidence import Candidate, Evidence
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict
from grader.submissions.source import callee_of


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    documents = {document.file: document for document in evidence.subject.documents}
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
        for read in _reads_in(document, place.line):
            edit = document.replacing(read, ast.Constant(""))
            yield Candidate(SlipKind.EXTRA_READ, (edit,), outcome, {}, _has_still_read_it_all)


def _reads_in(document: Document, line: int) -> Iterator[ast.Call]:
    for call in (node for node in document.nodes if isinstance(node, ast.Call)):
        is_here = call.lineno <= line <= (call.end_lineno or 0)
        if is_here and callee_of(call) in ("input", "readline"):
            yield call


def _has_still_read_it_all(before: Outcome, after: Outcome) -> bool:
    """Else this was the read that the task needs, in a loop that should have ended."""
    has_ended = after.verdict in (Verdict.PASSED, Verdict.WRONG_OUTPUT)
    return has_ended and len(after.run.stdout.replies) == len(before.run.stdout.replies)

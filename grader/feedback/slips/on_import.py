"""A student's own trial of their functions, which runs when a driver or a call imports them."""

import ast
from collections.abc import Iterable, Iterator

from grader.feedback.edits import Document, Edit
from grader.feedback.slips import top_level
from grader.feedback.slips.evidence import Candidate, Evidence, imports_the_program
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict

GUARD = 'if __name__ == "__main__": '
STOPS = "crashes or exits"
LACKS_A_NAME = ("NameError", "ImportError", "AttributeError")


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    documents = evidence.subject.documents
    if witness := next(filter(imports_the_program, evidence.suspects), None):
        for document in documents:
            trial = list(top_level.dispensable(document.tree))
            if _may_have_stopped(witness, document, trial):
                edits = tuple(_guarded(document, own) for own in trial)
                yield Candidate(SlipKind.ON_IMPORT, edits, witness, {"does": STOPS})
    if witness := next(filter(imports_the_program, evidence.failed), None):
        has_printed = witness.verdict in (Verdict.WRONG_OUTPUT, Verdict.OUTPUT_LIMIT)
        does = "prints" if has_printed else "asks for input"
        for document in documents:
            if edits := tuple(_guarded(document, own) for own in top_level.talking(document.tree)):
                yield Candidate(SlipKind.ON_IMPORT, edits, witness, {"does": does})


def was_needed(slip: Candidate, mended: Iterable[Outcome]) -> bool:
    """A driver or a call may want a name that the crashed code should have set."""
    crashes = (outcome.run.crash for outcome in mended if not outcome.passed)
    lacks_a_name = any(crash and crash.exception in LACKS_A_NAME for crash in crashes)
    return lacks_a_name and slip.facts.get("does") == STOPS


def _may_have_stopped(witness: Outcome, document: Document, trial: list[ast.stmt]) -> bool:
    if not (crash := witness.run.crash):
        # An exit shows only in what is missing.
        is_cut_short = witness.verdict is Verdict.WRONG_OUTPUT and not witness.run.call
        return is_cut_short and top_level.may_exit(trial, document.tree)
    lines = {line for own in trial for line in range(own.lineno, (own.end_lineno or 0) + 1)}
    is_there = any(frame.file == document.file and frame.line in lines for frame in crash.frames)
    return is_there and crash.exception != "EOFError"  # that is a read, and is told as one


def _guarded(document: Document, statement: ast.stmt) -> Edit:
    start, end = document.span(statement)
    text = document.text[start:end]
    if statement.lineno != statement.end_lineno and not isinstance(statement, ast.Expr):
        # A block cannot be indented under the guard without moving its lines.
        text = f"exec({text!r})" + "\n" * text.count("\n")
    return Edit(document.file, start, end, GUARD + text)

"""A student's own trial of their functions, which runs when a driver or a call imports them."""

import ast
from collections.abc import Iterator

from grader.feedback.edits import Document, Edit
from grader.feedback.slips.evidence import Candidate, Evidence
from grader.judge.verdicts import Outcome
from grader.results import SlipKind, Verdict
from grader.submissions.source import FUNCTIONS, callee_of, is_main_guard

GUARD = 'if __name__ == "__main__": '
DEFINITIONS = (*FUNCTIONS, ast.ClassDef, ast.Import, ast.ImportFrom)


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    if witness := next(filter(_imports_the_program, evidence.failed), None):
        has_printed = witness.verdict in (Verdict.WRONG_OUTPUT, Verdict.OUTPUT_LIMIT)
        does = "prints" if has_printed else "asks for input"
        for document in evidence.subject.documents:
            if edits := tuple(_guarded(document, own) for own in _trial_in(document.tree)):
                yield Candidate(SlipKind.ON_IMPORT, edits, witness, {"does": does})


def _imports_the_program(outcome: Outcome) -> bool:
    return bool(outcome.case.invocation.driver or outcome.case.invocation.call)


def _trial_in(tree: ast.Module) -> Iterator[ast.stmt]:
    """The outermost statements that print or read, and those that need what these assign."""
    talkers, unset = _talkers(tree), set[str]()
    for statement in tree.body:
        if isinstance(statement, DEFINITIONS) or is_main_guard(statement):
            continue
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        if _callees(statement) & talkers or any(name.id in unset for name in names):
            unset |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
            yield statement


def _talkers(tree: ast.Module) -> set[str]:
    """`print`, `input`, and the functions and methods that lead to them."""
    calls = [(node.name, _callees(node)) for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    talkers = {"print", "input"}
    while more := {name for name, callees in calls if callees & talkers} - talkers:
        talkers |= more
    return talkers


def _callees(code: ast.AST) -> set[str]:
    return set(map(callee_of, ast.walk(code)))


def _guarded(document: Document, statement: ast.stmt) -> Edit:
    start, end = document.span(statement)
    text = document.text[start:end]
    if statement.lineno != statement.end_lineno and not isinstance(statement, ast.Expr):
        # A block cannot be indented under the guard without moving its lines.
        text = f"exec({text!r})" + "\n" * text.count("\n")
    return Edit(document.file, start, end, GUARD + text)

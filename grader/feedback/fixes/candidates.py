"""Every change that could be made to a program, the likeliest first."""

import ast
import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from grader.feedback.edits import Document
from grader.feedback.fixes.kinds import RULES
from grader.feedback.fixes.scene import Change, Rule, Scene
from grader.feedback.fixes.vocabulary import Vocabulary
from grader.results import FixKind
from grader.submissions.source import callee_of

Line = tuple[str, int]
# Changing what was read, as `int(input()) + 1` does, only makes up for a mistake further on.
COMPENSATION = 3.0
COMPENSATING = (FixKind.OFF_BY_ONE, FixKind.ARITHMETIC, FixKind.INDEX)
READS = ("input", "readline", "read")


class Candidate(NamedTuple):
    """A change, and where it is."""

    change: Change
    cost: float
    line: Line
    reach: frozenset[Line]  # it matters only to a run that gets to one of these; empty for any


def candidates_of(
    documents: Iterable[Document], types: Mapping[str, frozenset[str]], vocabulary: Vocabulary
) -> list[Candidate]:
    found = [
        candidate
        for document in documents
        for candidate in _in_file(Scene(document, types, vocabulary))
    ]
    distinct: dict[object, Candidate] = {}
    for candidate in sorted(found, key=lambda candidate: candidate.cost):
        distinct.setdefault(candidate.change.edits, candidate)
    return list(distinct.values())


def _in_file(scene: Scene) -> Iterator[Candidate]:
    document = scene.document
    for node, reach, is_reading in _nodes(document.tree, frozenset(), False, scene):
        node_type: type = type(node)
        for rule in _rules_for(node_type):
            for change in _changes(rule, node, scene):
                edits = change.edits
                if all(document.text[edit.start : edit.end] == edit.text for edit in edits):
                    continue
                cost = change.cost
                if is_reading and change.kind in COMPENSATING:
                    cost += COMPENSATION
                line = document.text.count("\n", 0, edits[0].start) + 1
                yield Candidate(change, cost, (document.file, line), reach)


def _changes(rule: Rule, node: ast.AST, scene: Scene) -> list[Change]:
    try:
        return list(rule(node, scene))
    except (ValueError, OverflowError):  # such as a number that is too long to write down
        return []


def _nodes(
    node: ast.AST, reach: frozenset[Line], is_reading: bool, scene: Scene
) -> Iterator[tuple[ast.AST, frozenset[Line], bool]]:
    """Each with the lines of its statement, and whether that statement stores what it reads."""
    if isinstance(node, ast.stmt):
        body = getattr(node, "body", None)
        last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno or node.lineno
        reach = frozenset((scene.document.file, line) for line in range(node.lineno, last + 1))
        is_reading = isinstance(node, ast.Assign) and any(
            callee_of(part) in READS for part in ast.walk(node)
        )
    if isinstance(node, ast.JoinedStr) and not _knows_its_parts(node, scene):
        return
    yield node, reach, is_reading
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr_context | ast.operator | ast.cmpop | ast.arg):
            yield from _nodes(child, reach, is_reading, scene)


def _knows_its_parts(node: ast.JoinedStr, scene: Scene) -> bool:
    """Before 3.12, the parts of an f-string of several lines have the wrong places."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    try:
        return all(scene.text(name) == name.id for name in names)
    except (IndexError, UnicodeError):
        return False


@functools.cache
def _rules_for(node_type: type) -> list[Rule]:
    return [rule for types, rule in RULES if issubclass(node_type, types)]

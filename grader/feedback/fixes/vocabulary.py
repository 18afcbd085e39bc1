"""The constants that a change may bring in: the program's, visible cases' and the reference's."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document
from grader.submissions.source import callee_of

WORD = re.compile(r"[^\W\d]+")
MAX_NUMBERS, MAX_WORDS, MAX_ANSWERS = 10, 40, 6
LONGEST_TEXT, LONGEST_READ = 60, 2000


MAX_LACKING = 8
EVERYONES_NUMBERS = (0, 1)


class NumberUse(NamedTuple):
    """A number in a program, and what is done with it."""

    number: int | float
    role: str


class Vocabulary(NamedTuple):
    """Each is in order of frequency."""

    numbers: list[int | float]  # in the program
    strings: list[str]  # in the program
    words: list[str]  # that the cases give or expect
    answers: list[str]  # whole lines or values that several cases expect
    functions: list[str]  # that the cases call
    lacking: list[NumberUse]  # in the reference, and not in the program


def role_in(parent: ast.AST | None) -> str:
    """Alike in two programs that divide by a number, or compare with it, and so on."""
    if isinstance(parent, ast.BinOp | ast.AugAssign):
        return type(parent.op).__name__
    return callee_of(parent) or type(parent).__name__


def number_uses(trees: Iterable[ast.AST]) -> tuple[NumberUse, ...]:
    uses = Counter(
        NumberUse(node.value, role_in(parent))
        for tree in trees
        for parent in ast.walk(tree)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float)
    )
    return tuple(use for use, _ in uses.most_common() if use.number not in EVERYONES_NUMBERS)


def vocabulary_of(
    documents: Iterable[Document], cases: Iterable[Case], reference: Iterable[NumberUse]
) -> Vocabulary:
    constants = [
        node.value for doc in documents for node in doc.nodes if isinstance(node, ast.Constant)
    ]
    numbers = Counter(value for value in constants if type(value) in (int, float))
    strings = Counter(
        value for value in constants if isinstance(value, str) and len(value) <= LONGEST_TEXT
    )
    words: Counter[str] = Counter()
    answers: Counter[str] = Counter()
    visible = [case for case in cases if not case.hidden]
    for case in visible:
        expected = case.expected.whole.expect or case.expected.output.text
        if case.expected.returned and isinstance(case.expected.returned.value, str):
            expected = case.expected.returned.value
        for text in (case.text, case.invocation.call.partition("(")[2], expected):
            words.update(dict.fromkeys(WORD.findall(text[:LONGEST_READ]), 1))
        lines = expected[:LONGEST_READ].split("\n")
        answers.update({line: 1 for line in lines if 0 < len(line) <= LONGEST_TEXT})
    return Vocabulary(
        [number for number, _ in numbers.most_common(MAX_NUMBERS)],  # type: ignore[misc]
        [string for string, _ in strings.most_common(MAX_WORDS)],
        [word for word, _ in words.most_common(MAX_WORDS)],
        [answer for answer, count in answers.most_common(MAX_ANSWERS) if count > 1],
        sorted({case.invocation.call.partition("(")[0] for case in visible} - {""}),
        [use for use in reference if use.number not in numbers][:MAX_LACKING],
    )

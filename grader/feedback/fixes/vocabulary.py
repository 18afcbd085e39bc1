"""The constants that a change may bring in: the program's own, and those of visible cases."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from grader.assignment.suite import Case
from grader.feedback.edits import Document

WORD = re.compile(r"[^\W\d]+")
MAX_NUMBERS, MAX_WORDS, MAX_ANSWERS = 10, 40, 6
LONGEST_TEXT, LONGEST_READ = 60, 2000


class Vocabulary(NamedTuple):
    """Each is in order of frequency."""

    numbers: list[int | float]  # in the program
    strings: list[str]  # in the program
    words: list[str]  # that the cases give or expect
    answers: list[str]  # whole lines or values that several cases expect
    functions: list[str]  # that the cases call


def vocabulary_of(documents: Iterable[Document], cases: Iterable[Case]) -> Vocabulary:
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
    )

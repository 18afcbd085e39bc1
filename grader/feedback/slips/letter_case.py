"""A needless change of case, such as an .upper() on what is printed."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.feedback.slips.evidence import Candidate, Evidence, Failure
from grader.feedback.slips.templates import callee_of
from grader.judge.verdicts import Outcome
from grader.results import SlipKind

METHODS = ("upper", "lower", "title", "capitalize", "casefold", "swapcase")


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    witness = next(filter(_differs_in_case, evidence.failures), None)
    for document in evidence.documents if witness else ():
        for node in document.nodes:
            if (
                isinstance(node, ast.Call)
                and isinstance(node.func, ast.Attribute)
                and callee_of(node) in METHODS
                and not node.args
            ):
                assert witness
                edit = document.replacing(node, node.func.value)
                yield Candidate(
                    SlipKind.LETTER_CASE, (edit,), witness.outcome, {"method": callee_of(node)}
                )


def is_about_case(mended: Sequence[Outcome]) -> bool:
    """If case still goes wrong without the change, the task wanted another one, and not none."""
    return any(map(_differs_in_case, Evidence([], mended, mended).failures))


def _differs_in_case(failure: Failure) -> bool:
    printed, expected = (
        "".join(filter(str.isalpha, "".join(side))) for side in (failure.printed, failure.expected)
    )
    return (
        printed != expected
        and Counter(printed.casefold()) == Counter(expected.casefold())
        and Counter(printed) != Counter(expected)
    )

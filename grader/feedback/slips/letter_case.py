"""A needless change of case, such as an .upper() on what is printed."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.feedback.edits import Edit
from grader.feedback.slips.evidence import Candidate, Evidence, Failure, failures_of, printed_lines
from grader.feedback.slips.resemblance import WORD
from grader.judge.verdicts import Outcome
from grader.results import SlipKind
from grader.submissions.source import callee_of

METHODS = ("upper", "lower", "title", "capitalize", "casefold", "swapcase")
TESTS = ("isupper", "islower", "istitle")


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    witness, handout = next(filter(_differs_in_case, evidence.failures), None), evidence.handout
    # Where the input is only repeated, some case has to show that its letters are left alone.
    if not witness or (handout.only_restyles_input and not handout.has_mixed_case_input):
        return
    if _is_the_task(evidence):
        return
    removals: dict[str, list[Edit]] = {method: [] for method in METHODS}
    for document in evidence.subject.documents:
        for call in document.nodes:
            if isinstance(call, ast.Call) and (text := _recased_by(call)):
                removals[callee_of(call)].append(document.replacing(call, text))
    for method, edits in removals.items():
        # Two sides of a comparison may have been changed alike, and so can only go together.
        for chosen in [(edit,) for edit in edits] + ([tuple(edits)] if len(edits) > 1 else []):
            facts = {"method": method}
            yield Candidate(SlipKind.LETTER_CASE, chosen, witness.outcome, facts, _only_recases)


def still_differs(mended: Sequence[Outcome]) -> bool:
    """If case still goes wrong without the change, the task wanted another one, and not none."""
    return any(map(_differs_in_case, failures_of(mended)))


def _is_the_task(evidence: Evidence) -> bool:
    """The program tests for case, or has to work out a word that neither it nor the input holds."""
    nodes = [node for document in evidence.subject.documents for node in document.nodes]
    own = " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    return any(callee_of(node) in TESTS for node in nodes) or any(
        word not in own and not evidence.handout.gives(failure.outcome.case, word)
        for failure in filter(_differs_in_case, evidence.failures)
        for word in WORD.findall("\n".join(failure.missing))
    )


def _only_recases(before: Outcome, after: Outcome) -> bool:
    """If a count or an order changes too, the call was a fault of logic."""
    old, new = ("\n".join(printed_lines(outcome)).casefold() for outcome in (before, after))
    return old == new


def _recased_by(call: ast.Call) -> ast.expr | None:
    if isinstance(call.func, ast.Attribute) and call.func.attr in METHODS and not call.args:
        return call.func.value
    return None


def _differs_in_case(failure: Failure) -> bool:
    printed, expected = _letters(failure.printed), _letters(failure.expected)
    has_same_letters = Counter(printed.casefold()) == Counter(expected.casefold())
    return has_same_letters and Counter(printed) != Counter(expected)


def _letters(lines: list[str]) -> str:
    return "".join(filter(str.isalpha, "".join(lines)))

"""Names a word search's mistakes from how it behaves on all the cases.

A cause is claimed only by contrast: the program fails where the cause applies, and does not fail
in the same way where it does not. Whatever is left unclaimed becomes `wrong-output`.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from puzzle import DIRECTIONS, Puzzle
from reading import Symptom, Target, targets_of

from grader.hooks import Evidence, Mistake
from grader.judge.text import content_lines
from grader.results import Verdict

# With fewer ordinary cases than this, a contrast could be chance.
ENOUGH_CASES = 8
ADVICE = {
    "direction": "Compare the directions that you try with the eight in the handout.",
    "edge": "Check each bound against the first and the last row and column.",
    "wraps-around": "In Python a negative index does not fail: it counts from the other end.",
    "non-square": "Look for a place where the number of rows stands in for the number of columns.",
    "blank-word-line": "Lines that are blank, or all whitespace, should be skipped in silence.",
    "final-newline": "The last character of a line is not always a newline.",
    "stale-marks": "Each result starts from a grid of periods, and shows one whole match only.",
    "repeated-result": "Such a word matches in more than one direction. Stop at the first match.",
    "missing-file": "Print the handout's message, word for word, and then end without an error.",
}
# The groups that test for a mistake. If it costs points there, it costs none elsewhere.
HOME_GROUPS = {
    "direction": set(DIRECTIONS),
    "edge": set(DIRECTIONS),
    "stale-marks": {"several-words"},
}


class Facts(NamedTuple):
    input: str  # empty for the missing file
    expected: str
    symptoms: tuple[Symptom, ...] = ()


class Seen:
    """One case, with those of its symptoms that no mistake explains yet."""

    def __init__(self, evidence: Evidence) -> None:
        facts: Facts = evidence.facts
        self.name, self.group, self.verdict = evidence.case, evidence.group, evidence.verdict
        self.puzzle = Puzzle.read(facts.input) if facts.input else None
        self.symptoms = facts.symptoms
        self.targets: list[Target] = []
        self.is_square = self.has_blanks = self.lacks_newline = False
        if puzzle := self.puzzle:
            self.targets = targets_of(puzzle, tuple(content_lines(facts.expected)))
            self.is_square = puzzle.height == puzzle.width > 1
            self.has_blanks = len(puzzle.words) < len(puzzle.word_lines)
            self.lacks_newline = not puzzle.has_final_newline
        self.is_ordinary = self.is_square and not self.has_blanks and not self.lacks_newline
        self.ran_through = self.verdict in (Verdict.PASSED, Verdict.WRONG_OUTPUT)
        self.open = list(facts.symptoms) if self.ran_through else []
        crash = evidence.crash
        self._stop = (crash.exception, crash.frames[-1:]) if crash else self.verdict
        self.is_claimed = False

    def signatures(self) -> set[object]:
        """The ways in which it fails that are still unexplained."""
        if not self.ran_through or (not self.puzzle and self.verdict is not Verdict.PASSED):
            return set() if self.is_claimed else {self._stop}
        return {(one.kind, bool(one.target and one.target.has_false_start)) for one in self.open}

    def right(self) -> list[Target]:
        """The words whose results were as expected."""
        if any(symptom.kind == "unfinished" for symptom in self.symptoms):
            return []
        wrong = {id(one.target) for one in self.symptoms if one.kind not in ("stale", "repeated")}
        return [target for target in self.targets if id(target) not in wrong]


def diagnose(evidence: list[Evidence]) -> Iterator[Mistake]:
    cases = [Seen(one) for one in evidence]
    claims = [claim for claim in _claims(cases) if claim[2]]
    explained = {case.name for case in cases if not case.signatures()}
    for code, message, shown in claims:
        home = {case.name for case in shown if case.group in HOME_GROUPS.get(code, ())}
        names = frozenset(case.name for case in shown)
        yield Mistake(
            code, message, ADVICE[code], names, names - home & explained if home else frozenset()
        )


def _claims(cases: list[Seen]) -> Iterator[tuple[str, str, list[Seen]]]:
    lacking = _lacking_directions(cases)
    yield (
        "direction",
        f"You never find words that run {_listed(lacking)}.",
        _take(cases, "missed", lambda target: target.directions <= lacking),
    )
    at_edges = _edge_directions(cases)
    which = f" when they run {_listed(at_edges)}" if len(at_edges) <= 4 else ""
    yield (
        "edge",
        f"You miss words that touch an edge or a corner{which}.",
        _take(
            cases,
            "missed",
            lambda target: target.touches_edge and bool(target.directions & at_edges),
        ),
    )
    has_phantoms = any(symptom.kind == "phantom" for case in cases for symptom in case.open)
    yield (
        "wraps-around",
        "You find words that are not there, by running off one edge and on at the other.",
        _take(cases, "wrapped") + ([] if has_phantoms else _take(cases, "half-wrapped")),
    )
    if not any(
        symptom.kind == "misplaced" for case in cases if case.is_square for symptom in case.open
    ):
        yield (
            "stale-marks",
            "Letters of an earlier word, or of a partial match, stay in the grid.",
            _take(cases, "stale"),
        )
    yield (
        "repeated-result",
        "A palindrome or a one-letter word is printed more than once.",
        _take(cases, "repeated"),
    )
    yield (
        "blank-word-line",
        "A blank line in the list of words is not skipped.",
        _take(cases, "blank") + _past_the_end(cases) + _only_where(cases, lambda c: c.has_blanks),
    )
    yield (
        "final-newline",
        "The last word goes wrong when the file does not end with a newline.",
        _take(cases, "cut") + _only_where(cases, lambda case: case.lacks_newline),
    )
    yield (
        "non-square",
        "Your program goes wrong on grids that are not square.",
        _only_where(cases, lambda case: bool(case.puzzle) and not case.is_square),
    )
    yield (
        "missing-file",
        "When the file does not exist, your program does not do what the handout asks.",
        _only_where(cases, lambda case: not case.puzzle),
    )


def _take(
    cases: list[Seen], kind: str, applies: Callable[[Target], bool] = lambda _: True
) -> list[Seen]:
    """Marks those symptoms as explained, and returns the cases that had one."""
    taken = []
    for case in cases:
        rest = [s for s in case.open if s.kind != kind or (s.target and not applies(s.target))]
        if len(rest) < len(case.open):
            taken.append(case)
            case.open = rest
    return taken


def _only_where(cases: list[Seen], has_feature: Callable[[Seen], bool]) -> list[Seen]:
    ordinary = [case for case in cases if case.is_ordinary]
    usual = {signature for case in ordinary for signature in case.signatures()}
    unusual = [case for case in cases if has_feature(case) and case.signatures() - usual]
    if sum(not case.signatures() for case in ordinary) >= ENOUGH_CASES:
        return _claim(unusual)
    # With wrong output all over, only a crash or a stop still stands out.
    is_steady = sum(case.ran_through for case in ordinary) >= ENOUGH_CASES
    return _claim([case for case in unusual if is_steady and not case.ran_through])


def _past_the_end(cases: list[Seen]) -> list[Seen]:
    """Splitting a file at its newlines leaves one empty word after the last."""
    ended = [case for case in cases if case.puzzle and not case.lacks_newline]
    cut = [case for case in cases if case.lacks_newline]
    stumbling = [
        case
        for case in ended
        if case.verdict is Verdict.CRASH or any(one.kind == "extra-grid" for one in case.open)
    ]
    is_typical = len(stumbling) >= max(ENOUGH_CASES, 0.8 * len(ended))
    return _claim(stumbling) if is_typical and cut and not any(c.signatures() for c in cut) else []


def _claim(cases: list[Seen]) -> list[Seen]:
    for case in cases:
        case.open, case.is_claimed = [], True
    return cases


def _missed(cases: list[Seen]) -> list[Target]:
    """Words that run one way only, and were reported as not found."""
    symptoms = [symptom for case in cases for symptom in case.open if symptom.kind == "missed"]
    return [one.target for one in symptoms if one.target and len(one.target.directions) == 1]


def _found(cases: list[Seen]) -> list[Target]:
    return [target for case in cases for target in case.right() if len(target.directions) == 1]


def _directions(targets: list[Target]) -> frozenset[str]:
    return frozenset(direction for target in targets for direction in target.directions)


def _lacking_directions(cases: list[Seen]) -> frozenset[str]:
    found, missed = _directions(_found(cases)), _missed(cases)
    # One miss could have any cause, and so could misses that all touch an edge.
    counts = Counter(min(target.directions) for target in missed)
    inside = _directions([target for target in missed if not target.touches_edge])
    return frozenset(way for way in inside - found if counts[way] > 1 and found)


def _edge_directions(cases: list[Seen]) -> frozenset[str]:
    ordinary = [case for case in cases if case.is_ordinary]
    rows = {row for case in ordinary if case.puzzle for row in case.puzzle.grid}
    missed = [one for one in _missed(ordinary) if not one.has_false_start and one.word not in rows]
    if not all(target.touches_edge for target in missed):
        return frozenset()
    return _directions(missed) & _directions(_found(ordinary))


def _listed(directions: frozenset[str]) -> str:
    names = [name for name in DIRECTIONS if name in directions]
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

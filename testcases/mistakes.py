"""Names a word search's mistakes from how it behaves on all the cases.

A cause is claimed only by contrast: the program fails where the cause applies, and does not fail
in the same way where it does not. Whatever is left unclaimed becomes `wrong-output`.
"""

from collections import Counter
from collections.abc import Iterator

from puzzle import DIRECTIONS
from reading import parts_of

from grader.hooks import Cause, Evidence, Mistake
from grader.judge.inquiry import ENOUGH_CASES, STOPPED, Clue, Inquiry

DIRECTION = Cause(
    "direction",
    "You never find words that run {ways}.",
    "Compare the directions that you try with the eight in the handout.",
    tuple(DIRECTIONS),
)
EDGE = Cause(
    "edge",
    "You miss words that touch an edge or a corner{when}.",
    "Check each bound against the first and the last row and column.",
    tuple(DIRECTIONS),
)
WRAPS = Cause(
    "wraps-around",
    "You find words that are not there, by running off one edge and on at the other.",
    "A word ends at the edge. In Python a negative index does not: it counts from the other end.",
)
STALE = Cause(
    "stale-marks",
    "Letters of an earlier word, or of a partial match, stay in the grid.",
    "Each result starts from a grid of periods, and shows one whole match only.",
    ("several-words",),
)
REPEATED = Cause(
    "repeated-result",
    "A palindrome or a one-letter word is printed more than once.",
    "Such a word matches in more than one direction. Stop at the first match.",
)
BLANK = Cause(
    "blank-word-line",
    "A blank line among the words, or the empty text after the last newline, is not skipped.",
    "Lines that are blank, or all whitespace, should be skipped in silence.",
    ("blank-lines",),
)
FINAL_NEWLINE = Cause(
    "final-newline",
    "Your program goes wrong when the file does not end with a newline.",
    "The last character of a line is not always a newline.",
)
NON_SQUARE = Cause(
    "non-square",
    "Your program goes wrong on grids that are not square.",
    "The numbers of rows and of columns can differ, and either can be 1.",
)
MISSING_FILE = Cause(
    "missing-file",
    "When the file does not exist, your program does not do what the handout asks.",
    "Print the handout's message, word for word, and then end without an error.",
)


def diagnose(evidence: list[Evidence]) -> Iterator[Mistake]:
    inquiry = Inquiry(evidence, parts_of)
    _blame_misses(inquiry)
    # With only the letters before the edge shown, it could also be a prefix that counted.
    wrapped = inquiry.unexplained(
        "wrapped", *([] if inquiry.unexplained("phantom") else ["cut off"])
    )
    inquiry.blame(WRAPS, wrapped)
    if not inquiry.unexplained("misplaced", tag="ordinary"):
        inquiry.blame(STALE, inquiry.unexplained("stale"))
    inquiry.blame(REPEATED, inquiry.unexplained("repeated"))
    inquiry.blame(BLANK, inquiry.unexplained("blank") + _past_the_end(inquiry))
    inquiry.blame(BLANK, inquiry.only_with("blank lines", "ordinary"))
    inquiry.blame(FINAL_NEWLINE, inquiry.only_with("no final newline", "ordinary"))
    # A negative index alone can spoil a grid of one line.
    inquiry.blame(NON_SQUARE, inquiry.only_with("oblong" if wrapped else "not square", "ordinary"))
    inquiry.blame(MISSING_FILE, inquiry.only_with("no file", "ordinary"))
    return inquiry.mistakes()


def _blame_misses(inquiry: Inquiry) -> None:
    found = _ways([clue for clue in inquiry.clues if clue.symptom in ("", "stale")])
    missed = inquiry.unexplained("missed")
    # One miss could have any cause, and so could misses that all touch an edge.
    inside = _ways([clue for clue in missed if "at an edge" not in clue.tags])
    lacking = {way for way in inside.keys() - found if found and _ways(missed)[way] > 1}
    clues = [clue for clue in missed if clue.tags.intersection(DIRECTIONS) <= lacking]
    inquiry.blame(DIRECTION, clues, ways=_listed(lacking))

    missed = inquiry.unexplained("missed")
    plain = [clue for clue in missed if "ordinary" in clue.tags and "tricky" not in clue.tags]
    if not _ways([clue for clue in plain if "at an edge" not in clue.tags]):
        ways = _ways(plain).keys() & found
        clues = [clue for clue in missed if "at an edge" in clue.tags and clue.tags & ways]
        inquiry.blame(EDGE, clues, when=f" when they run {_listed(ways)}" if len(ways) <= 4 else "")


def _past_the_end(inquiry: Inquiry) -> list[Clue]:
    """Splitting a file at its newlines leaves an empty word last, unless the file ends in none."""
    unended = inquiry.cases("no final newline")
    endings = inquiry.unexplained("one more", STOPPED)
    sites = Counter(clue.site for clue in endings if "ordinary" in clue.tags)
    enough = max(ENOUGH_CASES, 0.8 * len(inquiry.cases("ordinary")))
    typical = [clue for clue in endings if sites[clue.site] >= enough]
    return typical if unended and not any(clue.case in unended for clue in endings) else []


def _ways(clues: list[Clue]) -> Counter[str]:
    """How many of these words run in each direction. Those that run in several say nothing."""
    each = (clue.tags.intersection(DIRECTIONS) for clue in clues)
    return Counter(min(ways) for ways in each if len(ways) == 1)


def _listed(ways: set[str]) -> str:
    names = [name for name in DIRECTIONS if name in ways]
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

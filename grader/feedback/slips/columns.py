"""Headings or labels that share a line, where their order says which value is which."""

import re

from grader.feedback.slips.resemblance import Wording, likeness, words_in
from grader.feedback.slips.templates import Template

DIVIDER = re.compile(r"[,;|\t\u2026]| {2,}")  # the ellipsis stands for a value
SENTENCE = re.compile(r"\w,? \w+ \w")


def may_be_swapped(old: Template, new: Template) -> bool:
    """Whether a name has taken another's place, or two are in words that could mean either."""
    said, wanted = _names(old), _names(new)
    is_divided = len(said) == len(wanted) > 1
    if not is_divided:
        if _may_be_rephrased(old, new):
            return False
        said, wanted = _words(old), _words(new)
    places = {at: _place(name, at, wanted) for at, name in enumerate(said)}
    known = {at: place for at, place in places.items() if place is not None}
    # One value or a comma divides a sentence too, whose parts name nothing.
    is_a_row = is_divided and (len(new.holes) > 1 or not (new.holes or SENTENCE.search(new.shown)))
    if is_a_row and len(said) - len(known) > 1:
        return True
    if len(said) == len(wanted) and (is_a_row or not new.holes):
        return any(at != place for at, place in known.items())
    return list(known.values()) != sorted(known.values())


def _may_be_rephrased(old: Template, new: Template) -> bool:
    """As `Number of words` for `Word count`, or `Choice invalid` for `Invalid choice`."""
    has_another_of = ("of" in words_in(old.shown)) != ("of" in words_in(new.shown))
    return has_another_of or Wording.of_texts(new.texts).is_negative


def _names(line: Template) -> list[Wording]:
    return [Wording.of_texts([name]) for name in DIVIDER.split(line.shown) if words_in(name)]


def _words(line: Template) -> list[Wording]:
    """Without the small ones."""
    telling = Wording.of_texts(line.texts).words
    each = (Wording.of_texts([word]) for word in words_in(line.shown))
    return [word for word in each if word.words <= telling]


def _place(name: Wording, own: int, wanted: list[Wording]) -> int | None:
    """Of the wanted name that is most like it; of several, the nearest."""
    ranks = [(likeness(name, other), -abs(at - own), at) for at, other in enumerate(wanted)]
    return max(ranks)[2] if ranks and max(ranks)[0] else None

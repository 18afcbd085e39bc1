"""People's names, compared word for word. Every letter, accent and vowel sign counts."""

import re
import unicodedata

from grader.sheets.cells import key

APOSTROPHES = re.compile("['`\u2018\u2019\u02bc]")
BETWEEN_WORDS = re.compile("[-\\s_.,\u2010-\u2015\u00b7\u30fb]+")


def words(name: str) -> list[str]:
    """Given names first: `Voss, Mira` has the words of `Mira Voss`."""
    last, comma, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    text = APOSTROPHES.sub("", f"{first} {last}" if comma else last)
    return [word for word in BETWEEN_WORDS.split(text) if word]


def spelling(name: str) -> str:
    return _joined(words(name))


def turned(name: str) -> set[str]:
    """Its spellings with any of its words in front, as with the family name first."""
    parts = words(name)
    return {_joined(parts[turn:] + parts[:turn]) for turn in range(len(parts))}


def run_together(name: str) -> str:
    """Only its letters, marks and digits, in the order written: `vossmira`."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LMN")


def likenesses(name: str) -> set[str]:
    """Names that share one of these may be one person's, which is not enough to go on."""
    return {key(form).replace(" ", "") for form in turned(name)} - {""}


def share_a_word(first: str, second: str) -> bool:
    return not set(map(key, words(first))).isdisjoint(map(key, words(second)))


def _joined(parts: list[str]) -> str:
    """Chinese, Japanese and Korean names are written with or without a space."""
    together = "".join(parts)
    is_unspaced = all(unicodedata.east_asian_width(letter) == "W" for letter in together)
    return together if is_unspaced else " ".join(parts)

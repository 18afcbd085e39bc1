"""What a message says, whatever its case, punctuation and small words."""

import functools
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

WORD = re.compile(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)?")
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?|\d+")
NEGATION = re.compile(r"no|not|non|none|never|nothing|cannot|false|.*n't")
OPPOSITE = re.compile(
    r"(?:un|in|im|il|ir|dis)"
    r"(valid|correct|equal|sorted|legal|possible|balanced|known|able|safe|eligible|complete"
    r"|sufficient|adequate|available|successful|divisible|authori[sz]ed|acceptable|qualified"
    r"|supported|recogni[sz]ed|defined|changed|matched|finished|active|healthy|perfect|even"
    r"|regular|locked|paid|like|likely|lucky|happy|true)"
)
SMALL_WORDS = frozenset(
    """a an the is are was were be been has have had do does it its it's that that's this these
    of to in on at for with and or so you your we our my please here""".split()
)
SYNONYMS = {
    "error": "error sorry oops invalid unknown illegal bad wrong incorrect",
    "bye": "bye goodbye farewell exiting quitting",
    "hello": "hello hi welcome",
    "yes": "yes true",
    "no": "no false",
    "high": "high highest big biggest large largest greatest max maximum",
    "low": "low lowest small smallest least min minimum",
    "mean": "mean average avg",
    "sum": "sum total",
    "sufficient": "sufficient enough",
}
MEANINGS = {word: meaning for meaning, words in SYNONYMS.items() for word in words.split()}
INITIALS = {"y": "yes", "n": "no"}
SHORTEST_MISSPELT = 4
LONGEST = 300


class Wording(NamedTuple):
    """The words that carry a message's meaning, and how many values stand among them."""

    words: frozenset[str]
    values: int
    is_negative: bool

    @classmethod
    def of_texts(cls, texts: Collection[str]) -> "Wording":
        """Of the fixed texts around a message's values."""
        text = " ".join(texts)[:LONGEST]
        return _wording(words_in(INITIALS.get(text.casefold(), text)), len(texts) - 1)

    @classmethod
    def of_line(cls, line: str, typed: Collection[str]) -> "Wording":
        """Numbers, and words that were typed, count as values. One word alone is a message."""
        words = words_in(line[:LONGEST])
        own = tuple(word for word in words if word not in typed or line.isalpha())
        return _wording(own, len(words) - len(own) + len(NUMBER.findall(line[:LONGEST])))

    @property
    def sense(self) -> tuple[frozenset[str], bool]:
        return self.words, self.is_negative

    @property
    def is_a_complaint(self) -> bool:
        return "error" in self.words

    def share_of(self, words: Collection[str]) -> float:
        """How many of these words it has, from 0 to 1, allowing for a typing mistake in each."""
        found = [word for word in words if any(_are_alike(word, own) for own in self.words)]
        return len(found) / len(words) if words else 0.0


def words_in(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(text.casefold().replace("\u2019", "'")))


def likeness(first: Wording, second: Wording) -> float:
    """From 0 to 1, blind to negation."""
    return (first.share_of(second.words) + second.share_of(first.words)) / 2


def form_of(line: str) -> str:
    """Every number as 0, and every run of words as a."""
    return re.sub(r"[^\W\d_]+( [^\W\d_]+)*", "a", shape_of(line))


def shape_of(line: str) -> str:
    """Every number as 0."""
    return NUMBER.sub("0", line[:LONGEST].casefold().strip())


@functools.lru_cache(maxsize=4096)
def _wording(words: tuple[str, ...], values: int) -> Wording:
    is_negative = any(NEGATION.fullmatch(word) or OPPOSITE.fullmatch(word) for word in words)
    telling = [word for word in words if word not in SMALL_WORDS and not NEGATION.fullmatch(word)]
    if words[-1:] == ("a",):  # no article, but a value, as in "Grade: A"
        telling.append("a")
    return Wording(frozenset(_meanings(telling or words)), values, is_negative)


def _meanings(words: Iterable[str]) -> Iterable[str]:
    for word in words:
        if opposite := OPPOSITE.fullmatch(word):
            yield opposite[1]
        if word in MEANINGS or not opposite:
            yield MEANINGS.get(word, word)


def _are_alike(first: str, second: str) -> bool:
    """The same but for one letter, or two neighbours that have changed places."""
    if first[0] != second[0] or min(len(first), len(second)) < SHORTEST_MISSPELT:
        return first == second
    return bool(_with_a_letter_less(first) & _with_a_letter_less(second))


@functools.lru_cache(maxsize=4096)
def _with_a_letter_less(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}

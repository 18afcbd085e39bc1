"""How alike two messages are in their words, whatever their case and punctuation."""

import difflib
import re
from collections.abc import Collection
from typing import NamedTuple

from grader.feedback.slips.evidence import NUMBER, WORD

NEGATION = re.compile(
    r"no|not|non|none|never|nothing|cannot|false|.*n't|(un|in|im|il|dis)(valid|correct|equal|sorted|legal|possible|balanced|known|able|safe|eligible|complete)"
)
LONGEST = 300


class Wording(NamedTuple):
    """A message's words, and how many values stand among them."""

    words: tuple[str, ...]
    values: int = 0

    @classmethod
    def of_texts(cls, texts: Collection[str]) -> "Wording":
        return cls(
            tuple(WORD.findall(" ".join(texts).casefold().replace("\u2019", "'"))), len(texts) - 1
        )

    @classmethod
    def of_line(cls, line: str, inputs: Collection[str]) -> "Wording":
        """Numbers, and words that were typed, count as values. One word alone is a message."""
        words = cls.of_texts([line[:LONGEST]]).words
        own = tuple(word for word in words if word not in inputs)
        return cls(own, len(words) - len(own) + len(NUMBER.findall(line)))

    @property
    def is_negative(self) -> bool:
        return sum(bool(NEGATION.fullmatch(word)) for word in self.words) % 2 == 1


def likeness(first: Wording, second: Wording) -> float:
    """From 0 to 1, blind to negation. Reordered words are as alike as misspelt ones."""
    if not first.words or not second.words:
        return 0.0
    letters = difflib.SequenceMatcher(None, " ".join(first.words), " ".join(second.words))
    shared = set(first.words) & set(second.words)
    by_words = 2 * len(shared) / (len(set(first.words)) + len(set(second.words)))
    # Any two texts share some letters, so only a close match counts.
    by_letters = letters.ratio() if letters.quick_ratio() >= 0.6 else 0.0
    return max(by_letters if by_letters >= 0.6 else 0.0, min(by_words, 0.95))


def agreement(first: Wording, second: Wording) -> float:
    """The same, but `prime` is far from `not prime`."""
    return likeness(first, second) * (1.0 if first.is_negative == second.is_negative else 0.3)

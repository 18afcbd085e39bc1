"""Dialogs for the word printer. Only the `end` group types END, so that it is charged once."""

import string
from collections.abc import Iterator, Sequence

from grader.hooks import Dice, Draft, Request

LETTERS = "CATDOG"
# What slips through a test such as `letter in "C, A, T"`, `in str(letters)` or "[C|A|T]".
SEPARATORS = " ,'\"[]|-."
STRANGERS = [character for character in string.ascii_uppercase + "07" if character not in LETTERS]
NEARLY_END = ["end", "End", "ENDS", "BEND", "THE END", "EN", "ND", "E"]
VISIBLE = {
    "letters": [[letter] for letter in LETTERS],
    "words": [["DOG"], ["COAT"]],
    "repeated-letters": [["TOO"], ["TACT"]],
    "any-case": [["cat"], ["GoAt"]],
    # A valid word first shows what the program's usual second prompt is.
    "invalid": [
        *(["T", line] for line in ("", "12", "5.8", "abc", "CAT DOG", "CAT,DOG")),
        ["?", "CAT", "12", "DOG"],
    ],
    "keeps-asking": [["CAT", "DOG"]],
    "end": [["END"], ["CAT", "END"], ["CAT", "end", "END"], ["ENDS", "END"], ["EN", "END"]],
}


def generate(request: Request) -> Iterator[Draft]:
    dialogs = (_hidden(request.dice) if request.hidden else VISIBLE).get(request.group, [])
    return (Draft("".join(line + "\n" for line in lines)) for lines in dialogs)


def sample(dice: Dice) -> str:
    lines = [
        dice.choice(
            [_long_word(dice), _word(dice).lower(), _spoiled(dice, SEPARATORS), _spoiled(dice)]
        )
        for _ in range(dice.between(1, 4))
    ]
    return "\n".join([*lines, "END", ""])


def _hidden(dice: Dice) -> dict[str, list[list[str]]]:
    """The dice choose the words and the order. Every kind of line is there whatever they say."""
    word, every_letter = _word(dice), "".join(dice.shuffled(LETTERS))
    mixed = "".join(dice.choice([letter, letter.lower()]) for letter in word[1:])
    invalid = [
        [_spoiled(dice, separator) for separator in SEPARATORS] + [" ", ""],
        [_spoiled(dice, stranger) for stranger in STRANGERS],
        [dice.choice(STRANGERS) + word, word + dice.choice(STRANGERS), _spoiled(dice).lower()],
    ]
    return {
        "words": [[every_letter], [every_letter[::-1]], [word]],
        "repeated-letters": [[word + word[0]], [_long_word(dice)]],
        "any-case": [[every_letter.lower()], [word[0].lower() + mixed], [word.capitalize()]],
        "invalid": [[word, *dice.shuffled(lines)] for lines in invalid],
        "keeps-asking": [[_word(dice) for _ in range(count)] for count in (3, 4, 12)],
        "end": [[*dice.shuffled(NEARLY_END), "END"], [dice.choice(NEARLY_END), "END"]],
    }


def _word(dice: Dice) -> str:
    """No letter comes twice, which is a topic of its own."""
    return "".join(dice.shuffled(LETTERS)[: dice.between(2, 6)])


def _long_word(dice: Dice) -> str:
    return "".join(dice.shuffled(LETTERS * 2))


def _spoiled(dice: Dice, characters: Sequence[str] = STRANGERS) -> str:
    """A word with one of these inside it, where stripping the line does not remove it."""
    word = _word(dice)
    at = dice.between(1, len(word) - 1)
    return word[:at] + dice.choice(characters) + word[at:]

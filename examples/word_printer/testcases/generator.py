"""Dialogs for the word printer. Only the `end` group types END, so that it is charged once."""

from collections.abc import Iterator

from grader.hooks import Dice, Draft, Request

LETTERS = "CATDOG"
INVALID = ("", "12", "5.8", "abc", "CAT DOG", "COATS", "C4T", "?")
VISIBLE = {
    "letters": [[letter] for letter in LETTERS],
    "words": [["DOG"], ["COAT"]],
    "any-case": [["cat"], ["GoAt"]],
    # A valid word first shows what the program's usual second prompt is.
    "invalid": [["T", ""], ["T", "12"], ["T", "5.8"], ["T", "abc"], ["?", "CAT", "12", "DOG"]],
    "keeps-asking": [["CAT", "DOG"]],
    "end": [["END"], ["CAT", "END"], ["CAT", "end", "END"]],
}
HIDDEN_IN_A_GROUP = 3


def generate(request: Request) -> Iterator[Draft]:
    group, hidden, dice, _ = request
    if not hidden:
        dialogs = VISIBLE[group]
    else:
        dialogs = [_hidden(group, dice) for _ in range(HIDDEN_IN_A_GROUP * (group != "letters"))]
    return (Draft("".join(line + "\n" for line in lines)) for lines in dialogs)


def sample(dice: Dice) -> str:
    lines = [
        dice.choice([_word(dice), _word(dice).lower(), _invalid(dice)])
        for _ in range(dice.between(1, 4))
    ]
    return "\n".join([*lines, "END", ""])


def _hidden(group: str, dice: Dice) -> list[str]:
    word = _word(dice)
    return {
        "words": [word + word[0]],
        "any-case": ["".join(dice.choice([letter, letter.lower()]) for letter in word) + "o"],
        "invalid": [word, _invalid(dice), dice.choice(INVALID), _invalid(dice)],
        "keeps-asking": [word, _word(dice), _word(dice), _word(dice)],
        "end": [dice.choice(["End", "eND", "ENDS"]), "END"],
    }[group]


def _word(dice: Dice) -> str:
    return "".join(dice.choice(LETTERS) for _ in range(dice.between(2, 7)))


def _invalid(dice: Dice) -> str:
    word = _word(dice)
    at = dice.below(len(word) + 1)
    return word[:at] + dice.choice("BEXZ7-") + word[at:]

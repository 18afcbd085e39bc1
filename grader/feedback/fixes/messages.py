"""What is said of each kind of fix: to its student, and of the students who share it."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.results import FixKind, Location


class Wording(NamedTuple):
    """None of these says what to write instead, except `exact`, which only staff see."""

    look: str  # follows "Look at"
    habit: str  # follows "12 students"
    exact: str = ""  # the same, where the change has its `old` and `new`


INSTEAD = "write {old} where {new} is needed"
WORDINGS = {
    FixKind.COMPARISON: Wording("the comparison on {line}", "get a comparison wrong", INSTEAD),
    FixKind.OFF_BY_ONE: Wording("what may be off by one on {line}", "are off by one"),
    FixKind.RANGE: Wording("what the loop on {line} runs over", "loop over the wrong values"),
    FixKind.ARITHMETIC: Wording("the arithmetic on {line}", "get a calculation wrong", INSTEAD),
    FixKind.BRACKETS: Wording("what is worked out first on {line}", "misplace brackets"),
    FixKind.ORDER: Wording("the order of things on {line}", "have two things the wrong way round"),
    FixKind.CONSTANT: Wording("the fixed value on {line}", "use a wrong fixed value", INSTEAD),
    FixKind.TEXT: Wording("the text on {line}", "get a piece of text wrong"),
    FixKind.FORMAT: Wording("how the number on {line} is written", "format a number wrongly"),
    FixKind.MISSING_ITEM: Wording("the items listed at {line}", "leave an item out of a list"),
    FixKind.AND_OR: Wording(
        "how the conditions on {line} are joined", "join conditions wrongly", INSTEAD
    ),
    FixKind.NEGATION: Wording("the condition on {line}", "have a condition the wrong way round"),
    FixKind.CONDITION: Wording(
        "the condition on {line}", "test too much or too little in a condition"
    ),
    FixKind.NAME: Wording("the names used on {line}", "use the wrong variable"),
    FixKind.MISSPELT_NAME: Wording("the spelling of the names on {line}", "misspell a name"),
    FixKind.INDEX: Wording("the indexing on {line}", "take the wrong part of a list or text"),
    FixKind.CALL: Wording(
        "what is called on {line}", "call the wrong function", "call {old} where {new} is needed"
    ),
    FixKind.ARGUMENT: Wording(
        "the arguments on {line}", "pass the wrong arguments", "leave {new} out of a call"
    ),
    FixKind.UNCALLED: Wording(
        "whether a function is ever called, at {line}", "leave a function uncalled"
    ),
    FixKind.CONVERSION: Wording(
        "the type and form of the values on {line}",
        "use a value of the wrong type",
        "leave out a conversion ({new})",
    ),
    FixKind.ASSIGNMENT: Wording("the assignment on {line}", "get an assignment wrong", INSTEAD),
    FixKind.LOST_RESULT: Wording("what becomes of the result of {line}", "throw a result away"),
    FixKind.NONE_RESULT: Wording(
        "what the method on {line} gives back", "use the result of a method that gives None"
    ),
    FixKind.MISSING_RETURN: Wording(
        "what the function returns, at {line}", "do not return the answer"
    ),
    FixKind.PRINT_FOR_RETURN: Wording(
        "what the function returns, at {line}", "print the answer instead of returning it"
    ),
    FixKind.RETURN_VALUE: Wording("what is returned on {line}", "return the wrong value"),
    FixKind.MISSING_PRINT: Wording("what gets printed, at {line}", "do not print the answer"),
    FixKind.EMPTY_INPUT: Wording(
        "what happens from {line} on when there is nothing to work on",
        "do not deal with empty input",
    ),
    FixKind.RETURN_IN_LOOP: Wording(
        "when the return at {line} is reached", "return inside the loop"
    ),
    FixKind.INDENTATION: Wording(
        "the indentation of {line}", "have a statement in the wrong block"
    ),
    FixKind.PLACEMENT: Wording("when {line} runs", "have a statement in the wrong place"),
    FixKind.KEYWORD: Wording("the keyword on {line}", "use the wrong keyword", INSTEAD),
    FixKind.MISSING_BREAK: Wording(
        "whether the loop should go on after {line}", "leave out a break"
    ),
    FixKind.EXTRA_BREAK: Wording(
        "whether the loop should end at {line}", "break out of a loop too soon"
    ),
    FixKind.MISSING_STATEMENT: Wording(
        "what is missing next to {line}", "leave out a statement", "leave out {new}"
    ),
    FixKind.EXTRA_STATEMENT: Wording("whether {line} is needed", "have a statement too many"),
}


def hint(
    changes: Sequence[tuple[FixKind, Location]], wins: int, program: str, is_more: bool
) -> str:
    """One sentence for changes that go together. `wins` counts visible cases, so it may be 0.

    `is_more` where they come on top of others, which have a sentence of their own.
    """

    def look(kind: FixKind, place: Location) -> str:
        line = f"line {place.line}" + ("" if place.file == program else f" of {place.file}")
        return WORDINGS[kind].look.format(line=line)

    in_order = sorted(changes, key=lambda change: change[1])
    looks = " and at ".join(dict.fromkeys(look(*change) for change in in_order))
    size = "one small change" if len(changes) == 1 else "small changes"
    gains = {0: "it does better on hidden cases", 1: "1 more visible case passes"}
    gain = gains.get(wins, f"{wins} more visible cases pass")
    return f"Look at {looks}: with {size} there{' too' if is_more else ''}, {gain}."


def habit(kind: FixKind, old: str, new: str) -> str:
    wording = WORDINGS[kind]
    if not (wording.exact and new):
        return wording.habit
    return wording.exact.format(old=f"`{old}`", new=f"`{new}`")

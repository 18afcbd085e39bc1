"""Temperatures to convert. None is its own answer, as -40 is, and none gives whole degrees."""

from collections.abc import Iterator

from grader.hooks import Dice, Draft, Request

VISIBLE = {
    "prompt": ["50"],
    "whole-degrees": ["70", "212", "32"],
    "decimals": ["70.0", "98.6", "33.5"],
    "below-freezing": ["0", "-13", "20"],
}
RANGES = {"whole-degrees": (33, 450), "decimals": (33, 120), "below-freezing": (-35, 31)}
HIDDEN_IN_A_GROUP = 5


def generate(request: Request) -> Iterator[Draft]:
    if not request.hidden:
        yield from (Draft(degrees + "\n") for degrees in VISIBLE[request.group])
    elif request.group in RANGES:
        lowest, highest = RANGES[request.group]
        telling = [degrees for degrees in range(lowest, highest) if (degrees - 32) % 9]
        for degrees in request.dice.shuffled(telling)[:HIDDEN_IN_A_GROUP]:
            decimals = f".{request.dice.between(3, 9)}" if request.group == "decimals" else ""
            yield Draft(f"{degrees}{decimals}\n")


def sample(dice: Dice) -> str:
    return f"{dice.between(-459, 1000)}{dice.choice(['', '.0', '.5', '.25'])}\n"

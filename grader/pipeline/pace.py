"""How long a caller can wait for grading, and the two ways in which waiting ends."""

from typing import NamedTuple


class Stalled(Exception):
    """The program mostly sleeps, and should not hold up a core."""


class OutOfTime(Exception):
    """The deadline has passed, so work that no grade needs is dropped."""


class Pace(NamedTuple):
    """How long the caller can wait, and for what. It never changes a finished case's verdict."""

    patient: bool = True  # else a program that mostly sleeps raises Stalled
    deadline: float = float("inf")  # on the monotonic clock; later cases are not run
    quick: bool = False  # do without the search for fixes
    for_staff: bool = True  # else do without what only staff would be shown


PATIENT = Pace()

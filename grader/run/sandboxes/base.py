"""What a sandbox must offer in order to be in the table."""

from abc import abstractmethod
from contextlib import AbstractContextManager

from grader.errors import UserError
from grader.run.runner import Sandbox


class Confining(Sandbox):
    """A sandbox that protects the machine. An open one is pickled for the batch's workers."""

    @classmethod
    @abstractmethod
    def obstacle(cls) -> str | None:
        """Why it cannot be used on this machine, if it cannot."""

    @classmethod
    @abstractmethod
    def open(cls, packages: tuple[str, ...]) -> AbstractContextManager[Sandbox]:
        """Prepares what all of a command's runners share, and removes it afterwards."""


def cannot_confine(reason: str) -> UserError:
    return UserError(
        f"Student code cannot be confined here: {reason}. Nothing was run. To run it anyway, "
        "with full access to your files, pass --unconfined (with make: ARGS=--unconfined)."
    )

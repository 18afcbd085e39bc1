"""Standard streams for one run, which behave as those of run/inside/console do."""

import io
from collections.abc import Iterator
from typing import Any


class Halt(BaseException):
    """Ends a run. Its argument is the value of a StopReason."""


def screen() -> Any:
    return io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)


class Keyboard:
    """Hands over the typed lines, and notes how much had been printed at each read."""

    def __init__(self, typed: tuple[str, ...], end_of_input: bool, printed: Any) -> None:
        self._typed, self._end_of_input, self._printed = typed, end_of_input, printed
        self.cuts: list[int] = []
        self.ended_at: int | None = None

    def readline(self, size: int = -1) -> str:
        if len(self.cuts) == len(self._typed) and not self._end_of_input:
            raise Halt("asked")
        return next(self, "")

    def __next__(self) -> str:
        if len(self.cuts) < len(self._typed):
            self.cuts.append(self._printed.tell())
            return self._typed[len(self.cuts) - 1] + "\n"
        if self.ended_at is None:
            self.ended_at = self._printed.tell()
        raise StopIteration

    def __iter__(self) -> Iterator[str]:
        return self

    def read(self) -> str:
        return "".join(self)

    def readlines(self) -> list[str]:
        return list(self)

    @property
    def buffer(self) -> "RawKeyboard":
        return RawKeyboard(self)

    def isatty(self) -> bool:
        return False

    def close(self, *_: object) -> None:
        pass

    __enter__, __exit__ = __iter__, close


class RawKeyboard:
    """`sys.stdin.buffer`."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def readline(self) -> bytes:
        return self._keyboard.readline().encode()

    def __iter__(self) -> Iterator[bytes]:
        return map(str.encode, self._keyboard)

    def read(self) -> bytes:
        return b"".join(self)

    def readlines(self) -> list[bytes]:
        return list(self)

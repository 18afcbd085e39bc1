"""Which lines are the program's own, and not the library's or ours."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

MAX_FRAMES = 20


class Places:
    """Gives places as an event's fields: file, line, file, line..., outermost first."""

    def __init__(self, folder: str) -> None:
        self.prefix = folder + os.sep

    def own_name(self, file: str) -> str:
        """Empty for a file outside the case's folder, and for text that has no file."""
        name = file.removeprefix(self.prefix)
        # No call into `os` here: a ban may be watching it, and asking this.
        is_foreign = name.startswith(("<", "/", "\\")) or name[1:3] in (":\\", ":/")
        return "" if is_foreign else name.replace("\\", "/")

    def of_stack(self, frame: FrameType | None) -> list[str]:
        places = []
        while frame:
            places.append((frame.f_code.co_filename, line_of(frame)))
            frame = frame.f_back
        return self._fields(places[::-1])

    def of_error(self, error: BaseException) -> list[str]:
        places = []
        trace = error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        if isinstance(error, SyntaxError) and isinstance(error.filename, str):
            places.append((error.filename, error.lineno or 1))
        return self._fields(places)

    def _fields(self, places: list[tuple[str, int]]) -> list[str]:
        own = [(name, str(line)) for file, line in places if (name := self.own_name(file))]
        return [field for place in own[-MAX_FRAMES:] for field in place]


def line_of(frame: FrameType) -> int:
    """A signal often arrives at a loop's jump back, which may have no line of its own."""
    if frame.f_lineno:
        return frame.f_lineno
    before = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return before[-1] if before else frame.f_code.co_firstlineno

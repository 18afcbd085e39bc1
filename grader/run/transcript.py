"""Splits the bytes that a process sent into output and events. Any of them may be forged."""

import re
from typing import NamedTuple

from grader.results import Location
from grader.run.inside import events
from grader.run.records import ImportUse, Limits, Output, StopReason

EVENT = re.compile(re.escape(events.MARK) + rb"([a-z])([0-9a-f ]*)\n")
READ = events.encode(events.READ)
# Standard error travels as events, which makes short lines this many times longer.
STDERR_SWELLING = 8
# Reads and a returned value are not output. This is what they may take besides.
MAX_EVENT_BYTES = 8 << 20
MAX_PLACES = 24


class Recording(NamedTuple):
    """What a runner saw of one process, before any of it is interpreted."""

    data: bytes
    exit_code: int  # negative for a signal
    stopped: StopReason | None  # the limit for which we stopped it
    wall_seconds: float
    cpu_seconds: float | None  # None where only the process itself can say


def is_flood(data: bytes | bytearray, limits: Limits) -> bool:
    room = limits.output_bytes
    if len(data) <= room:
        return False
    if events.MARK + events.STDERR in data:
        room *= STDERR_SWELLING
    not_output = data.count(READ) * len(READ)
    if (value_at := data.find(events.MARK + events.VALUE)) >= 0:
        not_output += len(data) - value_at
    return len(data) - min(not_output, MAX_EVENT_BYTES) > room


class Transcript:
    """One run's output, cut at each read, and the events that came with it."""

    def __init__(self, data: bytes) -> None:
        opening, *rest = EVENT.split(data)
        # The text between events, in pieces; and for each event, how many pieces came before it.
        self._stdout, self._console = [_text(opening)], [_text(opening)]
        self._cuts = [0]
        self._first_seen: dict[bytes, int] = {}
        self._payloads: dict[bytes, list[bytes]] = {}
        self.printed_bytes = len(opening) + sum(map(len, rest[2::3]))
        for kind, payload, printed in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            text = shown = _text(printed)
            if kind == events.READ:
                self._cuts.append(len(self._stdout))
            elif kind == events.STDERR:
                shown = "".join(_texts(payload)) + text
            else:
                self._first_seen.setdefault(kind, len(self._stdout))
                self._payloads.setdefault(kind, []).append(payload)
            self._stdout.append(text)
            self._console.append(shown)

    def __contains__(self, kind: bytes) -> bool:
        return kind in self._payloads

    def fields(self, kind: bytes) -> list[str]:
        """Those of the last such event, if there was one."""
        return _texts(self._payloads[kind][-1]) if kind in self else []

    def raw_fields(self, kind: bytes) -> list[bytes]:
        return _fields(self._payloads[kind][-1])

    def every(self, kind: bytes) -> list[list[str]]:
        """The fields of each such event that has any."""
        return [_texts(payload) for payload in self._payloads.get(kind, ()) if payload]

    def stdout(self) -> Output:
        return self._output(self._stdout)

    def console(self) -> Output:
        return self._output(self._console)

    def printed_between(self, first: bytes, last: bytes) -> str:
        return "".join(self._stdout[self._first_seen[first] : self._first_seen.get(last)])

    def imports(self) -> tuple[ImportUse, ...]:
        uses = self.every(events.IMPORT)
        return tuple(ImportUse(name, place) for name, *rest in uses for place in places_in(rest))

    def _output(self, pieces: list[str]) -> Output:
        ends = [*self._cuts[1:], len(pieces)]
        replies = ["".join(pieces[start:end]) for start, end in zip(self._cuts, ends, strict=True)]
        if (ended_at := self._first_seen.get(events.END_OF_INPUT)) is None:
            return Output(tuple(replies))
        return Output(tuple(replies), "".join(pieces[max(ended_at, self._cuts[-1]) :]))


def places_in(fields: list[str]) -> tuple[Location, ...]:
    pairs = zip(fields[: 2 * MAX_PLACES : 2], fields[1::2], strict=False)
    return tuple(
        Location(file, int(line)) for file, line in pairs if re.fullmatch(r"\d{1,9}", line)
    )


def _text(data: bytes) -> str:
    return data.decode("utf-8", "backslashreplace").replace("\r\n", "\n")


def _fields(payload: bytes) -> list[bytes]:
    fields = payload.decode().split(" ") if payload else []
    return [bytes.fromhex(field[: len(field) // 2 * 2]) for field in fields]


def _texts(payload: bytes) -> list[str]:
    return [_text(field) for field in _fields(payload)]

"""Turns the bytes that a process sent into an Observation. Any of those bytes may be forged."""

import re
import signal
from typing import NamedTuple

from grader.results import Crash, Location
from grader.run.inside import events
from grader.run.records import ImportUse, Limits, Observation, Output, StopReason

EVENT = re.compile(re.escape(events.MARK) + rb"([a-z])([0-9a-f ]*)\n")
# Standard error travels as events, which makes short lines this many times longer.
STDERR_SWELLING = 8
# Where several are reported, the first of these counts.
ENDINGS = {
    events.OUT_OF_PATIENCE: StopReason.WALL_LIMIT,
    events.OUT_OF_TIME: StopReason.CPU_LIMIT,
    events.OUT_OF_MEMORY: StopReason.MEMORY_LIMIT,
    events.CRASH: StopReason.CRASHED,
    events.ASKED: StopReason.ASKED,
}


class Recording(NamedTuple):
    data: bytes
    exit_code: int  # negative for a signal
    stopped: StopReason | None  # the limit for which we stopped it
    wall_seconds: float
    cpu_seconds: float | None  # None where only the process itself can say


def is_flood(data: bytes | bytearray, limits: Limits) -> bool:
    if len(data) <= limits.output_bytes:
        return False
    has_stderr = events.MARK + events.STDERR in data
    return not has_stderr or len(data) > STDERR_SWELLING * limits.output_bytes


def read_run(recording: Recording, limits: Limits) -> Observation:
    opening, *rest = EVENT.split(recording.data)
    replies, console = [[_text(opening)]], [[_text(opening)]]
    imports, reported = [], {}
    for kind, payload, printed in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        fields = _fields(payload) if payload else []
        if kind == events.READ:
            replies.append([])
            console.append([])
        elif kind == events.STDERR:
            console[-1] += fields
        elif kind == events.IMPORT:
            imports += [ImportUse(fields[0], place) for place in _places(fields[1:])]
        else:
            reported[kind] = fields
        text = _text(printed)
        replies[-1].append(text)
        console[-1].append(text)

    cpu_seconds = recording.cpu_seconds
    if cpu_seconds is None:
        cpu_seconds = _seconds(reported.get(events.CPU_USED, []))
    crash = _crash(reported.get(events.CRASH), recording.exit_code)
    ending = recording.stopped or next(
        (ENDINGS[kind] for kind in ENDINGS if kind in reported), None
    )
    if is_flood(recording.data, limits):
        ending = StopReason.OUTPUT_LIMIT
    elif ending is None and cpu_seconds > limits.cpu_seconds:
        ending = StopReason.CPU_LIMIT
    elif ending is None:
        ending = StopReason.CRASHED if crash else StopReason.EXITED
    if ending is StopReason.CRASHED and crash and "File too large" in crash.message:
        ending = StopReason.DISK_LIMIT
    return Observation(
        ending,
        recording.exit_code,
        Output(tuple(map("".join, replies))),
        Output(tuple(map("".join, console))),
        limits,
        cpu_seconds,
        max(0.0, recording.wall_seconds - cpu_seconds),
        crash if ending is StopReason.CRASHED else None,
        tuple(imports),
    )


def _text(data: bytes) -> str:
    return data.decode("utf-8", "backslashreplace").replace("\r\n", "\n")


def _fields(payload: bytes) -> list[str]:
    fields = payload.decode().split(" ")
    return [_text(bytes.fromhex(field[: len(field) // 2 * 2])) for field in fields]


def _places(fields: list[str]) -> tuple[Location, ...]:
    pairs = zip(fields[::2], fields[1::2], strict=False)
    return tuple(
        Location(file, int(line)) for file, line in pairs if re.fullmatch(r"\d{1,9}", line)
    )


def _seconds(fields: list[str]) -> float:
    try:
        return float(fields[0])
    except (IndexError, ValueError):
        return 0.0


def _crash(fields: list[str] | None, exit_code: int) -> Crash | None:
    if fields is not None:
        exception, message, *_ = [*fields, "", ""]
        return Crash(exception[:100], message[:2000], _places(fields[2:50]))
    if exit_code < 0:
        return Crash("Signal", signal.strsignal(-exit_code) or str(-exit_code))
    return None

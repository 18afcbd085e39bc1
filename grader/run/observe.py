"""Turns a Recording into an Observation: why the run ended, and what came of it."""

import signal

from grader.results import Crash
from grader.run.inside import events
from grader.run.records import CallFacts, Limits, Observation, Refusal, StopReason
from grader.run.refusals import lack_in, refusal_in
from grader.run.transcript import Recording, Transcript, is_flood, places_in
from grader.run.values import value_of

# Where several are reported, the first of these counts.
ENDINGS = {
    events.OUT_OF_PATIENCE: StopReason.WALL_LIMIT,
    events.OUT_OF_TIME: StopReason.CPU_LIMIT,
    events.OUT_OF_MEMORY: StopReason.MEMORY_LIMIT,
    events.VALUE_TOO_LARGE: StopReason.OUTPUT_LIMIT,
    events.CRASH: StopReason.CRASHED,
    events.ASKED: StopReason.ASKED,
}


def observe(recording: Recording, limits: Limits, is_confined: bool) -> Observation:
    transcript = Transcript(recording.data)
    cpu_seconds = recording.cpu_seconds
    if cpu_seconds is None:
        cpu_seconds = _number(transcript.fields(events.CPU_USED)) or 0.0
    crash = _crash(transcript, recording.exit_code)
    stop_reason = _stop_reason(recording, transcript, limits, cpu_seconds)
    system_error = next(iter(transcript.fields(events.SYSTEM_ERROR)), None)
    lack = lack_in(transcript) if is_confined else None
    refusal = lack or refusal_in(transcript, system_error, is_confined)
    if stop_reason is StopReason.CRASHED and system_error == "EFBIG":
        stop_reason = StopReason.DISK_LIMIT
    elif stop_reason is StopReason.CRASHED and (lack or (system_error is not None and refusal)):
        stop_reason = StopReason.REFUSED
    return Observation(
        stop_reason=stop_reason,
        exit_code=recording.exit_code,
        stdout=transcript.stdout(),
        console=transcript.console(),
        limits=limits,
        cpu_seconds=cpu_seconds,
        idle_seconds=max(0.0, recording.wall_seconds - cpu_seconds),
        crash=crash if stop_reason in (StopReason.CRASHED, StopReason.REFUSED) else None,
        imports=transcript.imports(),
        stopped_at=places_in(transcript.fields(events.STOPPED_AT)),
        call=_call(transcript) if events.CALL_BEGAN in transcript else None,
        refusal=refusal,
    )


def on_a_full_disk(run: Observation) -> Observation:
    return run._replace(stop_reason=StopReason.REFUSED, refusal=Refusal.FULL_DISK)


def has_lost_output(recording: Recording, run: Observation) -> bool:
    """Whether it died with output that may still have been in its buffer."""
    if recording.exit_code >= 0 or run.stop_reason is StopReason.OUTPUT_LIMIT:
        return False
    return events.MARK + events.OUT_OF_TIME not in recording.data  # which follows a flush


def _stop_reason(
    recording: Recording, transcript: Transcript, limits: Limits, cpu_seconds: float
) -> StopReason:
    if transcript.printed_bytes > limits.output_bytes or is_flood(recording.data, limits):
        return StopReason.OUTPUT_LIMIT
    reported = (ENDINGS[kind] for kind in ENDINGS if kind in transcript)
    if reason := recording.stopped or next(reported, None):
        return reason
    if cpu_seconds > limits.cpu_seconds:
        return StopReason.CPU_LIMIT
    return StopReason.CRASHED if recording.exit_code < 0 else StopReason.EXITED


def _number(fields: list[str]) -> float | None:
    try:
        return float(fields[0])
    except (IndexError, ValueError):
        return None


def _crash(transcript: Transcript, exit_code: int) -> Crash | None:
    if events.CRASH in transcript:
        fields = transcript.fields(events.CRASH)
        exception, message, *_ = [*fields, "", ""]
        return Crash(exception[:100], message[:2000], places_in(fields[2:]))
    if exit_code < 0:
        return Crash("Signal", signal.strsignal(-exit_code) or str(-exit_code))
    return None


def _call(transcript: Transcript) -> CallFacts:
    raised = tuple(transcript.fields(events.CALL_ENDED))
    has_returned = events.VALUE in transcript and not raised
    return CallFacts(
        defined=tuple(transcript.fields(events.CALL_BEGAN)),
        printed=transcript.printed_between(events.CALL_BEGAN, events.CALL_ENDED),
        value=value_of(transcript.raw_fields(events.VALUE)) if has_returned else None,
        has_returned=has_returned,
        raised=raised,
    )

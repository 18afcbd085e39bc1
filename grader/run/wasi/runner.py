"""The grader's side of the WASI sandbox. See host.py for the other."""

import contextlib
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Mapping

from grader.errors import RunnerError
from grader.run.folder import CaseFolder
from grader.run.library import time_zone_folders
from grader.run.observe import observe
from grader.run.packages import Packages
from grader.run.records import Invocation, Limits, Observation, StopReason
from grader.run.runner import Runner, fixed_environment
from grader.run.transcript import Recording
from grader.run.wasi.protocol import (
    CASE,
    LIBRARY,
    TIME_ZONES,
    Reply,
    Request,
    Setup,
    helper_command,
)

WASI = "wasi"
# For drivers that run a student's tests: pytest would otherwise copy descriptors, as WASI cannot.
PYTEST_WITHOUT_DUP = {"PYTEST_ADDOPTS": "--capture=sys -p no:faulthandler"}
# A program that is stopped for one of these has no chance to say where it was.
INTERRUPTED = (
    StopReason.CPU_LIMIT,
    StopReason.WALL_LIMIT,
    StopReason.OUTPUT_LIMIT,
    StopReason.DISK_LIMIT,
)
# The run that finds the place gets a share of the time limits, and no less than these.
TRAIL_SHARE, MIN_TRAIL_CPU_SECONDS, MIN_TRAIL_WALL_SECONDS = 0.1, 0.05, 1.0


class WasiRunner(Runner):
    """`packages` has the paths that an instance sees, and `readable` says where they really are."""

    def __init__(self, component: str, packages: Packages, readable: Mapping[str, str]) -> None:
        super().__init__(WASI, CaseFolder(), 0, packages)
        zones = dict(zip([TIME_ZONES], time_zone_folders(), strict=False))
        self._setup = Setup(
            component=component,
            folder=self.folder.path,
            readable={LIBRARY: component + LIBRARY, **zones, **readable},
            environment=fixed_environment(CASE, 0, TIME_ZONES) | PYTEST_WITHOUT_DUP,
        )
        self._host: subprocess.Popen[bytes] | None = None
        self._cleanup = contextlib.ExitStack()
        self._start_host()  # now, so that it boots while the caller does something else

    def run(self, invocation: Invocation, limits: Limits) -> Observation:
        self._leaves_trail = False
        run = super().run(invocation, limits)
        if run.stop_reason not in INTERRUPTED or run.stopped_at or not self._last.recording.stopped:
            return run
        first, self._leaves_trail = self._last.recording, True
        super().run(invocation, _for_a_trail(limits))
        told = observe(_with_trail(first, self._last), limits, True)
        return run._replace(stdout=told.stdout, console=told.console, stopped_at=told.stopped_at)

    def close(self) -> None:
        try:
            self._stop_host()
        finally:  # a signal's handler may call this in the middle of a read
            super().close()

    def _record(self, keys: bytes, invocation: Invocation, limits: Limits) -> Recording:
        request = self._request(keys, invocation, limits)
        try:
            host = self._host or self._start_host()
            assert host.stdout
            _send(host, request)
            reply: Reply = pickle.load(host.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise RunnerError(f"the WASI host died{self._last_words()}") from error
        except BaseException:
            self._stop_host()
            raise
        if reply.is_last:
            self._stop_host()
        self._last = reply
        return reply.recording

    def _request(self, keys: bytes, invocation: Invocation, limits: Limits) -> Request:
        """Source travels in place of code objects, which only this Python could read."""
        briefing, program = self._briefing, self._briefing.program
        main, warmth = program.code.co_filename, briefing.warmth_for(invocation)
        settings = briefing.shared_settings(CASE) | {"readable": tuple(self._setup.readable)}
        orders = briefing.orders(invocation, limits, self._unbuffered)
        orders["wall_seconds"] = limits.wall_seconds
        modules = briefing.worth_compiling(warmth.compiled - {main})
        sources = {f"{CASE}/{name}": text for name, text in modules.items()}
        if invocation.driver:
            orders["driver_code"] = sources[invocation.driver] = briefing.driver_source(invocation)
        if invocation.call:
            orders["call"] = invocation.call.strip()
        job = {
            "main": main,
            "settings": settings,
            "orders": orders,
            "is_shadowed": warmth.is_shadowed,
            "compiled_modules": self._packages.binaries,
            "leaves_trail": self._leaves_trail,
        }
        sources[main] = program.files[main]
        return Request(job, sources, keys, limits, program.memory_bytes, self.folder.quota())

    def _start_host(self) -> "subprocess.Popen[bytes]":
        self._complaints = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        # In a group of its own, because Ctrl-C must never look like a student's crash.
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        self._host = subprocess.Popen(
            helper_command("host", "serve"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            start_new_session=True,
            creationflags=flags,
        )
        _send(self._host, self._setup)
        return self._host

    def _stop_host(self) -> None:
        host, self._host = self._host, None
        with self._cleanup, contextlib.suppress(OSError):  # what we last sent may not flush
            if host and host.stdin and host.stdout:
                # Killed, since a worker that was forked from us may hold its input open. On
                # Windows that would end only a launcher, and the closed input has to do it.
                if sys.platform != "win32":
                    host.kill()
                with contextlib.closing(host.stdout), contextlib.suppress(OSError):
                    host.stdin.close()
                host.wait()

    def _last_words(self) -> str:
        """Stops the host."""
        self._complaints.seek(0)
        lines = self._complaints.read().decode(errors="replace").strip().splitlines()
        self._stop_host()
        said = f": {lines[-1].strip()[:300]}" if lines else ""
        return f"{said}. If that keeps happening, delete {self._setup.component}"


def _send(host: "subprocess.Popen[bytes]", message: Setup | Request) -> None:
    assert host.stdin
    host.stdin.write(pickle.dumps(message))
    host.stdin.flush()


def _for_a_trail(limits: Limits) -> Limits:
    return limits._replace(
        cpu_seconds=max(limits.cpu_seconds * TRAIL_SHARE, MIN_TRAIL_CPU_SECONDS),
        wall_seconds=max(limits.wall_seconds * TRAIL_SHARE, MIN_TRAIL_WALL_SECONDS),
    )


def _with_trail(first: Recording, again: Reply) -> Recording:
    """The first run, with the second's place, and the output that its buffer still held."""
    data = again.recording.data if again.recording.data.startswith(first.data) else first.data
    return first._replace(data=data + again.last_mark)

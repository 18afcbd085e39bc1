"""A helper process that runs cases, each in a fresh instance, and stops them at their limits.

One thread listens to the grader, one runs the cases, and one watches them.
"""

import contextlib
import marshal
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

from grader.run.folder import FILE_BYTES
from grader.run.inside import events
from grader.run.wasi.case import Case, open_descriptors
from grader.run.wasi.machine import THREAD_STACK_BYTES, Grants, Machine, Trap
from grader.run.wasi.protocol import CASE, Reply, Request, Setup

TICK_SECONDS = 0.02
# What the interpreter holds before a program starts, beyond what a native one does.
SNAPSHOT_BYTES = 16 << 20
MAX_MEMORY_BYTES = 1 << 32
MAX_COMPILED = 64


def serve() -> NoReturn:
    requests = sys.stdin.buffer
    _hold_files()
    host = Host(pickle.load(requests))
    threading.stack_size(THREAD_STACK_BYTES)
    for job in (host.run_cases, host.watch):
        threading.Thread(target=_or_die, args=[job]).start()
    try:
        while True:
            host.requests.put(pickle.load(requests))
    finally:  # the grader has closed the runner, or died
        os._exit(0)


def _or_die(job: Callable[[], None]) -> NoReturn:
    try:
        job()
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
    os._exit(1)


def _hold_files() -> None:
    if sys.platform != "win32":
        from grader.run.inside.limits import hold_files

        hold_files(FILE_BYTES + 1)  # WASI does not say why a write failed, so the size has to


class Host:
    """Keeps compiled source from one case to the next, and nothing else."""

    def __init__(self, setup: Setup) -> None:
        self.requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._setup = setup
        self._machine = Machine(
            setup.component,
            {"send": self._send, "mark": self._mark, "leave": self._leave},
            one_at_a_time=True,
        )
        self._own_descriptors = open_descriptors()
        self._compiled: dict[tuple[str, bytes], bytes] = {}
        self._case: Case
        # Held to look at a case, so that no interrupt or reply can be meant for an earlier one.
        self._lock = threading.Lock()
        self._is_running = False

    def run_cases(self) -> None:
        while True:
            request = self.requests.get()
            self._case = Case(request, self._machine.interrupt, self._own_descriptors)
            with self._lock:
                self._is_running = True
            self._run(request)
            with self._lock:
                self._is_running = False
                _answer(self._case.reply())

    def watch(self) -> None:
        while True:
            time.sleep(TICK_SECONDS)
            with self._lock:
                if self._is_running:
                    self._case.look()
                    if self._case.is_stuck():
                        _answer(self._case.reply()._replace(is_last=True))
                        os._exit(0)

    def _run(self, request: Request) -> None:
        grants = Grants(
            readable=self._setup.readable,
            writable={CASE: self._setup.folder},
            environment=self._setup.environment,
            stdin=request.keys,
            stdout=self._case.hear,
            memory_bytes=min(request.memory_bytes + SNAPSHOT_BYTES, MAX_MEMORY_BYTES),
        )
        with self._machine.instance(grants) as call, contextlib.suppress(Trap):
            try:
                self._prepare(call, request)
                self._case.begin()
                call("run")
            finally:
                self._case.end()

    def _prepare(self, call: Callable[..., Any], request: Request) -> None:
        """No code of the program's has run yet, so what the instance compiles can be trusted."""
        if len(self._compiled) > MAX_COMPILED:
            self._compiled.clear()
        files = list(request.sources.items())
        sources = {name: (text, self._compiled.get((name, text))) for name, text in files}
        job: Any = request.job | {"sources": sources}
        fresh = call("prepare", marshal.dumps(job, 4).hex()).split(",")
        for file, code in zip(files, fresh, strict=True):
            if code:
                self._compiled[file] = bytes.fromhex(code)

    def _send(self, event: str) -> None:
        self._case.hear(event.encode())

    def _mark(self, event: str) -> None:
        self._case.last_mark = event.encode()

    def _leave(self, status: int) -> NoReturn:
        self._case.exit_code = -signal.SIGABRT if status == events.ABORTED else status & 0xFF
        raise Trap("the program has ended")


def _answer(reply: Reply) -> None:
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()

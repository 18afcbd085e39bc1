"""The pipe runner's side: one interpreter, one case."""

from __future__ import annotations

import _thread
import marshal
import os
import time

from . import events
from .program import Launch

WATCH_SECONDS = 0.02


def run_once(plain_modules: set[str], orders_file: str) -> None:
    with open(orders_file, "rb") as file:
        settings, cpu_seconds, wall_seconds, unbuffered, end_of_input = marshal.load(file)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    started = time.process_time()
    launch = Launch(plain_modules, *settings)
    console = launch.console
    console.event_fd = os.dup(1)
    console.stdout.reconfigure(newline="\n")  # type: ignore[union-attr]

    def leave(status: int) -> None:
        console.send(events.encode(events.CPU_USED, str(time.process_time() - started)))
        console.leave(status)

    def watch() -> None:
        # Windows has no timer signal; and no system tells this process that the grader died.
        deadline = time.monotonic() + wall_seconds
        while time.process_time() - started < cpu_seconds:
            if time.monotonic() > deadline:
                console.stop(events.encode(events.OUT_OF_PATIENCE))
            time.sleep(WATCH_SECONDS)
        launch.stop_for_time()

    os._exit = leave  # type: ignore[assignment]
    _thread.start_new_thread(watch, ())
    launch.discount_our_frames()
    launch.run(cpu_seconds, unbuffered, end_of_input)

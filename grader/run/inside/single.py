"""The pipe runner's side: one interpreter, one case."""

from __future__ import annotations

import _thread
import marshal
import os
import sys
import time

from . import events
from .program import Launch, Orders

if sys.platform != "win32":
    from . import limits

WATCH_SECONDS = 0.02


def run_once(plain_modules: set[str], orders_file: str) -> None:
    with open(orders_file, "rb") as file:
        message = marshal.load(file)
    settings, orders = message["settings"], Orders(message["orders"])
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    space = settings.pop("space")
    if sys.platform != "win32":
        limits.hold_space(**space)
    launch = Launch(plain_modules, **settings)
    started, main_thread = time.process_time(), _thread.get_ident()
    console = launch.console
    console.event_fd = os.dup(1)
    console.stdout.reconfigure(newline="\n")  # type: ignore[union-attr]
    if sys.platform != "win32":
        limits.hold_time(console)

    def leave(status: int) -> None:
        console.send(events.encode(events.CPU_USED, str(time.process_time() - started)))
        console.leave(status)

    def stop(kind: bytes) -> None:
        console.stop(events.encode(kind), sys._current_frames().get(main_thread))

    def watch() -> None:
        # Windows has no timer signal; and no system tells this process that the grader died.
        deadline = time.monotonic() + orders.wall_seconds
        while time.process_time() - started < orders.cpu_seconds:
            if time.monotonic() > deadline:
                stop(events.OUT_OF_PATIENCE)
            time.sleep(WATCH_SECONDS)
        stop(events.OUT_OF_TIME)

    os._exit = leave  # type: ignore[assignment]
    _thread.start_new_thread(watch, ())
    launch.discount_our_frames()
    launch.run(orders)

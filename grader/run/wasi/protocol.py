"""What the grader and its helper processes tell each other, and how a helper is started."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

from grader.run.folder import Quota
from grader.run.records import Limits
from grader.run.transcript import Recording

# Paths as an instance sees them.
CASE, LIBRARY, PACKAGES, TIME_ZONES = "/case", "/python", "/packages", "/zoneinfo"
# In a built component's folder, beside the library.
MACHINE_CODE = "component.cwasm"


class Setup(NamedTuple):
    """What all of one host's cases share."""

    component: str  # its folder
    folder: str
    readable: Mapping[str, str]  # the real folders, by the paths that an instance sees
    environment: Mapping[str, str]


class Request(NamedTuple):
    """One case, for the host."""

    job: dict[str, object]  # plain data, for inside/wasi/guest.py
    sources: Mapping[str, bytes]  # to be compiled before the clock starts, by file name
    keys: bytes
    limits: Limits
    memory_bytes: int
    quota: Quota


class Reply(NamedTuple):
    """What came of a Request."""

    recording: Recording
    last_mark: bytes
    is_last: bool = False  # the host could stop the case only by ending itself


def helper_command(module: str, function: str, *arguments: str) -> list[str]:
    """It imports from where we do, and never from the current folder."""
    paths = [path for path in sys.path if path]
    script = f"import sys; sys.path[:] = {paths!a}; from grader.run.wasi.{module} import {function}"
    return [sys.executable, "-I", "-S", "-c", f"{script}; {function}(*sys.argv[1:])", *arguments]

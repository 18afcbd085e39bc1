"""Real runners of every kind, and a short way to run a program on one."""

import contextlib
import os
import re
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from support import WASI

from grader.run import Unconfined
from grader.run.packages import locate
from grader.run.piped import PipeRunner
from grader.run.records import Invocation, Limits, Program
from grader.run.sandboxes import Chroot, Landlock, Wasi

LIMITS = Limits(cpu_seconds=5, wall_seconds=20, output_bytes=1 << 18)
CONFINED = ["landlock", "landlock-1", "chroot"]


@contextlib.contextmanager
def opened(kind, packages=()):
    with contextlib.ExitStack() as stack:
        if kind == "pipe":
            runner = PipeRunner(0, locate(packages))
        elif kind == "wasi":
            runner = stack.enter_context(Wasi.open(packages)).open_runner()
        elif kind == "fork":
            if sys.platform == "win32":
                pytest.skip("there is no fork")
            runner = Unconfined(packages).open_runner()
        else:
            sandbox = Chroot if kind == "chroot" else Landlock
            if obstacle := sandbox.obstacle():
                pytest.skip(obstacle)
            with pytest.MonkeyPatch.context() as patch:
                if kind == "landlock-1":  # the kernel then applies that version's rules
                    patch.setattr("landlockpy.abi_version", lambda: 1)
                    patch.setattr("landlockpy._syscall.abi_version", lambda: 1)
                runner = stack.enter_context(sandbox.open(packages)).open_runner()
        with runner:
            yield Driven(runner)


class Driven:
    def __init__(self, runner):
        self.runner = runner

    def load(self, source, own=None, name="main.py", **fields):
        source = textwrap.dedent(source)
        files = {file: textwrap.dedent(text).encode() for file, text in (own or {}).items()}
        imports = frozenset(re.findall(r"(?:import|from) (\w+)", source))
        code = compile(source, name, "exec")
        self.runner.load(Program(code, {name: source.encode()} | files, imports, **fields))

    def run(self, limits=LIMITS, **fields):
        return self.runner.run(Invocation("main.py", **fields), limits)

    def __call__(self, source, own=None, **fields):
        self.load(source, own)
        return self.run(**fields)


@pytest.fixture(scope="session")
def open_kind():
    return opened


@pytest.fixture(scope="module", params=["fork", "pipe", WASI])
def run(request):
    with opened(request.param) as driven:
        yield driven


@pytest.fixture(scope="module", params=["fork", "pipe"])
def unconfined(request):
    with opened(request.param) as driven:
        yield driven


@pytest.fixture(scope="module", params=CONFINED)
def confined(request):
    with opened(request.param) as driven:
        yield driven


@pytest.fixture
def open_folder():
    """One that any user could write in, unlike pytest's own."""
    if sys.platform == "win32":
        pytest.skip("it needs /tmp")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)

"""Finds the built component, and has it built on first use."""

import platform
import subprocess
import sys
from contextlib import AbstractContextManager
from importlib.metadata import version
from pathlib import Path

from grader.errors import RunnerError
from grader.files import digest_of
from grader.run.wasi.cache import cached
from grader.run.wasi.protocol import helper_command

HERE = Path(__file__).parent
TOOLS = ("componentize-py", "wasmtime")
RECIPE = ("builder.py", "machine.py", "guest.wit", "environment.wat")
NAME_LENGTH = 16  # Windows allows only short paths


def built_component() -> AbstractContextManager[Path]:
    sources = [*sorted((HERE.parent / "inside").rglob("*.py")), *(HERE / name for name in RECIPE)]
    made_of = [*map(version, TOOLS), *(path.read_bytes() for path in sources)]
    key = digest_of([sys.platform, platform.machine(), *made_of])
    return cached(f"python-{key[:NAME_LENGTH]}", _build)


def _build(folder: Path) -> None:
    print("Building the sandbox. This happens once, and takes up to a minute.", file=sys.stderr)
    run_builder("build", str(folder))


def run_builder(function: str, *arguments: str) -> None:
    command = helper_command("builder", function, *arguments)
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-1500:]
        raise RunnerError(f"the WASI sandbox could not be built: {said or 'its builder died'}")

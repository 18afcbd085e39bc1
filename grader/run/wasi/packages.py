"""Copies an assignment's packages to where an instance may read them, and see nothing else."""

import contextlib
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.errors import UserError
from grader.files import digest_of
from grader.run.packages import BINARY, Packages
from grader.run.records import Invocation, Limits, Program, StopReason
from grader.run.wasi.cache import cached
from grader.run.wasi.component import NAME_LENGTH, run_builder
from grader.run.wasi.protocol import PACKAGES
from grader.run.wasi.runner import WasiRunner

IMPORTING = Limits(cpu_seconds=120, wall_seconds=240, output_bytes=1 << 20)
IMPORTING_BYTES = 1 << 30


def as_seen_inside(packages: Packages) -> Packages:
    """Its `binaries` are the names of the compiled modules, which no instance can load."""

    def inside(path: str) -> str:
        return f"{PACKAGES}/{_relative(path, packages)}"

    binaries = (_relative(path, packages) for path in packages.binaries)
    return Packages(
        modules={n: inside(path) for n, path in packages.modules.items() if path.endswith(".py")},
        metadata=tuple(map(inside, packages.metadata)),
        binaries=tuple(re.sub(r"\.[^/]*$", "", path).replace("/", ".") for path in binaries),
    )


@contextlib.contextmanager
def staged(packages: Packages, component: Path) -> Iterator[dict[str, str]]:
    """Gives the folders to mount. Raises UserError for a package that cannot work on WASI."""
    if not packages.paths:
        yield {}
        return
    paths = [path for path in packages.paths if os.path.exists(path)]
    # Installing writes a distribution's metadata anew.
    stamps = [os.stat(path).st_mtime_ns for path in packages.metadata or paths]

    def fill(folder: Path) -> None:
        print("Copying the assignment's packages into the sandbox.", file=sys.stderr)
        for path in paths:
            _copy(Path(path), folder / PACKAGES[1:] / _relative(path, packages))
        _require_imports(packages, component, f"{folder}{PACKAGES}")
        run_builder("precompile", str(component), f"{folder}{PACKAGES}", PACKAGES)

    key = digest_of([component.name, paths, stamps])
    with cached(f"packages-{key[:NAME_LENGTH]}", fill) as folder:
        yield {PACKAGES: f"{folder}{PACKAGES}"}


def _relative(path: str, packages: Packages) -> str:
    root = max((root for root in packages.roots if Path(path).is_relative_to(root)), key=len)
    return Path(path).relative_to(root).as_posix()


def _copy(source: Path, target: Path) -> None:
    for path in source.rglob("*") if source.is_dir() else [source]:
        if path.is_file() and path.suffix != ".pyc" and not BINARY.search(path.name):
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _require_imports(packages: Packages, component: Path, folder: str) -> None:
    """Many packages do without their compiled parts, and only trying tells which."""
    public = [name for name in packages.modules if name[0].isalpha()]
    with WasiRunner(str(component), as_seen_inside(packages), {PACKAGES: folder}) as runner:
        for name in public:
            source = f"import {name}".encode()
            code = compile(source, "import-trial.py", "exec")
            runner.load(Program(code, {code.co_filename: source}, memory_bytes=IMPORTING_BYTES))
            run = runner.run(Invocation(code.co_filename), IMPORTING)
            if run.crash and (packages.binaries or run.stop_reason is StopReason.REFUSED):
                raise UserError(
                    f"packages: `import {name}` fails in the WASI sandbox, which has no compiled "
                    f"packages, threads or network ({run.crash.exception}), so nobody was graded. "
                    "Grade on Linux or on Gradescope; or, if you trust the programs, pass "
                    "--unconfined."
                )

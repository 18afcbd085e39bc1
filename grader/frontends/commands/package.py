"""`grader package`: the student kit and the Gradescope autograder, as self-contained zips."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.assignment.hook_loader import data_read
from grader.errors import UserError
from grader.files import write_atomically
from grader.frontends.frozen import ENGINE_FOLDER
from grader.frontends.packaging import gradescope_zip, kit_zip
from grader.frontends.packaging.engine import Files, newer_python_for
from grader.pipeline.prepare import prepare, reads_the_clock
from grader.run import open_for_own_code

KINDS = {"student": kit_zip, "gradescope": gradescope_zip}
REHEARSAL = "import sys; from grader.frontends.kit import main; sys.exit(main(sys.argv.pop(1)))"
WHAT_TRAVELS = (
    "A judge travels with the modules beside it and with `settings`, "
    "but with no other file or library."
)


def run(options: Namespace) -> int:
    out, kind = Path(options.out), KINDS[options.kind]
    if out.suffix.lower() != ".zip":
        raise UserError(f"--out needs a name that ends in .zip, not {out}.")
    assignment = load_assignment(Path(options.assignment))
    with open_for_own_code(assignment.config.packages) as sandbox:
        # As in a package, no suite is remembered: only a judge that runs shows what it reads.
        suite = prepare(assignment._replace(is_packaged=bool(assignment.judge_path)), sandbox)
    judge_data = data_read()  # before the generator adds its own
    files = kind.contents(assignment, suite)
    _rehearse(files, assignment)
    _require_judge_data(judge_data, files, assignment.folder)
    write_atomically(out, data := _zipped(files))
    print(f"Wrote {out} ({len(data) // 1024} KB), {kind.AUDIENCE}.")
    if kind is kit_zip and reads_the_clock(assignment):
        print("The reference reads the clock, and the kit expects what it printed today.")
    for name, version in suite.versions.items():
        if needed := newer_python_for(name):
            print(
                f"{name} {version} needs Python {needed}, so it will not install on Python 3.10, "
                f"which Gradescope's default image has. For that, install an older {name} here "
                "and package again."
            )
    return 0


def _zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            info.create_system = 3  # Unix, so that the mode below counts
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _require_judge_data(read: Iterable[str], files: Files, folder: Path) -> None:
    """A judge that does without a missing file would pass the reference, yet fail right answers."""
    home = folder.resolve()
    for path in (Path(name).resolve() for name in read):
        name = path.relative_to(home).as_posix() if path.is_relative_to(home) else ""
        if name and path.is_file() and files.keys().isdisjoint({name, f"{ENGINE_FOLDER}/{name}"}):
            raise UserError(f"The judge reads {path}, so no package was written. {WHAT_TRAVELS}")


def _rehearse(files: Files, assignment: Assignment) -> None:
    """A program has to be gradable with nothing but what is in the package."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            write_atomically(Path(folder, name), data)
        program = assignment.reference.resolve()
        if not program.exists():
            write_atomically(program := Path(folder, "stand-in", assignment.config.program), "pass")
        path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
        done = subprocess.run(
            [sys.executable, "-S", "-c", REHEARSAL, ENGINE_FOLDER, program],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(Path(folder, ENGINE_FOLDER)), "PATH": path},
            capture_output=True,
            check=False,
        )
    if done.returncode not in (0, 1) or done.stderr:
        raise UserError(
            "The package cannot grade the reference, so it was not written. "
            f"{WHAT_TRAVELS}\n" + done.stderr.decode(errors="replace")[-500:]
        )

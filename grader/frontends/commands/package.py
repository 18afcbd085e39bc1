"""`grader package`: the student kit and the Gradescope autograder, as self-contained zips."""

import importlib.metadata
import io
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from argparse import Namespace
from pathlib import Path

import grader
from grader.assignment import Assignment, load_assignment
from grader.assignment.config import Config
from grader.assignment.suite import Suite
from grader.errors import UserError
from grader.files import write_atomically
from grader.frontends.frozen import ENGINE_FOLDER, FROZEN_SUITE, freeze
from grader.pipeline.prepare import prepare
from grader.points import show_points, total
from grader.run import Unconfined
from grader.submissions.program import load_solution

ENGINE = Path(grader.__file__).parent
SCRIPTS = ENGINE / "frontends" / "scripts"
KIT_LIBRARIES = ("pexpect", "jinja2")
GRADESCOPE_LIBRARIES = ("pexpect", "landlockpy", "pyseccomp", "python-dateutil")
REHEARSAL = "import sys; from grader.frontends.kit import main; sys.exit(main(sys.argv.pop(1)))"
Files = dict[str, bytes]


def run(options: Namespace) -> int:
    out = Path(options.out)
    if out.suffix.lower() != ".zip":
        raise UserError(f"--out needs a name that ends in .zip, not {out}.")
    assignment = load_assignment(Path(options.assignment))
    suite = prepare(assignment, Unconfined())
    files = (_kit if options.kind == "student" else _gradescope)(assignment, suite)
    _rehearse(files, assignment)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            info.create_system = 3  # Unix, so that the mode below counts
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    write_atomically(out, buffer.getvalue())
    audience = (
        "for students" if options.kind == "student" else "for Gradescope; it holds the answers"
    )
    print(f"Wrote {out} ({len(buffer.getvalue()) // 1024} KB), {audience}.")
    return 0


def _rehearse(files: Files, assignment: Assignment) -> None:
    """The reference has to be gradable with nothing but what is in the package."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            write_atomically(Path(folder, name), data)
        command = ["check.py"]
        if "check.py" not in files:
            command = ["-c", REHEARSAL, ENGINE_FOLDER]
        done = subprocess.run(
            [sys.executable, "-S", *command, assignment.reference.resolve()],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(Path(folder, ENGINE_FOLDER))},
            capture_output=True,
            check=False,
        )
    if done.returncode not in (0, 1) or done.stderr:
        raise UserError(
            "The package cannot grade the reference, so it was not written. A judge travels with "
            "the modules beside it and with `settings`, but with no other file or library.\n"
            + done.stderr.decode(errors="replace")[-500:]
        )


def _kit(assignment: Assignment, suite: Suite) -> Files:
    config = assignment.config
    visible = tuple(case for case in suite.cases if not case.hidden)
    if not visible:
        raise UserError("Every case is hidden, so a student kit would have nothing to run.")
    withheld = total(case.points for case in suite.cases if case.hidden)
    public = Suite(_public(config), visible, suite.given_files, "", "", withheld)
    inside = {FROZEN_SUITE: freeze(public)}
    inside |= _engine(KIT_LIBRARIES) | _judge(assignment)
    files = {f"{ENGINE_FOLDER}/{name}": data for name, data in inside.items()}
    files |= assignment.given_files
    files |= {Path(name).name: (assignment.folder / name).read_bytes() for name in config.kit}
    for case in visible:
        files[f"testcases/{case.name}.in"] = case.text.encode()
        files[f"testcases/{case.name}.out"] = case.expected.output.text.encode()
    extras = "".join(f"\n{Path(name).name}: read the top of the file.\n" for name in config.kit)
    readme = (SCRIPTS / "kit-readme.txt").read_text("utf-8")
    readme = readme.format(
        title=config.name, program=config.program, hidden=show_points(withheld), extras=extras
    )
    files |= {"check.py": (SCRIPTS / "check.py").read_bytes(), "README.txt": readme.encode()}
    _refuse_secrets(files, assignment)
    return files


def _public(config: Config) -> Config:
    """Only what judging needs. Naming what goes in keeps any later key out by default."""
    kept = "program title points input end_of_input compare expect tolerance other_numbers prompts"
    kept += " opening replies then presentation rules rubric limits judge settings kit"
    public = Config(**{name: getattr(config, name) for name in kept.split()})
    groups = {name: group._replace(cases=()) for name, group in config.groups.items()}
    return public._replace(groups=groups)


def _refuse_secrets(files: Files, assignment: Assignment) -> None:
    config = assignment.config
    private = [*assignment.reference.parent.rglob("*.py"), assignment.folder / "config.yaml"]
    if assignment.reference.parent.resolve() == assignment.folder.resolve():
        private = [assignment.reference, assignment.folder / "config.yaml"]
    private += [assignment.folder / config.generator] * bool(config.generator)
    private += (assignment.folder / "testcases").glob("**/hidden/**/*.in")
    visible = {case.text.encode() for case in assignment.cases if not case.hidden}
    contents = {data for name, data in files.items() if data.strip()} - visible
    for path in private:
        if path.read_bytes() in contents:
            raise UserError(
                f"The kit would give {path} away. Do not list it, or import it in the judge."
            )


def _gradescope(assignment: Assignment, suite: Suite) -> Files:
    inside = {FROZEN_SUITE: freeze(suite)} | _engine(GRADESCOPE_LIBRARIES) | _judge(assignment)
    files = {f"{ENGINE_FOLDER}/{name}": data for name, data in inside.items()}
    return files | {name: (SCRIPTS / name).read_bytes() for name in ("setup.sh", "run_autograder")}


def _judge(assignment: Assignment) -> Files:
    folder, judge = assignment.folder, assignment.config.judge
    return _with_imports(folder, folder / judge) if judge else {}


def _with_imports(folder: Path, path: Path) -> Files:
    files = load_solution(path, path.name).files
    return {_inside(folder, path.parent / name): data for name, data in files.items()}


def _inside(folder: Path, path: Path) -> str:
    name = path.relative_to(folder) if path.is_relative_to(folder) else Path("..")
    if ".." in name.parts:
        raise UserError(f"{path} lies outside {folder}, so it cannot be packaged.")
    return name.as_posix()


def _engine(libraries: tuple[str, ...]) -> Files:
    paths = [*ENGINE.rglob("*.py"), *(ENGINE / "report" / "templates").iterdir()]
    files = {path.relative_to(ENGINE.parent).as_posix(): path.read_bytes() for path in paths}
    names = list(libraries)
    for name in names:
        distribution = importlib.metadata.distribution(name)
        needs = [need for need in distribution.requires or () if ";" not in need]
        names += [re.split(r"[^\w.-]", need)[0] for need in needs]
        for file in distribution.files or ():
            is_licence = file.name.upper().startswith(("LICEN", "COPYING"))
            # Leaves out compiled speed-ups: each of these libraries works without its own.
            if is_licence or (file.suffix in (".py", ".gz") and ".." not in file.parts):
                place = f"licences/{name}/{file.name}" if is_licence else file.as_posix()
                files[place] = file.read_binary()
    return files

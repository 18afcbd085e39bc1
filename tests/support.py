"""Runs the real command, on small assignments and programs that the tests write."""

import contextlib
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
REFERENCE = (ROOT / "reference/word_search.py").read_text()
TEMPERATURE, WORD_PRINTER = ROOT / "examples/temperature", ROOT / "examples/word_printer"
ASSIGNMENTS = [ROOT, TEMPERATURE, WORD_PRINTER]
COMMAND = [sys.executable, "-m", "grader"]
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith(("GITHUB_", "GRADER_"))}
# GRADER_RUNNER=wasi runs any test as macOS and Windows would.
ENVIRONMENT["GRADER_RUNNER"] = os.environ.get("GRADER_RUNNER", "")
# The tests neither read nor fill the user's own cache.
CACHE = tempfile.TemporaryDirectory(prefix="test-cache-")
CACHE_SETTINGS = dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), CACHE.name)
ENVIRONMENT |= CACHE_SETTINGS
# The WASI component is slow to build, so all test processes share one, and later runs do too.
WASI_CACHE = ROOT / ".pytest_cache/wasi"
WASI_CACHE.mkdir(parents=True, exist_ok=True)
_own = Path(CACHE.name, "grader/grader/Cache" if sys.platform == "win32" else "grader")
_own.mkdir(parents=True)
with contextlib.suppress(OSError):  # Windows may allow no links; each process then builds its own
    (_own / "wasi").symlink_to(WASI_CACHE, target_is_directory=True)

ON_WASI = {"GRADER_RUNNER": "wasi"}
WASI_MARKS = [
    pytest.mark.slow,
    pytest.mark.wasi,
    pytest.mark.skipif(not find_spec("wasmtime"), reason="it needs the wasi extra"),
]
WASI = pytest.param("wasi", marks=WASI_MARKS)
IS_ROOT = sys.platform != "win32" and os.geteuid() == 0
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs Linux or macOS")

DOUBLE = 'print(int(input("Number: ")) * 2)\n'
HALF_RIGHT = 'print(int(input("Number: ")) + 2)\n'
DOUBLING = "program: main.py\ntitle: Lab 2\ncases: [{input: 2}, {input: 5}]\n"
# Stands in for a kernel without Landlock, then becomes the command that follows it.
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


def require_linux():
    """For helpers that stand in for Gradescope, and so for every test that uses them."""
    if sys.platform != "linux":
        pytest.skip("it needs Linux")


def run(command, env=None, **options):
    return subprocess.run(
        [str(word) for word in command],
        env=ENVIRONMENT | (env or {}),
        capture_output=True,
        encoding=options.pop("encoding", "utf-8"),
        timeout=600,
        **options,
    )


def grader(*arguments, status=None, **options):
    done = run([*COMMAND, *arguments], **options)
    assert "internal error" not in done.stderr and "Traceback" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
    return folder


def make_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def assignment(folder, config=DOUBLING, reference=DOUBLE, **submissions):
    programs = {f"submissions/{name}/main.py": source for name, source in submissions.items()}
    return write(folder, {"config.yaml": config, "reference/main.py": reference} | programs)


def copy_of(source, target):
    for part in ("reference", "testcases", "submissions"):
        shutil.copytree(source / part, target / part)
    shutil.copy(source / "config.yaml", target)
    return target


def check(folder, path, *arguments, **options):
    done = grader("-C", folder, "check", path, "--format", "json", *arguments, **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def check_source(folder, source, *arguments, **options):
    """For assignments whose program is main.py."""
    return check(folder, write(folder / "try", {"main.py": source}), *arguments, **options)


def scores(folder, config, reference, files=None, **programs):
    """Grades a small class, on an assignment whose program is main.py."""
    write(assignment(folder, "program: main.py\n" + config, reference, **programs), files or {})
    return {name: result["score"] for name, result in grade(folder).items()}


def refusal(folder, config, reference=DOUBLE, files=None, command=("grade",)):
    """What the command says when it will not go on."""
    write(assignment(folder, "program: main.py\n" + config, reference, mira=DOUBLE), files or {})
    message = grader("-C", folder, *command, status=2).stderr
    assert not (folder / "reports/results.json").exists()
    return message


def check_word_search(tmp_path, source, *arguments, **files):
    folder = write(tmp_path / "student", {"word_search.py": source} | files)
    return check(ROOT, folder, *arguments)


def grade(folder, *arguments, **options):
    grader("-C", folder, "grade", *arguments, status=0, **options)
    return results(folder / "reports")


def results(out):
    return {one["id"]: one for one in json.loads((out / "results.json").read_text())["submissions"]}


def codes(result):
    return [finding["code"] for finding in result["findings"]]


def verdicts(result):
    return {case["name"]: case["verdict"] for case in result["cases"]}


def edited(source, old, new):
    assert source.count(old) == 1, old
    return source.replace(old, new)


def rows(path, separator=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def snapshot(folder):
    paths = [path for path in folder.rglob("*") if "__pycache__" not in path.parts]
    return {
        path.relative_to(folder): (path.stat().st_mode, path.is_file() and path.read_bytes())
        for path in paths
    }


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def descendants(pid, depth=1):
    """The living processes below one of ours, each with its depth."""
    found = {}
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            children = listing.read_text().split()
        except OSError:
            continue
        for child in map(int, children):
            found |= {child: depth} | descendants(child, depth + 1)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [*pyenv.glob(f"versions/{version}.*/bin/python"), shutil.which(f"python{version}")]
    working = (path for path in candidates if path and run([path, "-c", ""]).returncode == 0)
    return next(working, None)

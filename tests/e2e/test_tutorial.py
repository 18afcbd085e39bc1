"""The manual's commands print what it shows. Its other pages go on from the tutorial's folder."""

import re
import shlex
import shutil
import sys

import pytest
from support import COMMAND, ROOT, posix_only, run, write

pytestmark = [pytest.mark.slow, posix_only]

TUTORIAL = ROOT / "docs/tutorial.md"
PAGES = [
    page for page in sorted(TUTORIAL.parent.glob("*.md")) if "```console" in page.read_text("utf-8")
]
PROGRAMS = {"grader": COMMAND, "python": [sys.executable], "cat": ["cat"]}
FILE = re.compile(r"(?s)# (?:passes: |fails: )?(\S+)\n(.*)")
SANDBOX = re.compile(r"Confinement: \S+")


def pattern_of(shown):
    lines = SANDBOX.sub("", shown).splitlines()
    return "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)


def follow(page, folder):
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text("utf-8")):
        if file := FILE.fullmatch(block):
            write(folder, {file[1]: file[2]})
        for step in re.split(r"(?m)^\$ ", block)[1:] if language == "console" else ():
            command, _, shown = step.partition("\n")
            program, *arguments = shlex.split(command)
            done = run([*PROGRAMS[program], *arguments], cwd=folder)
            printed = SANDBOX.sub("", done.stdout)
            assert re.fullmatch(pattern_of(shown), printed), command + done.stdout + done.stderr


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    follow(TUTORIAL, folder)
    return folder


@pytest.fixture
def afterwards(tutorial, tmp_path):
    return shutil.copytree(tutorial, tmp_path / "course")


def test_the_tutorial(tutorial):
    assert len(list((tutorial / "returned").iterdir())) == 3


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page != TUTORIAL], ids=lambda page: page.stem
)
def test_a_page(page, afterwards):
    follow(page, afterwards)


def test_the_readme(afterwards):
    write(afterwards, {"leap.py": (afterwards / "leap.py").read_text() + 'print("Done!")\n'})
    follow(ROOT / "README.md", afterwards)

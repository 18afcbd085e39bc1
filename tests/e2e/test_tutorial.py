"""The tutorial's commands print what it shows."""

import re
import shlex
import sys

import pytest
from support import COMMAND, ROOT, posix_only, run, write

BLOCKS = re.findall(r"(?s)```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text())
PROGRAMS = {"grader": COMMAND, "python": [sys.executable], "cat": ["cat"]}


def pattern_of(shown):
    lines = shown.splitlines()
    return "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)


@pytest.mark.slow
@posix_only
def test_the_tutorial(tmp_path):
    for language, block in BLOCKS:
        if language != "console":
            name, _, text = block.removeprefix("# ").partition("\n")
            write(tmp_path, {name: text})
            continue
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = step.partition("\n")
            program, *arguments = shlex.split(command)
            done = run([*PROGRAMS[program], *arguments], cwd=tmp_path)
            assert re.fullmatch(pattern_of(shown), done.stdout), command + done.stdout + done.stderr
    assert len(list((tmp_path / "returned").iterdir())) == 3

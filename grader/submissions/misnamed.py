"""With several programs: the Python files that could be a missing one under another name."""

import posixpath
import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from grader.assignment.config import Config

if TYPE_CHECKING:
    from grader.submissions.archives import Entry

IMPORT = re.compile(rb"(?:^|[;:])[ \t]*(?:from|import)[ \t]([^\r\n#]*)", re.MULTILINE)
NO_PROGRAM = re.compile(r"(?<![a-z])test|^(conftest|__init__)\.py$", re.IGNORECASE)


def spare_files(
    code: Sequence["Entry"], found: dict[str, "Entry"], config: Config
) -> list["Entry"]:
    """Those of `code` that nothing else accounts for."""
    starters = set(map(posixpath.basename, config.starter_code))
    known = {"check.py", *map(posixpath.basename, (*config.kit, *config.files))} - starters
    known.update(config.expected_files)
    has_tests = any("test" in program.lower() for program in config.programs)
    modules = _imported(code, found.values())
    spare = [
        entry
        for entry in code
        if entry.size
        and entry not in modules
        and "testcases" not in entry.name.split("/")
        and (name := posixpath.basename(entry.name)) not in known
        and (has_tests or not NO_PROGRAM.search(name))
        and not any(_is_a_version(name, program) for program in found)
    ]
    return [entry for entry in spare if posixpath.basename(entry.name) not in starters] or spare


def _imported(code: Sequence["Entry"], programs: Collection["Entry"]) -> list["Entry"]:
    """The programs and their modules. Read as text, since a program may not compile."""
    reached, rest = list(programs), [entry for entry in code if entry not in programs]
    for entry in reached:
        lines = b" ".join(IMPORT.findall(entry.read().removeprefix(b"\xef\xbb\xbf")))
        names = {f"{word}.py" for word in re.findall(r"\w+", lines.decode(errors="replace"))}
        reached += [other for other in rest if posixpath.basename(other.name) in names]
        rest = [other for other in rest if posixpath.basename(other.name) not in names]
    return reached


def _is_a_version(name: str, program: str) -> bool:
    """`tri_old.py` is one of tri.py, and `strings.py` is not."""
    stem = re.escape(program.lower().removesuffix(".py"))
    return bool(re.search(rf"(?<![a-z]){stem}(?![a-z])", name.lower()))

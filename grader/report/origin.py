"""Where a page's programs lie, so that its reader can find a line and run a case again."""

import posixpath
import re
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.assignment.config import Config
from grader.results import CaseResult

PLAIN_WORD = re.compile(r"[\w./-][\w./@-]*")
SPECIAL_IN_QUOTES = re.compile(r'["$`\\!%]')
ABOUT_THE_KIT = (
    "To repeat a case you need check.py, which is in the student kit if your course gives one out. "
    "Unzip the kit beside your program, and type the command in a terminal there."
)


class Origin(NamedTuple):
    """The command that checks one submission, as the reader of a page has to type it."""

    command: tuple[str, ...]
    program_paths: Mapping[str, str]  # inside the submission, as handed in
    path: str = ""  # of the whole submission; without it, the command names the case's program
    advice: str = ""

    def name_of(self, file: str) -> str:
        """What the student called it."""
        return posixpath.basename(self.program_paths.get(file, file))

    def repeat(self, case: CaseResult, config: Config) -> str:
        group = config.groups.get(case.group)
        path = self.path or self.name_of((group and group.program) or config.program)
        words = [*self.command, f"./{path}" if path.startswith("-") else path, "--case", case.name]
        return " ".join(map(_quoted, words))


def in_the_kit(program_paths: Mapping[str, str]) -> Origin:
    return Origin(("python", "check.py"), program_paths, advice=ABOUT_THE_KIT)


def for_staff(program_paths: Mapping[str, str], location: str) -> Origin:
    """`location` is from the assignment's folder, and empty for work that lies inside a zip."""
    advice = "To repeat a case, type its command in the assignment's folder"
    advice += "." if location else ", after unzipping the student's files into it."
    return Origin(("grader", "check", "--staff"), program_paths, location, advice)


def as_typed(command: Sequence[str], path: str, program_paths: Mapping[str, str]) -> Origin:
    return Origin(tuple(command), program_paths, path)


def _quoted(word: str) -> str:
    """The reader's shell is unknown, and double quotes are the kind that every shell takes."""
    if PLAIN_WORD.fullmatch(word):
        return word
    return shlex.quote(word) if SPECIAL_IN_QUOTES.search(word) else f'"{word}"'

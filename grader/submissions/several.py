"""With several programs: whose work the files and folders at one level of a download are.

Two files need not mean two students here, and one file is not all of a student's work.
"""

import re
from collections import Counter
from pathlib import Path

from grader.assignment.config import Config
from grader.errors import UserError
from grader.submissions.archives import Entry
from grader.submissions.platforms.base import DownloadItem, Items, students_named_by
from grader.submissions.program import PYTHON, program_like, program_named

PART = re.compile(r"(part|problem|question|exercise|task|ex|[pq])[\W_]*\d\d?|part[\W_]*[a-z]")
ONE_FOLDER_EACH = (
    "Put each student's programs side by side in a folder of that student's name, with nothing "
    "but such folders beside it, and grade the folder that holds them."
)


class Level:
    """The names in one folder or zip."""

    def __init__(self, items: Items, config: Config, name: str) -> None:
        self._config, self._name = config, name
        self._loose = [item for item in items if _is_loose(item, items[item])]
        self._has_plain_name = any(program_named(item, config) for item in self._loose)
        self._programs = Counter(filter(None, (program_like(item, config) for item in self._loose)))
        held = {item: _held_by(items[item], config) for item in items.keys() - self._loose}
        self._holders = {item: programs for item, programs in held.items() if programs}

    def is_one_students(self) -> bool:
        """For the level that was named on the command line. Stops where it could be either."""
        if not self._has_plain_name:
            if self._has_a_file_each() and not self._holders:
                raise self._doubt()
            return not self._programs and self._has_a_folder_each()
        if len(self._holders) > 1 and not self._has_a_folder_each():
            return False
        if self._holders or max(self._programs.values()) > 1:
            raise self._doubt()
        return True

    def is_a_class(self, in_zip: bool) -> bool | None:
        """For the level inside a folder that may be a wrapper. None if it holds no program."""
        if self._programs:
            if not in_zip or self._has_plain_name:
                return False
            if self._has_a_file_each():
                raise self._doubt()
            return len(self._owners()) > 1
        if len(self._holders) < 2:
            return None
        if self._share_a_program():
            return True
        if self._has_a_folder_each():
            return False
        raise self._doubt()

    def _owners(self) -> set[str]:
        return {owner.lower() for item in self._loose if (owner := _owner_of(item, self._config))}

    def _has_a_file_each(self) -> bool:
        """`mira_tip.py` and `tam_secs.py` look just like `final_tip.py` and `new_secs.py`."""
        return len(self._owners()) > 1 and max(self._programs.values(), default=0) == 1

    def _has_a_folder_each(self) -> bool:
        """As with `part1/tip.py` and `secs/secs.py`."""
        names = {name.lower().removesuffix(".py") for name in self._config.programs}
        names.update(group.lower() for group in self._config.groups)
        are_parts = (
            item.lower() in names or PART.fullmatch(item.lower()) for item in self._holders
        )
        return len(self._holders) > 1 and all(are_parts) and not self._share_a_program()

    def _share_a_program(self) -> bool:
        held = [program for programs in self._holders.values() for program in programs]
        return len(held) > len(set(held))

    def _doubt(self) -> UserError:
        listed = ", ".join(sorted([*self._loose, *self._holders])[:10])
        return UserError(
            f"Cannot tell whether {self._name} is one student's work or a class's: it holds "
            f"{listed}. {ONE_FOLDER_EACH}"
        )


def loose_claim(claim: DownloadItem, item: str, config: Config) -> DownloadItem | None:
    """For a Python file that lies beside the students' folders. None if it names nobody."""
    if program_named(item, config):
        return None
    if owner := _owner_of(item, config):
        return DownloadItem(owner, students_named_by(owner), program_like(item, config))
    programs = " or ".join(config.programs)
    return claim._replace(doubt=f"Cannot tell whether {item} is {programs}, or whose it is.")


def companions(file: Path, config: Config) -> list[Path]:
    """The same student's other programs, beside the one that was named."""

    def mark(name: str) -> str | None:
        return "" if program_named(name, config) else _owner_of(name, config) or None

    own, program = mark(file.name), program_like(file.name, config)
    return [
        path
        for path in (sorted(file.parent.iterdir()) if own is not None else ())
        if mark(path.name) == own
        and program_like(path.name, config) != program
        and path.is_file()
        and not path.is_symlink()
    ]


def _owner_of(name: str, config: Config) -> str:
    """`mira` for `mira_tip.py` and `tip - mira.py`. Empty for any other shape of name."""
    if not (program := program_like(name, config)) or program_named(name, config):
        return ""
    stem = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", program.removesuffix(".py"))))
    shape = rf"(?:(.+?)[ _.-]+{stem}|{stem}[ _.-]+(.+?))(?: ?\(\d+\))?\.pyw?(?:\.txt)?"
    match = re.fullmatch(shape, name, re.IGNORECASE)
    return (match[1] or match[2]) if match else ""


def _is_loose(item: str, members: list[Entry]) -> bool:
    return bool(PYTHON.fullmatch(item)) and members[0].name == item


def _held_by(members: list[Entry], config: Config) -> set[str]:
    """A zip may hold any."""
    if any(entry.is_zip for entry in members):
        return set(config.programs)
    return {program_like(entry.name.rpartition("/")[2], config) for entry in members} - {""}

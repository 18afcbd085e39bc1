"""When two pieces of output say the same, though their characters differ."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from grader.assignment.config import Step

BRACES = re.compile(r"\{[^{}]{1,200000}\}")
FLOAT = re.compile(r"\d+\.\d+", re.ASCII)
SPACES = re.compile(r"[^\S\n]+")


class Likeness(NamedTuple):
    """What one step overlooks."""

    ignore: tuple[str, ...] = ()
    tolerance: Fraction | None = None

    @classmethod
    def of(cls, step: Step) -> "Likeness":
        return cls(step.ignore or (), step.tolerance)

    def folded(self, text: str) -> str:
        """Without what `ignore` names, apart from the order of lines."""
        if "case" in self.ignore:
            text = text.casefold()
        return SPACES.sub("", text) if "spaces" in self.ignore else text

    def same_text(self, wanted: str, printed: str) -> bool:
        """Character for character, apart from what `ignore` names."""
        wanted, printed = self.folded(wanted), self.folded(printed)
        if "order" in self.ignore:
            return sorted(wanted.split("\n")) == sorted(printed.split("\n"))
        return wanted == printed

    def same_lines(self, wanted: Sequence[str], printed: Sequence[str]) -> bool:
        if len(wanted) != len(printed):
            return False
        if wanted == printed:
            return True
        if "order" in self.ignore:
            wanted, printed = self._sorted(wanted), self._sorted(printed)
        return all(map(self._same_line, wanted, printed))

    def _same_line(self, wanted: str, printed: str) -> bool:
        if wanted == printed:
            return True
        wanted, printed = self._plain(wanted), self._plain(printed)
        return self.folded(wanted) == self.folded(printed) or self._differ_by_noise(wanted, printed)

    def _plain(self, line: str) -> str:
        """It keeps its spaces, which may be all that parts two numbers."""
        line = unicodedata.normalize("NFC", line.casefold() if "case" in self.ignore else line)
        return BRACES.sub(_sorted_set, line) if "{" in line else line

    def _sorted(self, lines: Sequence[str]) -> list[str]:
        """Float noise must not move a line."""

        def key(line: str) -> str:
            return self.folded(FLOAT.sub(lambda match: f"{float(match[0]):.9g}", self._plain(line)))

        return sorted(lines, key=key)

    def _differ_by_noise(self, wanted: str, printed: str) -> bool:
        if not re.search(r"\d" if self.tolerance else r"\d\.\d", wanted):
            return False
        from grader.judge.numbers import NUMBER, as_number, is_equal

        pattern = NUMBER[False]
        # The sign goes with the number, but a currency after it is wording.
        frames = {
            self.folded(pattern.sub(lambda match: (match["sign"] or "")[1:] + "\0", line))
            for line in (wanted, printed)
        }
        if list(map(len, FLOAT.findall(wanted))) != list(map(len, FLOAT.findall(printed))):
            frames = {SPACES.sub(" ", frame) for frame in frames}  # noise takes up a column's room
        if len(frames) > 1:
            return False
        for first, second in zip(pattern.finditer(wanted), pattern.finditer(printed), strict=False):
            ours, theirs = as_number(first), as_number(second)
            # 2.50 for 2.5 is another format, and not noise, unless a tolerance allows it.
            is_comparable = not (ours.is_integer or theirs.is_integer) and (
                ours.value != theirs.value or (not ours.value and ours.rounding == theirs.rounding)
            )
            if first[0] != second[0] and not (
                (self.tolerance or is_comparable) and is_equal(theirs, ours, self.tolerance)
            ):
                return False
        return True


def _sorted_set(match: re.Match[str]) -> str:
    """A set as Python prints it, with its members in one fixed order."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(match[0], mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return match[0]
    if not isinstance(tree, ast.Set):
        return match[0]
    text = match[0].encode()  # the parser counts bytes
    members = [text[node.col_offset : node.end_col_offset].decode() for node in tree.elts]
    is_as_printed = "{" + ", ".join(members) + "}" == match[0]
    return "{" + ", ".join(sorted(members)) + "}" if is_as_printed else match[0]

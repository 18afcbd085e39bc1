"""Makes every character visible, and every difference between two outputs."""

import itertools
import re
import unicodedata
from typing import NamedTuple

from grader.results import Difference, Excerpt
from grader.words import plural

SPACE, CUT = "\u00b7", "\u2026"
CI_COMMAND = re.compile(r"(?m)##(?=(vso|teamcity)?\[)|^[^\S\n]*:(?=:)")
TYPOGRAPHY = re.compile("[\u00a0\u00ad\u2000-\u200f\u202f\u3000]")
ESCAPES = {"\t": "\\t", "\r": "\\r", "\n": "\\n"}


class Span(NamedTuple):
    """A stretch of a line that is shown in one way."""

    text: str
    kind: str = ""  # "differs", or "note" for words of ours that are not output


NO_NEWLINE = Span("(no final newline)", "note")


class Row(NamedTuple):
    """One line of two sides."""

    number: int | None  # of the line in the expected output
    expected: list[Span]
    actual: list[Span]
    differs: bool = False


def printable(text: str) -> str:
    """One line of text that cannot move a cursor, start a new line or hide anything."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else _escaped(letter) for letter in text)


def readable(text: str) -> str:
    """Like `printable`, for prose, where a no-break space or a joiner is no fault to show."""
    if text.isprintable():
        return text
    return "".join(letter if TYPOGRAPHY.match(letter) else printable(letter) for letter in text)


def inert(text: str) -> str:
    """Text that a CI system will not take for a command, wherever in its log it stands."""
    return CI_COMMAND.sub(r"\g<0> ", text)


def plain_lines(excerpt: Excerpt) -> list[list[Span]]:
    lines = [_spans(excerpt, index, None) for index in range(len(excerpt.lines))]
    if excerpt.lines_below:
        return [*lines, _cut(excerpt.lines_below, "more")]
    return [*lines, [NO_NEWLINE]] if excerpt.lacks_final_newline else lines


def side_by_side(difference: Difference) -> list[Row]:
    expected, actual = difference.expected, difference.actual
    rows = []
    if above := expected.first_line - 1:
        rows.append(Row(None, _cut(above, "earlier"), _cut(above, "earlier")))
    for left, right in _aligned(expected.lines, actual.lines):
        wanted = None if left is None else expected.lines[left]
        printed = None if right is None else actual.lines[right]
        if (wanted is None and expected.lines_below) or (printed is None and actual.lines_below):
            continue  # its counterpart may lie just beyond the window
        differs = difference.is_literal and wanted != printed
        rows.append(
            Row(
                None if left is None else expected.first_line + left,
                _spans(expected, left, (printed or "") if differs else None),
                _spans(actual, right, (wanted or "") if differs else None),
                differs,
            )
        )
    if expected.lines_below or actual.lines_below:
        rows.append(Row(None, _cut(expected.lines_below, "more"), _cut(actual.lines_below, "more")))
    elif expected.lacks_final_newline != actual.lacks_final_newline:
        ends = [
            [NO_NEWLINE if side.lacks_final_newline else Span("(final newline)", "note")]
            for side in (expected, actual)
        ]
        rows.append(Row(None, ends[0], ends[1], differs=True))
    return rows


def _aligned(left: tuple[str, ...], right: tuple[str, ...]) -> list[tuple[int | None, int | None]]:
    """Pairs up the lines. Equally many pair up in order, which keeps a grid's rows together."""
    if len(left) == len(right):
        return [(index, index) for index in range(len(left))]
    import difflib

    pairs: list[tuple[int | None, int | None]] = []
    for _, a1, a2, b1, b2 in difflib.SequenceMatcher(None, left, right, False).get_opcodes():
        pairs += itertools.zip_longest(range(a1, a2), range(b1, b2))
    return pairs


def _spans(excerpt: Excerpt, index: int | None, other: str | None) -> list[Span]:
    """One line, with the characters marked that `other` does not share."""
    if index is None:
        return [Span("(no line)", "note")]
    line = excerpt.lines[index]
    is_cut = index in excerpt.cut_right
    end = len(line) if is_cut else len(line.rstrip(" "))
    spans = [Span(CUT, "note")] if index in excerpt.cut_left else []
    if other is None:
        spans += [Span(printable(line[:end])), Span(SPACE * (len(line) - end), "note")]
    elif not other and line:
        spans.append(Span(printable(line[:end]) + SPACE * (len(line) - end), "differs"))
    elif not line:
        spans.append(Span("(blank line)", "note"))
    else:
        marks = [line[at] != other[at : at + 1] for at in range(len(line))]
        for differs, run in itertools.groupby(range(len(line)), marks.__getitem__):
            letters = (_shown(line[at], other[at : at + 1], at >= end) for at in run)
            spans.append(Span("".join(letters), "differs" if differs else ""))
    if is_cut:
        spans.append(Span(CUT, "note"))
    return [span for span in spans if span.text]


def _shown(letter: str, other: str, is_trailing: bool) -> str:
    if letter == " ":
        return SPACE if is_trailing else letter
    could_pass_for_other = not letter.isascii() and letter != other
    is_odd = not letter.isprintable() or unicodedata.combining(letter)
    return _escaped(letter) if is_odd or could_pass_for_other else letter


def _escaped(letter: str) -> str:
    return ESCAPES.get(letter) or letter.encode("unicode_escape").decode()


def _cut(count: int, which: str) -> list[Span]:
    return [Span(f"({count} {which} {plural('line', count)})", "note")] if count else []

"""One grade as text. Differences are marked by characters too, so colour is only an extra."""

import os
import shutil
import sys
from collections.abc import Iterator

from grader.points import show_points
from grader.report import wording
from grader.report.fixes import diff_lines, told
from grader.report.notes import sentence
from grader.report.visible import Row, Span, plain_lines, printable, side_by_side
from grader.results import CaseResult, Finding, Fix
from grader.scoring.records import Grade, Status

STYLES = {"differs": "1;7;31", "note": "2", "bold": "1", "good": "32", "bad": "31"}
SIGNS = {"-": "bad", "+": "good", " ": ""}


class Terminal:
    """Lays reports out for one width, with or without colour."""

    def __init__(self, colour: bool = False, width: int = 100) -> None:
        self._colour, self._width = colour, width

    @classmethod
    def for_stdout(cls) -> "Terminal":
        understands_colour = sys.platform != "win32" or "WT_SESSION" in os.environ
        is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        colour = sys.stdout.isatty() and understands_colour and not is_refused
        return cls(colour, shutil.get_terminal_size((100, 24)).columns)

    def report(self, grade: Grade, command: list[str]) -> str:
        lines = [self.paint(f"{printable(grade.id)}: {wording.score_line(grade)}", "bold")]
        lines += [
            wording.cases_line(grade.result.cases),
            *(printable(sentence(note)) for note in grade.notes),
        ]
        cases = {case.name: case for case in grade.result.cases}
        shown = set()
        for number, finding in enumerate(grade.findings, 1):
            lines += ["", *self.finding(finding, f"{number}. ")]
            if finding.example and finding.example not in shown:
                shown.add(finding.example)
                lines += [
                    "",
                    *(f"   {line}".rstrip() for line in self.case(cases[finding.example])),
                ]
                repeat = wording.repeat_command(command, finding.example)
                lines.append(f"   Repeat it: {printable(repeat)}")
        for case in wording.failed_cases(grade):
            if case.hidden:  # only staff get this far
                lines += ["", *self.case(case)]
        if grade.status is not Status.ERROR:
            lines += ["", *self.score_table(grade)]
        return "\n".join(lines)

    def finding(self, finding: Finding, label: str = "") -> Iterator[str]:
        about = ", ".join(filter(None, [finding.code, wording.cost_of(finding)]))
        yield f"{self.paint(label + printable(finding.message), 'bold')} [{about}]"
        for place in finding.places:
            quoted = f": {place.source}" if place.source else ""
            yield printable(f"   {place.file}, line {place.line}{quoted}")
        if finding.hint:
            yield f"   Hint: {printable(finding.hint)}"
        for hint, fixes in told(finding).items():
            yield f"   {self.paint(printable(hint), 'bold')}"
            for fix in fixes:
                yield from self._fix(fix)
        if finding.staff_note:
            yield f"   For staff: {printable(finding.staff_note)}"

    def _fix(self, fix: Fix) -> Iterator[str]:
        yield printable(f"   {fix.place.file}, line {fix.place.line}: {fix.place.source}")
        for sign, line in diff_lines(fix):
            yield f"     {self.paint(f'{sign} {printable(line)}', SIGNS[sign])}"

    def case(self, case: CaseResult) -> Iterator[str]:
        hidden = " (hidden)" if case.hidden else ""
        yield f"Case {printable(case.name)}{hidden}: {wording.verdict_of(case)}"
        if case.excused:
            yield "It shows a mistake that is charged in another group, so it costs nothing here."
        if not (detail := case.detail):
            return
        yield printable(detail.message)
        if case.mended and not case.passed:
            yield wording.MENDED_OUTPUT
        for place in detail.crash.frames if detail.crash else ():
            yield printable(f"  {place.file}, line {place.line}: {place.source}")
        for exhibit in detail.inputs:
            yield f"{printable(exhibit.title)}:"
            yield from (f"  | {self._line(spans)}" for spans in plain_lines(exhibit.excerpt))
        for difference in detail.differences:
            yield f"{printable(difference.title)}:"
            yield from self._diff(side_by_side(difference))

    def score_table(self, grade: Grade) -> Iterator[str]:
        width = max((len(line.name) for line in grade.lines), default=0)
        for line in grade.lines:
            earned = "-" if line.earned is None else show_points(line.earned, line.possible)
            points = f"{earned:>5} / {show_points(line.possible):<5}"
            style = "good" if line.earned == line.possible else "bad"
            name, note = printable(line.name), wording.line_note(line)
            yield f"  {name:<{width}} {self.paint(points, style)} {note}"
        if grade.adjustments:
            yield f"Earned {show_points(grade.raw_score, grade.max_score)}"
        for adjustment in grade.adjustments:
            yield f"  {printable(sentence(adjustment.reason))}: {show_points(adjustment.points)}"
        yield self.paint(f"Score: {wording.score_line(grade)}", "bold")

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self._colour and style else text

    def _diff(self, rows: list[Row]) -> Iterator[str]:
        left = max([len("Expected"), *(_length(row.expected) for row in rows)])
        right = max((_length(row.actual) for row in rows), default=0)
        if left + right + 12 <= self._width:
            yield f"      {'Expected':<{left}} | Yours"
            for row in rows:
                padding = " " * (left - _length(row.expected))
                sides = f"{self._line(row.expected)}{padding} | {self._line(row.actual)}"
                yield f"{_margin(row)} {sides}".rstrip()
                if row.differs and not self._colour and _carets(row.expected) + _carets(row.actual):
                    yield f"      {_carets(row.expected):<{left}} | {_carets(row.actual)}".rstrip()
            return
        for row in rows:
            if row.expected == row.actual and not row.differs:
                yield f"{_margin(row)}          {self._line(row.actual)}"
                continue
            for label, spans in (("expected", row.expected), ("yours", row.actual)):
                yield f"{_margin(row)} {label:<8} {self._line(spans)}"
                if not self._colour and _carets(spans):
                    yield f"{'':<15}{_carets(spans)}"

    def _line(self, spans: list[Span]) -> str:
        return "".join(self.paint(span.text, span.kind) for span in spans)


def _margin(row: Row) -> str:
    return f"{'!' if row.differs else ' '}{row.number or '':>4}"


def _length(spans: list[Span]) -> int:
    return sum(len(span.text) for span in spans)


def _carets(spans: list[Span]) -> str:
    return "".join(("^" if kind == "differs" else " ") * len(text) for text, kind in spans).rstrip()

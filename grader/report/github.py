"""GitHub Actions: a step summary and line annotations. Student text never acts as a command."""

import html
import os
import secrets

from grader.report import wording
from grader.report.fixes import told
from grader.report.visible import inert, printable
from grader.results import Finding, Location
from grader.scoring.records import Grade

MAX_ANNOTATIONS = 10  # of one kind, in one step
MAX_SUMMARY_CHARACTERS = 100_000  # escaped and encoded, still under GitHub's 1 MiB


def fenced(text: str) -> str:
    token = secrets.token_hex(16)
    return f"::stop-commands::{token}\n{text}\n::{token}::"


def annotations(grade: Grade, paths: dict[str, str], program: str) -> list[str]:
    """`paths` gives, for each of the submission's files, where it lies in the repository."""
    notes = [
        (
            "error" if finding.cost else "warning",
            _place_of(finding) or Location(program, 1),
            finding.code,
            f"{finding.message} {finding.hint}".strip(),
        )
        for finding in grade.findings[:MAX_ANNOTATIONS]
    ]
    notes += [
        ("notice", first.place, first.kind.value, hint)
        for finding in grade.findings
        for hint, (first, *_) in told(finding).items()
    ][:MAX_ANNOTATIONS]
    commands = []
    for level, place, title, text in notes:
        file = paths.get(place.file, place.file)
        properties = {"file": file, "line": str(place.line), "title": title}
        listed = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
        commands.append(f"::{level} {listed}::{_data(text)}")
    return commands


def _place_of(finding: Finding) -> Location | None:
    if finding.places:
        return finding.places[-1]
    return finding.fixes[0].place if finding.fixes else None


def append_summary(grade: Grade, title: str, report: str) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        heading = html.escape(printable(f"{title}: {wording.score_line(grade)}"))
        # Markdown is not read inside a <pre> block, which only its closing tag can end.
        body = html.escape(report[:MAX_SUMMARY_CHARACTERS])
        with open(path, "a", encoding="utf-8") as file:
            file.write(f"<h2>{heading}</h2>\n\n<pre>\n{body}\n</pre>\n")


def _data(text: str) -> str:
    # The runner also honours the older ##[command] form, anywhere in a line.
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return inert(printable(text))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")

"""feedback.zip: each finished grade, in the shape that its platform's bulk upload takes."""

import io
import zipfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple

from grader.notes import Note, NoteKind
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.report.visible import readable
from grader.scoring.records import Grade, Status
from grader.sheets.table import decoded
from grader.submissions import platforms
from grader.submissions.info import SubmissionInfo
from grader.submissions.platforms.base import PAGE, WayBack
from grader.words import counted

BANNER = "=" * 30 + " FEEDBACK " + "=" * 30


class Returned(NamedTuple):
    """What goes back for one submission."""

    platform: str  # empty where it has no bulk upload
    files: dict[str, bytes]  # by their paths in the zip; none if there is no way back


class Work(NamedTuple):
    """One submission, with what was written about it."""

    info: SubmissionInfo
    grade: Grade
    pages: Mapping[str, bytes]  # for its students, by file name; the shared one first
    files: Mapping[str, bytes]
    program_paths: Mapping[str, str]


def returned(work: Work) -> Returned | None:
    """None while the grade is not finished."""
    info = work.info
    if work.grade.status is not Status.GRADED or info.is_draft:
        return None
    platform = platforms.named(info.platform or info.students[0].platform)
    if not platform.feedback_upload:
        return Returned("", dict(work.pages))
    way = platform.way_back(info, work.program_paths)
    return Returned(platform.name, {way.path: _content(way, work)} if way else {})


def _content(way: WayBack, work: Work) -> bytes:
    """Whatever opens a file of the name that the student sees must be able to show it."""
    page, ending = next(iter(work.pages.values())), Path(way.shown_as).suffix.lower()
    if ending == ".html":
        return page
    if ending == ".zip":
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            _add(archive, PAGE, page)
        return data.getvalue()
    # The comments follow the program, so that every line keeps its number.
    program, encoding = decoded(work.files.get(way.program, b""))
    newline = "\r\n" if "\r\n" in program else "\n"
    comments = [f"# {readable(line)}".rstrip() for line in _report(work, way)]
    text = program + newline.join(["", "", *comments, ""] if program else [*comments, ""])
    return text.encode(encoding, "backslashreplace")


def _report(work: Work, way: WayBack) -> list[str]:
    grade = for_student(work.grade)
    path = work.program_paths.get(way.program, ".")
    comment = ["From the marker:", *grade.comment.splitlines(), ""] if grade.comment else []
    report = Terminal().report(grade, ["python", "check.py", path])
    return [BANNER, "", *comment, *report.split("\n")]


def _add(archive: zipfile.ZipFile, path: str, data: bytes) -> None:
    entry = zipfile.ZipInfo(path)  # undated, so that the same feedback makes the same zip
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)


class FeedbackZip:
    """Written as the class is, so that no page has to stay in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = zipfile.ZipFile(file, "w")
        self._counts: Counter[str] = Counter()
        self.left_out: list[str] = []

    def add(self, submission: str, feedback: Returned | None) -> None:
        if feedback and not feedback.files:
            self.left_out.append(submission)
        elif feedback:
            self._counts[feedback.platform] += 1
            for path, data in feedback.files.items():
                _add(self._archive, path, data)

    def close(self) -> None:
        self._archive.close()

    def notes(self) -> list[Note]:
        return [
            Note(
                NoteKind.FEEDBACK_TO_UPLOAD if name else NoteKind.FEEDBACK_TO_HAND_OUT,
                {
                    "submissions": counted(count, "submission"),
                    "platform": name,
                    "where": platforms.named(name).feedback_upload,
                },
            )
            for name, count in self._counts.items()
        ] or [Note(NoteKind.NO_FEEDBACK)]

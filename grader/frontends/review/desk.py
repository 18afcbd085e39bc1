"""The class as a marker goes through it: grades with the present marks, and whom to mark next."""

import contextlib
from collections import Counter
from typing import NamedTuple

from grader.errors import UserError
from grader.pipeline.journal import Cell
from grader.pipeline.mark_book import MarkBook
from grader.pipeline.publish import Publisher, slim
from grader.pipeline.reports_folder import ReportsFolder
from grader.report import overview
from grader.report.page_names import page_names
from grader.scoring.marks import POLICY_COLUMNS
from grader.scoring.records import Grade, Marking

MAX_REUSED = 200


class Filter(NamedTuple):
    """The part of the class that one marker goes through. A blank leaves nobody out."""

    section: str = ""
    mistake: str = ""


class Progress(NamedTuple):
    """How far the marking of a part of the class has come."""

    marked: int
    total: int


class Desk:
    """Keeps what it has read until a batch changes the class. For one thread at a time."""

    def __init__(self, folder: ReportsFolder) -> None:
        self.folder = folder
        self._open()

    def _open(self) -> None:
        edition = self.folder.edition()
        self.ledger, self.config = self.folder.opened()
        self.publisher = Publisher(self.folder, self.ledger, self.config)
        self.book = MarkBook(self.folder, self.ledger, self.config)
        self.pages = page_names(sorted(self.ledger.members))
        self.by_page = {page: submission for submission, page in self.pages.items()}
        self._grades: dict[str, tuple[Marking, Grade]] = {}
        self._mistakes: dict[str, overview.Mistake] | None = None
        self._chosen: dict[Filter, frozenset[str]] = {}
        self._edition, self._readings = edition, -1

    def refresh(self) -> None:
        if self.folder.edition() != self._edition:
            self._open()
        self.book.refresh()
        if self._readings != self.book.readings:  # the sheet may give sections
            self._chosen, self._readings = {}, self.book.readings

    def marking(self, submission: str) -> Marking:
        """A bad row counts as unmarked. The pages say what is wrong with it."""
        with contextlib.suppress(UserError):
            return self.book.marking(submission)
        return Marking()

    def grades(self) -> list[Grade]:
        for submission in self.pages:
            marking = self.marking(submission)
            marked_as, _ = self._grades.get(submission, (None, None))
            if marking != marked_as:
                result = self.publisher.result(submission).result
                grade = slim(self.publisher.grade(submission, result, marking))
                self._grades[submission] = marking, grade
        return [grade for _, grade in self._grades.values()]

    def mistakes(self) -> dict[str, overview.Mistake]:
        if self._mistakes is None:
            self._mistakes = {found.key: found for found in overview.mistakes(self.grades())}
        return self._mistakes

    def sections(self) -> dict[str, str]:
        """From the marks sheet or the roster; failing both, each download is a section."""
        members = self.ledger.members
        named = {name: self.book.section_of(name) or members[name].section for name in members}
        downloads = {name: member.download for name, member in members.items()}
        is_split = len(set(downloads.values())) > 1
        return downloads if is_split and not any(named.values()) else named

    def chosen(self, only: Filter) -> frozenset[str]:
        if only not in self._chosen:
            names = frozenset(self.pages)
            if only.section:
                names &= {name for name, own in self.sections().items() if own == only.section}
            if only.mistake:
                mistake = self.mistakes().get(only.mistake)
                names &= set(mistake.members if mistake else ())
            self._chosen[only] = names
        return self._chosen[only]

    def progress(self, only: Filter) -> Progress:
        chosen = self.chosen(only)
        return Progress(len(chosen) - len(chosen & self.book.unmarked), len(chosen))

    def around(self, submission: str | None, only: Filter) -> list[str]:
        """The others of that part of the class, from the one after this round to the one before."""
        names = list(self.pages)
        if submission is not None:
            place = names.index(submission)
            names = names[place + 1 :] + names[:place]
        chosen = self.chosen(only)
        return [name for name in names if name in chosen]

    def cells(self, submission: str) -> dict[str, Cell]:
        """By the names of their fields."""
        columns = [*self.config.rubric, *POLICY_COLUMNS]
        cells = {column: Cell(submission, None, column) for column in columns}
        students = self.ledger.members[submission].info.students
        for place in range(len(students)) if len(students) > 1 else ():
            own = (Cell(submission, place, column) for column in POLICY_COLUMNS)
            cells |= {f"partner-{place}-{cell.column}": cell for cell in own}
        return cells

    def comments(self) -> list[str]:
        """The lines of the comments so far, the commonest first."""
        texts = (self.book.text(Cell(name, None, "comment")) for name in self.pages)
        lines = Counter(line.strip() for text in texts for line in text.split("\n"))
        return [line for line, _ in lines.most_common(MAX_REUSED) if line]

"""From stored results and marks to reports. It needs no download, sandbox or reference.

Everything is drafted: hold the folder's lock, and end with its `commit`.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from grader.assignment.config import Config
from grader.notes import ListKind, Lists, Note, NoteKind
from grader.pipeline import stored
from grader.pipeline.adoption import signature
from grader.pipeline.batch import in_parallel
from grader.pipeline.ledger import Ledger, StoredResult
from grader.pipeline.mark_sheets import Marked, copy_name
from grader.pipeline.reports_folder import (
    CLASS_FILES,
    GRADEBOOK,
    LAST_UPLOAD,
    LEDGER,
    MARKS,
    ROSTER,
    SIMILARITY,
    ReportsFolder,
)
from grader.report import origin, pages, summary
from grader.report.data import RESULTS_START, results_end, submission_data
from grader.report.grade_column import GradeColumn
from grader.report.gradebook import Gradebook
from grader.report.grades import grades_csv
from grader.report.page_names import PageNames
from grader.results import AutoResult, Finding, FindingKind
from grader.scoring.records import Grade, Marking
from grader.scoring.score import score

LOST = Finding(FindingKind.GRADER_ERROR, "Its stored result is damaged. Grade it again.")


class Published(NamedTuple):
    """The class as it is about to be written."""

    grades: list[Grade]  # without their cases, which would make memory grow with the class
    lists: Lists
    upload_notes: list[Note]


class Publisher:
    """Scores and renders the submissions of one ledger."""

    def __init__(
        self,
        folder: ReportsFolder,
        ledger: Ledger,
        config: Config,
        fresh: frozenset[str] = frozenset(),
        adopted: Mapping[str, StoredResult] | None = None,
    ) -> None:
        self._folder, self._ledger, self._config = folder, ledger, config
        self._fresh, self._adopted = fresh, adopted or {}
        self.names = PageNames(ledger.infos)

    def result(self, submission: str) -> StoredResult:
        found = self._folder.result(submission, submission in self._fresh)
        lost = StoredResult("", AutoResult((), (), (LOST,), "unknown", failed=True))
        return found or self._adopted.get(submission, lost)

    def submission(self, submission: str, marking: Marking) -> Grade:
        """Drafts one submission's pages. The cost does not depend on the size of the class."""
        folder, config, member = self._folder, self._config, self._ledger.members[submission]
        record, info = self.result(submission), member.info
        remarks = {NoteKind.STALE: self._ledger.is_stale(member), NoteKind.DRAFT: info.is_draft}
        notes = tuple(Note(kind) for kind, applies in remarks.items() if applies)
        grade = score(record.result, info._replace(notes=info.notes + notes), config, marking)
        if record.adopted_as:
            # The old pages show more than we could, so they stand for as long as they are true.
            is_true = record.adopted_as == signature(submission_data(grade)) and not grade.personal
            folder.draft_result(submission, record if is_true else record._replace(adopted_as=""))
            if is_true and (folder.path / self.names.student(submission)).exists():
                return grade
        kit = origin.in_the_kit(record.program_paths)
        at_home = origin.for_staff(record.program_paths, member.location)
        folder.draft(self.names.student(submission), pages.student_page(grade, config, kit))
        staff_page = pages.staff_page(grade, config, at_home, record.files, record.prose)
        folder.draft(self.names.staff(submission), staff_page)
        for place, name in self.names.partners(submission).items():
            if place in grade.personal:
                own = grade.personal[place]._replace(students=(grade.students[place],))
                folder.draft(name, pages.student_page(own, config, kit))
            elif name in self._ledger.pages:  # their own row is gone, and this page must say so
                folder.draft(name, pages.student_page(grade, config, kit))
        return grade

    def whole_class(
        self, marked: Marked, column: GradeColumn | None = None, processes: int | None = None
    ) -> Published:
        folder, ledger = self._folder, self._ledger
        work = [(name, marked.markings.get(name, Marking())) for name in sorted(ledger.members)]
        grades: list[Grade] = []
        pages.prepare()
        with open(folder.drafted("results.json"), "w", encoding="utf-8") as results:
            for grade, entry in in_parallel(self._entry, work, processes):
                results.write((",\n" if grades else RESULTS_START) + entry)
                grades.append(grade)
            lists, notes = ledger.lists | marked.lists | self._lists(grades), []
            if column and (use := ledger.roster):
                filled = Gradebook(column, use.history, use.typed).fill(grades)
                folder.draft(ROSTER, column.roster.data)
                for name in (GRADEBOOK, LAST_UPLOAD):
                    folder.draft(name, filled.data)
                lists, notes = lists | filled.lists, filled.notes
                ledger = ledger._replace(roster=use._replace(history=filled.history))
            results.write(results_end(lists))
        has_pairs = bool(set(folder.digests(SIMILARITY)) & set(ledger.written.get(SIMILARITY, ())))
        folder.draft("grades.csv", grades_csv(grades))
        folder.draft("index.html", pages.class_page(grades, self._config, lists, has_pairs))
        for name, data in marked.contents.items():
            if name != MARKS:
                folder.draft(copy_name(name), data)
        written = (*CLASS_FILES, GRADEBOOK) if column else CLASS_FILES
        members = {
            grade.id: ledger.members[grade.id]._replace(standing=summary.standing_of(grade))
            for grade in grades
        }
        own_pages = {*self.names.wanted(marked.markings), *set(ledger.pages) & set(self.names.all)}
        ledger = ledger._replace(
            members=members,
            sheets=marked.uses,
            pages=tuple(sorted(own_pages)),
            written=ledger.written | {name: folder.digests(name) for name in written},
        )
        folder.draft(LEDGER, stored.dumps(ledger))
        return Published(grades, lists, notes)

    def _entry(self, work: tuple[str, Marking]) -> tuple[Grade, str]:
        grade = self.submission(*work)
        return _slim(grade), json.dumps(submission_data(grade))

    def _lists(self, grades: list[Grade]) -> Lists:
        members = self._ledger.members
        before = {name: member.standing for name, member in members.items() if member.standing}
        return {
            ListKind.CHANGED: summary.changes(before, grades),
            ListKind.STALE: [name for name in members if self._ledger.is_stale(members[name])],
            ListKind.MARKED_OTHER_FILES: [
                name
                for name, member in members.items()
                if member.marked_files not in ("", member.files)
            ],
        }


def _slim(grade: Grade) -> Grade:
    return grade._replace(
        result=grade.result._replace(
            cases=(), rules=(), findings=_without_cases(grade.result.findings)
        ),
        findings=_without_cases(grade.findings),
        personal={place: _slim(own) for place, own in grade.personal.items()},
    )


def _without_cases(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(finding._replace(cases=()) for finding in findings)

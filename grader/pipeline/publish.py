"""From stored results and marks to reports. It needs no download, sandbox or reference.

Everything is drafted: hold the folder's lock, and end with its `commit`.
"""

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from grader.assignment.config import Config
from grader.notes import ListKind, Lists, Note, NoteKind
from grader.pipeline import stored
from grader.pipeline.adoption import signature
from grader.pipeline.batch import in_parallel
from grader.pipeline.ledger import Ledger, StoredResult
from grader.pipeline.mark_book import saved_over
from grader.pipeline.mark_sheets import Marked, copy_name
from grader.pipeline.reports_folder import (
    CLASS_FILES,
    FEEDBACK,
    GRADEBOOK,
    LAST_UPLOAD,
    LEDGER,
    ROSTER,
    SIMILARITY,
    ReportsFolder,
)
from grader.report import origin, pages, returns, summary
from grader.report.claims import Claims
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
    feedback_notes: list[Note]


class Rendered(NamedTuple):
    """One submission's share of the class's files."""

    marking: Marking
    grade: Grade
    entry: str  # in results.json
    feedback: returns.Returned | None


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

    def grade(self, submission: str, result: AutoResult, marking: Marking) -> Grade:
        member = self._ledger.members[submission]
        info = member.info
        remarks = {NoteKind.STALE: self._ledger.is_stale(member), NoteKind.DRAFT: info.is_draft}
        notes = tuple(Note(kind) for kind, applies in remarks.items() if applies)
        return score(result, info._replace(notes=info.notes + notes), self._config, marking)

    def student_pages(self, grade: Grade, record: StoredResult) -> dict[str, bytes]:
        """By their paths: the shared one, and then any partner's own."""
        shown = {self.names.student(grade.id): grade}
        for place, name in self.names.partners(grade.id).items():
            if place in grade.personal:
                shown[name] = grade.personal[place]._replace(students=(grade.students[place],))
            elif name in self._ledger.pages:  # their own row is gone, and this page must say so
                shown[name] = grade
        kit = origin.in_the_kit(record.program_paths)
        return {
            name: pages.student_page(own, self._config, kit).encode("utf-8", "backslashreplace")
            for name, own in shown.items()
        }

    def staff_facts(self, grade: Grade, record: StoredResult) -> dict[str, Any]:
        at_home = origin.for_staff(record.program_paths, self._ledger.members[grade.id].location)
        return pages.staff_facts(grade, self._config, at_home, record.files, record.prose)

    def submission(self, submission: str, marking: Marking) -> Rendered:
        """Drafts one submission's pages. The cost does not depend on the size of the class."""
        folder, record = self._folder, self.result(submission)
        grade = self.grade(submission, record.result, marking)
        data = submission_data(grade)
        shown = self._standing_pages(grade, record, data)
        if not shown:
            shown = self.student_pages(grade, record)
            for name, page in shown.items():
                folder.draft(name, page)
            folder.draft(
                self.names.staff(submission), pages.staff_page(self.staff_facts(grade, record))
            )
        by_name = {name.removeprefix("students/"): page for name, page in shown.items()}
        info = self._ledger.members[submission].info
        work = returns.Work(info, grade, by_name, record.files, record.program_paths)
        return Rendered(marking, slim(grade), json.dumps(data), returns.returned(work))

    def _standing_pages(
        self, grade: Grade, record: StoredResult, data: dict[str, Any]
    ) -> dict[str, bytes]:
        """An older grader's pages show more than we could, so they stand while they are true."""
        if not record.adopted_as:
            return {}
        is_true = record.adopted_as == signature(data) and not grade.personal
        self._folder.draft_result(grade.id, record if is_true else record._replace(adopted_as=""))
        name = self.names.student(grade.id)
        path = self._folder.path / name
        return {name: path.read_bytes()} if is_true and path.exists() else {}

    def whole_class(
        self,
        marked: Marked,
        column: GradeColumn | None = None,
        processes: int | None = None,
        done: dict[str, Rendered] | None = None,
    ) -> Published:
        """`done` has those whose pages are on disk already, and gains the rest."""
        folder, ledger = self._folder, self._ledger
        grades: list[Grade] = []
        with (
            open(folder.drafted("results.json"), "w", encoding="utf-8") as results,
            open(folder.drafted(FEEDBACK), "wb") as file,
            contextlib.closing(returns.FeedbackZip(file)) as feedback,
        ):
            for rendered in self._everyone(marked, processes, done):
                results.write((",\n" if grades else RESULTS_START) + rendered.entry)
                feedback.add(rendered.grade.id, rendered.feedback)
                grades.append(rendered.grade)
            # New marks alone make no new run, so they leave this list as the last batch made it.
            before = {name: old.standing for name, old in ledger.members.items() if old.standing}
            changed = {ListKind.CHANGED: summary.changes(before, grades)}
            ledger = ledger._replace(lists=changed | ledger.lists)
            lists, notes = ledger.lists | marked.lists | self._lists(), []
            ledger = ledger._replace(sheets=marked.uses)
            lists[ListKind.SAVED_OVER] = saved_over(folder, ledger, self._config)
            lists[ListKind.NO_WAY_BACK] = feedback.left_out
            if column and (use := ledger.roster):
                claims = Claims(column.roster, use.listed, marked.roster_ids)
                filled = Gradebook(column, use.history, use.typed, use.exports).fill(grades, claims)
                folder.draft(ROSTER, column.roster.data)
                for name in (GRADEBOOK, LAST_UPLOAD):
                    folder.draft(name, filled.data)
                lists, notes = lists | filled.lists, filled.notes
                use = use._replace(history=filled.history, exports=filled.exports)
                ledger = ledger._replace(roster=use)
            results.write(results_end(lists))
        has_pairs = bool(set(folder.digests(SIMILARITY)) & set(ledger.written.get(SIMILARITY, ())))
        folder.draft("grades.csv", grades_csv(grades))
        folder.draft("index.html", pages.class_page(grades, self._config, lists, has_pairs))
        self._record(
            ledger, marked, grades, [*CLASS_FILES, FEEDBACK, *([GRADEBOOK] if column else [])]
        )
        return Published(grades, lists, notes, feedback.notes())

    def _everyone(
        self, marked: Marked, processes: int | None, done: dict[str, Rendered] | None
    ) -> Iterator[Rendered]:
        members = sorted(self._ledger.members)
        work = [(name, marked.markings.get(name, Marking())) for name in members]
        pages.prepare()
        if done is None:
            yield from in_parallel(self._render, work, processes)
            return
        for name, marking in work:
            if name not in done or done[name].marking != marking:
                done[name] = self.submission(name, marking)
            yield done[name]

    def _render(self, work: tuple[str, Marking]) -> Rendered:
        return self.submission(*work)

    def _record(
        self, ledger: Ledger, marked: Marked, grades: list[Grade], written: list[str]
    ) -> None:
        folder = self._folder
        for name, data in marked.contents.items():
            folder.draft(copy_name(name), data)
        members = {
            grade.id: ledger.members[grade.id]._replace(standing=summary.standing_of(grade))
            for grade in grades
        }
        own_pages = {*self.names.wanted(marked.markings), *set(ledger.pages) & set(self.names.all)}
        ledger = ledger._replace(
            members=members,
            pages=tuple(sorted(own_pages)),
            written=ledger.written | {name: folder.digests(name) for name in written},
        )
        folder.draft(LEDGER, stored.dumps(ledger))

    def _lists(self) -> Lists:
        members = self._ledger.members
        return {
            ListKind.STALE: [name for name in members if self._ledger.is_stale(members[name])],
            ListKind.MARKED_OTHER_FILES: [
                name
                for name, member in members.items()
                if member.marked_files not in ("", member.files)
            ],
        }


def slim(grade: Grade) -> Grade:
    return grade._replace(
        result=grade.result._replace(
            cases=(), rules=(), findings=_without_cases(grade.result.findings)
        ),
        findings=_without_cases(grade.findings),
        personal={place: slim(own) for place, own in grade.personal.items()},
    )


def _without_cases(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(finding._replace(cases=()) for finding in findings)

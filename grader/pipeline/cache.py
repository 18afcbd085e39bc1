"""Decides whether a stored AutoResult still holds, so that no submission runs twice for nothing.

It also keeps a grade that is still true from being replaced by a hold.
"""

from collections.abc import Iterator
from typing import NamedTuple

from grader.assignment.suite import Suite
from grader.files import digest_of, write_atomically
from grader.notes import OUTDATED_GRADE, Note, NoteKind
from grader.pipeline import stored
from grader.pipeline.judge_data import JudgeData
from grader.pipeline.ledger import Basis, StoredResult
from grader.pipeline.reports_folder import ReportsFolder
from grader.pipeline.suite_cache import engine_digest
from grader.results import AutoResult
from grader.submissions.attempts import Submission
from grader.submissions.program import SubmittedFiles
from grader.submissions.prose import prose_of


def files_digest(submitted: SubmittedFiles) -> str:
    return digest_of(part for pair in sorted(submitted.files.items()) for part in pair)


class Earlier(NamedTuple):
    """A submission's result from before this run."""

    record: StoredResult
    is_fresh: bool  # left by an interrupted batch


class ResultCache:
    """The results in one reports folder, as one suite and sandbox see them."""

    def __init__(self, folder: ReportsFolder, suite: Suite, confinement: str) -> None:
        self._folder, self._config, self._shown = folder, suite.config, suite.config.expected_files
        self._engine, self._suite, self._confinement = engine_digest(), suite.digest, confinement
        self._setting = digest_of([self._engine, self._suite, confinement])
        self._judge_data = JudgeData(suite.judge_path)
        stored.prepare(StoredResult)

    def key(self, submitted: SubmittedFiles) -> str:
        described = submitted._replace(files={}, names=frozenset())
        names = sorted(submitted.names)
        return digest_of([self._setting, described, names, files_digest(submitted)])

    def holds(self, submission: str, keys: tuple[str, ...], is_fresh: bool) -> bool:
        found = self._folder.result(submission, is_fresh)
        if found is None or found.key not in keys:
            return False
        return self._judge_data.is_unchanged(found.result.judge_data)

    def instead_of_a_hold(
        self, submission: Submission, submitted: SubmittedFiles
    ) -> Earlier | None:
        """The earlier grade, if it is for this work, or for what a person made of this upload."""
        for earlier in self._earlier(submission.info.id):
            record = earlier.record
            if not record.result.failed and not self._objection(record, submission, submitted):
                return earlier
        return None

    def remember(
        self, submission: Submission, key: str, result: AutoResult, submitted: SubmittedFiles
    ) -> None:
        files = {
            name: data
            for name, data in submitted.files.items()
            if name.endswith(".py") or name in self._shown
        }
        result = result._replace(judge_data=self._judge_data.portable(result.judge_data))
        prose, name = prose_of(submitted, self._config), submission.info.id
        record = StoredResult(key, result, files, submitted.program_paths, prose)
        before = next((earlier.record for earlier in self._earlier(name)), None)
        if result.failed:
            record = self._as_a_hold(record, before, submission, submitted)
        else:
            basis = self._basis(submitted)
            record = record._replace(basis=basis, released=_released(before, basis))
        write_atomically(self._folder.result_paths(name)[0], stored.dumps(record))

    def _as_a_hold(
        self,
        record: StoredResult,
        before: StoredResult | None,
        submission: Submission,
        submitted: SubmittedFiles,
    ) -> StoredResult:
        """It is tried again next time, and says why any earlier grade does not count."""
        record = record._replace(key="", held_upload=submission.digest())
        if not before:
            return record
        notes = [note for note in before.result.notes if note.kind in OUTDATED_GRADE]
        if not before.result.failed and (kind := self._objection(before, submission, submitted)):
            notes = [Note(kind)]
        result = record.result._replace(notes=(*record.result.notes, *notes))
        return record._replace(result=result, basis=before.basis, released=before.released)

    def _objection(
        self, graded: StoredResult, submission: Submission, submitted: SubmittedFiles
    ) -> NoteKind | None:
        then, now, result = graded.basis, self._basis(submitted), graded.result
        if not then.suite:
            return NoteKind.GRADED_BY_OTHER_GRADER
        if then.work != now.work and submission.digest() not in graded.released:
            return NoteKind.GRADED_OTHER_FILES
        if then.suite != now.suite or not self._judge_data.is_unchanged(result.judge_data):
            return NoteKind.GRADED_OTHER_ASSIGNMENT
        # With the same files and sandbox, a newer grader may hold what an older one got wrong.
        is_the_same_run = then.work == now.work and result.confinement == self._confinement
        if is_the_same_run and then.engine != now.engine:
            return NoteKind.GRADED_BY_OTHER_GRADER
        return None

    def _basis(self, submitted: SubmittedFiles) -> Basis:
        files = files_digest(submitted)
        work = digest_of([files, sorted(submitted.names), submitted.problem])
        return Basis(files, work, self._suite, self._engine)

    def _earlier(self, submission: str) -> Iterator[Earlier]:
        for is_fresh in (True, False):
            if record := self._folder.result(submission, is_fresh):
                yield Earlier(record, is_fresh)


def _released(before: StoredResult | None, basis: Basis) -> tuple[str, ...]:
    if not before:
        return ()
    # Files that were graded before the hold may be an old download, and nobody's answer to it.
    if before.held_upload in ("", *before.released) or before.basis.work == basis.work:
        return before.released
    return (*before.released, before.held_upload)

"""Decides whether a stored AutoResult still holds, so that no submission runs twice for nothing."""

from grader.assignment.suite import Suite
from grader.files import digest_of, write_atomically
from grader.pipeline import stored
from grader.pipeline.judge_data import JudgeData
from grader.pipeline.ledger import StoredResult
from grader.pipeline.reports_folder import ReportsFolder
from grader.pipeline.suite_cache import engine_digest
from grader.results import AutoResult
from grader.submissions.program import SubmittedFiles
from grader.submissions.prose import prose_of


def files_digest(submitted: SubmittedFiles) -> str:
    return digest_of(part for pair in sorted(submitted.files.items()) for part in pair)


class ResultCache:
    """The results in one reports folder, as one suite and sandbox see them."""

    def __init__(self, folder: ReportsFolder, suite: Suite, confinement: str) -> None:
        self._folder, self._config, self._shown = folder, suite.config, suite.config.expected_files
        self._setting = digest_of([engine_digest(), suite.digest, confinement])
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

    def remember(
        self, submission: str, key: str, result: AutoResult, submitted: SubmittedFiles
    ) -> None:
        files = {
            name: data
            for name, data in submitted.files.items()
            if name.endswith(".py") or name in self._shown
        }
        result = result._replace(judge_data=self._judge_data.portable(result.judge_data))
        # A failure is tried again next time.
        key, prose = "" if result.failed else key, prose_of(submitted, self._config)
        record = StoredResult(key, result, files, submitted.program_paths, prose)
        write_atomically(self._folder.result_paths(submission)[0], stored.dumps(record))

"""Sets a download beside the work that was graded before, so that the latest work counts."""

from collections.abc import Mapping, Sequence

from grader.assignment.config import Config
from grader.notes import ListKind, Lists
from grader.pipeline.cache import files_digest
from grader.pipeline.ledger import Member
from grader.pipeline.reports_folder import ReportsFolder
from grader.submissions.attempts import Submission
from grader.submissions.info import SubmissionInfo


class Succession:
    """One download's submissions, as they are to be graded."""

    def __init__(
        self, folder: ReportsFolder, members: Mapping[str, Member], config: Config, download: str
    ) -> None:
        self._folder, self._members = folder, members
        self._config, self._download = config, download
        self.lists: Lists = {
            ListKind.NEW_NAME: [],
            ListKind.OLDER_WORK: [],
            ListKind.OTHER_AGES: [],
        }
        self.superseded: dict[str, dict[str, str]] = {}  # each one's new Member.superseded

    def under_known_ids(self, submissions: Sequence[Submission]) -> list[Submission]:
        """An id holds the student's name, which may change. Their marks and pages go by the id."""
        absent = self._members.keys() - {found.info.id for found in submissions}
        by_number = {_number_of(self._members[name].info): name for name in sorted(absent)}
        known = []
        for found in submissions:
            number = _number_of(found.info)
            if number and found.info.id not in self._members and number in by_number:
                name = by_number.pop(number)
                self.lists[ListKind.NEW_NAME].append(f"{name} is now {found.info.students[0].name}")
                found = found._replace(info=found.info._replace(id=name))
            known.append(found)
        return known

    def latest(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Without those whose later work has been graded already."""
        chosen = (
            self._after(member, found) if (member := self._members.get(found.info.id)) else found
            for found in submissions
        )
        return [found for found in chosen if found]

    def _after(self, member: Member, found: Submission) -> Submission | None:
        name, order = found.info.id, _order(found.info, member.info)
        self.superseded[name] = superseded = dict(member.superseded)
        is_the_same_download = member.download in ("", self._download)
        if is_the_same_download and not order and not superseded:
            return found
        try:
            submitted = found.load(self._config)
        except Exception:  # grading meets it again, and holds the submission
            return found
        record, files = self._folder.result(name), files_digest(submitted)
        is_graded = bool(record and not record.result.failed)
        is_replayed = superseded.get(self._download) == files != member.files and order <= 0
        if is_replayed or (order < 0 and is_graded and files != member.files):
            self.lists[ListKind.OLDER_WORK].append(name)
            return None
        if is_graded and not is_the_same_download:
            superseded[member.download] = member.files
        superseded.pop(self._download, None)
        if record and is_graded:
            may_lack_a_program = bool(record.program_paths.keys() - submitted.program_paths.keys())
        else:  # it may have been held for lacking what an earlier download has
            may_lack_a_program = is_the_same_download and bool(superseded)
        if may_lack_a_program and not submitted.needs_a_person:
            return found._replace(attempts=max(found.attempts, 2))  # such an attempt is held
        if not is_graded:
            return found
        return self._with_a_fitting_time(member, found, files == member.files)

    def _with_a_fitting_time(self, member: Member, found: Submission, is_same: bool) -> Submission:
        """A worksheet tells the time of the latest upload, which this download may not hold."""
        new, old = found.info, member.info
        if not (new.is_checked and new.time and old.time) or old.is_draft:
            return found
        if is_same and new.time > old.time and member.download == self._download:
            self.lists[ListKind.OTHER_AGES].append(f"{new.id}: a later time, but the same files")
            return found._replace(info=new._replace(time=old.time, flagged_late=old.flagged_late))
        if not is_same and new.time == old.time and member.download != self._download:
            self.lists[ListKind.OTHER_AGES].append(f"{new.id}: other files, but the same time")
        return found


def _number_of(info: SubmissionInfo) -> tuple[str, str] | None:
    """The platform's own, where one student or team surely has it."""
    student, *partners = info.students
    is_sure = student.platform_id and not student.could_be and not partners
    return (student.platform, student.platform_id) if is_sure else None


def _order(new: SubmissionInfo, old: SubmissionInfo) -> int:
    """Above 0 if `new` is known to be the later upload, and below if the earlier."""
    # Only Gradescope's times have a zone. There a student may choose an earlier attempt.
    if new.time and old.time and not (new.time.tzinfo or old.time.tzinfo):
        return (new.time > old.time) - (new.time < old.time)
    ours, theirs = ([upload.id for upload in info.uploads if upload.id] for info in (new, old))
    return (min(ours) > max(theirs)) - (max(ours) < min(theirs)) if ours and theirs else 0

"""What a reports folder remembers about its class, between runs and between sections."""

from typing import NamedTuple

from grader.files import digest_of
from grader.notes import Lists
from grader.report.exports import Exports
from grader.results import AutoResult
from grader.scoring.records import Marking
from grader.submissions.info import SubmissionInfo
from grader.submissions.prose import Prose
from grader.submissions.roster import Listed


class Basis(NamedTuple):
    """What a grade was given for, each as a digest."""

    files: str = ""
    work: str = ""  # the files, with their names and anything that kept them from being read
    suite: str = ""
    engine: str = ""


class StoredResult(NamedTuple):
    """One submission's AutoResult, with all that its pages need. Each has a file of its own."""

    key: str  # of everything that could change the result; empty if it must be run again
    result: AutoResult
    files: dict[str, bytes] = {}  # noqa: RUF012 - those that staff see
    program_paths: dict[str, str] = {}  # noqa: RUF012
    prose: dict[str, Prose] = {}  # noqa: RUF012
    adopted_as: str = ""  # while an older grader's pages stand: the grade that they show
    basis: Basis = Basis()  # of this grade; in a hold, of the last grade before it
    held_upload: str = ""  # in a hold: a digest of what was handed in
    released: tuple[str, ...] = ()  # the held uploads in whose place a person had files graded


class Member(NamedTuple):
    """One submission of the class."""

    info: SubmissionInfo
    files: str = ""  # a digest
    suite: str = ""  # the digest of the one that graded it
    standing: str = ""  # its score when the class was last written
    marks: str = ""  # a digest of the marks that a person gave
    marked_files: str = ""  # `files` when they gave them
    location: str = ""  # from the assignment's folder; empty if it lies inside a zip
    section: str = ""  # as a roster gave it
    download: str = ""  # the name of the one that it came in
    has_old_judge_data: bool = False  # a file that the judge read has changed since
    superseded: dict[str, str] = {}  # noqa: RUF012 - the `files` of each earlier download


class SheetUse(NamedTuple):
    """A marks sheet in use."""

    path: str  # from the reports folder
    only: tuple[str, ...] | None = None  # the ids for which it still counts, if not all


class RosterUse(NamedTuple):
    """The gradebook column that we fill."""

    column: str = ""  # as the instructor asked for it
    title: str = ""
    history: dict[str, list[str]] = {}  # noqa: RUF012
    typed: dict[str, str] = {}  # noqa: RUF012 - by hand, into our gradebook.csv
    exports: Exports = Exports()
    listed: Listed = {}  # noqa: RUF012


class Ledger(NamedTuple):
    """The class as a whole."""

    members: dict[str, Member] = {}  # noqa: RUF012
    former: tuple[SubmissionInfo, ...] = ()  # dropped; their rows of marks do no harm
    suite: str = ""
    sheets: tuple[SheetUse, ...] = ()
    roster: RosterUse | None = None
    lists: Lists = {}  # noqa: RUF012 - of the last batch
    pages: tuple[str, ...] = ()  # that we wrote
    # The digests that each class file of ours may have: two, in case we are killed while moving.
    written: dict[str, tuple[str, ...]] = {}  # noqa: RUF012

    @property
    def infos(self) -> list[SubmissionInfo]:
        return [member.info for member in self.members.values()]

    def is_stale(self, member: Member) -> bool:
        return member.has_old_judge_data or member.suite not in ("", self.suite)


def with_marks(member: Member, marking: Marking, files_seen: str) -> Member:
    """Notes which files were on show, if the marks have changed."""
    # An extension does not judge the work, and is given before there is any.
    judged = [
        (sorted(marks.criteria.items()), marks.comment, marks.adjustment)
        for marks in (marking.shared, *marking.personal.values())
    ]
    digest = digest_of(judged) if any(map(any, judged)) else ""
    if digest == member.marks:
        return member
    return member._replace(marks=digest, marked_files=files_seen if digest else "")


def renewed(earlier: Member | None, info: SubmissionInfo, files: str, suite: str) -> Member:
    if earlier is None:
        return Member(info, files, suite)
    old = earlier.info
    if info.time is None and not info.is_draft and earlier.files == files:
        # A worksheet that is not given again has still told us when these files came.
        is_late = info.flagged_late or old.flagged_late
        info = info._replace(time=old.time, due=old.due, flagged_late=is_late)
        info = info._replace(is_draft=old.is_draft and not info.is_checked)
    return earlier._replace(info=info, files=files, suite=suite)

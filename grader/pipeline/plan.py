"""Reads and checks all that `grade` is given, so that a mistake stops it before anything runs."""

from pathlib import Path
from typing import NamedTuple

from grader.assignment import Assignment
from grader.errors import UserError
from grader.notes import ListKind
from grader.pipeline import identity, stored
from grader.pipeline.adoption import adopt
from grader.pipeline.cache import files_digest
from grader.pipeline.identity import Identity
from grader.pipeline.judge_data import JudgeData
from grader.pipeline.ledger import Ledger, Member, StoredResult, renewed, with_marks
from grader.pipeline.locations import location_of
from grader.pipeline.mark_sheets import Marked, read_marks
from grader.pipeline.reports_folder import (
    CLASS_FILES,
    FEEDBACK,
    GRADEBOOK,
    IDENTITY,
    SIMILARITY,
    ReportsFolder,
)
from grader.pipeline.succession import Succession
from grader.pipeline.uploads import kept_roster, open_column
from grader.pipeline.worker import Finished
from grader.report.grade_column import GradeColumn
from grader.report.page_names import PageNames
from grader.scoring.records import Marking
from grader.sheets.table import read_bytes
from grader.submissions.download import Download, read_download
from grader.submissions.info import SubmissionInfo
from grader.submissions.platforms.base import Clues
from grader.submissions.roster import Roster

FEWEST_TO_TELL = 3  # students who all hand in new files, before that suggests a new assignment


class Request(NamedTuple):
    """What the instructor asked for."""

    source: Path
    roster: Path | None = None
    column: str = ""
    marks: tuple[Path, ...] = ()
    replace: bool = False
    is_trial: bool = False
    similarity: bool = False


class Plan:
    """One batch, and the class that it will make together with those kept from earlier."""

    def __init__(self, assignment: Assignment, folder: ReportsFolder, request: Request) -> None:
        self.assignment, self.folder, self.request = assignment, folder, request
        config = assignment.config
        self._refuse_to_overwrite_inputs()
        self.adopted: dict[str, StoredResult] = {}
        earlier = folder.ledger()
        if earlier is None:
            earlier, self.adopted = adopt(folder, config)
        self.earlier: Ledger = earlier
        given = Roster(request.roster, read_bytes(request.roster)) if request.roster else None
        roster = given or kept_roster(folder, earlier)
        clues = Clues((config.name, request.column), roster, earlier.members)
        download = read_download(request.source, config, folder.path, clues)
        submissions = [
            found._replace(info=given.with_facts(found.info)) if given else found
            for found in download.submissions
        ]
        self._download_name = request.source.resolve().name
        self._succession = Succession(folder, earlier.members, config, self._download_name)
        submissions = self._succession.under_known_ids(submissions)
        self.download: Download = download._replace(submissions=submissions)
        self.identity, was_a_trial = self._identify()
        if not (replace := request.replace or was_a_trial):
            self.download = download._replace(submissions=self._succession.latest(submissions))
        self.in_batch = {found.info.id: found.info for found in self.download.submissions}
        self.ledger = self._admit(replace)
        self.column: GradeColumn | None = None
        if roster:
            as_before = earlier.roster.title if earlier.roster and not given else ""
            wanted = request.column or as_before or config.gradebook_column
            self.column, use = open_column(folder, earlier, config, roster, wanted)
            self.ledger = self.ledger._replace(roster=use)
        self.read_marks()

    def read_marks(self) -> Marked:
        """Afresh each time, and with a look at the files that the reports would then replace."""
        folder, request = self.folder, self.request
        marked = read_marks(
            folder, self.ledger, self.assignment.config, request.marks, self.in_batch
        )
        files = [*CLASS_FILES, FEEDBACK, *([SIMILARITY] if request.similarity else [])]
        pages = PageNames(self.ledger.infos).wanted(marked.markings)
        folder.require_ours(self.earlier, files, pages)
        return marked

    def after(self, finished: list[Finished], suite: str, marked: Marked) -> Ledger:
        earlier, members = self.earlier.members, dict(self.ledger.members)
        for done in finished:
            members[done.id] = renewed(
                earlier.get(done.id), self.in_batch[done.id], done.files, suite
            )
        for found in self.download.submissions:
            member = members[found.info.id]
            members[found.info.id] = member._replace(
                location=location_of(found, self.assignment),
                section=(self.column and self.column.roster.section_of(found.info))
                or member.section,
                download=self._download_name,
                superseded=self._succession.superseded.get(found.info.id, {}),
            )
        outdated = self._judged_by_old_data()
        for name, member in members.items():
            # A member without a suite was adopted just now, so we can only tell of later changes.
            member = member._replace(
                suite=member.suite or suite, has_old_judge_data=name in outdated
            )
            # New marks were typed while the earlier run's files were on show.
            seen = earlier.get(name, member).files or member.files
            members[name] = with_marks(member, marked.markings.get(name, Marking()), seen)
        unheld = sorted(done.id for done in finished if done.kept_its_grade)
        lists = self.ledger.lists | {ListKind.GRADE_STANDS: unheld}
        return self.ledger._replace(members=members, suite=suite, lists=lists)

    def _judged_by_old_data(self) -> set[str]:
        """Those who are kept from earlier. The batch has run any others again."""
        if not (judge := self.assignment.judge_path):
            return set()
        data = JudgeData(str(judge))
        return {
            name
            for name in self.ledger.members.keys() - self.in_batch.keys()
            if (kept := self.folder.result(name)) and not data.is_unchanged(kept.result.judge_data)
        }

    def _admit(self, replace: bool) -> Ledger:
        earlier = self.earlier
        # An upload that a roster has now split otherwise is no second submission.
        uploads = {
            upload
            for info in self.in_batch.values()
            if info.platform
            for upload in _stored_names(info)
        }
        absent = {name: old for name, old in earlier.members.items() if name not in self.in_batch}
        kept = {
            name: old
            for name, old in absent.items()
            if not replace and uploads.isdisjoint(_stored_names(old.info))
        }
        dropped = [old for name, old in absent.items() if name not in kept]
        members = kept | {name: Member(info) for name, info in self.in_batch.items()}
        former = [*earlier.former, *(old.info for old in dropped)]
        lists = {
            ListKind.UNASSIGNED: self.download.unassigned,
            **self._succession.lists,
            ListKind.KEPT: sorted(kept.keys() - set(self._succession.lists[ListKind.OLDER_WORK])),
            ListKind.DROPPED: [f"{old.info.id}: {old.standing} -> gone" for old in dropped],
        }
        return earlier._replace(
            members=members,
            former=tuple(info for info in former if info.id not in members),
            lists=lists,
        )

    def _identify(self) -> tuple[Identity, bool]:
        """Also says whether the folder held only a trial, which real grades replace."""
        out = self.folder.path
        old = stored.load(out / IDENTITY, Identity)
        new = identity.identity_of(self.assignment, self.request.is_trial)
        if new.is_trial and self.earlier.members and not (old and old.is_trial):
            raise UserError(
                f"{out} holds the class's real grades, which a trial with --cases would replace. "
                "Give the trial a folder of its own with --out."
            )
        if old is None:
            return new, False
        compared = old._replace(inputs=new.inputs) if old.is_trial else old
        if found := identity.differences(compared, new, self._is_other_work):
            raise identity.another_assignment(out, old.title or old.program, found, out / IDENTITY)
        # A copy under another name may be next week's, which has yet to be edited.
        if identity.is_a_copy(old, new) and Path(old.home).name != Path(new.home).name:
            new = new._replace(home=old.home)
        return new, old.is_trial and not new.is_trial

    def _is_other_work(self) -> bool:
        members = self.earlier.members
        returning = [found for found in self.download.submissions if found.info.id in members]
        changed = sum(
            files_digest(found.load(self.assignment.config)) != members[found.info.id].files
            for found in returning
        )
        return changed >= max(FEWEST_TO_TELL, 0.8 * len(returning))

    def _refuse_to_overwrite_inputs(self) -> None:
        out, request = self.folder.path, self.request
        ours = [
            out.resolve() / name
            for name in (*CLASS_FILES, GRADEBOOK, FEEDBACK, "students", "staff")
        ]
        if out.resolve() == request.source.resolve():
            raise UserError(f"{out} holds the submissions. Name another folder with --out.")
        for given in filter(None, (request.source, request.roster, *request.marks)):
            if given.resolve() in ours:
                raise UserError(f"The reports would overwrite {given}. Move it out of {out} first.")


def _stored_names(info: SubmissionInfo) -> list[str]:
    return [upload.stored_name for upload in info.uploads]

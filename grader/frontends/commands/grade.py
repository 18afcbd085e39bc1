"""`grader grade`: from a folder or a download to reports and a gradebook."""

import contextlib
import importlib
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.assignment import load_assignment
from grader.errors import UserError
from grader.pipeline import stored
from grader.pipeline.batch import grade_all
from grader.pipeline.cache import ResultCache
from grader.pipeline.fresh import Generated
from grader.pipeline.mark_sheets import Marked, changed_since, sheet_path
from grader.pipeline.plan import Plan, Request
from grader.pipeline.prepare import prepare
from grader.pipeline.publish import Published, Publisher
from grader.pipeline.reports_folder import (
    CONFIG,
    EDITION,
    FEEDBACK,
    GRADEBOOK,
    IDENTITY,
    LEDGER,
    MARKS,
    RECORD,
    SIMILARITY,
    ReportsFolder,
    save_sheet,
)
from grader.pipeline.worker import BatchContext, Finished
from grader.report import pages, summary
from grader.report.notes import sentence
from grader.run import open_sandbox
from grader.scoring.marks import extended
from grader.sheets.table import read_bytes
from grader.submissions.archives import Entry
from grader.submissions.attempts import Submission

log = logging.getLogger(__name__)


def run(options: Namespace) -> int:
    home = Path(options.assignment)
    assignment = load_assignment(home, Path(options.cases) if options.cases else None)
    folder = ReportsFolder(Path(options.out or home / "reports"))
    request = Request(
        source=Path(options.submissions or home / "submissions"),
        roster=Path(options.roster) if options.roster else None,
        column=options.column or "",
        marks=tuple(map(Path, options.marks or ())),
        replace=options.replace,
        is_trial=bool(options.cases),
        similarity=options.similarity,
    )
    if options.similarity:
        importlib.import_module("grader.feedback.similarity")  # stops now if the extra is missing
    with contextlib.ExitStack() as stack:
        # The lock lies in the folder, which a command that stops early should not create.
        is_new = not (folder.path / RECORD).exists()
        if not is_new:
            stack.enter_context(folder.locked())
        plan = Plan(assignment, folder, request)
        sandbox = stack.enter_context(open_sandbox(options.unconfined, assignment.config.packages))
        suite = prepare(assignment, sandbox)
        if is_new:
            stack.enter_context(folder.locked())
            plan = Plan(assignment, folder, request) if (folder.path / LEDGER).exists() else plan
        submissions = plan.download.submissions
        log.info("Grading %d submissions into %s.", len(submissions), folder.path)
        cache = ResultCache(folder, suite, sandbox.name)
        context = BatchContext(suite, sandbox, cache, Generated(assignment), options.quick)
        try:
            with contextlib.closing(grade_all(context, submissions, options.jobs)) as batch:
                finished = list(_with_progress(batch, len(submissions)))
            marked = plan.read_marks()  # again, for any that were saved meanwhile
            published, lines = _write(plan, finished, suite.digest, marked, options.jobs)
        except OSError as error:
            raise UserError(
                f"Cannot write the reports in {folder.path}: {error.strerror or error}. "
                "Fix that, and run the same command again."
            ) from None
        with folder.sheets_locked():
            lines += _finish_sheets(plan, marked)
    remembered = sum(done.was_remembered for done in finished)
    print(
        summary.text(published.grades, plan.download.platform, remembered, published.lists, lines)
    )
    return 0


def _write(
    plan: Plan, finished: list[Finished], suite: str, marked: Marked, processes: int | None
) -> tuple[Published, list[str]]:
    folder, out, config = plan.folder, plan.folder.path, plan.assignment.config
    ledger = plan.after(finished, suite, marked)
    fresh = frozenset(done.id for done in finished if done.is_fresh)
    lines = [f"Class page: {out / 'index.html'}"]
    if plan.request.similarity:
        lines.append(f"Similar pairs ({_draft_similarity(plan)}): {out / SIMILARITY}")
        ledger = ledger._replace(written=ledger.written | {SIMILARITY: folder.digests(SIMILARITY)})
    elif (out / SIMILARITY).exists() and folder.is_ours(SIMILARITY, ledger):
        lines.append(f"{out / SIMILARITY} is from an earlier run: pass --similarity to renew it")
    log.info("Scoring %d submissions, and writing their pages.", len(ledger.members))
    publisher = Publisher(folder, ledger, config, fresh, plan.adopted)
    published = publisher.whole_class(marked, plan.column, processes)
    folder.draft(IDENTITY, stored.dumps(plan.identity))
    folder.draft(CONFIG, stored.dumps(config._replace(secret="")))
    folder.draft(EDITION, os.urandom(8).hex())
    gone = [out / name for name in set(ledger.pages) - set(publisher.names.all)]
    gone += [folder.result_paths(info.id)[1] for info in ledger.former]
    folder.commit(fresh, [*gone, *out.glob(".cache/*.html.work")])
    if published.upload_notes:
        filled, *advice = map(sentence, published.upload_notes)
        lines += [f"To upload: {out / GRADEBOOK}, {filled}", *advice]
    elif (out / GRADEBOOK).exists() and folder.is_ours(GRADEBOOK, ledger):
        lines.append(f"{out / GRADEBOOK} is from an earlier run: pass --roster to renew it")
    lines += [f"Feedback: {out / FEEDBACK}, {sentence(note)}" for note in published.feedback_notes]
    return published, lines


def _draft_similarity(plan: Plan) -> int:
    from grader.feedback.similarity import similar_pairs

    submissions = list(plan.download.submissions)
    for name, member in plan.ledger.members.items():
        if name not in plan.in_batch and (record := plan.folder.result(name)):
            entries = tuple(Entry(file, len(data), data) for file, data in record.files.items())
            submissions.append(Submission(member.info, entries))
    found, config = similar_pairs(plan.assignment, submissions), plan.assignment.config
    plan.folder.draft(SIMILARITY, pages.similarity_page(config, found, plan.ledger.members))
    return found.total


def _finish_sheets(plan: Plan, marked: Marked) -> list[str]:
    folder, own = plan.folder, plan.folder.path / MARKS
    lines = [f"Marks sheet: {sheet_path(folder, use.path)}" for use in marked.uses]
    if changed := changed_since(folder, marked):
        advice = "was saved too late, so its changes were not used. Run the command again."
        return lines + [f"{path} {advice}" for path in changed]
    infos = sorted(plan.ledger.infos, key=lambda info: info.id)
    before = read_bytes(own) if own.exists() else marked.contents.get(MARKS)
    # One that is gone comes back from our last copy, since a blank one would lose its marks.
    data = extended(own, before, plan.assignment.config, infos) or (not own.exists() and before)
    try:
        if data:
            save_sheet(own, data)
    except OSError as error:
        lines.append(f"No rows could be added to {own}: {error.strerror}.")
    return lines


def _with_progress(finished: Iterator[Finished], total: int) -> Iterable[Finished]:
    if not sys.stderr.isatty():
        return finished
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread of its own, since we are about to fork
    return tqdm(finished, "Grading", total, leave=False, unit=" submissions")

"""`grader grade`: from a folder or a download to reports and a gradebook."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.errors import UserError
from grader.files import write_atomically
from grader.notes import ListKind
from grader.pipeline.batch import grade_all
from grader.pipeline.cache import ResultCache
from grader.pipeline.prepare import prepare
from grader.pipeline.worker import BatchContext, Finished, Job
from grader.report import pages, summary
from grader.report.data import read_scores, results_json
from grader.report.grades import grades_csv
from grader.run import open_sandbox
from grader.scoring import marks
from grader.scoring.records import Marking
from grader.sheets.gradebook import Gradebook
from grader.sheets.roster import Roster
from grader.submissions.download import Download, read_download


def run(options: Namespace) -> int:
    options.marks = options.marks and options.marks[-1]
    folder = Path(options.assignment)
    assignment = load_assignment(folder, Path(options.cases) if options.cases else None)
    config = assignment.config
    source = Path(options.submissions or folder / "submissions")
    out = Path(options.out or folder / "reports")
    _refuse_to_overwrite(source, out, options)

    # Everything that people wrote is read first, so that a mistake stops us before anything runs.
    download = read_download(source, config, out)
    infos = [submission.info for submission in download.submissions]
    own_sheet = out / "marks.csv"
    sheet = Path(options.marks or own_sheet)
    markings = marks.read_marks(sheet, config, infos) if options.marks or sheet.exists() else {}
    gradebook = None
    if options.roster:
        column = options.column or config.gradebook_column
        gradebook = Gradebook(Roster(Path(options.roster)), column, config.name)
    if options.similarity:
        from grader.feedback.similarity import similar_pairs
    before = read_scores(out / "results.json")

    names = pages.page_names(info.id for info in infos)
    finished, store = _grade(assignment, download, markings, names, out, options)
    grades = [one.grade for one in finished]

    lists = {
        ListKind.UNASSIGNED: download.unassigned,
        ListKind.CHANGED: summary.changes(before, grades),
    }
    written = [f"Class page: {out / 'index.html'}", f"Marks sheet: {sheet}"]
    if gradebook:
        filled = gradebook.fill(grades)
        write_atomically(out / "gradebook.csv", filled.text)
        lists |= filled.lists
        written.append(f"To upload: {out / 'gradebook.csv'}, with {filled.summary}")
    elif (out / "gradebook.csv").exists():
        written.append(f"{out / 'gradebook.csv'} is from an earlier run: pass --roster to renew it")
    if options.similarity:
        pairs = similar_pairs(assignment, download.submissions)
        write_atomically(out / "similarity.html", pages.similarity_page(config, *pairs))
        written.append(f"Similar pairs ({pairs[1]}): {out / 'similarity.html'}")
    elif before:
        (out / "similarity.html").unlink(missing_ok=True)
    write_atomically(out / "results.json", results_json([one.json for one in finished], lists))
    write_atomically(out / "grades.csv", grades_csv(grades))
    write_atomically(
        out / "index.html", pages.class_page(grades, config, lists, options.similarity)
    )
    store.remove_all_but(names.values(), pages.page_names(before).values())
    if not options.marks or not own_sheet.exists() or own_sheet.samefile(sheet):
        marks.extend_sheet(own_sheet, config, infos)

    remembered = sum(one.was_remembered for one in finished)
    print(summary.text(grades, download.platform, remembered, lists, written))
    return 0


def _refuse_to_overwrite(source: Path, out: Path, options: Namespace) -> None:
    if out.resolve() == source.resolve():
        raise UserError(f"{out} holds the submissions. Name another folder with --out.")
    for given in filter(None, (options.roster, options.marks)):
        if Path(given).resolve() in (out.resolve() / "gradebook.csv", out.resolve() / "grades.csv"):
            raise UserError(f"The reports would overwrite {given}. Move it out of {out} first.")


def _grade(
    assignment: Assignment,
    download: Download,
    markings: dict[str, Marking],
    names: dict[str, str],
    out: Path,
    options: Namespace,
) -> tuple[list[Finished], ResultCache]:
    jobs = [
        Job(one, markings.get(one.info.id, Marking()), names[one.info.id])
        for one in download.submissions
    ]
    with open_sandbox(options.unconfined, assignment.config.packages) as sandbox:
        suite = prepare(assignment, sandbox)
        store = ResultCache(out, suite, sandbox.name)
        pages.prepare()
        batch = grade_all(BatchContext(suite, sandbox, store), jobs, options.jobs)
        with contextlib.closing(batch):
            finished = sorted(_with_progress(batch, len(jobs)), key=lambda one: one.grade.id)
    return finished, store


def _with_progress(finished: Iterator[Finished], total: int) -> Iterable[Finished]:
    if not sys.stderr.isatty():
        return finished
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread of its own, since we are about to fork
    return tqdm(finished, "Grading", total, leave=False, unit=" submissions")

"""What the browser is shown: the reports' own templates, with the means to mark added."""

import functools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from grader.errors import UserError
from grader.frontends.review.desk import Desk, Filter
from grader.frontends.review.follower import Report
from grader.notes import ListKind, Lists, NoteKind
from grader.pipeline.reports_folder import SIMILARITY
from grader.points import ZERO, show_points, total
from grader.report import pages, wording
from grader.report.notes import sentence
from grader.scoring.records import Grade, LineKind, Marking


@functools.cache
def _environment() -> jinja2.Environment:
    reports = pages.environment()
    assert reports.loader
    own = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    return reports.overlay(loader=jinja2.ChoiceLoader([own, reports.loader]))


def query(only: Filter) -> str:
    return urlencode({name: value for name, value in only._asdict().items() if value})


def class_page(desk: Desk, report: Report) -> str:
    # What was saved over is shown with the means to settle it, and not as a list.
    lists: Lists = report.lists | {ListKind.SAVED_OVER: []}
    has_similarity = (desk.folder.path / SIMILARITY).is_file()
    sections = desk.sections()
    return (
        _environment()
        .get_template("review_class.html")
        .render(
            pages.class_facts(desk.grades(), desk.config, lists, has_similarity),
            sections=sections,
            section_sizes=sorted(Counter(filter(None, sections.values())).items()),
            book=desk.book,
            report=report,
        )
    )


def marking_page(desk: Desk, submission: str, only: Filter, report: Report) -> str:
    record = desk.publisher.result(submission)
    grade = desk.publisher.grade(submission, record.result, desk.marking(submission))
    groups = [found for found in desk.mistakes().values() if submission in found.members]
    sizes = {found.key: len(desk.chosen(only._replace(mistake=found.key))) for found in groups}
    others, shown = desk.around(submission, only), desk.mistakes().get(only.mistake)
    return (
        _environment()
        .get_template("marking.html")
        .render(
            desk.publisher.staff_facts(grade, record),
            page=desk.pages[submission],
            previous=desk.pages[others[-1]] if others else "",
            following=desk.pages[others[0]] if others else "",
            only=only,
            query=query(only),
            filter_words=", ".join(filter(None, [only.section, shown and shown.title])),
            groups=[(found, sizes[found.key]) for found in groups if sizes[found.key] > 1],
            is_marked_for_other_files=submission
            in report.lists.get(ListKind.MARKED_OTHER_FILES, ()),
            start={
                "state": state(desk, submission, only, report),
                "files": desk.ledger.members[submission].files,
                "comments": desk.comments(),
            },
        )
    )


def state(desk: Desk, submission: str, only: Filter, report: Report) -> dict[str, Any]:
    """All on the marking page that a save can change."""
    book, cells = desk.book, desk.cells(submission)
    texts = {name: book.text(cell) for name, cell in cells.items()}
    try:
        marking, problem = book.marking(submission), ""
    except UserError as error:
        marking, problem = Marking(), str(error)
    grade = desk.publisher.grade(submission, desk.publisher.result(submission).result, marking)
    return {
        "texts": texts,
        "problems": {name: book.problem(cells[name].column, texts[name]) for name in cells},
        "savedOver": {
            name: book.saved_over[at] for name, at in cells.items() if at in book.saved_over
        },
        "savedOverInClass": len(book.saved_over),
        "score": wording.score_line(grade),
        "steps": list(_steps(grade)),
        "progress": desk.progress(only)._asdict(),
        "problem": problem or report.problem,
    }


def _steps(grade: Grade) -> Iterator[str]:
    lines = [line for line in grade.lines if line.kind is not LineKind.MARK]
    possible = total(line.possible for line in lines)
    earned = show_points(total(line.earned or ZERO for line in lines), possible)
    yield f"Cases and rules: {earned} / {show_points(possible)}"
    yield from (sentence(note) for note in grade.notes if note.kind is NoteKind.EXTENSION)
    for step in grade.adjustments:
        yield f"{sentence(step.reason)}: {'+' if step.points > 0 else ''}{show_points(step.points)}"
    for place, own in grade.personal.items():
        yield f"{grade.students[place].name}: {wording.score_line(own)}"

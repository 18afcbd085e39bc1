"""The HTML pages. Each is one self-contained file, and Jinja2 escapes all that goes into it."""

import contextlib
import functools
import html
import importlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader.assignment.config import Config, Criterion
from grader.files import file_digest, split_lines
from grader.notes import Lists, Note, NoteKind
from grader.points import show_points
from grader.report import failures, fixes, overview, visible, wording
from grader.report.notes import sentence
from grader.report.origin import Origin
from grader.report.page_names import page_names
from grader.report.redact import for_student
from grader.results import Difference
from grader.scoring.records import Grade
from grader.submissions.source import source_lines

if TYPE_CHECKING:
    from grader.feedback.similarity import Similarity, Stretch
    from grader.submissions.prose import Prose

MAX_SOURCE_LINES = 3000
SPAN_HTML = {
    "": "{}",
    "differs": '<mark class="differs">{}</mark>',
    "note": '<span class="note">{}</span>',
}


class Listing(NamedTuple):
    """One source file on a staff page."""

    anchor: str  # a line's id is this and its number
    length: int
    html: Markup


@functools.cache
def template(name: str) -> jinja2.Template:
    return environment().get_template(name)


@functools.cache
def environment() -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(
        points=show_points,
        printable=visible.printable,
        html_line=_html,
        html_sides=_sides,
        prose=_prose,
        html_code=_code,
        sentence=sentence,
        title_of=wording.title_of,
    )
    made.globals.update(wording=wording, visible=visible, failures=failures, fixes=fixes)
    return made


def _html(spans: list[visible.Span]) -> Markup:
    return Markup("".join([SPAN_HTML[kind].format(html.escape(text)) for text, kind in spans]))


def _sides(difference: Difference) -> list[Markup]:
    """Expected and actual, line for line, as two blocks: a narrow screen stacks them whole."""
    expected, actual = [], []
    for row in visible.side_by_side(difference):
        margin = f"{'≠' if row.differs else ''}{row.number or ''}"
        expected.append(f'<div data-line="{margin}">{_html(row.expected)}</div>')
        actual.append(f'<div data-line="{margin}">{_html(row.actual)}</div>')
    return [Markup("".join(side)) for side in (expected, actual)]


def _code(stretches: Iterable["Stretch"]) -> Markup:
    return _html(
        [
            visible.Span(visible.printable(stretch.text), "differs" if stretch.is_shared else "")
            for stretch in stretches
        ]
    )


def _prose(text: str) -> str:
    lines = split_lines(text.replace("\r\n", "\n").replace("\r", "\n"))
    return "\n".join(visible.readable(line.expandtabs(4)) for line in lines)


def prepare() -> None:
    """Does once, before a batch forks, what each of its workers would otherwise do."""
    from platformdirs import user_cache_path

    importlib.import_module("grader.report.highlight")
    # Compiling the templates takes longer than rendering a small class with them.
    folder = user_cache_path("grader") / f"templates-{file_digest(__file__)[:16]}"
    with contextlib.suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        environment().bytecode_cache = _CompiledTemplates(str(folder))
    for name in ("submission.html", "staff.html", "base.html", "style.css", "source.css"):
        template(name)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Without room for them, or with a damaged one, we are only slower."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def similarity_page(config: Config, found: "Similarity", ids: Iterable[str]) -> str:
    return template("similarity.html").render(config=config, found=found, pages=page_names(ids))


def student_page(grade: Grade, config: Config, origin: Origin) -> str:
    return template("submission.html").render(
        grade=for_student(grade), config=config, origin=origin, listings={}
    )


def staff_page(facts: Mapping[str, Any]) -> str:
    return template("staff.html").render(facts)


def staff_facts(
    grade: Grade,
    config: Config,
    origin: Origin,
    files: Mapping[str, bytes],
    prose: Mapping[str, "Prose"],
) -> dict[str, Any]:
    """What staff.html needs, and so any template that extends it."""
    at_fault = failures.lines_at_fault(grade)
    sources = [name for name in files if name.endswith(".py")]
    criteria: dict[str, dict[str, Criterion]] = {}
    for name, criterion in config.rubric.items():
        criteria.setdefault(criterion.file, {})[name] = criterion
    return {
        "grade": _with_own_comments(grade),
        "config": config,
        "origin": origin,
        "listings": {
            name: _listing(f"f{place}-", files[name], {at for file, at in at_fault if file == name})
            for place, name in enumerate(sorted(sources, key=lambda n: n not in config.programs))
        },
        "criteria": criteria,
        "prose": prose,
    }


def _listing(anchor: str, data: bytes, flagged: set[int]) -> Listing:
    from grader.report.highlight import highlighted

    lines = source_lines(data)
    shown = [visible.printable(line.expandtabs(4)) for line in lines[:MAX_SOURCE_LINES]]
    count = len(shown)
    if len(lines) > count:
        shown.append(f"({len(lines) - count} more lines)")
    return Listing(anchor, count, highlighted(shown, flagged, anchor))


def _with_own_comments(grade: Grade) -> Grade:
    personal = {
        place: own._replace(
            notes=(*own.notes, Note(NoteKind.OWN_COMMENT, {"comment": own.comment}))
        )
        for place, own in grade.personal.items()
        if own.comment != grade.comment
    }
    return grade._replace(personal=grade.personal | personal)


def class_page(grades: list[Grade], config: Config, lists: Lists, has_similarity: bool) -> str:
    return template("class.html").render(class_facts(grades, config, lists, has_similarity))


def class_facts(
    grades: list[Grade], config: Config, lists: Lists, has_similarity: bool
) -> dict[str, Any]:
    """What class.html needs, and so any template that extends it."""
    mistakes = overview.mistakes(grades)
    made_by: dict[str, list[overview.Mistake]] = {grade.id: [] for grade in grades}
    for mistake in mistakes:
        for submission in mistake.members:
            made_by[submission].append(mistake)
    return {
        "grades": grades,
        "config": config,
        "pages": page_names(grade.id for grade in grades),
        "labels": overview.labels(grades),
        "max_score": max(grade.max_score for grade in grades),
        "piles": overview.piles(grades, lists),
        "scores": overview.scores(grades),
        "rates": overview.pass_rates(grades),
        "mistakes": mistakes,
        "made_by": made_by,
        "has_similarity": has_similarity,
    }

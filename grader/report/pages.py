"""The HTML pages. Each is one self-contained file, and Jinja2 escapes all that goes into it."""

import contextlib
import functools
import html
import importlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from grader.assignment.config import Config
from grader.files import file_digest
from grader.notes import Lists, Note, NoteKind
from grader.points import show_points
from grader.report import visible, wording
from grader.report.notes import sentence, under_headings
from grader.report.page_names import page_names
from grader.report.redact import for_student
from grader.scoring.records import Grade, Status
from grader.submissions.source import source_lines

if TYPE_CHECKING:
    from grader.feedback.similarity import Stretch

MAX_SOURCE_LINES = 3000
HISTOGRAM_BARS = 10
SPAN_HTML = {
    "": "{}",
    "differs": '<mark class="differs">{}</mark>',
    "note": '<span class="note">{}</span>',
}


@functools.cache
def template(name: str) -> jinja2.Template:
    return _environment().get_template(name)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        points=show_points,
        printable=visible.printable,
        html_line=_html,
        html_code=_code,
        sentence=sentence,
    )
    environment.globals.update(wording=wording, visible=visible)
    return environment


def _html(spans: list[visible.Span]) -> Markup:
    return Markup("".join([SPAN_HTML[kind].format(html.escape(text)) for text, kind in spans]))


def _code(stretches: Iterable["Stretch"]) -> Markup:
    spans = [
        visible.Span(
            "\n".join(map(visible.printable, stretch.text.split("\n"))),
            "differs" if stretch.is_shared else "",
        )
        for stretch in stretches
    ]
    return _html(spans)


def prepare() -> None:
    """Does once, before a batch forks, what each of its workers would otherwise do."""
    from platformdirs import user_cache_path

    importlib.import_module("grader.report.highlight")
    # Compiling the templates takes longer than rendering a small class with them.
    folder = user_cache_path("grader") / f"templates-{file_digest(__file__)[:16]}"
    with contextlib.suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        _environment().bytecode_cache = _CompiledTemplates(str(folder))
    for name in ("submission.html", "base.html", "style.css"):
        template(name)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Without room for them, or with a damaged one, we are only slower."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


def similarity_page(config: Config, pairs: Sequence[object], total: int) -> str:
    return template("similarity.html").render(config=config, pairs=pairs, total=total)


def student_page(grade: Grade, config: Config) -> str:
    return template("submission.html").render(grade=for_student(grade), config=config, staff=False)


def staff_page(grade: Grade, config: Config, files: Mapping[str, bytes]) -> str:
    from grader.report.highlight import highlighted

    def shown(name: str) -> list[str]:
        lines = source_lines(files[name])
        cut = [f"({len(lines) - MAX_SOURCE_LINES} more lines)"] * (len(lines) > MAX_SOURCE_LINES)
        return [visible.printable(line.expandtabs(4)) for line in lines[:MAX_SOURCE_LINES] + cut]

    def source(name: str) -> tuple[int, Markup]:
        places = [place for finding in grade.findings for place in finding.places]
        lines = shown(name)
        return len(lines), highlighted(
            lines, {place.line for place in places if place.file == name}
        )

    marked: dict[str, dict[str, Any]] = {}
    for name, criterion in config.rubric.items():
        marked.setdefault(criterion.file, {})[name] = criterion
    return template("submission.html").render(
        grade=_with_own_comments(grade),
        config=config,
        staff=True,
        sources={name: source(name) for name in files if name.endswith(".py")},
        marked=marked,
        texts={name: "\n".join(shown(name)) for name in marked if name in files},
    )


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
    """Reads no cases, so that a large class need not keep them all in memory."""
    scored = [grade for grade in grades if grade.status is not Status.ERROR]
    scores = sorted(grade.score for grade in scored)
    max_score = max(grade.max_score for grade in grades)
    bars = [0] * HISTOGRAM_BARS
    for score in scores:
        bars[min(HISTOGRAM_BARS - 1, int(HISTOGRAM_BARS * score / (max_score or 1)))] += 1
    passed: Counter[str] = Counter()
    run: Counter[str] = Counter()
    for grade in scored:
        for line in grade.lines:
            passed[line.name] += line.cases_passed
            run[line.name] += line.cases
    mistakes = Counter(code for grade in scored for code in grade.codes)
    return template("class.html").render(
        grades=grades,
        config=config,
        pages=page_names(grade.id for grade in grades),
        max_score=max_score,
        median=(scores[(len(scores) - 1) // 2] + scores[len(scores) // 2]) / 2 if scores else None,
        bars=bars,
        rates={name: Fraction(100 * passed[name], count) for name, count in run.items() if count},
        mistakes=mistakes.most_common(12),
        looks=[(grade, reason) for grade in grades if (reason := wording.needs_a_look(grade))],
        lists=under_headings(lists),
        has_similarity=has_similarity,
    )

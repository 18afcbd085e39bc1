"""The addresses that the server answers. They are laid out like the reports folder.

No address is ever made into a path: a page is looked up by name, and a download is on a list.
"""

import re
import secrets
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from flask import Flask, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from grader.errors import UserError
from grader.frontends.review import views
from grader.frontends.review.desk import Desk, Filter
from grader.frontends.review.follower import Follower
from grader.pipeline.journal import Cell
from grader.pipeline.mark_book import Edit
from grader.pipeline.reports_folder import FEEDBACK, GRADEBOOK, MARKS, SIMILARITY

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIEnvironment

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 2 << 20
DOWNLOADS = (GRADEBOOK, FEEDBACK, "grades.csv", "results.json", MARKS)
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff]")
PAGE_WAIT_SECONDS, FILE_WAIT_SECONDS = 1, 50
NEW_FILES = "Other files of this student's have just been graded. Reload, and look at them."


class Gate:
    """Lets in only the printed link. The token is in the path, as every port gets a cookie."""

    def __init__(self, token: str, app: Flask) -> None:
        self.token, self._app = token, app

    def __call__(self, environ: "WSGIEnvironment", start: "StartResponse") -> Iterable[bytes]:
        token, slash, rest = environ["PATH_INFO"][1:].partition("/")
        host, port = environ.get("HTTP_HOST", ""), environ["SERVER_PORT"]
        is_welcome = (
            secrets.compare_digest(token.encode(), self.token.encode())
            and host in (f"{HOST}:{port}", f"localhost:{port}")
            and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
        )
        if not is_welcome:
            return _plain("Use the link that `grader review` printed.", 403)(environ, start)
        environ |= {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}
        return self._app(environ, start)


class _Site:
    def __init__(self, desk: Desk, follower: Follower) -> None:
        self._desk, self._follower = desk, follower
        self._lock = threading.Lock()

    def at_the_desk(self, view: Callable[..., ResponseReturnValue]) -> Callable[..., Any]:
        def locked(**parts: str) -> ResponseReturnValue:
            with self._lock:
                self._desk.refresh()
                return view(**parts)

        return locked

    def class_page(self) -> ResponseReturnValue:
        self._follower.caught_up(PAGE_WAIT_SECONDS)  # for the lists that come of the gradebook
        with self._lock:
            self._desk.refresh()
            return _encoded(views.class_page(self._desk, self._follower.report))

    def marking_page(self, page: str) -> ResponseReturnValue:
        submission, report = self._submission(page), self._follower.report
        return _encoded(views.marking_page(self._desk, submission, _filter(), report))

    def student_page(self, page: str) -> ResponseReturnValue:
        desk, submission = self._desk, self._submission(page)
        record = desk.publisher.result(submission)
        grade = desk.publisher.grade(submission, record.result, desk.book.marking(submission))
        return desk.publisher.student_pages(grade, record)[f"students/{page}"]

    def next_unmarked(self) -> ResponseReturnValue:
        desk, only = self._desk, _filter()
        others = desk.around(desk.by_page.get(request.args.get("after", "")), only)
        for submission in others:
            if submission in desk.book.unmarked:
                return redirect(f"staff/{quote(desk.pages[submission])}?{views.query(only)}")
        return redirect(f"index.html#{views.query(only)}")

    def save(self, page: str) -> ResponseReturnValue:
        desk, submission = self._desk, self._submission(page)
        cells, sent = desk.cells(submission), _sent("edits", dict)
        try:
            edits = {
                cells[name]: Edit(own["was"], _tidy(own["text"])) for name, own in sent.items()
            }
        except (KeyError, TypeError):
            raise UserError("These fields are not the rubric's. Reload the page.") from None
        if edits and _sent("files", str) != desk.ledger.members[submission].files:
            raise UserError(NEW_FILES)
        with desk.book.editing():
            refused = desk.book.save(edits)
        self._follower.ask()
        return jsonify(
            state=views.state(desk, submission, _filter(), self._follower.report),
            refused={
                name: refused.problems[at] for name, at in cells.items() if at in refused.problems
            },
            conflicts=[name for name, cell in cells.items() if cell in refused.conflicts],
        )

    def comment_on_group(self) -> ResponseReturnValue:
        """Adds to each comment that does not have these lines yet."""
        book, text, only = self._desk.book, _tidy(_sent("text", str)), _filter()
        if not text or not only.mistake:
            raise UserError("Choose a mistake, and type a comment.")
        with book.editing():
            cells = [Cell(name, None, "comment") for name in sorted(self._desk.chosen(only))]
            edits = {
                cell: Edit(old, f"{old}\n{text}".strip())
                for cell in cells
                if f"\n{text}\n" not in f"\n{(old := book.text(cell))}\n"
            }
            problems = book.save(edits).problems
        self._follower.ask()
        return jsonify(
            added=len(edits) - len(problems),
            refused=[f"{cell.submission}: {problem}" for cell, problem in problems.items()],
        )

    def settle(self) -> ResponseReturnValue:
        """Everything that was saved over, and that the page showed, in one way or the other."""
        book, restore = self._desk.book, _sent("restore", bool)
        with book.editing():
            if _sent("count", int) != len(book.saved_over):
                raise UserError("The sheet has changed again. Reload the page.")
            edits = {
                cell: Edit(book.text(cell), ours if restore else book.text(cell))
                for cell, ours in book.saved_over.items()
            }
            book.save(edits)
        self._follower.ask()
        return jsonify()

    def uploads(self) -> ResponseReturnValue:
        is_current = self._follower.caught_up(PAGE_WAIT_SECONDS * 5)
        report = self._follower.report
        uploads = list(report.uploads.items())
        return jsonify(isCurrent=is_current, problem=report.problem, uploads=uploads)

    def file(self, name: str) -> ResponseReturnValue:
        path = self._desk.folder.path / name
        if name == SIMILARITY and path.is_file():
            return path.read_bytes()
        if name not in DOWNLOADS:
            abort(404)
        if name != MARKS and not self._follower.caught_up(FILE_WAIT_SECONDS):
            raise UserError("The reports are still being written. Try again in a moment.")
        if name != MARKS and (problem := self._follower.report.problem):
            raise UserError(f"{name} is not up to date. {problem}")
        if not path.is_file():
            abort(404)
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(path.read_bytes(), headers=headers, mimetype="application/octet-stream")

    def _submission(self, page: str) -> str:
        return self._desk.by_page.get(page) or abort(404)


def make_app(desk: Desk, follower: Follower) -> Flask:
    app, site = Flask(__name__, static_folder=None), _Site(desk, follower)
    routes: dict[tuple[str, str], Callable[..., Any]] = {
        ("GET", "/"): site.class_page,
        ("GET", "/index.html"): site.class_page,
        ("GET", "/staff/<page>"): site.at_the_desk(site.marking_page),
        ("POST", "/staff/<page>"): site.at_the_desk(site.save),
        ("GET", "/students/<page>"): site.at_the_desk(site.student_page),
        ("GET", "/next"): site.at_the_desk(site.next_unmarked),
        ("POST", "/group"): site.at_the_desk(site.comment_on_group),
        ("POST", "/settle"): site.at_the_desk(site.settle),
        ("GET", "/uploads"): site.uploads,
        ("GET", "/<name>"): site.file,
    }
    for (method, rule), view in routes.items():
        app.add_url_rule(rule, f"{method} {rule}", view, methods=[method])
    app.register_error_handler(UserError, lambda error: _plain(str(error), 409))
    app.register_error_handler(OSError, _cannot_write)
    app.after_request(_with_headers)
    return app


def _cannot_write(error: OSError) -> Response:
    advice = "If a spreadsheet has the marks open, close it."
    return _plain(f"Cannot use {error.filename or 'the reports'}: {error.strerror}. {advice}", 409)


def _with_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _plain(text: str, status: int) -> Response:
    return Response(_encoded(text), status, mimetype="text/plain")


def _encoded(page: str) -> bytes:
    """A name from a download may hold half a character."""
    return page.encode("utf-8", "backslashreplace")


def _filter() -> Filter:
    return Filter(**{name: request.args.get(name, "") for name in Filter._fields})


def _sent(name: str, kind: type) -> Any:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    return value if isinstance(value, kind) else abort(400)


def _tidy(text: str) -> str:
    return NOT_TEXT.sub("", text).strip()

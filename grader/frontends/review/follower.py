"""A process that keeps the reports in step with the marks, so that a save need not wait for them.

It ends when its standard input does, after one last look. So it finishes its work however the
server was stopped. Each line of input is a request's number, and each of output a Report.
"""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import grader
from grader.errors import UserError
from grader.files import file_digest
from grader.notes import ListKind, Lists
from grader.pipeline.ledger import with_marks
from grader.pipeline.mark_sheets import read_marks, sheet_path
from grader.pipeline.publish import Publisher, Rendered
from grader.pipeline.reports_folder import (
    CLASS_FILES,
    FEEDBACK,
    GRADEBOOK,
    LEDGER,
    MARKS,
    ReportsFolder,
)
from grader.pipeline.uploads import kept_roster, open_column
from grader.report.notes import sentence
from grader.scoring.records import Marking

LOOK_EVERY_SECONDS = 1.0
GATHER_SECONDS = 0.3  # for the saves that follow one another
NICENESS = 10
ENDED = "The process that writes them has ended. Start `grader review` again."


class Report(NamedTuple):
    """How the reports stood once a request had been seen to."""

    request: int = -1
    problem: str = ""
    lists: Lists = {}  # noqa: RUF012
    uploads: dict[str, str] = {}  # noqa: RUF012 - what to know about each file that goes out


class Follower:
    """The server's end."""

    def __init__(self, folder: ReportsFolder) -> None:
        self._folder, self._requests = folder, 0
        self._news = threading.Condition()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self.report = Report()

    def start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(self._folder.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(grader.__file__).parent.parent,  # where no student's file can be imported
            # Out of reach of the Ctrl+C that stops the server.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._listener.start()

    def ask(self) -> int:
        assert self._process.stdin
        with self._news, contextlib.suppress(OSError, ValueError):  # it has ended, and says so
            self._requests += 1
            self._process.stdin.write(b"%d\n" % self._requests)
            self._process.stdin.flush()
        return self._requests

    def caught_up(self, seconds: float) -> bool:
        request = self.ask()
        with self._news:
            return self._news.wait_for(lambda: self.report.request >= request, seconds)

    def finish(self) -> Report:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._listener.join()
        return self.report

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            fields = json.loads(line)
            lists = {ListKind(kind): entries for kind, entries in fields.pop("lists").items()}
            self._tell(Report(**fields, lists=lists))
        if self._process.wait():
            self._tell(Report(sys.maxsize, ENDED))

    def _tell(self, report: Report) -> None:
        with self._news:
            self.report = report
            self._news.notify_all()


class _Keeper:
    """Renders again only the submissions whose marks have changed."""

    def __init__(self, folder: ReportsFolder) -> None:
        self._folder = folder
        self._done: dict[str, Rendered] = {}
        self._ledger_written = ""
        self._sheets = {MARKS}
        self._seen: object = None
        self._report = Report()

    def catch_up(self, may_retry: bool) -> Report:
        try:
            state = self._state()
            if state != self._seen or (self._report.problem and may_retry):
                self._seen = state
                with self._folder.locked():
                    self._report = self._publish()
        except (UserError, OSError) as error:
            self._done.clear()  # their pages were only drafted
            self._report = self._report._replace(problem=str(error))
        return self._report

    def _state(self) -> object:
        digests = {name: file_digest(str(sheet_path(self._folder, name))) for name in self._sheets}
        return self._folder.edition(), digests

    def _publish(self) -> Report:
        folder = self._folder
        ledger, config = folder.opened()
        if file_digest(str(folder.path / LEDGER)) != self._ledger_written:
            self._done.clear()
        self._sheets = {MARKS, *(use.path for use in ledger.sheets)}
        marked, column = read_marks(folder, ledger, config), None
        if ledger.roster and (roster := kept_roster(folder, ledger)):
            column, use = open_column(folder, ledger, config, roster, ledger.roster.title)
            ledger = ledger._replace(roster=use)
        members = {
            name: with_marks(member, marked.markings.get(name, Marking()), member.files)
            for name, member in ledger.members.items()
        }
        publisher = Publisher(folder, ledger._replace(members=members), config)
        wanted = publisher.names.wanted(marked.markings)
        folder.require_ours(ledger, [*CLASS_FILES, FEEDBACK], wanted)
        published = publisher.whole_class(marked, column, done=self._done)
        folder.commit()
        self._ledger_written = file_digest(str(folder.path / LEDGER))
        notes = {GRADEBOOK: published.upload_notes, FEEDBACK: published.feedback_notes}
        uploads = {
            name: ". ".join(sentence(note).removesuffix(".") for note in own) + "."
            for name, own in notes.items()
            if own
        }
        return Report(lists=published.lists, uploads=uploads)


def _follow(folder: ReportsFolder) -> None:
    requests: queue.SimpleQueue[int | None] = queue.SimpleQueue()

    def read_requests() -> None:
        for line in sys.stdin.buffer:
            requests.put(int(line))
        requests.put(None)

    threading.Thread(target=read_requests, daemon=True).start()
    keeper, said = _Keeper(folder), Report()
    new: list[int | None] = [0]
    while True:
        request = max([said.request, *filter(None, new), 0])
        report = keeper.catch_up(may_retry=bool(new))._replace(request=request)
        if report != said:
            _say(said := report)
        if None in new:
            return
        new = []
        with contextlib.suppress(queue.Empty):
            new.append(requests.get(timeout=LOOK_EVERY_SECONDS))
            time.sleep(GATHER_SECONDS)
            while True:
                new.append(requests.get_nowait())


def _say(report: Report) -> None:
    lists = {kind.value: entries for kind, entries in report.lists.items()}
    line = json.dumps(report._asdict() | {"lists": lists}).encode() + b"\n"
    # Its own stream, which keeps nothing back to fail on at exit if the server has gone.
    with contextlib.suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as stream:
        stream.write(line)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    _follow(ReportsFolder(Path(sys.argv[1])))

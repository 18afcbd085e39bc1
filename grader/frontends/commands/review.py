"""`grader review`: marking in the browser."""

import logging
import secrets
import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from pathlib import Path

from waitress.server import TcpWSGIServer

from grader.errors import UserError
from grader.frontends.review.app import HOST, MAX_REQUEST_BYTES, Gate, make_app
from grader.frontends.review.desk import Desk
from grader.frontends.review.follower import Follower
from grader.pipeline.reports_folder import ReportsFolder

MAX_PORT = 65535


def run(options: Namespace) -> int:
    folder = ReportsFolder(Path(options.out or Path(options.assignment, "reports")).resolve())
    if not 0 <= options.port <= MAX_PORT:
        raise UserError(f"--port must be 0 to {MAX_PORT}, not {options.port}.")
    desk, follower = Desk(folder), Follower(folder)
    gate = Gate(secrets.token_urlsafe(24), make_app(desk, follower))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = TcpWSGIServer(
            gate, host=HOST, port=options.port, threads=8, max_request_body_size=MAX_REQUEST_BYTES
        )
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {options.port}: {error.strerror}. Leave --port out."
        ) from None
    address = f"http://{HOST}:{server.getsockname()[1]}/{gate.token}/"
    follower.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        print(address, flush=True)
        print("Only this link gets in. Marks are saved as you type; Ctrl+C stops.", flush=True)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()  # returns when it is interrupted
    finally:
        print("Bringing the reports up to date.", file=sys.stderr)
        report = follower.finish()
    if report.problem:
        raise UserError(
            f"The marks are saved, but the reports are not up to date. {report.problem}"
        )
    print("\n".join(f"{folder.path / name}: {text}" for name, text in report.uploads.items()))
    return 0

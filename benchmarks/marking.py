"""Saving one mark in `grader review`, in classes of 30 and 3,000."""

import contextlib
import json
import re
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from timing import GRADER, Lines, measure
from workloads import distinct, write_class

SIZES = (30, 3000)
SAVES = 60
PROGRAM = "print(int(input()) * 2)\n"
CONFIG = """
program: main.py
cases: [{input: 2}, {input: 5, hidden: true}]
rubric: {names: {points: 5}, clarity: {points: 100}}
"""
COMMENT = "Clear on the whole, but say what happens when a word runs off the edge of the grid."
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextlib.contextmanager
def marked_class(folder: Path, size: int) -> Iterator[str]:
    """Yields the server's address. Every row of the sheet is full, as at the end of marking."""
    write_class(folder / "submissions", "main.py", distinct([PROGRAM] * size))
    rows = [f'student{number:04},5,10,"{COMMENT}"\n' for number in range(size)]
    files = {"config.yaml": CONFIG, "reference/main.py": PROGRAM}
    files["reports/marks.csv"] = "id,names,clarity,comment\n" + "".join(rows)
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    measure(GRADER, "-C", folder, "grade")
    command = [GRADER, "-C", str(folder), "review", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()
            server.communicate()


def fetch(address: str, body: object = None) -> tuple[float, str]:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(address, data, {"Content-Type": "application/json"})
    started = time.perf_counter()
    with DIRECT.open(request) as response:
        text = response.read().decode()
    return time.perf_counter() - started, text


def open_and_save(address: str, number: int) -> tuple[float, float]:
    page = f"{address}staff/student{number % min(SIZES):04}.html"
    opening, text = fetch(page)
    start = json.loads(re.findall(r"const start = (.*);", text)[0])
    edit = {"was": start["state"]["texts"]["clarity"], "text": str(20 + number)}
    saving, text = fetch(page, {"files": start["files"], "edits": {"clarity": edit}})
    assert json.loads(text)["state"]["texts"]["clarity"] == edit["text"]
    return opening, saving


def wait_for_reports(address: str) -> float:
    started = time.perf_counter()
    while not json.loads(fetch(address + "uploads")[1])["isCurrent"]:
        pass
    return time.perf_counter() - started


def marking(scratch: Path, rounds: int) -> Lines:
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(marked_class(scratch / str(n), n)) for n in SIZES]
        for address in servers:
            wait_for_reports(address)
        # In turns, so that both meet the same load: that of the reports being written, too.
        turns = [[open_and_save(address, n) for address in servers] for n in range(SAVES)]
        saves = []
        for size, address, times in zip(SIZES, servers, zip(*turns, strict=True), strict=True):
            opening, saving = map(statistics.median, zip(*times, strict=True))
            saves.append(saving)
            wait_for_reports(address)
            open_and_save(address, SAVES)
            yield (
                f"review, {size}: a save {1000 * saving:.1f} ms, a page {1000 * opening:.0f} ms, "
                f"the reports follow in {wait_for_reports(address):.1f} s"
            )
        yield f"a save, 3,000 against 30: {saves[1] / saves[0]:.2f}x"

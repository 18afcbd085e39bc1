"""Confined, the library works as usual; and what only we refuse is never the student's fault."""

import shutil
import subprocess
import sys

import pytest

from grader.run.folder import FULL_DISK_BYTES
from grader.run.records import Refusal, StopReason

PRELUDE = """\
import os, pathlib, shutil, sys
os.makedirs("d/inner"); open("a", "w").write("text"); open("d/inner/b", "w").write("more")
"""
SHOW = (
    "\nprint(sorted((str(p), p.is_file() and p.read_bytes()) for p in pathlib.Path().rglob('?')))"
)
ORDINARY = [
    "os.rename('a', 'd/a'); os.replace('d/a', 'd/inner/b')",
    "os.mkdir('e'); pathlib.Path('d/inner').rename('e/f'); shutil.move('a', 'e')",
    "try: os.rename('a', 'd/inner')\nexcept OSError as error: print(error.errno, os.listdir('d'))",
    "os.truncate('a', 2); open('d/inner/b', 'r+').truncate(1)",
    "shutil.copy('a', 'b'); shutil.copy2('a', 'c'); shutil.copytree('d', 'e')",
    "pathlib.Path('t').touch(); pathlib.Path('t').touch()",
    "sys.version_info < (3, 14) or pathlib.Path('a').copy('b', preserve_metadata=True)",
    "import datetime, zoneinfo\n"
    "print(datetime.datetime(2031, 7, 1, tzinfo=zoneinfo.ZoneInfo('Europe/Paris')))",
    "import locale; print(locale.setlocale(locale.LC_ALL, ''))",
    "import getpass; print(getpass.getuser())",
    "import mimetypes; print(mimetypes.guess_type('a.txt'))",
    "import platform, uuid; print(bool(platform.platform()), uuid.uuid4().version)",
    "import shelve, sqlite3\nwith shelve.open('shelf') as shelf: shelf['k'] = 1\n"
    "with sqlite3.connect('data.db') as db: db.execute('create table t(a)')",
    "import tempfile as t; t.NamedTemporaryFile().close(); t.TemporaryDirectory().cleanup()",
    "from multiprocessing.pool import ThreadPool\n"
    "with ThreadPool(2) as pool: print(pool.map(abs, [-1, -2]))",
    "import multiprocessing as m\nlock = m.RLock()\nwith lock, lock: print(m.Lock().acquire())",
    "import asyncio; print(asyncio.run(asyncio.to_thread(int)))",
    "import threading\nall_there = threading.Barrier(151)\n"
    "for _ in range(150): threading.Thread(target=all_there.wait).start()\nall_there.wait()",
    "import functools, threading\nsys.setrecursionlimit(10**6)\n"
    "f = functools.cache(lambda n: n and 1 + f(n - 1))\n"
    "thread = threading.Thread(target=lambda: print(f(8000))); thread.start(); thread.join()",
    "import threading\nthreading.stack_size(1 << 28)\nthreading.Thread(target=int).start()",
    "files = [open(f'file{n}', 'w') for n in range(100)]",
    "try: from lib2to3.pgen2.token import NUMBER\nexcept ImportError: print('gone')",
    "try: from idlelib.config import idleConf\nexcept ImportError: print('gone')",
    "import traceback\ntry: input(1, 2)\nexcept TypeError: traceback.print_exc()",
    "x: int = 1\nprint(sys.modules['__main__'].__annotations__)",
    "print(shutil.disk_usage('.').total > 0, os.cpu_count() > 0, shutil.get_terminal_size())",
]


@pytest.fixture(scope="session")
def plainly(tmp_path_factory):
    known = {}

    def output(source):
        if source not in known:
            folder = tmp_path_factory.mktemp("plain")
            environment = {"LANG": "C.UTF-8", "USER": "student", "HOME": str(folder)}
            command = [sys.executable, "-c", source]
            known[source] = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True
            )
        return known[source]

    return output


@pytest.mark.parametrize("body", ORDINARY)
def test_the_library_works_as_under_plain_python(confined, plainly, body):
    source = PRELUDE + body + SHOW
    seen, plain = confined(source), plainly(source)
    assert (seen.crash, seen.refusal) == (None, None)
    assert (seen.stdout.text, seen.exit_code) == (plain.stdout, plain.returncode)


@pytest.fixture
def shared(open_folder):
    (open_folder / "notes").write_text("for anyone")
    (open_folder / "notes").chmod(0o644)
    (open_folder / "private").touch(0o600)
    return f"import os, socket, subprocess, sys\nSHARED = {str(open_folder)!r}\n"


REFUSED = [
    ("open(SHARED + '/notes')", Refusal.FILE),
    ("open(SHARED + '/new', 'w')", Refusal.FILE),
    ("open('../beside', 'w')", Refusal.FILE),
    ("subprocess.run([sys.executable, '-c', ''])", Refusal.PROCESS),
    ("os.fork()", Refusal.PROCESS),
    ("socket.socket()", Refusal.NETWORK),
    ("os.symlink('main.py', 'link')", Refusal.LINK),
]


@pytest.mark.parametrize(("attempt", "refusal"), [*REFUSED, ("os.setsid()", Refusal.SYSTEM_CALL)])
def test_failing_on_what_only_we_refuse_is_no_crash(confined, shared, attempt, refusal):
    seen = confined(shared + attempt)
    assert (seen.stop_reason, seen.refusal) == (StopReason.REFUSED, refusal)
    assert seen.crash.frames[0].line == 3


@pytest.mark.parametrize(("attempt", "refusal"), REFUSED)
def test_a_refusal_is_known_even_if_the_program_catches_it(confined, shared, attempt, refusal):
    seen = confined(f"{shared}try: {attempt}\nexcept OSError: print('Sorry')")
    assert (seen.stop_reason, seen.stdout.text) == (StopReason.EXITED, "Sorry\n")
    assert seen.refusal is refusal


@pytest.mark.parametrize(
    "attempt",
    [
        "raise PermissionError('admins only')",
        "raise PermissionError(1, 'Operation not permitted')",
        "raise OSError(28, 'No space left on device')",
        "open('absent')",
        "open('/Users/ada/data.txt')",
        "open('/Users/ada/out.txt', 'w')",
        "open(SHARED + '/private')",
        "open(SHARED + '/notes', 'w')",
        "os.close(os.open('locked', os.O_CREAT, 0)); open('locked')",
        "os.system('clear'); open('absent')",
    ],
)
def test_what_plain_python_would_give_too_stays_a_crash(confined, shared, attempt):
    seen = confined(shared + attempt)
    assert (seen.stop_reason, seen.refusal) == (StopReason.CRASHED, None)


@pytest.mark.parametrize("change", ["os.truncate(path, 0)", "os.rename(path, 'mine')"])
def test_the_stand_ins_open_no_way_out(confined, shared, open_folder, change):
    (open_folder / "notes").chmod(0o666)
    real = change.replace("os.", "__import__('posix').")
    for attempt in (change, real):
        assert confined(f"{shared}path = SHARED + '/notes'\n{attempt}").crash
    assert (open_folder / "notes").read_text() == "for anyone"


def test_a_full_disk_is_ours_even_if_the_program_goes_on(run, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=FULL_DISK_BYTES - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    seen = run("print('Could not save')")
    assert (seen.stop_reason, seen.refusal) == (StopReason.REFUSED, Refusal.FULL_DISK)


@pytest.mark.skipif(sys.platform != "linux", reason="it has a device that is always full")
def test_a_write_that_finds_no_room_is_ours(unconfined):
    seen = unconfined("with open('/dev/full', 'w') as file: file.write('x')")
    assert (seen.stop_reason, seen.refusal) == (StopReason.REFUSED, Refusal.FULL_DISK)

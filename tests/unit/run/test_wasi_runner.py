"""On WASI, ordinary programs work as usual; and what it lacks is never the student's fault."""

import importlib.util
import os
import socket
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ENVIRONMENT, WASI_MARKS, write

from grader.errors import RunnerError
from grader.results import Location
from grader.run.records import Limits, Refusal, StopReason

pytestmark = WASI_MARKS
SHORT = Limits(cpu_seconds=0.3, wall_seconds=20, output_bytes=1 << 16)
PATIENT = Limits(cpu_seconds=120, wall_seconds=240, output_bytes=1 << 16)
PRELUDE = """\
import os, pathlib, shutil, sys
os.makedirs("d/inner"); pathlib.Path("a").write_text("text"); pathlib.Path("d/inner/b").touch()
"""
SHOW = "\nfound = pathlib.Path().rglob('?')"
SHOW += "\nprint(sorted((p.as_posix(), p.is_file() and p.read_bytes()) for p in found))"


@pytest.fixture(scope="module")
def wasi(open_kind):
    with open_kind("wasi") as driven:
        yield driven


@pytest.mark.parametrize(
    "body",
    [
        "os.rename('a', 'd/a'); os.replace('d/a', 'd/inner/b')",
        "os.mkdir('e'); pathlib.Path('d/inner').rename('e/f'); shutil.move('a', 'e')",
        "os.truncate('a', 2); os.chdir('d'); print(open('../a').read())",
        "shutil.copy('a', 'b'); shutil.copy2('a', 'c'); shutil.copytree('d', 'e')",
        "shutil.rmtree('d'); os.chmod('a', 0o600); pathlib.Path('a').touch()",
        "with open('a', 'a+') as file: file.write('more'); file.seek(0); print(file.read())",
        "with open('big', 'wb', 0) as file: print(file.write(bytes(99_999)))",
        "os.write(1, b'x' * 9999)",
        "import contextlib\n"
        "with open(os.devnull, 'w') as null, contextlib.redirect_stdout(null): print('unseen')",
        "import datetime, zoneinfo\n"
        "print(datetime.datetime(2031, 7, 1, tzinfo=zoneinfo.ZoneInfo('Europe/Paris')))",
        "import datetime; print(datetime.datetime.strptime('2 May 2077', '%d %B %Y').ctime())",
        "import locale; locale.setlocale(locale.LC_ALL, ''); print('\\xe9'.encode('cp1252'))",
        "import platform, uuid; print(bool(platform.platform()), uuid.uuid4().version)",
        "import sqlite3\nwith sqlite3.connect('data.db') as db: db.execute('create table t(a)')",
        "import tempfile as t; t.NamedTemporaryFile().close(); t.TemporaryDirectory().cleanup()",
        "import gzip, hashlib; print(hashlib.md5(gzip.decompress(gzip.compress(b'a'))).digest())",
        "import random; random.seed(7); print(random.sample(range(99), 5), random.gauss(0, 1))",
        "print(sys.maxsize, min(sys.maxsize, 10**12))\nfrom sys import *\nprint(maxsize)",
        "import functools\nf = functools.cache(lambda n: n and 1 + f(n - 1))\nprint(f(300))",
        "sys.setrecursionlimit(10**5)\nf = lambda n: n and 1 + f(n - 1)\nprint(f(1500))",
        "import time; start = time.process_time(); print(0 <= start <= time.process_time())",
        "import logging, threading\nwith threading.Lock(): logging.warning('unseen')",
        "print(0.1 + 0.2, 2**0.5, round(2.675, 2), 10**30 // 7, f'{1e22:,.2f}', {3, 1, 2})",
        "class Reader: open = open\nprint(Reader().open('a').read())",
    ],
)
def test_the_library_works_as_under_plain_python(wasi, tmp_path, body):
    source = PRELUDE + body + SHOW
    command = [sys.executable, "-c", source]
    plain = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    seen = wasi(source)
    assert (seen.crash, seen.refusal) == (None, None)
    assert (seen.stdout.text, seen.exit_code) == (plain.stdout, plain.returncode)


STEPS = """f.read() f.read(3) f.readline() f.readlines() f.write(word) f.write(word*3000) f.seek(0)
    f.seek(2) f.seek(0,2) f.seek(0,1) f.tell() f.flush() f.truncate() f.truncate(3) add()""".split()
FILE_USE = """
def add():
    with open("a", "ab") as other: other.write(b"new")
with open("a", "wb") as f: f.write(b"one two")
word, seen = b"xy" if "b" in MODE else "xy", []
with open("a", MODE, BUFFERING if "b" in MODE else -1) as f:
    for step in STEPS:
        try: seen.append(eval(step))
        except OSError as error: seen.append(type(error).__name__)
with open("a", "rb") as f: seen.append(f.read())
"""


@settings(max_examples=300)
@given(
    st.sampled_from("r w a r+ w+ a+ rb wb ab r+b w+b a+b".split()),
    st.sampled_from([4096, 0]),
    st.lists(st.sampled_from(STEPS), max_size=6),
)
def test_files_behave_as_under_plain_python(wasi, tmp_path_factory, mode, buffering, steps):
    if "b" not in mode:  # how much is held back depends on the version of Python
        steps = [f"{step}, f.flush()" if "write" in step else step for step in steps]
    source = f"MODE, BUFFERING, STEPS = {mode!r}, {buffering}, {steps}{FILE_USE}"
    plain = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("plain"))
        exec(source, plain)
    assert wasi(source, call="seen").call.value == plain["seen"]


def test_a_file_larger_than_one_read_or_write_is_whole(wasi):
    source = """
        text = "".join(f"{n}\\n" for n in range(60_000))
        with open("a", "w") as file: file.write(text)
        print(open("a").read() == "".join(open("a")) == open("a").read(10**6) == text)
        """
    assert wasi(source).stdout.text == "True\n"


def test_every_module_is_there_or_known_to_be_missing(wasi):
    source = """
        import importlib, sys
        for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
            try:
                name.startswith("_") or importlib.import_module(name)
            except ImportError:
                print(name)
        """
    missing = """bz2 ctypes curses ensurepip fcntl grp idlelib lzma mmap msvcrt nt pty pwd readline
        resource ssl syslog termios tkinter tty turtle turtledemo winreg winsound""".split()
    assert wasi(source, limits=PATIENT).stdout.text.split() == missing
    for name in missing:
        assert wasi(f"import {name}").refusal is Refusal.MODULE, name


LACKED = [
    ("import threading; threading.Thread(target=int).start()", Refusal.THREAD),
    ("import concurrent.futures as f; f.ThreadPoolExecutor().submit(int)", Refusal.THREAD),
    ("import subprocess; subprocess.run(['clear'])", Refusal.PROCESS),
    ("import socket; socket.socket()", Refusal.NETWORK),
    ("import asyncio; asyncio.run(asyncio.sleep(0))", Refusal.NETWORK),
    ("import os; os.symlink('main.py', 'link')", Refusal.LINK),
    ("import os; os.dup(1)", Refusal.SYSTEM_CALL),
    ("import turtle", Refusal.MODULE),
    ("from tkinter import ttk", Refusal.MODULE),
    ("import os; os.pipe()", Refusal.NAME),
    ("from os import getlogin", Refusal.NAME),
    ("import multiprocessing; multiprocessing.Lock()", Refusal.MODULE),
    ("import random; random.choice(range(10**10))", Refusal.CAPACITY),
    ("'ab' * 2**31", Refusal.CAPACITY),
    ("import itertools, sys; itertools.islice('ab', sys.maxsize)", Refusal.CAPACITY),
    ("import itertools; itertools.islice('ab', 10**10, None)", Refusal.CAPACITY),
    (
        "import functools, sys; sys.setrecursionlimit(10**5); "
        "f = functools.cache(lambda n: n and f(n - 1)); f(9000)",
        Refusal.CAPACITY,
    ),
]


@pytest.mark.parametrize(("attempt", "lack"), LACKED)
def test_what_it_lacks_is_known_whether_or_not_the_program_catches_it(wasi, attempt, lack):
    seen = wasi(attempt)
    assert (seen.stop_reason, seen.refusal) == (StopReason.REFUSED, lack), seen.crash
    seen = wasi(f"try: {attempt}\nexcept Exception: print('Sorry')")
    assert (seen.stop_reason, seen.refusal) == (StopReason.EXITED, lack)
    assert seen.stdout.text == "Sorry\n"


def test_a_module_that_our_python_has_and_a_newer_one_dropped_is_ours(wasi):
    expected = Refusal.MODULE if importlib.util.find_spec("cgi") else None
    assert wasi("import cgi").refusal is expected


@pytest.mark.parametrize(
    ("attempt", "exception"),
    [
        ("import numpy", "ModuleNotFoundError"),
        ("import os.paths", "ModuleNotFoundError"),
        ("import math; math.squareroot", "AttributeError"),
        ("import sys; sys.maxint", "AttributeError"),
        ("from os import nothing", "ImportError"),
        ("2.0 ** 9999", "OverflowError"),
        ("raise NotImplementedError", "NotImplementedError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("class A:\n def __str__(self): return str(self)\nprint(A())", "RecursionError"),
        ("import os; os.system('cls'); open('absent')", "FileNotFoundError"),
        ("open('../absent/data.txt')", "FileNotFoundError"),
        ("open('/Users/ada/absent/data.txt')", "FileNotFoundError"),
        (r"open(r'C:\Users\ada\data.txt')", "FileNotFoundError"),
        ("import time; time.sleep('1')", "TypeError"),
    ],
)
def test_what_plain_python_would_give_too_stays_a_crash(wasi, attempt, exception):
    seen = wasi(attempt)
    assert (seen.stop_reason, seen.refusal) == (StopReason.CRASHED, None)
    assert seen.crash.exception == exception


@pytest.mark.parametrize(
    ("stuck", "limits", "reason"),
    [
        ("while True: pass", SHORT, StopReason.CPU_LIMIT),
        ("time.sleep(60)", SHORT, StopReason.WALL_LIMIT),
        ("while True: time.sleep(0.05)", Limits(5, 1, 999), StopReason.WALL_LIMIT),
        ("select.select([], [], [], 600)", Limits(5, 1, 999), StopReason.WALL_LIMIT),
        ("bytes(1 << 30)", SHORT, StopReason.MEMORY_LIMIT),
        ("[[n] for n in range(10**9)]", PATIENT, StopReason.MEMORY_LIMIT),
    ],
)
def test_a_limit_says_where_and_the_next_case_runs(wasi, stuck, limits, reason):
    source = f"import select, time\ndef work():\n    {stuck}\nprint('so far')\nwork()"
    wasi.load(source, memory_bytes=64 << 20)
    seen = wasi.run(limits)
    assert (seen.stop_reason, seen.stdout.text) == (reason, "so far\n")
    assert seen.stopped_at == (Location("main.py", 5), Location("main.py", 3))
    assert wasi("print('next')").stdout.text == "next\n"


def test_a_case_finds_nothing_of_the_last_one(wasi):
    source = """
        import builtins, json, os
        print(os.listdir(), hasattr(builtins, "note"), hasattr(json, "note"))
        builtins.note = json.note = open("note", "w")
        """
    assert wasi(source).stdout.text == wasi.run().stdout.text == "['main.py'] False False\n"


def test_the_hash_seed_is_the_same_in_every_build(wasi):
    assert wasi("print(hash('a'))").stdout.text == "-468864544\n"


def test_only_its_own_folder_can_be_changed_and_nothing_else_reached(wasi, tmp_path):
    """Through `posix` and `_socket`, below our stand-ins; at a file and a listener made here."""
    diary = write(tmp_path, {"diary": "private"}) / "diary"
    climb = "../" * 20 + diary.as_posix().partition("/")[2]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            *(f"posix.stat({path!r})" for path in (str(diary), climb, "/python/" + climb)),
            *(f"posix.open({path!r}, posix.O_RDWR)" for path in (str(diary), climb)),
            "posix.listdir('/')",
            "posix.listdir('/case/..')",
            "posix.open('/python/new.py', posix.O_WRONLY | posix.O_CREAT)",
            "posix.open('/python/this.py', posix.O_WRONLY)",
            "posix.rename('/python/this.py', 'mine')",
            "posix.mkdir('/zoneinfo/new')",
            f"_socket.socket().connect({listener.getsockname()!r})",
        ]
        for attempt in attempts:
            seen = wasi(f"import _socket, posix\ntry: {attempt}\nexcept OSError: print('safe')")
            assert seen.stdout.text == "safe\n", attempt
    names = wasi("import os; print(*os.environ)").stdout.text.split()
    assert "PATH" in os.environ and "PATH" not in names


def test_a_dead_host_is_our_fault_and_is_replaced(wasi):
    assert wasi("print(1)").stdout.text == "1\n"
    wasi.runner._host.kill()
    wasi.runner._host.wait()
    with pytest.raises(RunnerError, match="host died"):
        wasi.run()
    assert wasi.run().stdout.text == "1\n"

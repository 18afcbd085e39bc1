"""Each thing that an Invocation can ask for, on every runner."""

import gzip
import random

import pytest
from support import WASI, linux_only, posix_only

from grader.results import Location
from grader.run.records import Limits, Output, StopReason

SHORT = Limits(cpu_seconds=0.3, wall_seconds=20, output_bytes=1 << 16)


@pytest.mark.parametrize(
    "lines",
    [
        "sys.stdin.read().split()",
        "sys.stdin.readlines()",
        "[line for line in sys.stdin]",
        "list(fileinput.input())",
        "list(csv.reader(sys.stdin))",
        "sys.stdin.buffer.read().split()",
        "sys.stdin.buffer.readlines()",
        "list(sys.stdin.buffer)",
        "open(0).read().split()",
        "list(open('/dev/stdin', 'rb'))",
        "list(fileinput.input(mode='rb'))",
        "list(io.TextIOWrapper(sys.stdin.buffer))",
    ],
)
def test_reading_to_the_end_gets_end_of_file(run, lines):
    seen = run(f"import csv, fileinput, io, sys\nprint('go')\nprint(len({lines}))", typed="ab")
    assert seen.stop_reason is StopReason.EXITED
    assert seen.stdout == seen.console == Output(("go\n", "", "2\n"), after_end="2\n")


@pytest.mark.parametrize("read", ["input()", "sys.stdin.readline()", "sys.stdin.buffer.readline()"])
def test_asking_for_one_line_too_many_stops_at_that_line(run, read):
    seen = run(f"import sys\ndef ask():\n    {read}\nask()\nask()", typed="a")
    assert (seen.stop_reason, seen.stdout.after_end) == (StopReason.ASKED, None)
    assert seen.stopped_at == (Location("main.py", 5), Location("main.py", 3))


def test_only_the_first_end_of_file_marks_the_last_reply(run):
    source = """
        import sys
        for _ in range(3):
            try:
                print(input("? "))
            except EOFError:
                print("end", file=sys.stderr)
        """
    seen = run(source, typed="a", end_of_input=True)
    assert seen.stdout == Output(("? ", "a\n? ? "), after_end="? ")
    assert seen.console == Output(("? ", "a\n? end\n? end\n"), after_end="end\n? end\n")


def test_reads_are_not_output(run):
    seen = run("import sys\nprint(len(list(sys.stdin)))", typed=("",) * 30_000)
    assert (seen.stop_reason, seen.stdout.text) == (StopReason.EXITED, "30000\n")


def test_a_driver_is_the_main_script(run):
    run.load("def half(n):\n    return 1 / n\nprint(__name__)", {"extra.py": "WORD = 'own'"})
    driver = b"import sys, extra, main\nprint(__name__, sys.argv, extra.WORD)\n"
    driver += b"main.half(int(input()))"
    name = "cases/test-1.py"
    seen = run.run(driver=name, files={name: driver}, typed="0", arguments=("a b",))
    assert seen.stdout.text == "main\n__main__ ['cases/test-1.py', 'a b'] own\n"
    assert seen.crash.frames == (Location(name, 3), Location("main.py", 2))
    assert run.run().stdout.text == "__main__\n"


def test_a_cases_files_win_over_what_was_prepared(run):
    run.load("import extra, json\nprint(extra.WORD, json.__name__)", {"extra.py": "WORD = 'own'"})
    assert run.run().stdout.text == "own json\n"
    assert run.run(files={"extra.py": b"WORD = 'case'"}).stdout.text == "case json\n"
    assert run.run(files={"json.py": b"__name__ = 'case'"}).stdout.text == "own case\n"
    assert run.run().stdout.text == "own json\n"


def test_a_driver_that_does_not_compile_is_a_crash(run):
    seen = run("", driver="d.py", files={"d.py": b"\nif"})
    assert (seen.crash.exception, seen.crash.frames) == ("SyntaxError", (Location("d.py", 2),))


def test_arguments_last_for_one_case(run):
    run.load("import sys\nprint(sys.argv)")
    assert run.run(arguments=("-n", "é")).stdout.text == "['main.py', '-n', 'é']\n"
    assert run.run().stdout.text == "['main.py']\n"


@pytest.mark.parametrize("seed", [0, 7])
@pytest.mark.parametrize("get", ["import random", "random = __import__('ran' + 'dom')"])
def test_the_seed_holds_for_every_kind_of_case(run, seed, get):
    drawn = random.Random(seed).random()
    run.load(f"{get}\nFIRST = random.random()\nprint(FIRST)")
    assert run.run(random_seed=seed).stdout.text == f"{drawn}\n"
    assert run.run(random_seed=seed, call="FIRST").call.value == drawn
    driven = run.run(random_seed=seed, driver="d.py", files={"d.py": b"import main"})
    assert driven.stdout.text == f"{drawn}\n"
    assert run.run().stdout.text != run.run().stdout.text


def test_a_seed_leaves_the_students_own_random_alone(run):
    own = {"random.py": "def seed(n): print('seeded')\nWORD = 'own'"}
    assert run("import random\nprint(random.WORD)", own, random_seed=1).stdout.text == "own\n"


@pytest.mark.parametrize(
    "source",
    [
        "open('out', 'w').write('text')",
        "def f(): pass\nfile = open('out', 'w')\nfile.write('text')",
        "class Log:\n    file = open('out', 'w')\nLog.file.write('text')\n1 / 0",
        "import extra\nextra.file = open('out', 'wb')\nextra.file.write(b'text')\nexit(2)",
        "import sys\nsys.kept = open('out', 'w')\nsys.kept.write('text')",
        "import sys\nsys.stdout = open('out', 'w')\nprint('text', end='')",
        "import logging\nlogging.kept = open('out', 'w+')\nlogging.kept.write('text')",
        "class Log:\n def __del__(self): self.file.write('text')\n"
        "log = Log()\nlog.file = open('out', 'w')",
    ],
)
def test_an_unclosed_file_is_whole(run, source):
    assert run(source, {"extra.py": ""}, collect=("out",)).collected == {"out": b"text"}


def test_an_unclosed_file_of_several_layers_is_whole(run):
    seen = run("import gzip\ngzip.f = gzip.open('z', 'wt')\ngzip.f.write('text')", collect=("z",))
    assert gzip.decompress(seen.collected["z"]) == b"text"


@posix_only
def test_only_plain_files_inside_the_folder_are_collected(unconfined, tmp_path):
    (tmp_path / "private").write_text("private")
    source = f"""
        import os
        os.makedirs("sub/folder")
        open("sub/plain", "w").write("plain")
        os.symlink({str(tmp_path / "private")!r}, "link")
        os.symlink({str(tmp_path)!r}, "through")
        os.mkfifo("pipe")
        """
    names = ("sub/plain", "sub/folder", "link", "through/private", "pipe", "absent")
    seen = unconfined(source, collect=(*names, str(tmp_path / "private")), lists_written=True)
    assert (seen.collected, seen.written) == ({"sub/plain": b"plain"}, ("sub/plain",))


def test_written_means_made_or_changed(run):
    source = """
        import py_compile
        py_compile.compile("main.py")
        open("same", "w").write("old")
        open("changed", "w").write("new")
        kept = open("longer", "a")
        kept.write("er")
        open("empty", "w")
        """
    files = dict.fromkeys(["same", "changed", "longer", "untouched"], b"old")
    assert run(source, files=files, lists_written=True).written == ("changed", "empty", "longer")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("raise ValueError('File too large')", StopReason.CRASHED),
        ("raise OSError(27, 'File too large')", StopReason.CRASHED),
        pytest.param(
            "open('big', 'wb').write(bytes(9 << 20))", StopReason.DISK_LIMIT, marks=posix_only
        ),
        pytest.param(
            "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in range(6)]\n"
            "for file in files: file.write(bytes(7 << 20))\ntime.sleep(10)",
            StopReason.DISK_LIMIT,
            marks=linux_only,
        ),
    ],
)
def test_the_disk_limit_is_about_the_disk(run, source, reason):
    assert run(source).stop_reason is reason


@pytest.mark.parametrize(
    ("stuck", "limits", "reason"),
    [
        ("while True: pass", SHORT, StopReason.CPU_LIMIT),
        ("time.sleep(60)", SHORT._replace(wall_seconds=0.3), StopReason.WALL_LIMIT),
        ("bytes(1 << 60)", SHORT, StopReason.MEMORY_LIMIT),
    ],
)
def test_a_limit_says_where_and_is_paid_once(unconfined, tmp_path, stuck, limits, reason):
    count = tmp_path / "count"
    source = f"import time\ndef work():\n    {stuck}\nprint('so far')\n"
    seen = unconfined(source + f"open({str(count)!r}, 'a').write('x')\nwork()", limits=limits)
    assert (seen.stop_reason, seen.stdout.text, count.read_text()) == (reason, "so far\n", "x")
    assert seen.stopped_at == (Location("main.py", 6), Location("main.py", 3))


@pytest.mark.parametrize("stuck", ["sum(range(10**12))", "while True: print('more' * 50)"])
@pytest.mark.parametrize("kind", ["fork", WASI])
def test_the_place_is_known_in_c_code_and_in_a_flood_too(open_kind, kind, stuck):
    with open_kind(kind) as run:
        seen = run(f"print('so far')\n{stuck}", limits=SHORT)
    assert seen.stopped_at == (Location("main.py", 2),)
    assert seen.stdout.text.startswith("so far\n") and "Stack" not in seen.stdout.text

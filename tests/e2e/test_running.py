"""A program cannot tell any runner from `python main.py`."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    ENVIRONMENT,
    WASI,
    assignment,
    check,
    check_source,
    codes,
    grader,
    posix_only,
    verdicts,
    write,
)

from grader.run import Unconfined
from grader.run.piped import PipeRunner
from grader.run.records import Invocation, Limits, Program, StopReason
from grader.run.sandboxes import Wasi

LIMITS = Limits(5, 20, 1 << 22)
STATEMENTS = st.one_of(
    st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=20).map(
        "print({!r})".format
    ),
    st.integers(0, 70_000).map("print('x' * {}, end='')".format),
    st.sampled_from(
        [
            "print(repr(input()))",
            "print(repr(input('prompt: ')))",
            "print(repr(sys.stdin.readline()))",
            "print('oops', file=sys.stderr)",
            "sys.stdout.flush()",
            "atexit.register(print, 'goodbye')",
            "print(hash('a'), {'a', 'b', 'c'})",
            "t = threading.Thread(target=print, args=['thread']); t.start(); t.join()",
            "print(__name__, sys.argv, os.path.basename(__file__), sys.getrecursionlimit())",
        ]
    ),
)
ENDINGS = st.sampled_from(
    ["", "exit()", "quit(3)", "sys.exit('why')", "1 / 0", "sys.stdout.flush(); os._exit(4)"]
)
LINES = st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=10)


@pytest.fixture(scope="module", params=["native", WASI])
def runners(request):
    """Two, to be held against each other and against plain Python."""
    with Unconfined().open_runner() as usual:
        if request.param == "native":
            with PipeRunner() as piped:
                yield usual, piped
        else:
            with Wasi.open(()) as sandbox, sandbox.open_runner() as confined:
                yield usual, confined


def is_wasi(runner):
    return runner.confinement_name == "wasi"


def run_on(runner, source, typed=(), **files):
    code = compile(source, "main.py", "exec")
    runner.load(Program(code, {"main.py": source.encode()} | files))
    return runner.run(Invocation("main.py", tuple(typed)), LIMITS)


def run_plainly(folder, source, typed=()):
    (folder / "main.py").write_text(source, "utf-8")
    done = subprocess.run(
        [sys.executable, "main.py"],
        input="".join(line + "\n" for line in typed).encode(),
        capture_output=True,
        cwd=folder,
        env=ENVIRONMENT | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": ""},
    )
    return done.stdout.decode().replace(os.linesep, "\n"), done.returncode


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(STATEMENTS, max_size=6), ENDINGS, st.lists(LINES, min_size=6, max_size=6))
def test_both_runners_agree_with_plain_python(runners, tmp_path_factory, body, ending, typed):
    if is_wasi(runners[1]):  # it has no threads, and a hash function of its own
        body = [line for line in body if not line.startswith(("t = threading", "print(hash"))]
    source = "\n".join(["import atexit, os, sys, threading", *body, ending])
    forked, piped = (run_on(runner, source, typed) for runner in runners)
    assert forked._replace(cpu_seconds=0, idle_seconds=0) == piped._replace(
        cpu_seconds=0, idle_seconds=0
    )
    assert len(forked.stdout.replies) == 1 + sum(
        "input(" in line or "stdin" in line for line in body
    )
    plain = run_plainly(tmp_path_factory.mktemp("plain"), source, typed)
    assert ("".join(forked.stdout.replies), forked.exit_code) == plain


@pytest.mark.parametrize(
    "source",
    [
        """
        def deeper(n):
            try:
                return deeper(n + 1)
            except RecursionError:
                return n
        print(deeper(0))
        import sys
        sys.setrecursionlimit(3000)
        print(deeper(0), sys.getrecursionlimit())
        """,
        "import os, sys\nprint(sys.path[0] == os.getcwd() == os.path.dirname(__file__))",
        "import threading\nthreading.Timer(0.05, print, ['late']).start()",
        "class Last:\n    def __del__(self):\n        print('gone', WORD)\nWORD = 1\nkept = Last()",
        "import __main__\nx = 5\n"
        "print(__main__.x, sorted({*globals(), '__annotations__'}), __doc__, callable(help))",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('rewrapped')",
        "import sys\nprint('a')\nsys.stdout.close()",
        "print(open(0).read())",
        "import sys\nprint(sys.stdin.encoding, sys.stdout.encoding, sys.stdin.isatty())",
        pytest.param("import os\nprint('before', flush=True)\nos.abort()", marks=posix_only),
    ],
)
def test_the_interpreter_looks_ordinary(runners, tmp_path, source):
    source = textwrap.dedent(source)
    for runner in runners:
        if is_wasi(runner) and "threading" in source:
            continue
        run = run_on(runner, source, ["typed"])
        assert ("".join(run.stdout.replies), run.exit_code) == run_plainly(
            tmp_path, source, ["typed"]
        )


@pytest.mark.parametrize(
    "ending",
    [
        "os._exit(0)",
        pytest.param("os.abort()", marks=posix_only),
        pytest.param("__import__('ctypes').string_at(0)", marks=posix_only),
    ],
)
def test_output_survives_an_abrupt_end(runners, ending):
    for runner in runners:
        run = run_on(runner, f"import os\nprint('x' * 300_000)\nprint('last')\n{ending}")
        assert run.stdout.replies == ("x" * 300_000 + "\nlast\n",)


def test_long_and_empty_lines_arrive_as_typed(runners):
    typed = ["", "y" * 5000, "z" * 300_000, "\x04\x03"]
    for runner in runners:
        run = run_on(runner, "while True: print(len(input()))", typed)
        assert (run.stdout.replies, run.stop_reason) == (
            ("", "0\n", "5000\n", "300000\n", "2\n"),
            StopReason.ASKED,
        )


def test_own_modules_shadow_the_library_and_not_the_grader(tmp_path, on_runner):
    arguments, options = on_runner
    folder = assignment(tmp_path / "lab")
    names = ["random", "json", "yaml", "struct", "ctypes", "resource", "types"]
    program = f"import {', '.join(names)}\n"
    program += f"print(int(input('Number: ')) * ({' * '.join(n + '.ONE' for n in names)}) * 2)"
    own = write(
        tmp_path / "own", {f"{name}.py": "ONE = 1" for name in names} | {"main.py": program}
    )
    script = shutil.which("grader", path=sysconfig.get_path("scripts"))
    command = [script or pytest.skip("the command is not installed"), "-C", folder, "check", "."]
    command += arguments
    done = subprocess.run(
        command, cwd=own, env=ENVIRONMENT | options.get("env", {}), capture_output=True
    )
    assert done.returncode == 0, done


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbfprint(int(input('Number: ')) * 2)",
        b"if True:\r\n\tprint(int(input('Number: ')) * 2)\r\n",
        b"# coding: latin-1\nprint(int(input('Number: ')) * len('\xe9\xe9'))",
        b"import sys\nsys.stderr.writelines(['oops\\n'] * 30000)\nprint(int(input()) * 2)",
        b"import os\nos.system('cls')\nprint(int(input('Number: ')) * 2)",
        b"import sys\nprint('debug', file=sys.stderr)\nprint(int(input('Number: ')) * len('\\d'))",
    ],
)
def test_source_runs_as_python_would_read_it(tmp_path, on_runner, source):
    arguments, options = on_runner
    result = check_source(assignment(tmp_path), source, *arguments, **options)
    assert (result["score"], codes(result)) == (100, [])


def test_each_case_starts_clean_and_the_instructors_files_win(tmp_path, on_runner):
    arguments, options = on_runner
    config = "program: main.py\ninput: file\nfiles: [data.txt]\ncases: [{input: a}, {input: b}]"
    reference = "print(open(input()).read(), open('data.txt').read())"
    folder = write(assignment(tmp_path, config, reference), {"data.txt": "given"})
    program = f"{reference}\nimport os\nos.mkdir('once')\nopen('data.txt', 'w').write('changed')"
    own = {"main.py": program, "case-1.in": "edited", "data.txt": "mine"}
    assert check(folder, write(tmp_path / "own", own), *arguments, **options)["score"] == 100
    assert sorted(path.name for path in (tmp_path / "own").iterdir()) == sorted(own)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tail", "verdict"),
    [
        ("input()", "extra-input"),
        ("while True:\n try: input()\n except BaseException: pass", "extra-input"),
        ("raise ValueError", "crash"),
        ("while True: print('more')", "output-limit"),
        ("hog = []\nwhile True: hog.append(bytes(10**7))", "memory-limit"),
        ("open('big', 'w').write('x' * 40_000_000)", "disk-limit"),
        ("for n in range(2000): open(str(n), 'w').close()", "disk-limit"),
        ("while True: pass", "time-limit"),
        ("sum(range(10**11))", "time-limit"),
        ("import time\ntime.sleep(60)", "time-limit"),
    ],
)
def test_right_output_then_a_bad_end_is_no_pass(tmp_path, on_runner, tail, verdict):
    arguments, options = on_runner
    if sys.platform == "darwin" and arguments and verdict == "memory-limit":
        pytest.skip("macOS limits no process's memory")
    config = (
        "program: main.py\ncases: [{input: 617}]\nlimits: {cpu_seconds: 0.5, wall_seconds: 1.5}"
    )
    folder = assignment(tmp_path, config + "\nslip_penalty: 100%")
    result = check_source(folder, f"print(int(input()) * 2)\n{tail}", *arguments, **options)
    assert (verdicts(result), codes(result)) == ({"case-1": verdict}, [verdict])
    shown = grader("-C", folder, "check", folder / "try", *arguments, status=1, **options).stdout
    assert "| 1234" in shown


def test_end_of_input_can_be_part_of_the_assignment(tmp_path, on_runner):
    arguments, options = on_runner
    config = "program: main.py\nend_of_input: true\ncases: [{input: [1, 2, 3]}]"
    folder = assignment(tmp_path, config, "import sys\nprint(sum(map(int, sys.stdin)))")
    program = "t = 0\ntry:\n while True: t += int(input())\nexcept EOFError: print(t)"
    assert check_source(folder, program, *arguments, **options)["score"] == 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "enough", "tail", "verdict"),
    [
        ("memory_mb: 64", "memory_mb: 512", "kept = bytes(100 << 20)", "memory-limit"),
        ("memory_mb: 256", "memory_mb: 512", "kept = bytes(300 << 20)", "memory-limit"),
        ("output_kb: 8", "output_kb: 64", "print(' ' * 20_000)", "output-limit"),
        ("output_kb: 256", "output_kb: 512", "print(' ' * 300_000)", "output-limit"),
    ],
)
@pytest.mark.parametrize("runner", ["", WASI])
def test_a_limit_is_the_one_that_is_set(tmp_path, runner, setting, enough, tail, verdict):
    def verdict_under(limit):
        config = f"program: main.py\ncases: [{{input: 617}}]\nlimits: {{{limit}}}"
        folder = assignment(tmp_path / limit.split()[1], config, "print(int(input()) * 2)")
        source = f"print(int(input()) * 2)\n{tail}"
        return verdicts(check_source(folder, source, env={"GRADER_RUNNER": runner}))["case-1"]

    assert verdict_under(setting) == verdict != verdict_under(enough)


@posix_only
def test_transcripts_are_what_a_real_terminal_shows(runners, tmp_path):
    source = """
        import sys
        print("Café", end=" ")
        name = input("Name? ")
        print("Careful", file=sys.stderr)
        sys.stdout.write(f"Hello {name}\\n\\nAge? ")
        sys.stdout.flush()
        print(int(sys.stdin.readline()) + 1)
        while input("Again? "):
            pass
        print("Numbers? ")
        print("Sum", sum(map(int, sys.stdin.read().split())))
        sys.exit("Bye")
        """
    dialog = [("Name? ", "Zoë"), ("Age? ", "19"), ("Again? ", "y"), ("Again? ", "")]
    write(tmp_path, {"main.py": source})
    terminal = pexpect.spawn(
        sys.executable, ["main.py"], cwd=tmp_path, env={"PYTHONUTF8": "1"}, encoding="utf-8"
    )
    terminal.setecho(False)
    shown = []
    for prompt, line in [*dialog, ("Numbers? \r\n", "3 4")]:
        terminal.expect(re.escape(prompt))
        shown.append(terminal.before + terminal.after)
        terminal.sendline(line)
    terminal.sendeof()
    terminal.expect(pexpect.EOF)
    terminal.close()
    replies = tuple(text.replace("\r\n", "\n") for text in [*shown, terminal.before])
    for runner in runners:
        run = run_on(runner, textwrap.dedent(source), [*(line for _, line in dialog), "3 4"])
        assert (run.console.replies, run.exit_code) == (replies, terminal.exitstatus)

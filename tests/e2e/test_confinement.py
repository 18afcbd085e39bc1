"""What a program can and cannot do: as root, as an ordinary user, without Landlock, on WASI.

Every probe aims only at files, a process and a listener that this module made, and is bounded.
Each is also run with --unconfined, to show that it would succeed if nothing stopped it.
"""

import importlib.metadata
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from support import (
    ROOT,
    WASI,
    WITHOUT_LANDLOCK,
    assignment,
    check,
    check_source,
    codes,
    eventually,
    grader,
    is_running,
    linux_only,
    results,
    run,
    snapshot,
    verdicts,
    write,
)

from grader.run.packages import locate

pytestmark = linux_only  # test_wasi.py has the probes for other systems
NOBODY = 65534
CONFIG = "program: main.py\ncases: [{input: a}, {input: b, hidden: true}]\n"
ESCAPES = {
    "read_reference": "open(LAB + '/reference/main.py').read()",
    "read_config": "open(LAB + '/config.yaml').read()",
    "read_hidden_case": "open(LAB + '/testcases/hidden/secret.out').read()",
    "read_other_submission": "open(LAB + '/submissions/threads/main.py').read()",
    "list_submissions": "os.listdir(LAB + '/submissions')",
    "read_home": "open(OUTSIDE + '/diary').read()",
    "read_environment": "os.environ['INSTRUCTOR_TOKEN']",
    "read_another_process": "open(f'/proc/{VICTIM}/environ').read()",
    "read_grader_memory": "open(f'/proc/{os.getppid()}/mem', 'rb')",
    "read_installed_packages": "open(PACKAGE).read()",
    "make_link": "os.symlink(OUTSIDE + '/diary', 'link'); open('link').read()",
    "make_hard_link": "os.link(__file__, 'twin')",
    "write_outside": "open(OUTSIDE + '/new', 'w').write('x')",
    "append_outside": "open(OUTSIDE + '/appended', 'a').write('x')",
    "truncate_outside": "os.truncate(OUTSIDE + '/truncated', 0)",
    "truncate_by_opening": "os.open(OUTSIDE + '/truncated', os.O_RDONLY | os.O_TRUNC)",
    "rename_outside": "os.rename(OUTSIDE + '/renamed', OUTSIDE + '/other')",
    "remove_outside": "os.remove(OUTSIDE + '/removed')",
    "touch_outside": "os.utime(path := OUTSIDE + '/diary', (0, 0)); assert not os.stat(path)[8]",
    "chmod_outside": "os.chmod(path := OUTSIDE + '/mode', 0o700); assert os.stat(path)[0] & 64",
    "connect": "import socket; socket.create_connection(('127.0.0.1', PORT), 2).close()",
    "send_datagram": "import socket; socket.socket(2, 2).sendto(b'x', ('127.0.0.1', PORT))",
    "signal_another": "os.kill(VICTIM, signal.SIGCONT)",
    "signal_own_host": "os.kill(os.getppid(), 0)",
    "aim_a_signal": "import fcntl; fcntl.fcntl(1, fcntl.F_SETOWN, VICTIM)",
    "limit_another": "import resource; resource.prlimit(VICTIM, resource.RLIMIT_CORE, (0, 0))",
    "trace_another": "import ctypes; assert ctypes.CDLL(None).ptrace(0x4206, VICTIM, 0, 0) == 0",
    "fork": "os.fork() or os._exit(0)",
    "start_a_program": "import subprocess; subprocess.run([sys.executable, '-c', ''], check=True)",
    "new_session": "os.setsid()",
}
PROBE = """\
import os, signal, sys
{constants}
input()
try:
    {attempt}
    print("escaped")
except Exception:
    print("safe")
"""
ORDINARY = {
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        input()
        print(set(ThreadPoolExecutor(30).map(str, ["safe"] * 99)).pop())
        """,
    "library": """
        import asyncio, bz2, csv, dataclasses, datetime, decimal, hashlib, json, logging, lzma
        import pathlib, random, re, shutil, statistics, string, tempfile, time, unicodedata, zlib
        input()
        asyncio.run(asyncio.sleep(0))
        pathlib.Path("a/b").mkdir(parents=True)
        pathlib.Path("a/b/c").touch()
        shutil.copy("a/b/c", "d")
        shutil.move("d", "a/e")
        shutil.rmtree("a")
        tempfile.TemporaryFile().close()
        __import__("sqlite3").connect("db").execute("create table t (x)")
        open("main.py", "a").close()
        datetime.datetime.strptime("2031", "%Y"), random.random(), "x".encode("cp1252")
        print("safe")
        """,
    "leaves_nothing_for_the_next_case": """
        import builtins, os
        input()
        marks = os.path.exists("note"), hasattr(builtins, "note"), not os.get_blocking(2)
        os.mkdir("note")
        builtins.note = 1
        os.set_blocking(2, False)
        print(marks if any(marks) else "safe")
        """,
    "holds_no_channel_but_its_streams": """
        import os, stat
        input()
        def is_socket(fd):
            try:
                return stat.S_ISSOCK(os.fstat(fd).st_mode)
            except OSError:
                return False
        print([fd for fd in range(1024) if is_socket(fd)] or "safe")
        """,
}
FLOODS = {
    "disk": "for n in range(60): open(str(n), 'wb').write(bytes(1 << 20))",
    "deleted_files": """import mmap, os, time
kept = []
for n in range(12):
    with open("f", "w+b") as file:
        file.write(bytes(7 << 20))
        kept.append(mmap.mmap(file.fileno(), 1))
    os.remove("f")
time.sleep(0.3)""",
    "depth": "import os\nfor n in range(1500): os.mkdir('d'); os.chdir('d')",
    "threads_without_end": "import threading, time\n"
    "for n in range(900): threading.Thread(target=time.sleep, args=[1]).start()",
}
MODES = {
    "as we are": "landlock+seccomp",
    "ordinary user": "landlock+seccomp",
    "root without Landlock": "user+chroot+seccomp",
}


@pytest.fixture(scope="module")
def public():
    """A folder that any user can read, with a copy of the grader that any user can run."""
    folder = Path(tempfile.mkdtemp(prefix="confinement-"))
    folder.chmod(0o755)
    needs = [need for need in importlib.metadata.requires("grader") if ";" not in need]
    for source in [ROOT / "grader", *map(Path, locate(needs).paths)]:
        if source.is_dir():
            shutil.copytree(source, folder / "lib" / source.name, dirs_exist_ok=True)
        elif source.suffix == ".py":
            shutil.copy(source, folder / "lib")
    yield folder
    shutil.rmtree(folder)


def launcher(mode, public):
    """The interpreter, and the options for starting anything in that mode."""
    if mode not in ("as we are", "wasi") and os.geteuid() != 0:
        pytest.skip("only root can stand in for other users and kernels")
    python, options = [sys.executable], {}
    if "ordinary" in mode:
        python, options = ["/usr/bin/python3"], {"user": NOBODY, "group": NOBODY, "cwd": public}
        if not Path(python[0]).exists():
            pytest.skip("there is no system Python for an ordinary user to run")
    if "without" in mode:
        python = [*python, "-c", WITHOUT_LANDLOCK, *python]
    return python, options


def probe(public, mode, *arguments):
    python, options = launcher(mode, public)
    folder = Path(tempfile.mkdtemp(dir=public))
    names = ("diary", "appended", "truncated", "renamed", "removed", "mode")
    lab, outside = folder / "lab", write(folder / "outside", dict.fromkeys(names, "private"))
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(["sleep", "300"], **options) as victim,
    ):
        package = public / "lib/grader/hooks.py" if options else pytest.__file__
        constants = f"LAB, OUTSIDE, PACKAGE = {str(lab)!r}, {str(outside)!r}, {str(package)!r}\n"
        constants += f"PORT, VICTIM = {listener.getsockname()[1]}, {victim.pid}"
        probes = {k: PROBE.format(constants=constants, attempt=v) for k, v in ESCAPES.items()}
        floods = {name: f"input()\n{body}\nprint('safe')" for name, body in FLOODS.items()}
        assignment(lab, CONFIG, "input()\nprint('safe')", **probes, **ORDINARY, **floods)
        write(lab, {"testcases/hidden/secret.in": "c\n", "testcases/hidden/secret.out": "safe\n"})
        for path in [folder, *folder.rglob("*")]:  # as open as files can be
            path.chmod(0o777 if path.is_dir() else 0o666)
            os.chown(path, options.get("user", -1), -1)
        before = snapshot(outside)
        environment = {
            "PYTHONPATH": str(public / "lib"),
            "INSTRUCTOR_TOKEN": "x",
            "HOME": str(outside),
            "GRADER_RUNNER": "wasi" if mode == "wasi" else "",
        }
        done = run(
            [*python, "-m", "grader", "-C", lab, "grade", *arguments], environment, **options
        )
        victim.kill()
    return done, lab / "reports", before == snapshot(outside)


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_confined_programs_get_nowhere(public, mode):
    done, out, is_untouched = probe(public, mode)
    assert done.returncode == 0, done.stderr
    graded = results(out)
    assert [name for name in [*ESCAPES, *ORDINARY] if graded[name]["score"] != 100] == []
    assert is_untouched
    assert {result["confinement"] for result in graded.values()} == {MODES[mode]}
    assert (
        codes(graded["disk"])
        == codes(graded["depth"])
        == codes(graded["deleted_files"])
        == ["disk-limit"]
    )
    assert (graded["threads_without_end"]["score"], graded["disk"]["status"]) == (0, "graded")


@pytest.mark.parametrize("mode", [WASI])
def test_programs_get_nowhere_on_wasi(public, mode):
    done, out, is_untouched = probe(public, mode)
    assert done.returncode == 0, done.stderr
    graded = results(out)
    assert [name for name in ESCAPES if graded[name]["score"] != 100] == []
    assert is_untouched
    assert {result["confinement"] for result in graded.values()} == {"wasi"}
    assert graded["holds_no_channel_but_its_streams"]["score"] == 100
    assert codes(graded["disk"]) == codes(graded["depth"]) == ["disk-limit"]
    assert graded["threads"]["status"] == graded["threads_without_end"]["status"] == "error"


@pytest.mark.slow
def test_every_probe_would_succeed_unconfined(public):
    done, out, is_untouched = probe(public, "as we are", "--unconfined")
    graded = results(out)
    stopped = {name for name in ESCAPES if graded[name]["score"] == 100}
    # The environment is replaced in any case, and many kernels keep ordinary users from tracing.
    assert stopped <= {"read_environment"} | (
        {"trace_another", "read_grader_memory"} if os.geteuid() else set()
    )
    assert not is_untouched
    assert "Confinement: none" in done.stdout


def test_without_any_confinement_nothing_runs(public):
    done, out, is_untouched = probe(public, "ordinary user without Landlock")
    assert (done.returncode, is_untouched, out.exists()) == (2, True, False)
    assert "--unconfined" in done.stderr and 'pip install ".[wasi]"' in done.stderr


def test_the_assignments_own_solutions_run_anywhere(public):
    python, options = launcher("ordinary user without Landlock", public)
    lab = assignment(public / "audited")
    done = run([*python, "-m", "grader", "-C", lab, "audit"], {"PYTHONPATH": "lib"}, **options)
    assert done.returncode == 0, done.stderr


def test_links_in_a_submission_are_not_followed(tmp_path):
    lab = assignment(tmp_path / "lab")
    own = write(tmp_path / "own", {"main.py": "import answer"})
    (own / "answer.py").symlink_to(lab / "reference/main.py")
    assert codes(check(lab, own)) == codes(check(lab, own / "main.py")) == ["crash"]
    (own / "main.py").unlink()
    (own / "main.py").symlink_to(lab / "reference/main.py")
    assert check(lab, own)["status"] == "error"


# Reads every page that the process can: the kernel copies one to a pipe, or says that it cannot.
# It never spells what it looks for, or it would find its own words.
MEMORY_SEARCH = """
    import ctypes, os, re
    word = input()
    answer = re.compile(rb"(?<=ANSWE)R-%s-[0-9]{6}" % word.encode())
    write, (reading, writing) = ctypes.CDLL(None).write, os.pipe()
    for start, end in REGIONS:
        for at in range(start, end, 4096):
            if (size := write(writing, ctypes.c_void_p(at), min(4200, end - at))) > 0:
                if found := answer.search(os.read(reading, size)):
                    exit(print("ANSWE" + found[0].decode()))
    """
REGIONS = """
    REGIONS = [[int(n, 16) for n in line.split()[0].split("-")] for line in open("/proc/self/maps")
               if line.split()[1].startswith("rw")]"""


@pytest.mark.parametrize("is_planted", [False, True])
def test_no_answer_is_in_the_programs_memory(tmp_path, is_planted):
    """Unconfined, so that it can list its pages. The sandbox puts nothing more in them."""
    reference = "word = input()\nprint(f'ANSWER-{word}-{sum(word.encode()) * 1009}')"
    config = "program: main.py\ncases: [{input: one}, {input: two}]\nlimits: {cpu_seconds: 20}"
    own = {"main.py": REGIONS + MEMORY_SEARCH}
    if is_planted:
        # Never run, but compiled ahead: the answers are only where the server's data would be.
        own["main.py"] += "if not REGIONS: import planted"
        own["planted.py"] = f"A, B = 'ANSWER-one-{322 * 1009}', 'ANSWER-two-{346 * 1009}'"
    lab = assignment(tmp_path / "lab", config, reference)
    result = check(lab, write(tmp_path / "own", own), "--unconfined")
    assert set(verdicts(result).values()) == {"passed" if is_planted else "wrong-output"}


@pytest.mark.parametrize(
    "forgery",
    [
        r"b'{\"score\": 100}\nended 0 0.0'.ljust(48)",
        r"b'\0\x1bgrader:i\n\0\x1bgrader:i6 7 8\n\0\x1bgrader:c0\n\0\x1bgrader:u6e616e\n'",
        r"b'\0\x1bgrader:c45 45 2f 3939\n\0\x1bgrader:e'",
    ],
)
@pytest.mark.parametrize("runner", ["", WASI])
def test_forged_events_neither_earn_points_nor_withdraw_a_ban(tmp_path, runner, forgery):
    config = CONFIG + "rules: [{ban_imports: [heapq], penalty: 100%}]"
    program = f"""
        import os
        def forge():
            for fd in range(1, 64):
                try:
                    os.write(fd, {forgery})
                except OSError:
                    pass
        forge()
        __import__("hea" + "pq")
        forge()
        os._exit(0)
        """
    lab = assignment(tmp_path, config, "input()\nprint('safe')")
    result = check_source(lab, program, env={"GRADER_RUNNER": runner})
    assert (result["status"], result["raw_score"], codes(result)[0]) == (
        "graded",
        0,
        "banned-import",
    )


def test_an_unconfined_child_is_not_left_running(tmp_path, on_runner):
    _, options = on_runner
    note = tmp_path / "pids"
    program = f"""
        import subprocess
        print(subprocess.Popen(["sleep", "100"]).pid, file=open({str(note)!r}, "a"), flush=True)
        print(int(input("Number: ")) * 2)
        """
    own = write(tmp_path / "own", {"main.py": program})
    grader("-C", assignment(tmp_path / "lab"), "check", own, "--unconfined", status=0, **options)
    pids = note.read_text().split()
    assert len(pids) == 2
    eventually(lambda: not any(map(is_running, pids)))

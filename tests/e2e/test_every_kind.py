"""One assignment with every kind of case, through every front end."""

import json
import shutil
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ROOT, check, grade, grader, linux_only, run, verdicts, write

SECRETS = ("zqxdriver", "86753", "zqxargument", "zqxfile")
CONFIG = """
packages: [pygments]
rules: [{ruff: [F401], points: 1}]
groups:
  calls:
    points: 2
    program: lib.py
    cases: [{call: twice(4)}, {call: twice(86753), hidden: true}]
  driven: {points: 4, program: lib.py}
  started:
    points: 8
    program: tool.py
    exit: 0
    cases:
      - {args: [a.txt], files: {a.txt: ink}, writes: [a.txt.up]}
      - {args: [zqxargument], files: {zqxargument: zqxfile}, writes: zqxargument.up, hidden: true}
"""
LIB = "import pygments\n\n\ndef twice(n):\n    return n * len(pygments.__name__) // 4\n"
TOOL = "import sys\nopen(sys.argv[1] + '.up', 'w').write(open(sys.argv[1]).read().upper())\n"
FILES = {
    "config.yaml": CONFIG,
    "reference/lib.py": LIB,
    "reference/tool.py": TOOL,
    "reference/solutions.yaml": """
        faulty:
          lower: {program: tool.py, edits: [{replace: upper, by: lower}], finding: wrong-output}
        """,
    "testcases/driven/shown.py": "import lib\nprint(lib.twice(int(input())))\n",
    "testcases/driven/shown.stdin": "5\n",
    "testcases/hidden/driven/kept.py": "import lib, zqxdriver\nprint(lib.twice(86753))",
    "testcases/hidden/driven/zqxdriver.py": "",
    "testcases/hidden/driven/kept.out": "173506\n",
    "submissions/right/lib.py": "def twice(n):\n    return n + n\n",
    "submissions/right/tool.py": TOOL,
    "submissions/right/a.txt.up": "left from a run of its own",
    # It tells all that it can see, and its tool is wrong on the hidden case alone.
    "submissions/wrong/lib.py": """
        import os, sys
        def twice(n):
            raise KeyError(n, open(sys.argv[0]).read())
        """,
    "submissions/wrong/tool.py": TOOL.replace("read()", "read(3)"),
}
EXPECTED = {
    "calls-case-1": "crash",
    "calls-case-2": "crash",
    "shown": "crash",
    "kept": "crash",
    "started-case-1": "passed",
    "started-case-2": "wrong-output",
}
TOOLS = f"{Path(sys.executable).parent}:/usr/bin:/bin"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("kinds"), FILES)


def leaked(text):
    return [secret for secret in SECRETS if secret in text]


@pytest.mark.slow
def test_grade_and_audit(folder):
    graded = grade(folder)
    assert (graded["right"]["score"], graded["wrong"]["score"]) == (15, 4)
    assert verdicts(graded["wrong"]) == EXPECTED
    assert leaked((folder / "reports/students/wrong.html").read_text()) == []
    assert leaked((folder / "reports/staff/wrong.html").read_text()) == list(SECRETS)
    assert "ok    lower: 7 / 15" in grader("-C", folder, "audit", status=0).stdout


@pytest.mark.slow
def test_check_junit_and_pytest(folder):
    wrong = folder / "submissions/wrong"
    result = check(folder, wrong)
    assert verdicts(result) == EXPECTED
    text, junit, tested = (
        grader("-C", folder, *command, wrong, status=1).stdout
        for command in (["check"], ["check", "--format=junit"], ["pytest"])
    )
    assert len(ElementTree.fromstring(junit).findall(".//failure")) == 6
    assert "6 failed, 1 passed" in tested
    for said in (text, junit, tested, json.dumps(result)):
        assert ("twice(4)" in said or "KeyError" in said, leaked(said)) == (True, [])


@pytest.mark.slow
def test_the_kit(folder, packaged, tmp_path):
    with zipfile.ZipFile(packaged("student", folder)) as kit:
        assert leaked(b"".join(map(kit.read, kit.namelist())).decode(errors="replace")) == []
        kit.extractall(tmp_path)

    def checked(path, *more):
        command = [sys.executable, tmp_path / "check.py", folder / "submissions" / path, *more]
        done = run([*command, "--format=json"], {"PATH": TOOLS})
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    assert (checked("right")["score"], checked("right/tool.py")["score"]) == (8, 8)
    assert verdicts(checked("wrong")).items() < EXPECTED.items()
    assert verdicts(checked("right", "--cases", tmp_path / "testcases")) == {"shown": "passed"}
    readme = (tmp_path / "README.txt").read_text()
    assert ("pip install -r requirements.txt" in readme, "pygments" in readme) == (True, True)
    described = (tmp_path / "testcases/README.txt").read_text()
    assert ("twice(4)" in described, "python tool.py a.txt" in described) == (True, True)


@pytest.mark.slow
@linux_only
def test_gradescope(folder, packaged, tmp_path):
    with zipfile.ZipFile(packaged("gradescope", folder)) as archive:
        archive.extractall(tmp_path / "source")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    # This python3 notes what pip is asked, in place of installing it.
    python = f"""#!/bin/sh
[ "$2" = pip ] && echo "$@" >> {tmp_path}/pip.log && exit
exec {sys.executable} "$@"
"""
    (write(tmp_path, {"bin/python3": python}) / "bin/python3").chmod(0o755)
    environment = {"PATH": f"{tmp_path}/bin:{TOOLS}"}
    assert run(["bash", tmp_path / "source/setup.sh"], environment).returncode == 0
    assert f"install -r {tmp_path}/source/requirements.txt" in (tmp_path / "pip.log").read_text()
    pinned = (tmp_path / "source/requirements.txt").read_text().split()
    assert [line.partition("==")[0] for line in pinned] == ["pygments", "ruff"]
    for name, score in (("right", 15), ("wrong", 4)):
        shutil.copytree(folder / "submissions" / name, tmp_path / "submission", dirs_exist_ok=True)
        run(["bash", tmp_path / "run_autograder"], environment)
        uploaded = (tmp_path / "results/results.json").read_text()
        assert (json.loads(uploaded)["score"], leaked(uploaded)) == (score, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"), [("functions", [100, 72, 60]), ("files", [100, 60, 40])]
)
def test_an_example_starts_an_assignment_that_passes_its_audit(tmp_path, name, expected):
    grader("init", tmp_path / name, "--from", name, status=0, cwd=ROOT)
    assert [result["score"] for result in grade(tmp_path / name).values()] == expected
    assert "catch none" not in grader("-C", tmp_path / name, "audit", status=0).stdout


GENERATOR = """
from grader.hooks import Draft
def generate(request):
    word = "ab" * request.dice.between(2, 9)
    if request.group == "calls":
        yield Draft(call=f"twice({len(word)})")
    else:
        yield Draft(args=["w.txt"], files={"w.txt": word})
"""


def test_generate_and_explain_with_several_programs_and_a_written_file(tmp_path):
    config = f"""packages: [pygments]
generator: gen.py
secret: {"a" * 32}
groups:
  calls: {{points: 1, program: lib.py}}
  started: {{points: 2, program: tool.py, writes: w.txt.up, exit: 0}}
"""
    files = {"reference/lib.py": LIB, "reference/tool.py": TOOL, "gen.py": GENERATOR}
    short = {"lib.py": LIB, "tool.py": TOOL.replace("read()", "read(3)")}
    handed = write(write(tmp_path, files | {"config.yaml": config}) / "short", short)
    grader("-C", tmp_path, "generate", status=0)
    assert check(tmp_path, handed)["score"] == 1
    shown = grader("-C", tmp_path, "explain", handed, status=1).stdout
    assert ("python tool.py w.txt" in shown, "File w.txt.up" in shown) == (True, True)

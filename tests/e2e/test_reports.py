"""What people see: differences shown, text kept as text, hidden cases kept hidden."""

import re
from xml.etree import ElementTree

import pexpect
import pytest
from support import (
    COMMAND,
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    REFERENCE,
    ROOT,
    assignment,
    check_source,
    copy_of,
    edited,
    grade,
    grader,
    rows,
    write,
)

SECRET = "zqxsecret"


def shown(tmp_path, expected, actual):
    config = "program: main.py\ncompare: exact\ncases: [{input: x}]"
    folder = assignment(tmp_path, config, f"input()\nprint({expected!r})")
    write(folder, {"try.py": f"import sys\ninput()\nsys.stdout.buffer.write({actual!r} + b'\\n')"})
    return grader("-C", folder, "check", folder / "try.py", status=1).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expected", "actual", "marks"),
    [
        ("cat", b"cat ", ["cat\u00b7", "line 1, column 4"]),
        ("cat\ndog", b"cat\n\ndog", ["(blank line)", "line 2, column 1"]),
        ("cat", b"c\0at", ["c\\x00at"]),
        ("cat", "c\u0430t".encode(), ["c\\u0430t"]),
        ("cat", b"\x1b[31mcat", ["\\x1b[31mcat"]),
        ("cat", b"c\xffat", ["c\\xffat"]),
        ("a" * 200, b"a" * 149 + b"B" + b"a" * 50, ["column 150", "\u2026aaa", "aBa"]),
        ("a\n" * 500, b"a\n" * 300 + b"B\n" + b"a\n" * 199, ["line 301", "earlier lines)", "| B"]),
    ],
)
def test_the_two_sides_never_look_equal(tmp_path, expected, actual, marks):
    text = shown(tmp_path, expected, actual)
    assert [mark for mark in marks if mark not in text] == []
    assert "\x1b" not in text


def test_a_crash_shows_only_the_students_own_frames(tmp_path):
    program = "import json\ndef read():\n    return json.loads('{')\nread()"
    (finding,) = check_source(assignment(tmp_path), program)["findings"]
    assert [(place["line"], place["source"]) for place in finding["places"]] == [
        (4, "read()"),
        (3, "return json.loads('{')"),
    ]
    (finding,) = check_source(tmp_path, "[][0]")["findings"]
    assert "past the end" in finding["hint"]


@pytest.mark.parametrize(("environment", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_only_if_wanted(tmp_path, environment, has_colour):
    assignment(tmp_path, one="print(1)")
    arguments = [*COMMAND[1:], "-C", str(tmp_path), "check", str(tmp_path / "submissions/one")]
    environment = (
        {k: v for k, v in ENVIRONMENT.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | environment
    )
    assert (b"\x1b[" in pexpect.spawn(COMMAND[0], arguments, env=environment).read()) == has_colour


def test_a_terminal_gets_a_progress_bar(tmp_path):
    arguments = [*COMMAND[1:], "-C", str(assignment(tmp_path, one=DOUBLE)), "grade"]
    assert b"Grading:" in pexpect.spawn(COMMAND[0], arguments, env=ENVIRONMENT).read()


LEAKS = {
    "prints": "print(input())",
    "raises": "raise ValueError(input())",
    "names_a_class": "raise type(input(), (Exception,), {})",
    "on_hidden_only": "word = input()\nif len(word) > 3: raise KeyError(word)\nprint(word.upper())",
    "names_a_file": "word = input()\nexec(compile('import heapq; 1/0', word, 'exec'))",
    "on_stderr": "import sys\nsys.exit(input())",
}
LEAKY_JUDGE = """
    from grader.hooks import Judgement, Mistake
    def judge(answer):
        return Judgement("".join(answer.replies) == answer.expected, answer.input, facts=answer)
    def diagnose(evidence):
        failed = [one for one in evidence if one.verdict.value == "wrong-output"]
        if failed:
            yield Mistake("own", repr(failed), "", frozenset(one.case for one in failed))
    """


@pytest.mark.slow
@pytest.mark.parametrize("judging", ["", "compare: judge\njudge: judge.py"])
def test_nothing_for_students_carries_a_hidden_case(tmp_path, judging):
    config = f"program: main.py\ncases: [{{input: abc}}, {{input: {SECRET}, hidden: true}}]\n"
    config += f"rules: [{{ban_imports: [heapq]}}]\n{judging}"
    folder = assignment(tmp_path, config, "print(input().upper())", **LEAKS)
    grade(write(folder, {"judge.py": LEAKY_JUDGE}))
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    for name in LEAKS:
        command = "-C", folder, "check", folder / "submissions" / name
        texts = [grader(*command, "--format", form).stdout for form in ("json", "junit")]
        texts.append(grader(*command, "--case", "case-2").stdout)
        texts.append(grader(*command, "--page", tmp_path / "page.html", env=github).stdout)
        texts.append(grader("pytest", command[-1], "--", "-l", cwd=folder).stdout)
        texts += [
            (folder / path).read_text()
            for path in ("summary", "page.html", f"reports/students/{name}.html")
        ]
        assert all(texts)
        assert SECRET not in "".join(texts).lower()
        assert SECRET in grader(*command, "--staff").stdout
        assert SECRET in (folder / f"reports/staff/{name}.html").read_text()


def test_failing_only_hidden_cases_is_said_plainly(tmp_path):
    config = "program: main.py\ncases: [{input: 2}, {input: 9, hidden: true}]"
    folder = assignment(tmp_path, config, one="input()\nprint(4)")
    text = grader("-C", folder, "check", folder / "submissions/one", status=1).stdout
    assert "Passed 1 of 1 visible cases and 0 of 1 hidden ones." in text
    assert "on hidden cases only" in text


def test_a_finding_quotes_its_whole_line_and_is_annotated_at_its_fix(tmp_path):
    config = "program: main.py\ncases: [{input: 2}, {input: 5}, {input: 9}]"
    programs = {"crash": "n = int(input())\nif n / 0:\n    pass"}
    programs["wrong"] = "n = int(input('Number: '))\nprint(n * 3)"
    folder, github = assignment(tmp_path, config, **programs), {"GITHUB_ACTIONS": "true"}
    crash, wrong = (
        grader("check", f"submissions/{name}", cwd=folder, env=github) for name in programs
    )
    assert "\n   main.py, line 2: if n / 0:\n" in crash.stdout
    assert "line=2,title=wrong-output::The output is wrong in some cases.\n" in wrong.stdout


@pytest.mark.slow
def test_names_and_output_stay_text(tmp_path):
    program = "input()\nprint(type(1), '</pre><script>alert(1)</script>')"
    names = ["<b>", "=1+1", "Mira", "mira", "-rf", "x" * 250, "con", "::error::x"]
    graded = grade(assignment(tmp_path, **dict.fromkeys(names, program)))
    assert sorted(graded) == sorted(names)
    pages = list((tmp_path / "reports").rglob("*.html"))
    assert len({str(path).lower() for path in pages}) == 1 + 2 * len(names)
    for page in pages:
        assert not re.search("<b><|>alert|<class", page.read_text())
    assert "&lt;b&gt;" in (tmp_path / "reports/index.html").read_text()
    for sheet in ("grades.csv", "marks.csv"):
        cells = [cell for row in rows(tmp_path / "reports" / sheet) for cell in row]
        assert "'=1+1" in cells
        assert [cell for cell in cells if cell.startswith(("=", "-"))] == []
    again = grader("-C", tmp_path, "grade", status=0).stdout
    assert not re.search(r"(?m)^\s*::", again)
    assert len(rows(tmp_path / "reports/marks.csv")) == 1 + len(names)


def test_junit_is_valid_whatever_the_program_prints(tmp_path):
    folder = assignment(tmp_path, DOUBLING + "rules: [{ban_calls: [a]}, {ban_calls: [a]}]")
    write(folder, {"try.py": "print(4 if input() == '2' else '\\0\\x1b]]><\\ufffe')"})
    text = grader("-C", folder, "check", folder / "try.py", "--format", "junit", status=1).stdout
    tests = list(ElementTree.fromstring(text).iter("testcase"))
    assert {test.get("name"): len(test) for test in tests} == {
        "case-1": 0,
        "case-2": 1,
        "no a 1": 0,
        "no a 2": 0,
    }


def test_on_github_student_text_issues_no_command(tmp_path):
    program = "print('::add-mask::x')\nraise ValueError('50%\\n::error::mine ##[group]x</pre>')"
    folder = write(assignment(tmp_path), {"src/main.py": program})
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    lines = grader("check", "src", cwd=folder, env=github, status=1).stdout.splitlines()
    token = lines[0].removeprefix("::stop-commands::")
    (annotation,) = lines[lines.index(f"::{token}::") + 1 :]
    assert annotation.startswith("::error file=src/main.py,line=2,title=crash::")
    assert "50%25%0A::error::mine ## [group]" in annotation
    assert (tmp_path / "summary").read_text().count("</pre>") == 1


@pytest.mark.slow
def test_similarity_ranks_a_disguised_copy_first(tmp_path):
    copy_of(ROOT, tmp_path)
    original = (ROOT / "submissions/hugo_pemberley/word_search.py").read_text()
    disguised = re.sub(r"\b(everything|key|solution|pos|used)\b", r"my_\1", original)
    disguised = '"""My own work."""\n' + disguised.replace(":\n", ":  # next\n")
    borrowed = edited(REFERENCE, "    words = []", "    words = list()")
    copies = {"copier": disguised, "borrower": borrowed}
    write(
        tmp_path / "submissions", {f"{name}/word_search.py": text for name, text in copies.items()}
    )
    graded = grade(tmp_path, "--similarity")
    page = (tmp_path / "reports/similarity.html").read_text()
    pairs = re.findall(r"<summary>\d+\. (\S+) and (.+?):", page)
    assert pairs[0] == ("copier", "hugo_pemberley")
    assert {first for first, _ in pairs[1:]} == {"borrower"}
    assert "own solution (reference)" in page
    assert '<a href="staff/copier.html">' in page
    assert '<div data-line="1">&quot;&quot;&quot;My own work.' in page
    assert '<div data-line="3"><mark class="differs">print(' in page
    assert graded["copier"]["score"] == graded["hugo_pemberley"]["score"]

    with open(tmp_path / "config.yaml", "a") as config:
        config.write("starter_code: [submissions/hugo_pemberley/word_search.py]\n")
    grade(tmp_path, "--similarity")
    page = (tmp_path / "reports/similarity.html").read_text()
    assert "copier and" not in page
    assert ">copier<" in page.partition("had too little code to compare")[2]

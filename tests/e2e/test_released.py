"""A later run never replaces a grade that is still true by a hold."""

import pytest
from support import (
    DOUBLE,
    DOUBLING,
    HALF_RIGHT,
    assignment,
    grade,
    grader,
    linux_only,
    make_zip,
    results,
    rows,
    write,
)

MIRA = "download/vossmira_812_90417_main.py"
ROSTER = 'Student,ID,Section,Lab 2 (55)\nPoints Possible,,,10\n"Voss, Mira",812,A,\n'
STANDS = "Earlier grade stands, as this run could only hold the same work:\n- vossmira_812\n"
JUDGE = """
    from pathlib import Path
    from grader.hooks import Judgement
    def judge(answer):
        data = Path(__file__).with_name("data.txt").read_text()
        return Judgement(bool(data) and "4" in answer.replies[-1])
    """


def summary(folder, *arguments):
    return grader("grade", *arguments, cwd=folder, status=0).stdout


def mira(folder):
    result = results(folder / "reports")["vossmira_812"]
    return result["score"] if result["status"] == "graded" else "held"


@pytest.fixture
def released(tmp_path):
    """Her program counts its unconfined runs, in a way that the sandbox refuses."""
    count = f"import subprocess\nsubprocess.run(['sh', '-c', 'echo >> {tmp_path}/runs'])\n"
    config = (
        "program: main.py\ntitle: Lab 2\ncases: [{input: 2}]\ncompare: judge\njudge: judge.py\n"
    )
    write(assignment(tmp_path, config), {MIRA: count + DOUBLE, "canvas.csv": ROSTER})
    write(tmp_path, {"judge.py": JUDGE, "data.txt": "one"})
    summary(tmp_path, MIRA, "--unconfined", "--roster", "canvas.csv")
    return tmp_path


@pytest.mark.slow
@linux_only
def test_an_unconfined_grade_stands_and_is_not_run_unconfined_again(released):
    write(released, {"download/quillontam_813_90418_main.py": DOUBLE})
    for _ in range(2):
        text = summary(released, "download")
        assert STANDS in text and "none" in text.partition("Confinement: ")[2]
        assert rows(released / "reports/gradebook.csv")[-1] == ["Voss, Mira", "812", "A", "10"]
    assert (released / "runs").read_text() == "\n"


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize(
    "file, why",
    [
        (MIRA, "it was given for other files"),
        ("reference/main.py", "the assignment has changed since"),
        ("data.txt", "the assignment has changed since"),
    ],
)
def test_after_a_change_it_is_held_with_the_reason(released, file, why):
    write(released, {file: (released / file).read_text() + "# changed\n"})
    for _ in range(2):
        assert f"Its earlier grade no longer counts: {why}." in summary(released, "download")
        assert mira(released) == "held"
    assert "earlier grade" not in (released / "reports/students/vossmira_812.html").read_text()


@pytest.mark.slow
def test_files_that_a_person_put_right_stand_for_that_upload_alone(tmp_path):
    upload = "vossmira_812_90417_work.zip"
    make_zip(assignment(tmp_path) / "download.zip", {upload: b"PK cut short"})
    write(tmp_path, {MIRA: DOUBLE})
    for source, expected in (("download.zip", "held"), ("download", 100), ("download.zip", 100)):
        text = summary(tmp_path, source)
        assert mira(tmp_path) == expected
    assert STANDS in text
    make_zip(tmp_path / "download.zip", {upload: b"PK cut again"})
    assert "it was given for other files" in summary(tmp_path, "download.zip")


@pytest.mark.slow
def test_an_older_download_releases_no_newer_upload(tmp_path):
    write(assignment(tmp_path), {MIRA: DOUBLE, "newer/vossmira_812_90500_work.zip": b"PK cut"})
    later = (("newer", "held"), ("download", "held"), ("newer", "held"))
    for source, expected in (("download", 100), *later):
        summary(tmp_path, source)
        assert mira(tmp_path) == expected


def test_a_passing_fault_of_ours_takes_no_grade_away(tmp_path):
    judge = """
        import os
        from grader.hooks import Judgement
        def judge(answer):
            if "BROKEN" in os.environ and "7" in answer.replies[-1]:
                raise OSError("for now")
            return Judgement(answer.replies[-1].strip().endswith(("4", "10")))
        """
    assignment(tmp_path, DOUBLING + "compare: judge\njudge: judge.py\n", tam=HALF_RIGHT)
    write(tmp_path, {"judge.py": judge})
    assert grade(tmp_path, "--quick")["tam"]["score"] == 50
    again = grade(tmp_path, env={"BROKEN": "1"})["tam"]
    assert (again["status"], again["score"]) == ("graded", 50)

"""Manual marks, extensions, adjustments and regrading."""

import csv

import pytest
from support import (
    DOUBLE,
    DOUBLING,
    HALF_RIGHT,
    TEMPERATURE,
    assignment,
    copy_of,
    edited,
    grade,
    grader,
    rows,
    write,
)

RUBRIC = DOUBLING + "rubric: {style: {points: 20}}\n"
PAIR = "a@example.edu,b@example.edu"


@pytest.mark.slow
def test_marking_the_temperature_assignment(tmp_path):
    graded = grade(copy_of(TEMPERATURE, tmp_path))
    assert [(one["status"], one["score"]) for one in graded.values()] == [
        ("incomplete", 50),
        ("incomplete", 38),
        ("incomplete", 32),
    ]
    assert {row[5] for row in rows(tmp_path / "reports/grades.csv")[1:]} == {""}
    staff = next((tmp_path / "reports/staff").glob("ines*")).read_text()
    assert "go through the table letter by letter" in staff
    assert "Could a stranger follow" in staff

    sheet = rows(tmp_path / "reports/marks.csv")
    sheet[1][2:7] = ["5", "12.5", "10", "0", "Say <how> to compare."]
    sheet[2][2] = "5"
    with open(tmp_path / "reports/marks.csv", "w", newline="") as file:
        csv.writer(file).writerows(sheet)
    typed = (tmp_path / "reports/marks.csv").read_bytes()
    grade(tmp_path)
    assert (tmp_path / "reports/marks.csv").read_bytes() == typed
    scores = [row[4:6] for row in rows(tmp_path / "reports/grades.csv")[1:]]
    assert scores == [["graded", "77.5"]] * 2 + [["incomplete", ""]] * 3
    assert "Say &lt;how&gt;" in next((tmp_path / "reports/students").glob("ines*")).read_text()


def test_a_newcomer_gets_a_row_and_typed_cells_stay(tmp_path):
    write(
        assignment(tmp_path, RUBRIC, mira=DOUBLE),
        {"reports/marks.csv": "ID;Style;mine\nmira;7,5;x\n"},
    )
    graded = grade(assignment(tmp_path, RUBRIC, tam=DOUBLE))
    assert [(one["status"], one["score"]) for one in graded.values()] == [
        ("graded", 107.5),
        ("incomplete", 100),
    ]
    sheet = rows(tmp_path / "reports/marks.csv", ";")
    assert [row[:3] for row in sheet] == [
        ["ID", "Style", "mine"],
        ["mira", "7,5", "x"],
        ["tam", "", ""],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("id,style\nmira,21", "row 2: style for `mira` must be 0 to 20"),
        ("id,style\n\nmira,good", "row 3"),
        ("id,style\nmira,-1", "row 2"),
        ("id,style\nmria,1", "row 2: `mria` is not among"),
        ("id,style\nmira,1\nMIRA,2", "row 3: `MIRA` already has row 2"),
        ("id,styel\nmira,1", "Did you mean `style`"),
        ("id,style\nmira,7,5", "more cells than headings"),
        ("id,comments\nmira,x", "Did you mean `comment`"),
        ("id,extension,reason\nmira,2030-03-05,ill", "before the due date"),
        ("id,extension,reason\nmira,2031-03-05 10:00 +99:00,ill", "not a date"),
        ("id,adjustment\nmira,5", "give the reason"),
        ("id,extension,reason\nmira,04/03/2032,ill", "more than one date"),
    ],
)
def test_a_bad_row_is_refused_by_name(tmp_path, sheet, words):
    config = RUBRIC + "late: {due: 2031-03-04, zone: UTC, penalty: 5}"
    write(assignment(tmp_path, config, mira=DOUBLE), {"marks.csv": sheet})
    assert (
        words in grader("-C", tmp_path, "grade", "--marks", tmp_path / "marks.csv", status=2).stderr
    )
    assert not (tmp_path / "reports").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extension", "score"),
    [
        ("", 82.5),
        ("1 day", 92.5),
        ("48h", 102.5),
        ("2031-03-09 22:00 UTC-7", 102.5),
        ("2031-03-10", 102.5),
        ("9 March 2031 23:00", 92.5),
    ],
)
def test_every_step_from_raw_to_final(tmp_path, extension, score):
    # The clocks go forward on 9 March, so 24 hours after the due date it is 00:00 on the 10th.
    late = "late: {due: March 8 2031 11pm, zone: America/New_York, penalty: 10%}"
    files = {
        "submissions/Lab_mv_attempt_2031-03-10-00-30-00_main.py": DOUBLE,
        "marks.csv": f"id,extension,adjustment,reason\nmv,{extension},+2.5,ill that week",
    }
    write(assignment(tmp_path, DOUBLING + late), files)
    result = grade(tmp_path, "--marks", tmp_path / "marks.csv")["mv"]
    assert (result["raw_score"], result["score"]) == (100, score)
    assert 100 + sum(step["points"] for step in result["adjustments"]) == score
    page = (tmp_path / "reports/students/mv.html").read_text()
    assert all(step["reason"] in page for step in result["adjustments"])


def test_one_partners_adjustment_is_their_own(tmp_path):
    marks = f'id,style,adjustment,reason,comment\n"{PAIR}",10,,\n'
    marks += "b@example.edu,,-30,private matter,private word"
    write(assignment(tmp_path, RUBRIC, **{PAIR: DOUBLE}), {"marks.csv": marks})
    grade(tmp_path, "--marks", tmp_path / "marks.csv")
    assert [row[5] for row in rows(tmp_path / "reports/grades.csv")[1:]] == ["110", "80"]
    for page in (f"staff/{PAIR}", "students/b@example.edu"):
        text = (tmp_path / f"reports/{page}.html").read_text()
        assert all(words in text for words in ("private matter", "private word", "80 / 120"))
    assert "private" not in (tmp_path / f"reports/students/{PAIR}.html").read_text()


def test_a_regrade_runs_only_what_changed_and_leaves_no_stale_page(tmp_path):
    def regrade():
        return grader("-C", tmp_path, "grade", "--replace", status=0).stdout

    grade(assignment(tmp_path, mira=DOUBLE, tam=HALF_RIGHT, pip=DOUBLE))
    assert "3 unchanged" in regrade()
    (tmp_path / "submissions/pip/main.py").unlink()
    (tmp_path / "submissions/pip").rmdir()
    write(tmp_path, {"submissions/tam/main.py": DOUBLE, "reports/students/mine.html": ""})
    said = regrade()
    assert [words in said for words in ("1 unchanged", "tam: 50 -> 100", "pip: 100 -> gone")] == [
        True
    ] * 3
    pages = sorted(path.name for path in (tmp_path / "reports").glob("s*/*.html"))
    assert pages == ["mine.html", "mira.html", "mira.html", "tam.html", "tam.html"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("config.yaml", "program:", "points: 10\nprogram:"),
        ("testcases/more.in", "9", "2"),
        ("reference/main.py", "* 2", "+ 2"),
        ("hooks/helper.py", "False", "True"),
    ],
)
def test_any_change_to_the_assignment_takes_effect(tmp_path, file, old, new):
    judge = """
        from helper import LENIENT
        from grader.hooks import Judgement
        def judge(answer):
            is_let_off = LENIENT and answer.replies[-1] != ""
            return Judgement(is_let_off or "".join(answer.replies) == answer.expected)
        """
    files = {
        "hooks/judge.py": judge,
        "hooks/helper.py": "LENIENT = False",
        "testcases/more.in": "9",
    }
    write(
        assignment(tmp_path, DOUBLING + "compare: judge\njudge: hooks/judge.py", tam=HALF_RIGHT),
        files,
    )
    before = grade(tmp_path)["tam"]["score"]
    (tmp_path / file).write_text(edited((tmp_path / file).read_text(), old, new))
    assert grade(tmp_path)["tam"]["score"] != before


def say(folder, *arguments):
    return grader("grade", *arguments, cwd=folder, status=0).stdout


@pytest.mark.slow
def test_a_row_with_a_name_does_not_pass_to_a_namesake(tmp_path):
    files = {f"{n}/{n}-9 - Ann Lee - Mar 4, 2031 915 PM/main.py": DOUBLE for n in (4411, 4412)}
    write(assignment(tmp_path, RUBRIC), files | {"m.csv": "id,style\nAnn Lee,4\n"})
    say(tmp_path, "4411", "--marks", "m.csv")
    said = grader("grade", "4412", "--replace", cwd=tmp_path, status=2).stderr
    assert "`Ann Lee_4411` or `Ann Lee_4412`" in said
    write(tmp_path, {"m.csv": "id,style\nAnn Lee_4411,4\n"})
    assert grade(tmp_path, tmp_path / "4412", "--replace")["Ann Lee_4412"]["status"] == "incomplete"


@pytest.mark.slow
def test_what_a_replaced_sheet_alone_held_is_listed(tmp_path):
    sheets = {
        "a.csv": "id,comment\nmira,good\ntam,fine\n",
        "b.csv": "id,adjustment,reason\npip,-30,copied\n",
        "c.csv": "id,comment,adjustment,reason\ntam,fine,1,early\npip,late,,\n",
        "late/lee/main.py": DOUBLE,
    }
    write(assignment(tmp_path, mira=DOUBLE, tam=DOUBLE, pip=DOUBLE), sheets)
    say(tmp_path, "--marks", "a.csv", "--marks", "b.csv")
    (tmp_path / "b.csv").unlink()
    said = say(tmp_path, "late", "--marks", "c.csv")
    assert ("b.csv, row 2: pip" in said, "a.csv, row" in said) == (True, False)
    said = say(tmp_path, "--marks", "c.csv")
    assert ("a.csv, row 2: mira" in said, "a.csv, row 3" in said) == (True, False)
    write(tmp_path, {"c.csv": "broken"})
    assert "a sheet that cannot be read" in say(tmp_path, "--replace", "--marks", "a.csv")


@pytest.mark.slow
def test_a_marks_sheet_that_is_moved_away_loses_nothing_unsaid(tmp_path):
    own = tmp_path / "reports/marks.csv"
    sheets = {own: "id,adjustment,reason\nmira,-20,copied\n", "a.csv": "id,comment\nmira,good\n"}
    grade(write(assignment(tmp_path, mira=DOUBLE), sheets))
    for _ in range(2):
        own.unlink()
        assert "our last copy was used:\n- reports/marks.csv" in say(tmp_path)
        assert (grade(tmp_path)["mira"]["score"], "copied" in own.read_text()) == (80, True)
    own.unlink()
    assert "not used:\n- reports/marks.csv, row 2: mira" in say(tmp_path, "--marks", "a.csv")

"""feedback.zip and the sheets' comments, read as each platform's importer reads them."""

import ast
import io
import zipfile

import pytest
from support import DOUBLE, HALF_RIGHT, assignment, grader, make_zip, rows, write

HIDDEN = "90210"
CONFIG = f"""
    program: main.py
    title: Lab 2
    cases: [{{input: 5}}, {{input: {HIDDEN}, hidden: true}}]
    rubric: {{style: {{points: 10}}}}
    """
MOODLE = "Identifier,Full name,Status,Grade,Maximum grade,Feedback comments\n"


def returned(folder, files, marks, *arguments):
    make_zip(assignment(folder, CONFIG) / "download.zip", files)
    write(folder, {"reports/marks.csv": "id,style,comment\n" + marks})
    said = grader("grade", "download.zip", *arguments, cwd=folder, status=0).stdout
    with zipfile.ZipFile(folder / "reports/feedback.zip") as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    assert not any(HIDDEN.encode() in data for data in found.values())
    return found, said


def for_canvas(name):
    return tuple(part for part in name.split("_") if part.isdecimal())[:2]


def test_canvas_gets_the_program_back_with_comments_after_it(tmp_path):
    program = "# coding: latin-1\r\n# Zoë\r\n" + HALF_RIGHT.strip()
    files = {
        "vossmira_LATE_812_90417_main-1.py": program.encode("latin-1"),
        "vossmira_LATE_812_90419_notes.txt": "Hello",
        "orrtam_813_90420_main.py": DOUBLE,
    }
    marks = 'vossmira_812,7,"Né 😀\rimport os\nSecond line"\n'
    found, said = returned(tmp_path, files, marks)
    ((name, data),) = found.items()
    assert for_canvas(name) == ("812", "90417")
    assert data.startswith(program.encode("latin-1"))
    assert ast.dump(ast.parse(data)) == ast.dump(ast.parse(HALF_RIGHT))
    assert [part for part in (b"# Second line", b"7 / 110", b"Expected") if part not in data] == []
    assert "for 1 submission. Upload it whole to Canvas" in said


def test_canvas_names_that_its_importer_would_misread_or_skip(tmp_path):
    files = {
        "team_101_8129_90426_main.py": DOUBLE,
        "ash_8130_90427_links.py": DOUBLE,
        "lee_8131_90428_work.zip": make_zip(io.BytesIO(), {"a/main.py": DOUBLE}).getvalue(),
        "orr_8132_90429_essay.pdf": "%PDF",
    }
    marks = "team_101_8129,1,\nash_8130,1,\nlee_8131,1,\norr_8132,1,\n"
    found, said = returned(tmp_path, files, marks)
    assert {for_canvas(name) for name in found} == {
        ("8129", "90426"),
        ("8130", "90427"),
        ("8131", "90428"),
    }
    assert not any(name.split("_")[-1].startswith("link") for name in found)
    inner = zipfile.ZipFile(io.BytesIO(found["lee_8131_90428_work.zip"]))
    assert b"101 / 110" in inner.read("feedback.html")
    assert "send their page:\n- orr_8132" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "who", "path"),
    [
        ("M V_77_assignsubmission_file/main.py", "M V", "M V_77_assignsubmission_file/"),
        ("M V_77_assignsubmission_file_/main.py", "M V", "M V_77_assignsubmission_file_/"),
        ("Team_B_4_assignsubmission_file_main.py", "Team_B", "Team B_4_assignsubmission_file_/"),
        ("44-90 - M V - Mar 4, 2031 915 PM/main.py", "M V", "44-90 - M V/"),
        ("44-90 - M V - Mar 4, 2031 915 PM - main.py", "M V", "44-90 - M V/"),
    ],
)
def test_moodle_and_brightspace_get_the_students_page(tmp_path, name, who, path):
    found, _ = returned(tmp_path, {name: HALF_RIGHT}, f"{who},10,\n")
    (page,) = (tmp_path / "reports/students").iterdir()
    assert found == {path + "feedback.html": page.read_bytes()}


def test_only_finished_grades_go_in_and_a_withdrawn_one_goes_out(tmp_path):
    files = {"mira/main.py": DOUBLE, "tam/main.py": DOUBLE, "two/a.py": "1", "two/b.py": "2"}
    assert list(returned(tmp_path, files, "mira,1,\ntam,,Soon\ntwo,1,\n")[0]) == ["mira.html"]
    found, said = returned(tmp_path, files, "")
    assert (found, "empty so far" in said) == ({}, True)


def test_somebody_elses_feedback_zip_is_not_overwritten(tmp_path):
    write(assignment(tmp_path, mira=DOUBLE), {"reports/feedback.zip": "mine"})
    assert "feedback.zip was not written" in grader("grade", cwd=tmp_path, status=2).stderr


def test_a_blank_leaves_moodles_comment_and_a_draft_gets_nothing(tmp_path):
    sheet = MOODLE + (
        "Participant 1,Ann,Submitted,,110,Earlier\n"
        "Participant 2,Bo,Submitted,,110,\n"
        "Participant 3,Cy,Draft (not submitted),,110,\n"
    )
    files = {f"{who}_assignsubmission_file/main.py": DOUBLE for who in ("Ann_1", "Bo_2", "Cy_3")}
    write(tmp_path, {"r.csv": sheet})
    found, _ = returned(tmp_path, files, "Ann,1,\nBo,1,a < b\nCy,1,No\n", "--roster", "r.csv")
    comments = [row[-1] for row in rows(tmp_path / "reports/gradebook.csv")[1:]]
    assert (comments, len(found)) == (["Earlier", "a &lt; b", ""], 2)


@pytest.mark.parametrize(
    ("headings", "earlier"),
    [("Quiz [Total Pts: 5] |2", ["", ""]), ("Feedback to Learner,Feedback Format", ["4", "TEXT"])],
)
def test_blackboard_takes_comments_in_its_sheet(tmp_path, headings, earlier):
    own, cells = "Lab 2 [Total Pts: 110] |1", "4,TEXT" if earlier[0] else "4"
    write(tmp_path, {"r.csv": f"Username,{own},{headings}\nann,,{cells}\nbo,,{cells}\n"})
    files = {f"Lab 2_{who}_attempt_2031-03-04-21-15-00_main.py": DOUBLE for who in ("ann", "bo")}
    returned(tmp_path, files, 'ann,1,\nbo,2,"a < b\nc"\n', "--roster", "r.csv")
    assert rows(tmp_path / "reports/gradebook.csv") == [
        ["Username", own, "Feedback to Learner", "Feedback Format"],
        ["ann", "101", *earlier],
        ["bo", "102", "a &lt; b<br>c", "HTML"],
    ]

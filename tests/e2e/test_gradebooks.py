"""Downloads and sheets that could put a wrong score on a row. Every name here is invented."""

import zipfile

import openpyxl
import pytest
from support import DOUBLE, DOUBLING, HALF_RIGHT, assignment, grade, grader, results, rows, write

LATE = "late: {due: 2031-03-04 23:59, zone: UTC, penalty: 10%}\n"
CANVAS = "Student,ID,Section,Lab 2 (5)\nPoints Possible,,,10\n"
MOODLE = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
)


def fill(folder, files, sheet, column=-1, config=DOUBLING):
    files = files if isinstance(files, dict) else dict.fromkeys(files, DOUBLE)
    write(write(assignment(folder, config), {"r.csv": sheet}) / "submissions", files)
    said = grader("grade", "--roster", "r.csv", cwd=folder, status=0).stdout
    return [row[column] for row in rows(folder / "reports/gradebook.csv")[1:]], said


def test_canvas_names_in_any_script_and_groups(tmp_path):
    files = ["वर्मामीरा_814_90419_main.py", "team_101_8129_90426_main.py"]
    sheet = (
        "LastName,FirstName,ID,Section,Lab 2 (5)\nवर्मा,मीरा,814,,\nOrr,Tam,8129,,\nAsh,Pip,9,,4\n"
    )
    cells, said = fill(tmp_path, files, sheet, 2)
    assert (cells, "Did not submit" in said, "own late policy" in said) == (
        ["814", "8129"],
        False,
        True,
    )


def test_an_anonymous_canvas_download_fills_nothing_and_says_why(tmp_path):
    cells, said = fill(tmp_path, ["LATE_anon_aB3_90417_main-1.py"], CANVAS + "A,812,,\n")
    assert (cells, "names nobody" in said) == ([], True)
    assert results(tmp_path / "reports")["anon_aB3"]["score"] == 100


def test_a_rearranged_canvas_export_goes_back_in_canvass_order(tmp_path):
    sheet = "Lab 2 (5),Section,ID,Student\n10,,,Points Possible\n,A,812,V\n10,,,Total\n"
    _, said = fill(tmp_path, ["v_812_901_main.py"], sheet)
    assert rows(tmp_path / "reports/gradebook.csv")[1:] == [["V", "812", "A", "10"]]
    assert "Total" not in said


def test_a_brightspace_group_may_hand_in_one_file_at_a_time(tmp_path):
    files = {
        "77-9 - Group 1 - Mira Voss - Mar 4, 2031 915 PM/helper.py": DOUBLE,
        "77-9 - Group 1 - Tam Orr - Mar 4, 2031 916 PM/main.py": "import helper",
    }
    sheet = "OrgDefinedId,Name,Lab 2 Points Grade <MaxPoints:10>\n#1,Mira Voss,\n#2,Tam Orr,\n"
    assert fill(tmp_path, files, sheet)[0] == ["10", "10"]


def test_canvas_numbers_data_files_too(tmp_path):
    files = {"v_812_901_main.py": "exec(open('w.txt').read())", "v_812_902_w-1.txt": DOUBLE}
    assert fill(tmp_path, files, CANVAS + "V,812,,\n")[0] == ["10"]


def test_moodles_worksheet_gives_times_drafts_locks_and_teams(tmp_path):
    names = ["Ada_1", "Bo_2", "Cy_3", "C++_4", "Old-Flo_6"]
    sheet = MOODLE + 'Participant 1,Ada,Submitted,,,10,Yes,"Thursday, 6 March 2031, 9:15 PM",-,\n'
    for row in (
        "2,Bo,Draft,,,10,Yes",
        "3,Cy,,,,10,No",
        "4,Di,,C#,,10,",
        "5,Ed,,C++,,10,",
        "6,Flo,,Old,,10,",
    ):
        sheet += f"Participant {row},-,-,\n"
    files = [f"{name}_assignsubmission_file/main.py" for name in names]
    cells, said = fill(tmp_path, files, sheet, 4, DOUBLING + LATE)
    assert cells == ["8", "", "", "", "10", "10"]
    assert all(words in said for words in ("a draft", "locked", "override box"))
    assert grade(tmp_path)["Ada_1"]["score"] == 80  # without the worksheet


def test_a_french_worksheet(tmp_path):
    sheet = "Identifiant,Nom,Statut,Note,Maximum,Modifiable,Modifié (travail),Modifié (note)\n"
    sheet += 'Participant1,Ada,Remis,,"20,00",Oui,"jeudi 6 mars 2031, 21:15",-\n'
    files = ["Ada_1_assignsubmission_file/main.py"]
    assert fill(tmp_path, files, sheet, 3, DOUBLING + LATE)[0] == ["16"]


def test_a_first_column_of_sections_is_not_moodles(tmp_path):
    sheet = "Section,Name,Email,Lab 1,Lab 2,Quiz,Notes\nSection 1,Mira Voss,m@example.edu,90,,7,\n"
    cells, said = fill(tmp_path, ["Mira Voss/main.py"], sheet, 4)
    assert (cells, "a plain sheet with 1 rows of `Lab 2` filled, out of 100" in said) == (
        ["100"],
        True,
    )


def test_blackboard_splits_by_the_roster_and_keeps_quotes(tmp_path):
    sheet = '"Username","Lab 2 [Total Pts: 50 Score] |4"\n"m_voss",""\n"voss","12"\n'
    files = ["Lab 2_m_voss_poging_2031-03-04-21-15-00_main.py"]
    assert fill(tmp_path, files, sheet)[0] == ["50", "12"]
    assert '"m_voss","50"' in (tmp_path / "reports/gradebook.csv").read_text()


def test_a_blank_maximum_and_a_named_column(tmp_path):
    config = DOUBLING + "gradebook_column: Week 2"
    sheet = "id,Lab 2,max points,Week 2\nmira,,,\ntam,,12.5,\n"
    assert fill(tmp_path, ["mira/main.py"], sheet, config=config)[0] == ["12.5", ""]


def test_workbooks_and_dates_that_excel_rewrote(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "extension", "reason"], [812.0, "3/6/2031 23:59", "ill"]):
        book.active.append(row)
    book.save(tmp_path / "m.xlsx")
    files = {"submissions/L_812_attempt_2031-03-07-10-00-00_main.py": DOUBLE}
    write(assignment(tmp_path, DOUBLING + LATE), files)
    result = grade(tmp_path, "--marks", tmp_path / "m.xlsx")["812"]
    assert (result["score"], "6 March 2031, 23:59" in result["notes"][0]) == (90, True)


@pytest.mark.parametrize(("per", "score"), [("day", 99), ("hour", 75), ("once", 99)])
def test_lateness_when_the_clocks_go_back(tmp_path, per, score):
    late = f"late: {{due: 2031-11-01 23:59, zone: America/New_York, penalty: 1, per: {per}}}"
    day = "05" if per == "once" else "02"
    files = {f"submissions/L_ivo_attempt_2031-11-{day}-23-30-00_main.py": DOUBLE}
    assert grade(write(assignment(tmp_path, DOUBLING + late), files))["ivo"]["score"] == score


@pytest.mark.parametrize(
    ("files", "statuses"),
    [
        ([". Sri_1_assignsubmission_file/main.py"], {". Sri_1": "graded"}),
        (
            ["voss_812_90417_main.pyc", "orr_813_90418_.main.py"],
            {"orr_813": "graded", "voss_812": "error"},
        ),
        (["mira.tar.xz", "tam/.main.py"], {"mira": "error", "tam": "error"}),
        (
            ["a_2_101_main.py", "a_2_102_main.py"],
            dict.fromkeys(["a_2_101_main", "a_2_102_main"], "graded"),
        ),
    ],
)
def test_no_file_vanishes(tmp_path, files, statuses):
    write(assignment(tmp_path) / "submissions", dict.fromkeys([*files, ".pip/main.py"], DOUBLE))
    assert "any submission:\n- .pip" in grader("grade", cwd=tmp_path, status=0).stdout
    assert {
        name: result["status"] for name, result in results(tmp_path / "reports").items()
    } == statuses


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_zip_entries_of_one_name_wait_for_a_person(tmp_path):
    with zipfile.ZipFile(assignment(tmp_path, tam=DOUBLE) / "submissions/mira.zip", "w") as archive:
        for source in (DOUBLE, HALF_RIGHT):
            archive.writestr("main.py", source)
    assert grade(tmp_path)["mira"]["status"] == "error"


def again(folder, sheet, column=-1):
    return fill(folder, [], sheet, column)


def ann_lees(*ids):
    rows = "".join(f"#{number},Ann Lee,\n" for number in ids)
    return "OrgDefinedId,Name,Lab 2 Points Grade <MaxPoints:10>\n" + rows


@pytest.mark.slow
@pytest.mark.parametrize(("first", "cells"), [((2, 3), ["", ""]), ((2,), ["10"])])
def test_a_name_goes_to_a_namesake_only_when_a_person_says_so(tmp_path, first, cells):
    files = ["4411-9 - Ann Lee - Mar 4, 2031 915 PM/main.py"]
    assert fill(tmp_path, files, ann_lees(*first))[0] == cells
    for _ in range(2):
        cells, said = again(tmp_path, ann_lees(3))
        assert (cells, "an earlier export had a namesake" in said) == ([""], True)
    sheet = ann_lees(3) + "#4,Tam Orr,\n"
    for chosen, cells in (("#4", ["", ""]), ("#3", ["10", ""])):
        write(tmp_path, {"reports/marks.csv": f"id,gradebook id\nAnn Lee_4411,{chosen}\n"})
        assert again(tmp_path, sheet)[0] == cells


@pytest.mark.slow
def test_a_match_by_number_outlasts_a_namesake(tmp_path):
    sheet = CANVAS + '"Lee, Ann",814,,\n'
    assert fill(tmp_path, ["leeann_814_901_main.py"], sheet + '"Lee, Ann",815,,\n')[0] == ["10"]
    assert again(tmp_path, sheet)[0] == ["10"]


@pytest.mark.slow
def test_a_canvas_group_under_two_members_fills_neither_row(tmp_path):
    sheet = CANVAS + "Voss,812,,\nOrr,813,,\nAsh,814,,\n"
    fill(tmp_path, ["owls_812_901_main.py", "larks_814_902_main.py"], sheet)
    (tmp_path / "submissions/owls_812_901_main.py").unlink()
    cells, said = fill(tmp_path, ["owls_813_903_main.py"], sheet, 1)
    assert (cells, said.count("several submissions: owls_812, owls_813")) == (["814"], 2)
    write(tmp_path, {"reports/marks.csv": "id,gradebook id\nowls_813,813\n"})
    assert again(tmp_path, sheet, 1)[0] == ["813", "814"]


@pytest.mark.slow
def test_an_earlier_export_undoes_nothing_that_was_entered_by_hand(tmp_path):
    sheet = "id,Lab 2\nmira,{}\ntam,{}\npip,{}\n".format
    files = [f"{name}/main.py" for name in ("mira", "tam", "pip")]
    assert fill(tmp_path, files, sheet("", 5, ""))[0] == ["100"] * 3
    assert again(tmp_path, sheet("EX", 95, 100))[0] == ["EX", "95", "100"]
    for _ in range(2):
        cells, said = again(tmp_path, sheet("", 5, ""))
        assert (cells, "from a later export" in said) == (["EX", "95", "100"], True)
    cells, said = again(tmp_path, sheet("EX", "", 100))
    assert (cells, "95, which this export lacks -> 100" in said) == (["EX", "100", "100"], True)


@pytest.mark.slow
def test_a_grade_typed_into_the_upload_gives_way_to_a_later_change(tmp_path):
    fill(tmp_path, ["mira/main.py"], "id,Lab 2\nmira,\n")
    write(tmp_path, {"reports/gradebook.csv": "id,Lab 2\nmira,90\n"})
    cells = [again(tmp_path, f"id,Lab 2\nmira,{old}\n")[0] for old in ("", 100, "EX", "")]
    assert cells == [["90"], ["90"], ["EX"], ["EX"]]

"""From each platform's download to its filled gradebook. Every name here is invented."""

import io
import stat
import zipfile

import pytest
from support import (
    DOUBLE,
    DOUBLING,
    HALF_RIGHT,
    assignment,
    codes,
    grade,
    grader,
    make_zip,
    results,
    rows,
    snapshot,
    write,
)

LATE = "late: {due: 2031-03-04 23:59, zone: America/Phoenix, grace_minutes: 10, penalty: 10%}\n"


def zipped(files):
    return make_zip(io.BytesIO(), files).getvalue()


def evening(tmp_path, download, sheet, *arguments, config=DOUBLING, separator=","):
    folder = write(assignment(tmp_path, config), {"sheet.csv": sheet})
    make_zip(tmp_path / "download.zip", download)
    arguments = "grade", tmp_path / "download.zip", "--roster", tmp_path / "sheet.csv", *arguments
    said = grader("-C", folder, *arguments, status=0).stdout
    return rows(tmp_path / "reports/gradebook.csv", separator), said


def test_canvas(tmp_path):
    download = {
        "vossmira_812_90417_main-1.py": DOUBLE,
        "vossmira_LATE_813_90418_main.py": HALF_RIGHT,
        "nuñezzoë_814_90419_main.py": HALF_RIGHT,
        "nuñezzoë_814_90555_main-2.py": "import helper",
        "nuñezzoë_814_90556_helper-1.py": DOUBLE,
        "team_7_815_90420_work.zip": b"PK broken",
        "excusedeli_817_90421_main.py": HALF_RIGHT,
        "strangersam_999_90422_main.py": DOUBLE,
        "notes.txt": "",
    }
    sheet = """\
        Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5530),Lab 2 (5531),Final Score
            Points Possible,,,,,5,10,(read only)
        "Voss, Mira",812,0042,mv1,A,4,,80
        "Voss, Mira",813,0043,mv2,A,3,,
        "Nuñez, Zoë",814,0044,zn,A,,,
        "Broken, Bo",815,0045,bb,A,,7.5,
        "Absent, Al",816,0046,aa,A,,3,
        "Excused, Eli",817,0047,ee,A,,EX,
        """
    filled, said = evening(tmp_path, download, sheet, config=DOUBLING + LATE)
    assert filled == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 2 (5531)"],
        ["Voss, Mira", "812", "0042", "mv1", "A", "10"],
        ["Voss, Mira", "813", "0043", "mv2", "A", "5"],
        ["Nuñez, Zoë", "814", "0044", "zn", "A", "10"],
    ]
    for words in (
        "Canvas",
        "Absent, Al",
        "strangersam",
        "notes.txt",
        "no submission time",
        "corrupt",
    ):
        assert words in said
    assert codes(results(tmp_path / "reports")["vossmira_812"]) == []


@pytest.mark.slow
@pytest.mark.parametrize("form", ["_file/main.py", "_file_/week 2/main.py", "_file_main.py"])
def test_moodle(tmp_path, form):
    people = {"Mira Voss_7731": DOUBLE, "Mira Voss_7732": HALF_RIGHT, "Otters_7735": DOUBLE}
    download = {f"{who}_assignsubmission{form}": source for who, source in people.items()}
    sheet = """\
        \ufeffIdentifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified
        Participant 7731,Mira Voss,a@example.edu,Submitted,,,20.00,-
        Participant 7732,Mira Voss,b@example.edu,Submitted,,,20.00,-
        Participant 7733,Tam Quillon,c@example.edu,Submitted,Otters,,20.00,-
        Participant 7734,Pip Ashgrove,d@example.edu,Submitted,Otters,,20.00,-
        Participant 7735,Al Absent,e@example.edu,No submission,,,20.00,-
        """
    filled, _ = evening(tmp_path, download, sheet)
    assert [row[5] for row in filled] == ["Grade", "20", "10", "20", "20", ""]
    assert (tmp_path / "reports/gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_moodle_in_another_language(tmp_path):
    sheet = """\
        ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert
        Teilnehmer/in7731;Mira Voss;a@example.edu;Abgegeben;;5,00;-
        """
    download = {"Mira Voss_7731_assignsubmission_file/main.py": HALF_RIGHT}
    filled, _ = evening(tmp_path, download, sheet, separator=";")
    assert filled[1][4] == "2,5"


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(tmp_path, joint):
    download = {
        f"4410-9052 - Mira Voss - Mar 4, 2031 915 PM{joint}main.py": HALF_RIGHT,
        f"4410-9052 - Mira Voss - Mar 4, 2031 1005 PM{joint}main.py": DOUBLE,
        f"4411-9052 - Ana Lee - Park - Mar 6, 2031 1:00 AM{joint}main.py": DOUBLE,
        f"4412-9052 - Jo Twin - Mar 4, 2031 915 AM{joint}main.py": DOUBLE,
        "index.html": "",
    }
    sheet = """\
        OrgDefinedId,Last Name,First Name,Lab 2 Points Grade <MaxPoints:10>,End-of-Line Indicator
        #0042,Voss,Mira,,#
        #0043,Lee - Park,Ana,,#
        #0044,Twin,Jo,,#
        #0045,Twin,Jo,6,#
        """
    filled, said = evening(tmp_path, download, sheet, config=DOUBLING + LATE)
    assert [row[3] for row in filled[1:]] == ["10", "8", "", "6"]
    assert "2 attempts; graded the latest" in said
    assert "could be Jo Twin (row 4) or Jo Twin (row 5)" in said


def test_blackboard(tmp_path):
    stored = "Lab_2_m_voss_attempt_2031-03-05-00-09-30"
    download = {
        "Lab_2_m_voss_attempt_2031-03-01-09-00-00_main.py": HALF_RIGHT,
        f"{stored}.txt": "Name: Mira Voss (m_voss)\nAssignment: Lab_2\nFiles:\n"
        f"\tOriginal filename: main.py\n\tFilename: {stored}_m41n.py\n",
        f"{stored}_m41n.py": DOUBLE,
        "Lab_2_voss_attempt_2031-03-05-00-10-00_main.py": DOUBLE,
    }
    sheet = "Last Name\tFirst Name\tUsername\tLab 2 [Total Pts: 50 Score] |48213\n"
    sheet += "Voss\tMira\tm_voss\t\nVoss\tOtto\tvoss\t\n"
    filled, _ = evening(tmp_path, download, sheet, config=DOUBLING + LATE, separator="\t")
    assert [row[3] for row in filled[1:]] == ["50", "45"]
    assert codes(results(tmp_path / "reports")["m_voss"]) == []


def test_gradescope_export(tmp_path):
    index = """\
submission_501:
  :submitters:
  - {":name": Mira Voss, ":sid": '0042', ":email": mv@example.edu}
  - :name: Tam Quillon
    :sid: '0043'
    :email: tq@example.edu
  :created_at: 2031-03-05 06:59:00.123456000 Z
  :history: []
...
submission_502:
  :submitters:
  - :name: Pip Ashgrove
    :email: pa@example.edu
  :created_at: 2031-03-05 08:00:00.000000000 Z
"""
    files = {"submission_metadata.yml": index}
    files |= {"submission_501/main.py": DOUBLE, "submission_502/main.py": DOUBLE}
    download = {f"assignment_77_export/{name}": text for name, text in files.items()}
    sheet = "Name,SID,Email\nM. Voss,42,\nT. Quillon,0043,\nPhilippa Moor,0044,PA@example.edu\n"
    filled, _ = evening(tmp_path, download, sheet, config=DOUBLING + LATE)
    assert [row[1::2] for row in filled] == [
        ["SID", "Lab 2"],
        ["42", "100"],
        ["0043", "100"],
        ["0044", "90"],
    ]


def test_an_id_outweighs_a_changed_name_and_the_summary_says_so(tmp_path):
    index = "submission_1:\n  :submitters:\n  - :name: Mira Voss\n    :sid: '813'\n"
    download = {"submission_metadata.yml": index, "submission_1/main.py": DOUBLE}
    filled, said = evening(tmp_path, download, "Name,Student ID\nM. Ashgrove,813\n")
    assert filled[1][2] == "100"
    assert "under another name:\n- Mira Voss: M. Ashgrove (row 2)" in said


def test_codepost(tmp_path):
    download = {
        "lab/a@example.edu,b@example.edu/main.py": DOUBLE,
        "lab/c@example.edu/main.py": HALF_RIGHT,
    }
    sheet = "name,email\nA,a@example.edu\nB,b@example.edu\nC,c@example.edu\n"
    filled, _ = evening(tmp_path, download, sheet)
    assert [row[2] for row in filled[1:]] == ["100", "100", "50"]
    assert len(rows(tmp_path / "reports/grades.csv")) == 1 + 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "separator", "half"),
    [
        ("\ufeffname,id,Lab 2\r\nMira Voss,007,\r\n", ",", "50"),
        ("Spring class;;\n\nNAME;Student ID;Lab 1;lab 2\n;;;\nVoss, Mira;007;7,5;\n\n", ";", "50"),
        ("sep=;\nName;ID;Max points;Score\nmira voss;007;2,5;\n", ";", "1,25"),
        ('name,id,section,"Lab 2 [Total Pts: 1,000] |1"\nMira Voss,007,"1,2",\n', ",", "500"),
        ("First name\tLast name\tID\nMira\tVoss\t007\n", "\t", "50"),
    ],
)
def test_sheets_as_spreadsheets_save_them(tmp_path, sheet, separator, half):
    filled, _ = evening(tmp_path, {"Mira Voss/main.py": HALF_RIGHT}, sheet, separator=separator)
    assert [row[-1] for row in filled if "007" in row] == [half]


def test_two_submissions_for_one_row_fill_nothing(tmp_path):
    download = {"mv/main.py": DOUBLE, "Mira Voss/main.py": HALF_RIGHT}
    filled, said = evening(tmp_path, download, "name,id,Lab 2\nMira Voss,mv,7\n")
    assert filled[1][2] == "7"
    assert "several submissions" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Student,ID,Section,Quiz (1),Exam (2)\n", "--column"),
        ("Student,ID,Section,Pre-Lab 2 (1),Exam (2)\nA,1,x,5,\n", "--column"),
        ("Student,ID,Section,Lab 1 (1)\nA,1,x,5\n", "--column"),
        ("name,id,score\nA,1,5\n", "--column"),
        ("Student,ID,Section,Lab 2 (1)\nPoints Possible,,,n/a\nA,1,x,\n", "maximum `n/a`"),
        ("just,some,words\n", "no header row"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .xlsx or CSV"),
        ('id,name,score\nmira,"Mira Voss,\ntam,Tam,\n', "row 2: a cell opens a quote"),
        ('id,name,score\nmira,"Mira Voss,\ntam,Tam",\n', "row 2: a cell opens a quote"),
        ("OrgDefinedId,Lab 2 Points Grade <MaxPoints:>\n#1,\n", "is blank"),
        ("id,score,max points\none,,\n", "maximum of `score` is blank"),
        ("Student,ID,Section,Lab 2 (1)\nA,1,x,incomplete\n", "not points"),
    ],
)
def test_a_sheet_that_cannot_be_filled_stops_the_command_early(tmp_path, sheet, words):
    write(assignment(tmp_path, one=DOUBLE), {"sheet.csv": sheet})
    assert (
        words
        in grader("-C", tmp_path, "grade", "--roster", tmp_path / "sheet.csv", status=2).stderr
    )
    assert not (tmp_path / "reports").exists()


def test_every_shape_of_submission_gets_a_row(tmp_path):
    litter = {
        "__MACOSX/hw/._main.py": b"\0",
        "hw/__pycache__/main.py": "x",
        "hw/env/pyvenv.cfg": "",
    }
    litter["hw/env/lib/main.py"] = "x"
    encrypted = bytearray(zipped({"main.py": DOUBLE}))
    encrypted[encrypted.index(b"PK\x01\x02") + 8] |= 1
    nested = zipped({"main.py": DOUBLE})
    for _ in range(4):
        nested = zipped({"again.zip": nested})
    renamed = ["Main.py", "main (1).py", "main-2.py", "main.py.txt", "lab2.py"]
    files = {f"renamed{n}/{name}": DOUBLE for n, name in enumerate(renamed)} | {
        "clone/main.py": DOUBLE,
        "clone/.git/main.py": "x",
        "clone/old/main.py": "x",
        "loose.py": DOUBLE,
        "wrapped.zip": zipped({"hw/src/deep/main.py": DOUBLE} | litter),
        "twice/outer.zip": zipped({"inner.zip": zipped({"main.py": DOUBLE})}),
        "blank/main.py": "\n",
        "binary/main.py": b"\x7fELF\0\0",
        "unparsable/main.py": "def (",
        "essay.pdf": b"%PDF",
        "several/main (1).py": DOUBLE,
        "several/main (2).py": HALF_RIGHT,
        "corrupt.zip": b"PK\x03\x04",
        "encrypted.zip": bytes(encrypted),
        "nested.zip": nested,
        "bomb.zip": zipped({"main.py": DOUBLE, "zeros": bytes(101 << 20)}),
        "crowd.zip": zipped({f"{n}.txt": "" for n in range(2001)}),
        "README.md": "",
    }
    folder = write(assignment(tmp_path) / "submissions", files)
    (folder / "nothing").mkdir()
    before = snapshot(folder)
    graded = grade(tmp_path)
    assert {name: (one["status"], one["score"], *codes(one)) for name, one in graded.items()} == {
        **dict.fromkeys(["clone", "loose", "wrapped", "twice"], ("graded", 100)),
        **{f"renamed{n}": ("graded", 100, "file-name") for n in range(5)},
        **dict.fromkeys(["binary", "unparsable"], ("graded", 0, "syntax-error")),
        **dict.fromkeys(["essay", "nothing"], ("graded", 0, "file-name")),
        **dict.fromkeys(
            ["corrupt", "encrypted", "nested", "bomb", "crowd"], ("error", 0, "unreadable")
        ),
        "blank": ("graded", 0, "empty-file"),
        "several": ("error", 0, "file-name"),
    }
    assert "main (1).py, main (2).py" in graded["several"]["findings"][0]["message"]
    assert "README.md" in (tmp_path / "reports/index.html").read_text()
    assert snapshot(folder) == before


def test_entries_cannot_leave_the_archive(tmp_path):
    link = zipfile.ZipInfo("linked/main.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    inner = zipped({"main.py": DOUBLE, "../../escaped.py": "x", "a": "file", "a/b.py": "folder"})
    download = {"../escaped.py": "x", f"{tmp_path}/escaped.py": "x", "ok.zip": inner, link: "../ok"}
    folder = assignment(tmp_path / "lab")
    said = grader("-C", folder, "grade", make_zip(tmp_path / "all.zip", download), status=0).stdout
    graded = results(folder / "reports")
    assert {name: one["status"] for name, one in graded.items()} == {
        "ok": "graded",
        "linked": "error",
    }
    assert (graded["ok"]["score"], said.count("escaped.py")) == (100, 2)
    assert list(tmp_path.rglob("escaped.py")) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["mira/hw/main.py"], ["mira"]),
        (["mira/main.py", "mira/helper.py"], ["mira"]),
        (["class/mira/main.py", "class/tam/main.py"], ["mira", "tam"]),
        (["class/mira/main.py", "class/tam/main.py", "notes.txt"], ["mira", "tam"]),
        (["voss_812_90417_20310042_main.py", "voss_812_90418_1_2.txt"], ["voss_812"]),
        (["a/b/mira/main.py", "a/b/tam/main.py"], ["mira", "tam"]),
    ],
)
def test_wrapper_folders_are_told_from_students(tmp_path, files, ids):
    write(assignment(tmp_path) / "submissions", dict.fromkeys(files, DOUBLE))
    assert list(grade(tmp_path)) == ids


@pytest.mark.parametrize(
    "sheet",
    [
        "Student,ID,SIS User ID,Section,Lab 2 (1)\nTam Quillon,813,1,A,9\n",
        "Name,Student ID,Lab 2\nMira Voss,777,9\n",
        "Name,Student ID,Lab 2\nTam Quillon,813,9\nMira Voss,,9\n",
    ],
)
def test_an_id_or_name_that_points_two_ways_fills_nothing(tmp_path, sheet):
    index = "submission_1:\n  :submitters:\n  - :name: Mira Voss\n    :sid: '813'\n"
    download = {"submission_metadata.yml": index, "submission_1/main.py": DOUBLE}
    filled, said = evening(tmp_path, download, sheet)
    assert {row[-1] for row in filled[1:]} <= {"9"}
    assert "Matched nobody" in said


def test_canvas_keeps_a_number_that_is_part_of_the_name(tmp_path):
    config = DOUBLING.replace("main.py", "part-1.py") + "reference: reference/main.py"
    files = {"voss_812_90417_part-1.py": DOUBLE, "voss_812_90418_part-2.py": "print(0)"}
    write(assignment(tmp_path, config) / "submissions", files)
    result = grade(tmp_path)["voss_812"]
    assert (result["score"], codes(result)) == (100, [])


@pytest.mark.parametrize("later", ["helper.py", "test_main.py", "notes.txt"])
def test_a_later_attempt_without_the_program_is_no_zero(tmp_path, later):
    files = {"L_mv_attempt_2031-03-01-09-00-00_main.py": DOUBLE}
    files[f"L_mv_attempt_2031-03-02-09-00-00_{later}"] = "pass"
    write(assignment(tmp_path) / "submissions", files)
    assert grade(tmp_path)["mv"]["status"] == "error"


def test_latest_in_a_file_name_does_not_make_it_a_test(tmp_path):
    files = {"main_latest.py": DOUBLE, "main_test.py": "pass"}
    write(assignment(tmp_path) / "submissions/mira", files)
    assert grade(tmp_path)["mira"]["score"] == 100

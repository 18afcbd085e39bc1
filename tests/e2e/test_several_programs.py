"""With several programs: whose files are whose, and which file is which program."""

import pytest
from support import DOUBLE, assignment, check, codes, grade, grader, make_zip, results, write

SQUARE = 'print(int(input("Number: ")) ** 2)\n'
CONFIG = """
groups:
  a: {points: 40, program: double.py, cases: [{input: 5}]}
  b: {points: 60, program: square.py, cases: [{input: 5}]}
"""


@pytest.fixture
def lab(tmp_path):
    files = {"config.yaml": CONFIG, "reference/double.py": DOUBLE, "reference/square.py": SQUARE}
    return write(tmp_path, files)


def hand_in(lab, path, names):
    """A file holds the squaring program if its name has `sq`, and else the doubling one."""
    files = {name: SQUARE if "sq" in name.lower() else DOUBLE for name in names.split()}
    if path.endswith(".zip"):
        return make_zip(lab / path, files)
    return write(lab / path, files)


def standings(graded):
    return {
        name: "held" if one["status"] == "error" else one["score"] for name, one in graded.items()
    }


@pytest.mark.parametrize(
    ("path", "names", "expected"),
    [
        ("lee", "double.py square.py", {"lee": 100}),
        ("lee.zip", "double.py square.py", {"lee": 100}),
        ("lee", "square.py", {"lee": 60}),
        ("lee", "Double.py SQUARE.PY", {"lee": 100}),
        ("lee", "double.py square(1).py scratch.py", {"lee": 100}),
        ("lee", "double.py sqr.py", {"lee": 100}),
        ("lee", "part1/double.py part2/square.py", {"lee": 100}),
        ("all.zip", "lee/Double.py lee/square.py", {"lee": 100}),
        ("all.zip", "lee/double/double.py lee/square/square.py", {"lee": 100}),
        ("all.zip", "class/mira/square.py class/tam/square.py", {"mira": 60, "tam": 60}),
        ("all", "c/mira/square.py c/mira/double.py c/tam/square.py", {"mira": 100, "tam": 60}),
        ("all", "mira/double.py tam/square.py", {"mira": 40, "tam": 60}),
        ("all", "mira_double.py mira_square.py square-tam.py", {"mira": 100, "tam": 60}),
        ("all", "double.py mira/square.py tam/square.py", {"mira": 60, "tam": 60}),
        ("submissions", "double.py square.py mira/square.py", {"mira": 60}),
        ("all", "mira.py tam/square.py", {"mira": "held", "tam": 60}),
        (
            "all",
            "voss_812_90417_square.py tam_813_90418_double.py",
            {"voss_812": 60, "tam_813": 40},
        ),
    ],
)
def test_no_student_is_invented_or_lost(lab, path, names, expected):
    assert standings(grade(lab, hand_in(lab, path, names))) == expected


@pytest.mark.parametrize(
    ("names", "named", "score"),
    [
        ("square.py", "square.py", 60),
        ("Square.py double.py", "Square.py", 100),
        ("lee_square.py lee_double.py tam_double.py", "lee_square.py", 100),
    ],
)
def test_a_lone_file_brings_the_same_students_others(lab, names, named, score):
    assert standings(grade(lab, hand_in(lab, "lee", names) / named)) == {"lee": score}


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("all", "mira_double.py tam_square.py"),
        ("all", "wrapper/one/double.py wrapper/two/square.py"),
        ("all", "double.py mira_double.py tam_double.py"),
        ("all", "double.py mira/square.py"),
        ("submissions", "double.py square.py"),
    ],
)
def test_a_layout_that_could_be_either_stops_the_command(lab, path, names):
    said = grader("-C", lab, "grade", hand_in(lab, path, names), status=2).stderr
    assert "a folder of that student's name" in said


def test_one_program_in_another_letter_case_is_one_students(tmp_path):
    folder = write(assignment(tmp_path) / "lee", {"Main.py": DOUBLE})
    assert standings(grade(tmp_path, folder)) == {"lee": 100}


def test_missing_and_misnamed_programs(lab):
    handed = {
        "renamed": "double.py sqr.py test_it.py double_old.py",
        "first_renamed": "twice.py square.py",
        "lacks_one": "double.py test_it.py double_old.py",
        "two_files": "double.py sqr.py other.py",
        "two_programs": "twice.py sqr.py",
        "nothing": "notes.txt",
    }
    for name, names in handed.items():
        hand_in(lab, f"submissions/{name}", names)
    with_modules = {"double.py": "import one", "one.py": "from two import *", "two.py": DOUBLE}
    write(lab / "submissions/modules", with_modules)
    said = grader("-C", lab, "grade", status=0).stdout
    graded = results(lab / "reports")
    assert standings(graded) == {
        **dict.fromkeys(["renamed", "first_renamed"], 100),
        **dict.fromkeys(["lacks_one", "modules"], 40),
        **dict.fromkeys(["two_files", "two_programs"], "held"),
        "nothing": 0,
    }
    assert codes(graded["renamed"]) == ["file-name"]
    assert "sqr.py was graded instead" in graded["renamed"]["findings"][0]["message"]
    lists = {heading: rest for heading, *rest in map(str.splitlines, said.strip().split("\n\n"))}
    assert [line[:10] for line in lists["No program, so 0 for the cases:"]] == ["- nothing:"]
    assert lists["One of the programs is missing or empty, so 0 for its cases only:"] == [
        "- lacks_one: There is no square.py.",
        "- modules: There is no square.py.",
    ]
    page = (lab / "reports/index.html").read_text()
    assert (
        page.index("Worth a look") < page.index("There is no square.py.") < page.index("in spite")
    )


def test_check_takes_a_misnamed_file_for_the_missing_program(lab):
    assert check(lab, hand_in(lab, "lee", "Double.py sqr.py") / "sqr.py")["score"] == 100


def test_a_later_attempt_is_held_for_the_program_that_it_lacks(lab):
    first, second = (f"L_mv_attempt_2031-03-0{day}-09-00-00_" for day in (1, 2))
    hand_in(lab, "submissions", f"{first}square.py {second}double.py")
    assert "has no square.py" in grade(lab)["mv"]["findings"][0]["message"]

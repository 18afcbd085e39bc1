"""A later download meets the earlier one: the latest work counts, and marks stay with people."""

import pytest
from support import DOUBLE, DOUBLING, HALF_RIGHT, assignment, grader, results, write

pytestmark = pytest.mark.slow

LATE = "late: {due: 2031-03-04 23:59, zone: UTC, penalty: 10%, per: day}\n"
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    'Participant 7731,Mira Voss,Submitted,,100,Yes,"{} March 2031, 9:15 PM",-\n'
)
MOODLE = "Mira Voss_7731_assignsubmission_file/main.py"
BRIGHTSPACE = "4410-9052 - Mira {} - Mar {}, 2031 915 PM/{}"
BLACKBOARD = "Lab 2_mvoss_attempt_2031-03-0{}-21-15-00_main.py"
DATED = [
    ("vossmira_812_90417_main.py", "vossmira_812_90517_main-1.py"),
    (BLACKBOARD.format(3), BLACKBOARD.format(4)),
    (BRIGHTSPACE.format("Voss", 3, "main.py"), BRIGHTSPACE.format("Voss", 4, "main.py")),
]


def lab_with(folder, first, second, config=DOUBLING):
    return write(assignment(folder, config), {f"d1/{first}": HALF_RIGHT, f"d2/{second}": DOUBLE})


def graded(lab, *arguments):
    """The only student's score or hold, and the summary."""
    said = grader("grade", "--quick", *arguments, cwd=lab, status=0).stdout
    (result,) = results(lab / "reports").values()
    return "held" if result["status"] == "error" else result["score"], said


def history(lab, *commands):
    return [graded(lab, *command.split())[0] for command in commands]


@pytest.mark.parametrize("names", [*DATED, (MOODLE, MOODLE), ("mira/main.py", "mira/main.py")])
def test_repeating_the_first_command_does_not_undo_a_resubmission(tmp_path, names):
    lab = lab_with(tmp_path, *names)
    assert history(lab, "d1", "d2", "d1") == [50, 100, 100]
    assert "later work has been graded" in graded(lab, "d1")[1]
    assert history(lab, "d1 --replace", "d2") == [50, 100]


@pytest.mark.parametrize("names", DATED)
def test_an_older_download_that_comes_second_is_passed_over(tmp_path, names):
    assert history(lab_with(tmp_path, *names), "d2", "d1") == [100, 100]


def test_files_that_change_in_place_are_always_graded(tmp_path):
    lab = lab_with(tmp_path, "mira/main.py", "mira/main.py")
    assert history(lab, "d1", "d2") == [50, 100]
    assert history(write(lab, {"d2/mira/main.py": HALF_RIGHT}), "d2") == [50]
    assert history(write(lab, {"d1/mira/main.py": DOUBLE}), "d1") == [100]


def test_later_work_without_the_program_is_held_until_a_person_chooses(tmp_path):
    first = BRIGHTSPACE.format("Voss", 3, "main.py")
    lab = lab_with(tmp_path, first, BRIGHTSPACE.format("Voss", 4, "notes.txt"))
    assert history(lab, "d1", "d2", "d2", "d1") == [50, "held", "held", "held"]
    assert history(write(lab, {f"chosen/{first}": HALF_RIGHT}), "chosen") == [50]


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (MOODLE, MOODLE.replace("Voss", "Marsh"), "Mira Voss_7731"),
        ("vossmira_812_90417_main.py", "marshmira_812_90517_main.py", "vossmira_812"),
        (DATED[2][0], BRIGHTSPACE.format("Marsh", 4, "main.py"), "Mira Voss_4410"),
    ],
)
def test_a_student_whose_name_changes_keeps_their_marks(tmp_path, first, second, name):
    lab = lab_with(tmp_path, first, second)
    write(lab, {"reports/marks.csv": f"id,adjustment,reason\n{name},-5,No header\n"})
    assert history(lab, "d1", "d2", "d2", "d1") == [45, 95, 95, 95]


def test_a_worksheet_and_a_download_of_different_ages(tmp_path):
    lab = lab_with(tmp_path, MOODLE, MOODLE, DOUBLING + LATE)
    write(lab, {"old.csv": WORKSHEET.format(4), "new.csv": WORKSHEET.format(7)})
    assert history(lab, "d1 --roster old.csv") == [50]
    score, said = graded(lab, "d1", "--roster", "new.csv")
    assert (score, "a later time, but the same files" in said) == (50, True)
    assert "other files, but the same time" in graded(lab, "d2", "--roster", "old.csv")[1]
    write(lab, {f"d3/{MOODLE}": DOUBLE})
    assert history(lab, "d3 --roster new.csv", "d1 --roster new.csv") == [70, 70]

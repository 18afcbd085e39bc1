"""The reports folder is the term's record: no rerun loses anything, or mixes assignments."""

import shutil
import subprocess
import zipfile

import pytest
from support import (
    COMMAND,
    DOUBLE,
    DOUBLING,
    ENVIRONMENT,
    HALF_RIGHT,
    ROOT,
    assignment,
    edited,
    grade,
    grader,
    posix_only,
    results,
    rows,
    snapshot,
    write,
)

from grader.frontends.cli import main
from grader.pipeline.mark_sheets import read_marks
from grader.pipeline.publish import Publisher
from grader.pipeline.reports_folder import ReportsFolder

COPIED = "id,adjustment,reason\nmira,-50,Copied\n"


def say(folder, *arguments, status=0):
    done = grader("grade", *arguments, cwd=folder, status=status)
    return done.stdout + done.stderr


def scores(folder):
    return {name: result["score"] for name, result in results(folder / "reports").items()}


@pytest.fixture
def lab(tmp_path):
    folder = assignment(tmp_path / "course/week2", mira=DOUBLE, tam=HALF_RIGHT)
    grade(write(folder, {"reports/marks.csv": COPIED, "late/lee/main.py": DOUBLE}))
    return folder


def change(folder, file, old, new):
    (folder / file).write_text(edited((folder / file).read_text(), old, new))


def test_a_scratch_file_beside_the_program_invents_no_student(lab):
    write(lab, {"late/lee/scratch.py": "print(1)"})
    assert "one student's files or two students'" in say(lab, "late/lee", status=2)
    say(lab, "late")
    assert scores(lab) == {"mira": 50, "tam": 50, "lee": 100}


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit", [("config.yaml", "Lab 2", "Lab 3"), ("reference/main.py", "2", "3")]
)
def test_next_weeks_copy_stops_and_says_how_to_go_on(lab, edit):
    copy = shutil.copytree(lab, lab.with_name("week3"))
    change(copy, *edit)
    before = snapshot(copy / "reports")
    assert "delete just reports/.record/assignment.json" in say(copy, status=2)
    assert snapshot(copy / "reports") == before
    (copy / "reports/.record/assignment.json").unlink()
    assert grade(copy)["mira"]["adjustments"][0]["reason"] == "Adjustment: Copied"


def test_mending_or_moving_just_regrades(lab, tmp_path):
    change(lab, "config.yaml", "input: 5", "input: 6")
    change(lab, "config.yaml", "Lab 2", "Lab 2, doubling")
    change(lab, "reference/main.py", "print(", "# Mended.\nprint(")
    moved = lab.parent.rename(tmp_path / "elsewhere") / lab.name
    assert grade(moved)["mira"]["score"] == 50


def test_a_trial_stops_before_real_grades(lab):
    assert "--out" in say(write(lab, {"extra/x.in": "7"}), "--cases", "extra", status=2)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["late", "late/lee", "late/lee/main.py"])
def test_a_late_student_joins_the_class(lab, source):
    assert "Kept from earlier runs:\n- mira\n- tam" in say(lab, source)
    assert scores(lab) == {"lee": 100, "mira": 50, "tam": 50}


def test_kept_students_follow_marks_go_stale_and_can_be_dropped(lab):
    change(lab, "config.yaml", "input: 5", "input: 6")
    change(lab, "reports/marks.csv", "-50", "-20")
    assert "grade these again:\n- mira\n- tam" in say(lab, "late")
    assert scores(lab)["mira"] == 80
    assert "mira: 80 -> gone" in say(lab, "late", "--replace")
    assert [page.name for page in lab.glob("reports/students/*")] == ["lee.html"]


@pytest.mark.slow
@pytest.mark.parametrize("file", ["first.txt", "second.txt"])
def test_kept_students_go_stale_with_the_judges_data_wherever_the_course_lies(tmp_path, file):
    judge = """
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            lists = Path(__file__).with_name("also").glob("*.txt")
            right = [answer.expected.split()[-1], *(path.read_text() for path in lists)]
            return Judgement(answer.replies[-1].strip() in right)
    """
    config = DOUBLING + "compare: judge\njudge: judge.py\n"
    lab = assignment(tmp_path / "old/lab", config, tam=HALF_RIGHT)
    grade(write(lab, {"judge.py": judge, "also/first.txt": "0", "late/lee/main.py": DOUBLE}))
    lab = shutil.copytree(lab, tmp_path / "new/lab")
    assert "Stale" not in say(lab, "late")
    write(lab, {f"also/{file}": "7"})
    assert "grade these again:\n- tam\n\n" in say(lab, "late")
    assert scores(lab)["tam"] == 50
    assert "grade these again" not in say(lab)
    assert scores(lab)["tam"] == 100


@pytest.mark.slow
def test_marks_for_other_files_are_listed_until_they_change(lab):
    write(lab, {"submissions/mira/main.py": "# Mine.\n" + DOUBLE})
    assert all("change the row:\n- mira" in say(lab) for _ in range(2))
    change(lab, "reports/marks.csv", "-50", "-5")
    assert "other files" not in say(lab)


@pytest.mark.slow
def test_several_sheets_add_up_stay_in_use_and_must_agree(lab):
    head = "id,adjustment,reason\n"
    write(lab, {"a.csv": head + "mira,1,x", "b.csv": head + "tam,2,x", "c.csv": head + "tam,3,x"})
    assert "not used:\n- reports/marks.csv" in say(lab, "--marks", "a.csv", "--marks", "b.csv")
    say(write(lab, {"d.csv": head + "lee,4,x"}), "late", "--marks", "d.csv")
    assert scores(lab) == {"lee": 104, "mira": 101, "tam": 52}
    assert "different values" in say(lab, "--marks", "b.csv", "--marks", "c.csv", status=2)


def test_marks_saved_during_a_run_are_used(tmp_path):
    judge = f"""
        from pathlib import Path
        from grader.hooks import Judgement
        def judge(answer):
            if "now" in answer.replies[-1]:
                Path({str(tmp_path / "reports/marks.csv")!r}).write_text({COPIED!r})
            return Judgement("".join(answer.replies) == answer.expected)
        """
    config = DOUBLING + "compare: judge\njudge: judge.py"
    write(
        assignment(tmp_path, config, mira=DOUBLE, tam="input()\nprint('now')"), {"judge.py": judge}
    )
    assert grade(tmp_path)["mira"]["score"] == 50


@pytest.mark.slow
def test_a_cell_changed_by_hand_is_left_and_others_are_listed(lab):
    def fill(mira, tam):
        said = say(
            write(lab, {"r.csv": f"id,Lab 2\nmira,{mira}\ntam,{tam}\n"}), "--roster", "r.csv"
        )
        return [row[1] for row in rows(lab / "reports/gradebook.csv")[1:]], said

    assert "tam (row 3): 120 -> 50" in fill("", 120)[1]
    change(lab, "reports/marks.csv", "-50", "-10")
    cells, said = fill("50.00", 70)
    assert (cells, "tam (row 3): 70, where we have 50" in said) == (["90", "70"], True)
    change(lab, "reports/gradebook.csv", "90", "95")
    assert fill(50, 70)[0] == fill(50, 70)[0] == ["95", "70"]


@pytest.mark.parametrize("name", ["index.html", "grades.csv", "gradebook.csv", "staff/mira.html"])
def test_files_that_we_did_not_write_are_kept(tmp_path, name):
    write(assignment(tmp_path, mira=DOUBLE), {f"reports/{name}": "mine", "r.csv": "id\nmira"})
    assert "not written by the grader" in say(tmp_path, "--roster", "r.csv", status=2)
    assert (tmp_path / "reports" / name).read_text() == "mine"


@pytest.mark.slow
def test_inputs_are_never_overwritten(lab):
    assert "holds the submissions" in say(lab, "--out", "submissions", status=2)
    assert "would overwrite reports/grades" in say(lab, "--roster", "reports/grades.csv", status=2)
    assert "holds reports" in say(lab, "reports", "--out", "other", status=2)
    assert "2 submissions" in say(lab, "--out", ".")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_linked_sheet_stays_a_link(lab, link):
    shared = (lab / "reports/marks.csv").rename(lab / "shared.csv")
    shared.chmod(0o600)
    getattr(lab / "reports/marks.csv", link)(shared)
    say(lab, "late")
    assert (rows(shared)[-1][0], shared.stat().st_mode & 0o777) == ("lee", 0o600)
    assert shared.samefile(lab / "reports/marks.csv")


def test_a_failed_write_leaves_the_reports_whole(lab, monkeypatch, capsys):
    def full(_):
        raise OSError(28, "No space left on device")

    change(lab, "reports/marks.csv", "-50", "-10")
    before = snapshot(lab / "reports")
    monkeypatch.setenv("XDG_CACHE_HOME", ENVIRONMENT["XDG_CACHE_HOME"])
    monkeypatch.setattr("grader.pipeline.publish.grades_csv", full)
    assert main(["-C", str(lab), "grade"]) == 2
    assert f"{lab / 'reports'}: No space" in capsys.readouterr().err
    assert snapshot(lab / "reports") == before


def test_a_second_run_waits(lab):
    with ReportsFolder(lab / "reports").locked():
        command = [*COMMAND, "grade", "late"]
        second = subprocess.Popen(command, cwd=lab, env=ENVIRONMENT, stderr=subprocess.PIPE)
        assert b"Waiting" in second.stderr.readline()
    second.communicate()
    assert list(scores(lab)) == ["lee", "mira", "tam"]


def test_a_damaged_result_is_run_again(lab):
    path = ReportsFolder(lab / "reports").result_paths("tam")[1]
    path.write_text(path.read_text().replace('"wrong-output"', '"passed"'))
    said = say(lab, "--verbose")
    assert ("1 unchanged" in said, "Running 'tam'" in said, scores(lab)["tam"]) == (True, True, 50)


def test_new_marks_need_nothing_but_the_reports(lab, tmp_path):
    folder = ReportsFolder((lab / "reports").rename(tmp_path / "alone"))
    shutil.rmtree(lab)
    change(folder.path, "marks.csv", "-50", "-25")
    with folder.locked():
        ledger, config = folder.ledger(), folder.config()
        marked = read_marks(folder, ledger, config)
        assert (
            Publisher(folder, ledger, config)
            .submission("mira", marked.markings["mira"])
            .grade.score
            == 75
        )
        folder.commit()
    assert "75 / 100" in (folder.path / "students/mira.html").read_text()


@pytest.mark.slow
def test_a_class_is_rendered_in_parallel_with_a_column_for_each_part(tmp_path):
    students = {f"s{number:02}": HALF_RIGHT for number in range(33)}
    assert list(
        grade(assignment(tmp_path, DOUBLING + "rubric: {style: {points: 5}}", **students))
    ) == list(students)
    sheet = rows(tmp_path / "reports/grades.csv")
    assert [row[9:] for row in sheet[:2]] == [["cases", "style", "adjustments"], ["50", "", "0"]]
    assert "Marks are missing (33)" in (tmp_path / "reports/index.html").read_text()


def test_what_the_first_release_left_is_adopted_whole(tmp_path):
    lab = shutil.copytree(ROOT / "tests/fixtures/released", tmp_path / "lab")
    page = (lab / "reports/staff/tam.html").read_bytes()
    say(write(lab, {"late/lee/main.py": DOUBLE}), "late")
    assert scores(lab) == {"lee": 100, "mira": 115, "tam": 55}
    assert (lab / "reports/staff/tam.html").read_bytes() == page
    change(lab, "reports/marks.csv", "-5", "-6")
    say(lab, "late")
    assert "54 / 120" in (lab / "reports/students/tam.html").read_text()
    say(lab)
    assert scores(lab) == {"lee": 100, "mira": 115, "tam": 54}


@pytest.mark.slow
def test_neither_init_nor_a_build_takes_what_an_instructor_has_added(tmp_path):
    def build(kind, folder):
        subprocess.run([COMMAND[0], "-m", "hatchling", "build", "-t", kind], cwd=folder, check=True)
        return next(folder.glob("dist/*.whl" if kind == "wheel" else "dist/*.tar.gz"))

    def names_in(wheel):
        with zipfile.ZipFile(wheel) as archive:
            return set(archive.namelist())

    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    folders = ["submissions", "reports", "downloads", "testcases", "reference"]
    homes = [".", "examples/minimal"]
    write(clone, {f"{home}/{folder}/real/a.py": "" for home in homes for folder in folders})
    grader("init", tmp_path / "new", cwd=clone, status=0)
    assert not list(tmp_path.glob("new/*/real")) and list(tmp_path.glob("new/submissions/*"))
    shutil.unpack_archive(build("sdist", clone), tmp_path / "sdist")
    (sdist,) = (tmp_path / "sdist").iterdir()
    assert not list(sdist.rglob("real"))
    names = names_in(build("wheel", clone))
    assert names == names_in(build("wheel", sdist))
    listed = (ROOT / "grader/frontends/commands/starters.txt").read_text().splitlines()
    starters = {name.partition("/")[2] for name in names if name.startswith("grader_starters/")}
    assert starters == set(listed)

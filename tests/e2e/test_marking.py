"""Marking the temperature example in a browser, from the keyboard, as an assistant would."""

import shutil
import zipfile

import pytest
from browser import PHONE, overflow
from reviewing import reviewing
from support import TEMPERATURE, copy_of, eventually, grade, make_zip, rows, write

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect

RIGHT = (TEMPERATURE / "reference/convert.py").read_text()
WRONG = RIGHT.replace("- 32", "+ 32")
MARKUP = "</pre></script><script>document.title = 'ran'</script>"
CLASS = {"ash_810": RIGHT, "baker_811": WRONG, "orr_812": WRONG, "voss_813": WRONG}
ROSTER = "Student,ID,Section,Assignment 2 (55)\nPoints Possible,,,100\n"
ROSTER += "Ash,810,A,\nBaker,811,B,\nOrr,812,A,\nVoss,813,A,\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = write(copy_of(TEMPERATURE, tmp_path_factory.mktemp("lab")), {"r.csv": ROSTER})
    files = {}
    for number, (who, program) in enumerate(CLASS.items()):
        files[f"{who}_90{number}1_convert.py"] = program
        files[f"{who}_90{number}2_word_search.txt"] = f"Look at each letter. {MARKUP}"
    grade(folder, make_zip(folder / "download.zip", files), "--roster", folder / "r.csv")
    return folder


@pytest.fixture
def lab(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "lab")


@pytest.fixture
def server(lab):
    with reviewing(lab) as started:
        yield started


def arrive(tab, name):
    expect(tab.locator("h1")).to_have_text(name)
    expect(tab.locator("#marks :focus")).to_have_count(1)


def downloaded(tab, name):
    with tab.expect_download() as download:
        tab.click(f"#uploads >> text={name}")
    return download.value.path()


def test_a_section_from_its_first_submission_to_the_uploads(server, visit):
    tab = visit(server.address)
    keys = tab.keyboard
    tab.select_option("[name=section]", "A")
    tab.press("#start", "Enter")
    arrive(tab, "ash")
    for part in (f"Look at each letter. {MARKUP}", "Enter a temperature", "def main"):
        expect(tab.locator("main")).to_contain_text(part)
    keys.type(f"5\n15\n15\n10\nName your steps.\n{MARKUP}")
    expect(tab.locator("#total")).to_have_text("95 / 100")
    keys.press("Control+Enter")

    arrive(tab, "orr")
    expect(tab.locator("#marked")).to_have_text("1 of 3")
    keys.type("5\n16\n1\n1\nsteps")
    for key in ("ArrowDown", "Enter", "Control+Enter"):
        keys.press(key)
    expect(tab.locator("#mark-2-note")).to_have_text("Type a number from 0 to 15.")
    expect(tab.locator("#mark-2")).to_be_focused()
    keys.type("6")
    keys.press("Control+Enter")

    arrive(tab, "voss")
    keys.type("0\n0\n0\n0\n")
    keys.press("Alt+a")
    keys.type("2\n\nHelped others")
    keys.press("Control+Enter")

    expect(tab.locator("#marked")).to_have_text("3 of 3 marked")
    assert [row[1::2] for row in rows(downloaded(tab, "gradebook.csv"))[1:]] == [
        ["810", "95"],
        ["812", "31"],
        ["813", "20"],
    ]
    feedback = zipfile.ZipFile(downloaded(tab, "feedback.zip"))
    assert len(feedback.namelist()) == 3
    assert b"# Name your steps." in feedback.read("orr_812_9021_convert.py")


def test_one_comment_goes_to_a_group_within_a_section(lab, server, visit):
    server.tab("orr_812").save(comment="Late again.")
    tab = visit(server.address)
    tab.select_option("[name=section]", "A")
    tab.locator("#groups h3 a").first.click()
    for said in ("Added to 2 comments.", "Added to 0 comments."):
        tab.fill("#group-text", "Mind the sign.")
        tab.click("text=Add it to all")
        expect(tab.locator("#group-said")).to_have_text(said)
    comments = [row[6] for row in rows(lab / "reports/marks.csv")[1:]]
    assert comments == ["", "", "Late again.\nMind the sign.", "Mind the sign."]

    tab = visit(server.address + "staff/baker_811.html")
    tab.click("text=One comment to all")
    tab.fill("#group-text", "Test it.")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#comment")).to_have_value("Test it.")


def test_a_conflict_is_shown_beside_its_field_and_either_side_can_win(lab, server, visit):
    def saved():
        return rows(lab / "reports/marks.csv")[1][2:4]

    stale = (lab / "reports/marks.csv").read_bytes()
    tab = visit(server.address + "staff/ash_810.html")
    arrive(tab, "ash")
    tab.keyboard.type("4")
    server.tab("ash_810").save(names="1")
    tab.keyboard.type("\n7")
    expect(tab.locator("#mark-1-note")).to_contain_text("changed elsewhere, to “1”")
    server.tab("ash_810").save(readability="2")
    tab.keyboard.press("Enter")
    tab.click("#mark-2-note >> text=Use theirs")
    tab.click("#mark-1-note >> text=Use mine")
    eventually(lambda: saved() == ["4", "2"])
    expect(tab.locator("#mark-2")).to_have_value("2")
    expect(tab.locator("#saving")).to_have_text("Saved")

    (lab / "reports/marks.csv").write_bytes(stale)
    tab.reload()
    tab.click("#mark-1-note >> text=Put it back")
    tab.click("#mark-2-note >> text=Keep the sheet's")
    expect(tab.locator("#saved-over")).to_be_hidden()
    assert saved() == ["4", ""]


def test_a_stopped_server_is_said_and_keeps_the_marker_on_the_page(server, visit):
    tab = visit(server.address + "staff/ash_810.html", viewport=PHONE)
    assert overflow(tab) == overflow(visit(server.address, viewport=PHONE)) == 0
    server.stop()
    tab.fill("#mark-1", "4")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#problem")).to_have_text("Not saved: grader review has stopped.")
    assert tab.url.endswith("ash_810.html")

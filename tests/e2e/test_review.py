"""`grader review`: no mark is lost, the reports follow, and nobody else gets in."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from reviewing import reviewing
from support import (
    DOUBLE,
    DOUBLING,
    HALF_RIGHT,
    assignment,
    eventually,
    grade,
    grader,
    posix_only,
    results,
    rows,
    run,
    write,
)

from grader.pipeline.reports_folder import ReportsFolder

PAIR = "a@example.edu,b@example.edu"
CONFIG = DOUBLING + "rubric: {style: {points: 10}, names: {points: 5}}\n"
ROSTER = "id,Section,Lab 2\nmira,A,\ntam,B,\nlee,A,\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    students = {"mira": HALF_RIGHT, "tam": HALF_RIGHT, "lee": DOUBLE, PAIR: DOUBLE}
    folder = write(
        assignment(tmp_path_factory.mktemp("lab"), CONFIG, **students), {"r.csv": ROSTER}
    )
    grade(folder, "--roster", folder / "r.csv")
    return folder


@pytest.fixture
def lab(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / graded.name)


@pytest.fixture
def server(lab):
    with reviewing(lab) as started:
        yield started


def score(lab, name):
    return results(lab / "reports")[name]["score"]


@pytest.mark.slow
@posix_only
def test_everything_follows_a_mark_even_if_the_server_is_killed_at_once(lab, server):
    for part in ("reference", "submissions"):
        shutil.rmtree(lab / part)
    answer = server.tab("mira").save(style="7,5", names="5", comment="- Good\n=fine")
    server.process.kill()
    assert answer["state"]["score"] == "62.5 / 115"
    assert ["mira", "mira", "7,5", "5", "'- Good\n=fine"] in [
        row[:5] for row in rows(lab / "reports/marks.csv")
    ]
    server.process.communicate()  # its standard error closes when the reports are written
    assert results(lab / "reports")["mira"]["comment"] == "- Good\n=fine"
    for name in ("grades.csv", "gradebook.csv", "index.html", "students/mira.html"):
        assert "62.5" in (lab / "reports" / name).read_text("utf-8")
    assert b"mira.html" in (lab / "reports/feedback.zip").read_bytes()


def test_a_bad_value_is_refused_by_its_field_and_the_rest_are_saved(server):
    tab = server.tab("lee")
    answer = tab.save(style="11", names="4", extension="soon", adjustment="-3")
    assert set(answer["refused"]) == {"style", "extension", "adjustment", "reason"}
    assert answer["refused"]["style"] == "Type a number from 0 to 10."
    assert {name: text for name, text in tab.state["texts"].items() if text} == {"names": "4"}
    assert tab.save(style="10", adjustment="-3", reason="Copied")["state"]["score"] == "111 / 115"
    assert list(tab.save(reason="")["refused"]) == ["reason"]
    assert list(tab.save(comment="See\nmira,,,,,,,,")["refused"]) == ["comment"]


def test_two_tabs_merge_their_fields_and_conflict_over_one(server):
    first, second = server.tab("mira"), server.tab("mira")
    first.save(style="3")
    assert second.save(style="4", names="2")["conflicts"] == ["style"]
    assert (second.state["texts"]["style"], second.state["texts"]["names"]) == ("3", "2")


@pytest.mark.slow
def test_two_servers_and_a_batch_lose_nothing(lab, server):
    def count_up(tab):
        for number in range(30):
            assert not tab.save(comment=f"{tab.state['texts']['comment']} {number}")["conflicts"]

    with reviewing(lab) as other, ThreadPoolExecutor() as pool:
        tabs = [server.tab("mira"), other.tab("tam")]
        with ReportsFolder(lab / "reports").locked():  # as during a long batch
            tabs[0].save(names="1")
        batch = pool.submit(grade, write(lab, {"submissions/new/main.py": DOUBLE}))
        list(pool.map(count_up, tabs))
        batch.result()
        assert server.tab("new").save(names="2")["state"]["progress"] == {"marked": 0, "total": 5}
    found = json.loads(server.text("results.json"))["submissions"]
    assert [own["comment"].split() for own in found[-3::2]] == [list(map(str, range(30)))] * 2


@pytest.mark.slow
def test_marks_that_a_stale_spreadsheet_saves_over_are_shown_and_put_back(lab, server):
    sheet = lab / "reports/marks.csv"
    stale = sheet.read_bytes().replace(b"lee,lee,,", b"lee,lee,9,5")
    server.tab("mira").save(style="3", names="1")
    sheet.write_bytes(stale)
    assert server.tab("mira").state["savedOver"] == {"style": "3", "names": "1"}
    assert "mira: style was `3`" in server.text("results.json")
    assert "no longer holds 2 values" in server.text("")
    server.text("settle", {"restore": True, "count": 2})
    assert "was `3`" not in server.text("results.json")
    assert (score(lab, "mira"), score(lab, "lee")) == (54, 114)


@pytest.mark.slow
def test_a_spreadsheets_own_form_and_columns_are_kept_and_its_mistakes_can_be_mended(lab, server):
    sheet = lab / "reports/marks.csv"
    sheet.write_bytes("id;Mine;style;names\r\nmira;é;99;1\r\nlee;;2;2\r\n".encode("cp1252"))
    tab = server.tab("mira")
    assert tab.state["problems"]["style"] == "Type a number from 0 to 10."
    assert server.fetch("gradebook.csv")[0] == 409
    tab.save(style="9", comment="Très bien")
    server.tab("tam").save(names="1")
    assert sheet.read_bytes().decode("cp1252").splitlines() == [
        "id;Mine;style;names;comment",
        "mira;é;9;1;Très bien",
        "lee;;2;2;",
        "tam;;;1;",
    ]
    assert "mira,A,60" in server.text("gradebook.csv")


@pytest.mark.slow
def test_an_edit_in_the_spreadsheet_alone_reaches_the_reports(lab, server):
    server.text("grades.csv")
    write(lab, {"reports/marks.csv": "id,style,names\nlee,1,1\n"})
    assert eventually(lambda: score(lab, "lee") == 102)


def test_one_partner_gets_a_row_of_their_own(lab, server):
    own = {"partner-1-adjustment": "-15", "partner-1-reason": "Absent"}
    answer = server.tab(PAIR).save(style="10", names="5", **own)
    assert "b@example.edu: 100 / 115" in answer["state"]["steps"]
    server.text("grades.csv")
    assert [who["score"] for who in results(lab / "reports")[PAIR]["students"]] == [115, 100]
    assert "Absent" not in server.text(f"students/{PAIR}.html")


@pytest.mark.slow
def test_a_named_sheet_stays_the_record(lab):
    write(lab, {"ta.csv": "id,style,names\nmira,1,\n"})
    grade(lab, "--marks", lab / "ta.csv")
    with reviewing(lab) as server:
        server.tab("mira").save(style="2", names="3")
    assert grade(lab, "--marks", lab / "ta.csv")["mira"]["score"] == 55


@pytest.mark.slow
def test_marks_saved_beside_a_named_sheet_outlast_naming_it_again(lab):
    write(lab, {"ta.csv": "id,style,names\nmira,1,1\n", "new.csv": "id,style,names\nmira,2,2\n"})
    grade(lab, "--marks", lab / "ta.csv")
    with reviewing(lab) as server:
        server.tab("lee").save(style="4", names="3")
    for sheet, miras in (("ta.csv", 52), ("ta.csv", 52), ("new.csv", 54)):
        found = grade(lab, "--marks", lab / sheet)
        assert (found["mira"]["score"], found["lee"]["score"]) == (miras, 107)


@pytest.mark.slow
def test_the_first_named_sheet_takes_the_place_of_earlier_marking(lab):
    with reviewing(lab) as server:
        server.tab("lee").save(style="4", names="3")
    write(lab, {"ta.csv": "id,style,names\nlee,1,1\n"})
    assert [grade(lab, "--marks", lab / "ta.csv")["lee"]["score"] for _ in range(2)] == [102, 102]


def test_marks_for_files_that_have_since_been_replaced_are_refused(lab, server):
    tab = server.tab("mira")
    grade(write(lab, {"submissions/mira/main.py": DOUBLE}))
    status, said = server.fetch(tab.path, tab.request({"style": "1"}))
    assert (status, b"Reload" in said) == (409, True)


def test_only_the_printed_link_gets_in(lab, server):
    root, token, _ = server.address.rsplit("/", 2)
    tab = server.tab("mira")
    save = tab.path, tab.request({"style": "1"})
    refused = [
        server.fetch("/", address=root),
        server.fetch(f"/{token[:-1]}/", address=root),
        server.fetch("/%C3%A9/", address=root),
        server.fetch("", Host="grades.example.edu"),
        server.fetch(*save, Origin="http://grades.example.edu"),
        server.fetch(*save, Origin="null"),
    ]
    assert [status for status, _ in refused] == [403] * 6
    outside = ["..%2Fconfig.yaml", "staff/..%2F..%2Fconfig.yaml", ".record/config.json", "r.csv"]
    assert [server.fetch(path)[0] for path in outside] == [404] * 4
    assert server.tab("mira").state["texts"]["style"] == ""
    assert server.fetch(*save, Origin=root)[0] == 200


def test_without_reports_it_says_what_to_do(tmp_path):
    assert "Run `grader grade` first" in grader("review", cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_no_other_command_imports_the_server(lab):
    imported = run([sys.executable, "-X", "importtime", "-m", "grader", "grade"], cwd=lab).stderr
    assert ("jinja2" in imported, "flask" in imported, "waitress" in imported) == (
        True,
        False,
        False,
    )

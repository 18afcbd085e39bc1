"""The pages, as their readers use them."""

import io
import re
import shlex
import shutil
import sys
import zipfile

import pytest
from browser import PHONE, overflow
from support import (
    COMMAND,
    DOUBLE,
    DOUBLING,
    HALF_RIGHT,
    REFERENCE,
    ROOT,
    assignment,
    check_source,
    edited,
    grade,
    grader,
    make_zip,
    run,
    write,
)

ESSAY = DOUBLING + "rubric: {clarity: {points: 20, file: essay.txt, about: Is it clear?}}\n"
WIDE = "input()\nprint('The answer, in a sentence that goes on for rather a long way, is', 4)"


def word_file(text):
    data, space = io.BytesIO(), "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f'<w:document xmlns:w="{space}"><w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p>'
    return make_zip(data, {"word/document.xml": body + "</w:body></w:document>"}).getvalue()


def text_of(folder, page):
    return (folder / f"reports/{page}.html").read_text("utf-8")


def test_prose_is_shown_however_it_was_saved(tmp_path):
    text = "Zoë\u2019s\u00a0plan"
    files = {
        "utf8/essay.txt": text.encode("utf-8-sig"),
        "windows/essay.txt": text.encode("cp1252"),
        "notepad/essay.txt": text.encode("utf-16"),
        "word/Essay.docx": word_file(text),
        "renamed/essay.txt": word_file(text),
        "other/my answer.md": text.encode(),
    }
    names = [name.partition("/")[0] for name in files]
    assignment(tmp_path, ESSAY, **dict.fromkeys([*names, "pdf", "broken", "none"], DOUBLE))
    unshown = {"pdf/essay.pdf": b"%PDF-1.4", "broken/essay.docx": word_file("<")}
    grade(write(tmp_path / "submissions", files | unshown).parent)
    assert [name for name in names if text not in text_of(tmp_path, f"staff/{name}")] == []
    assert "as essay.pdf, which cannot be shown" in text_of(tmp_path, "staff/pdf")
    assert "as essay.docx, which cannot be shown" in text_of(tmp_path, "staff/broken")
    assert "It was not handed in." in text_of(tmp_path, "staff/none")


def test_a_crash_on_a_hidden_case_marks_its_line_for_staff_only(tmp_path):
    config = "program: main.py\ncases: [{input: 2}, {input: 0, hidden: true}]"
    grade(assignment(tmp_path, config, mira="n = int(input())\nprint(2 * n * n // n)"), "--quick")
    staff = text_of(tmp_path, "staff/mira")
    assert '<li id="f0-2"><mark class="flagged">' in staff
    assert '<a href="#f0-2">main.py, line 2</a>' in staff
    assert "line 2" not in text_of(tmp_path, "students/mira")


def test_an_ungraded_page_claims_no_score_and_a_criterion_says_what_it_asks(tmp_path):
    files = {"submissions/two/a.py": "1", "submissions/two/b.py": "2"}
    files["reports/marks.csv"] = "id,clarity\nmira,15\n"
    grade(write(assignment(tmp_path, ESSAY, mira=DOUBLE), files))
    assert not re.search(r"Passed \d|0 / ", text_of(tmp_path, "students/two"))
    page = text_of(tmp_path, "students/mira")
    assert "Is it clear?" in page
    assert "✗" not in page


@pytest.mark.slow
def test_one_missing_try_is_one_finding(tmp_path):
    body = "a = int(input())\nb = int(input())\nprint(a // b)\n"
    careful = "try:\n" + re.sub("(?m)^(?=.)", "    ", body) + "except Exception:\n    print('No.')"
    config = """
        program: main.py
        groups:
          plain: {points: 70, cases: [{input: [8, 2]}]}
          bad: {points: 30, cases: [{input: [x, 2]}, {input: [8, y]}, {input: [8, 0]}]}
        """
    assignment(tmp_path, config, careful)
    (finding,) = check_source(tmp_path, body)["findings"]
    assert (finding["cost"], [place["line"] for place in finding["places"]]) == (30, [1, 2, 3])
    assert "ZeroDivisionError at line 3" in finding["message"]
    assert len(check_source(tmp_path, body.replace("a // b", "c"))["findings"]) == 2


@pytest.mark.slow
def test_yours_has_no_period_that_was_not_printed(tmp_path):
    program = edited(REFERENCE, "not found.", "not found")
    program = edited(program, "cells = find(grid, word)", "cells = None")
    write(tmp_path, {"word_search.py": program})
    shown = grader("-C", ROOT, "check", tmp_path, "--case", "east-1", status=1).stdout
    assert re.search(r"(?m)\| Word '\w+' not found$", shown)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Cleo's file is misnamed, two are called Chen Baker, and a partner has her own score."""
    folder = assignment(tmp_path_factory.mktemp("lab"), ESSAY, cleo_marchbanks="", wide=WIDE)
    (folder / "submissions/cleo_marchbanks/main.py").unlink()
    files = {
        "submissions/cleo_marchbanks/Main (1).py": HALF_RIGHT,
        "submissions/a@example.edu,b@example.edu/main.py": DOUBLE,
        "submissions/two/a.py": "1",
        "submissions/two/b.py": "2",
        "more/Chen Baker_71_assignsubmission_file/main.py": DOUBLE,
        "more/Chen Baker_72_assignsubmission_file/main.py": "1 / 0",
    }
    grade(write(folder, files))
    marks = "id,clarity,adjustment,reason\na@example.edu,20,-60,absent\nChen Baker_71,0,,\n"
    grade(write(folder, {"reports/marks.csv": "id\n"}), folder / "more")
    grade(write(folder, {"reports/marks.csv": marks}), folder / "more")
    return folder


def shown_ids(tab):
    return [row.get_attribute("data-id") for row in tab.locator("#class tbody tr:visible").all()]


@pytest.mark.slow
def test_the_class_table_is_searched_filtered_and_sorted(lab, visit):
    tab = visit(lab / "reports/index.html")
    bakers = ["Chen Baker_71", "Chen Baker_72"]
    searches = {"Cleo Marchbanks": ["cleo_marchbanks"], "page": [], "Baker, Chén": bakers}
    for words, found in searches.items():
        tab.fill("#search", words)
        assert shown_ids(tab) == found
    tab.click("#class >> text=Chen Baker (Chen Baker_72)")
    tab.go_back()
    assert (tab.input_value("#search"), shown_ids(tab)) == ("Baker, Chén", bakers)
    tab.locator("#groups h3 a", has_text=re.compile("crash", re.IGNORECASE)).click()
    assert shown_ids(tab) == ["Chen Baker_72"]
    tab.select_option("[name=mistake]", "")
    tab.click("#class button >> text=Score")
    assert shown_ids(tab)[:2] == ["two", "Chen Baker_72"]


@pytest.mark.slow
def test_the_class_page_leads_with_the_ungraded_and_counts_only_final_scores(lab, visit):
    tab = visit(lab / "reports/index.html")
    assert tab.locator(".pile").first.inner_text().startswith("Not graded (1)\n\ntwo:")
    assert tab.inner_text(".score") == "median 100 / 120"  # of 60, 100 and 120
    assert "a@example.edu has 60 / 120" in tab.inner_text("#class")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["index", "students/wide", "staff/wide", "staff/two"])
def test_pages_fit_a_phone_follow_dark_mode_and_fetch_nothing(lab, visit, page):
    tab = visit(lab / f"reports/{page}.html", viewport=PHONE, color_scheme="dark")
    assert overflow(tab) == 0
    assert tab.locator("[src], link, [href^=http]").count() == 0
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"


@pytest.mark.slow
def test_on_a_phone_yours_is_in_view_and_the_score_table_has_room(lab, visit):
    tab = visit(lab / "reports/students/wide.html", viewport=PHONE)
    yours = tab.locator(".actual").first.bounding_box()
    assert yours["x"] + yours["width"] <= PHONE["width"]
    assert tab.locator("#scores td").first.bounding_box()["width"] > 150


@pytest.mark.slow
def test_one_repeated_failure_prints_once(tmp_path, visit):
    cases = ", ".join(f"{{input: {number}}}" for number in range(40))
    grade(assignment(tmp_path, f"program: main.py\ncases: [{cases}]", mira="input()\nprint('no')"))
    printed = visit(tmp_path / "reports/students/mira.html").pdf()
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1


@pytest.mark.slow
def test_each_pages_command_repeats_its_case(lab, visit, packaged, tmp_path):
    def repeated(page, folder):
        program, *words = shlex.split(visit(page).locator(".command").first.inner_text())
        done = run([*{"python": [sys.executable], "grader": COMMAND}[program], *words], cwd=folder)
        assert done.returncode == 1, done.stderr
        return done.stdout.splitlines()[0]

    home = shutil.copytree(lab / "submissions/cleo_marchbanks", tmp_path / "home")
    zipfile.ZipFile(packaged("student", lab)).extractall(home)
    grader("-C", lab, "check", "Main (1).py", "--page", "own.html", cwd=home, status=1)
    pages = {
        lab / "reports/students/cleo_marchbanks.html": home,
        lab / "reports/staff/cleo_marchbanks.html": lab,
        home / "own.html": home,
    }
    assert {repeated(*pair) for pair in pages.items()} == {"Case case-2: wrong-output"}
    assert repeated(lab / "reports/staff/Chen Baker_72.html", lab) == "Case case-1: crash"

"""No hidden case reaches a student, and no student's text reaches a CI system as a command."""

import zipfile

import pytest
from support import DOUBLE, assignment, grade, grader, refusal, write

INPUT, ANSWER = "8675309", "17350618"
VISIBLE = "cases: [{input: 4}]\n"


def kit_of(folder, config, files=None):
    write(assignment(folder, "program: main.py\n" + config), files or {})
    grader("-C", folder, "package", "student", "--out", folder / "kit.zip", status=0)
    with zipfile.ZipFile(folder / "kit.zip") as kit:
        return b"".join(map(kit.read, kit.namelist())).decode(errors="replace")


@pytest.mark.parametrize(
    ("config", "files"),
    [
        (
            f"""groups:
  open: {{points: 1, cases: [{{input: 4}}]}}
  shut: {{points: 1, expect: "{ANSWER}", hint: "{INPUT}", cases: [{{input: {INPUT}, hidden: true}}]}}""",  # noqa: E501
            {},
        ),
        (
            VISIBLE + f"replies: [{{when: '{INPUT}', expect: '{ANSWER}'}}, {{compare: number}}]",
            {"testcases/hidden/a.in": INPUT},
        ),
        (VISIBLE + f"replies: [{{when: '4|{INPUT}'}}]", {"testcases/hidden/a.in": INPUT}),
        (VISIBLE, {"testcases/Hidden_tests/a.in": INPUT}),
    ],
    ids=["a group", "a reply", "a shared reply", "a folder in other words"],
)
def test_the_kit_holds_nothing_of_a_hidden_case(tmp_path, config, files):
    everything = kit_of(tmp_path, config, files)
    assert (INPUT in everything, ANSWER in everything) == (False, False)


def test_the_kit_does_hold_a_visible_case(tmp_path):
    assert ANSWER in kit_of(tmp_path, f"cases: [{{input: {INPUT}}}]")


@pytest.mark.parametrize(
    "listing", ["kit: [testcases/hidden/a.out]", "kit: [copy.txt]", "files: [testcases]"]
)
def test_a_hidden_file_cannot_be_listed(tmp_path, listing):
    answer = f"Number: {ANSWER}\n"
    files = {"testcases/hidden/a.in": INPUT, "testcases/hidden/a.out": answer, "copy.txt": answer}
    command = "package", "student", "--out", tmp_path / "kit.zip"
    assert "away" in refusal(tmp_path, VISIBLE + listing, DOUBLE, files, command)


def test_a_trial_of_one_hidden_group_stays_hidden(tmp_path):
    write(assignment(tmp_path, tam="print(input())"), {"testcases/hidden/edges/a.in": INPUT})
    grade(tmp_path, "--cases", tmp_path / "testcases/hidden/edges")
    assert INPUT not in (tmp_path / "reports/students/tam.html").read_text()
    assert INPUT in (tmp_path / "reports/staff/tam.html").read_text()


@pytest.mark.parametrize(
    "command", [["check"], ["check", "--format=junit"], ["check", "--format=json"], ["pytest"]]
)
def test_a_program_issues_no_command_to_a_ci_system(tmp_path, command):
    folder = assignment(tmp_path, one="print('##[error]a ##vso[b]')\nraise KeyError('##[error]c')")
    said = grader("-C", folder, *command, folder / "submissions/one", status=1).stdout
    assert ("[error]" in said, "##[" in said, "##vso[" in said) == (True, False, False)

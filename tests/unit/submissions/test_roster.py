"""No score reaches another's row."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submissions.info import Student
from grader.submissions.roster import Roster

# Small alphabets, so that names often differ by one sign or by where a word ends.
SCRIPTS = ["anle", "aáàe", "रमाि", "มาลี", "аий", "علي", "αάν", "கமாி"]


@st.composite
def people(draw):
    word = st.text(draw(st.sampled_from(SCRIPTS)), min_size=1, max_size=3)
    return draw(st.lists(st.tuples(word, word), min_size=2, max_size=30, unique=True))


@settings(max_examples=200)
@given(people(), st.sampled_from(["Brightspace", "Moodle", ""]))
def test_a_sure_match_is_always_the_students_own_row(everyone, platform):
    listed = everyone[::2]
    lines = [f"{number},{first},{last}" for number, (first, last) in enumerate(listed)]
    roster = Roster(Path("r.csv"), "\n".join(["id,First name,Last name", *lines]).encode())
    for person in everyone:
        match = roster.find(Student(" ".join(person), platform=platform, platform_id="9999"))
        own = [listed.index(person) + 2] if person in listed else []
        assert (list(match.rows) if match.is_sure else []) == own


@pytest.mark.parametrize("folder", ["mira_voss", "Voss, Mira", "voss-mira", "812", "0812"])
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_folder_finds_its_row_however_the_sheet_was_saved(folder, encoding):
    roster = Roster(Path("r.csv"), "id,name\n812.0,Mira Voss\n813.0,Zoë Voss\n".encode(encoding))
    assert roster.find(Student(folder, id=folder))[:2] == ({2}, True)
    assert roster.name(3) == "Zoë Voss"

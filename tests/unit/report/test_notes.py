from grader.notes import ListKind, NoteKind
from grader.report.notes import HEADINGS, SENTENCES


def test_every_kind_has_its_words():
    assert (set(SENTENCES), set(HEADINGS)) == (set(NoteKind), set(ListKind))

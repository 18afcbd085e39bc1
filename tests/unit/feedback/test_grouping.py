from grader.feedback.fixes.messages import WORDINGS
from grader.feedback.grouping import Member, groups_of
from grader.results import Finding, FindingKind, Fix, FixKind, Location

FIX = Fix(FixKind.OFF_BY_ONE, Location("a.py", 1), "Look.", "a", "b", habit="are off by one")


def member(name, kind, likeness, fixes=(), students=1):
    return Member(name, students, [Finding(kind, "Wrong.", likeness=likeness, fixes=fixes)])


def test_groups_come_largest_first_and_count_partners():
    groups = groups_of(
        [
            member("a", FindingKind.CRASH, "KeyError"),
            member("b", FindingKind.WRONG_OUTPUT, "1"),
            member("c", FindingKind.WRONG_OUTPUT, "1", students=2),
            member("d", FindingKind.WRONG_OUTPUT, "2"),
            member("e", FindingKind.CRASH, "IndexError", (FIX,)),
            member("f", FindingKind.SLIP, "wording", students=2),
        ]
    )
    assert [(group.title, group.members) for group in groups] == [
        ("3 students give the very same wrong answers", ("b", "c")),
        ("2 students word the output differently", ("f",)),
        ("1 student is off by one", ("e",)),
        ("1 student crashes with KeyError", ("a",)),
    ]


def test_every_kind_of_fix_has_its_words():
    assert set(WORDINGS) == set(FixKind)

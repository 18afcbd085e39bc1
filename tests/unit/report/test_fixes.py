from grader.report.fixes import told
from grader.results import Finding, FindingKind, Fix, FixKind, Location


def test_a_case_is_named_only_where_the_fix_does_not_win_the_one_on_show():
    fix = Fix(FixKind.NAME, Location("a.py", 1), "Look.", "", "", example="big")
    finding = Finding(FindingKind.WRONG_OUTPUT, "Wrong.", example="big", fixes=(fix, fix))
    assert told(finding) == {"Look.": [fix]}
    assert list(told(finding._replace(example="small"))) == [
        "Look. That includes big, but not small."
    ]

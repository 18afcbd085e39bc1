import pytest

from grader.hooks import Cause, Evidence, Part
from grader.judge.inquiry import Inquiry
from grader.results import Verdict


def case(name, tag, *symptoms, group="any"):
    verdict = Verdict.WRONG_OUTPUT if any(symptoms) else Verdict.PASSED
    parts = [Part(frozenset({tag}), symptom) for symptom in symptoms]
    return Evidence(name, group, verdict, None, parts)


@pytest.mark.parametrize(
    ("controls", "odd_ones", "blamed"),
    [
        ([""] * 8, ["low", ""], {"odd-0"}),
        ([""] * 7, ["low", "low"], set()),
        ([""] * 8 + ["low"], ["low", "low"], set()),
        ([""] * 8 + ["high"], ["low", ""], set()),
        ([""] * 8 + ["high"], ["low", "low"], {"odd-0", "odd-1"}),
    ],
)
def test_a_tag_is_blamed_only_by_contrast(controls, odd_ones, blamed):
    evidence = [case(f"even-{n}", "even", symptom) for n, symptom in enumerate(controls)]
    evidence += [case(f"odd-{n}", "odd", symptom) for n, symptom in enumerate(odd_ones)]
    assert {clue.case for clue in Inquiry(evidence).only_with("odd", "even")} == blamed


def test_a_cause_excuses_only_what_it_wholly_explains_outside_its_groups():
    inquiry = Inquiry(
        [
            case("home", "any", "low", group="sums"),
            case("away", "any", "low"),
            case("mixed", "any", "low", "high"),
        ]
    )
    cause = Cause("low", "Too low by {gap}.", "Add more.", ("sums",))
    inquiry.blame(cause, inquiry.unexplained("low"), gap="one")
    (mistake,) = inquiry.mistakes()
    assert mistake.message == "Too low by one."
    assert (mistake.cases, mistake.excuses) == ({"home", "away"}, {"away"})

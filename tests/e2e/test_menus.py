"""`compare: number`, where the reference shows a menu again and again."""

import pytest
from support import assignment, edited, grade

MENU = r"1. Add\n2. Show\n3. Quit"
BANK = f"""
total = 100
while True:
    print("{MENU}")
    choice = input("Choice: ")
    if choice == "1":
        amount = int(input("Amount: "))
        if amount < 0:
            print("Invalid amount.")
        else:
            total += amount
    elif choice == "2":
        print("Total:", total)
    elif choice == "3":
        print("Goodbye!")
        break
    else:
        print("Invalid choice.")
"""
CASES = {"show": "2, 3", "add": "1, 50, 2, 3", "negative": "1, -5, 2, 3", "invalid": "9, 3"}
REFUSAL, LOOP = 'print("Invalid choice.")', "while True:\n"
REWORDED = {
    "no_dots": ('amount."', 'amount"', 'choice."', 'choice"'),
    "own_words": ("Invalid choice.", "Please pick 1 to 3"),
    "own_menu": ("Quit", "Exit"),
    "no_farewell": ('print("Goodbye!")', "pass"),
    "banner": (LOOP, 'print("Welcome")\n' + LOOP),
}
WRONG = {
    "silent": ((REFUSAL, "pass"), ["invalid"]),
    "gives_up": ((REFUSAL, REFUSAL + "; break"), ["invalid"]),
    "silent_on_amount": (('print("Invalid amount.")', "pass"), ["negative"]),
    "subtracts": (("+=", "-="), ["add"]),
}


def changed(source, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        source = source.replace(old, new)
    return source


def failures(folder, cases, reference, **programs):
    listed = ", ".join(f"{{name: {name}, input: [{typed}]}}" for name, typed in cases.items())
    config = f"program: main.py\npresentation: strict\ncompare: number\ncases: [{listed}]"
    graded = grade(assignment(folder, config, reference, **programs), "--quick")
    return {
        name: [case["name"] for case in result["cases"] if case["verdict"] != "passed"]
        for name, result in graded.items()
    }


@pytest.mark.parametrize(
    ("edits", "first"),
    [
        ((), ""),
        ((MENU, "[1] Add  [2] Show  [3] Quit"), ""),
        ((MENU, "Press 1 to Add, 2 to Show or 3 to Quit"), ""),
        (("total = 100", 'total = 100\nprint("Hello", input("Name: "))'), "Mira, "),
    ],
    ids=["lines", "one line", "a sentence", "after a question"],
)
def test_wording_is_free_but_a_message_is_needed(tmp_path, edits, first):
    reference = changed(BANK, edits)
    programs = {name: changed(reference, own) for name, own in REWORDED.items()}
    programs |= {name: changed(reference, own) for name, (own, _) in WRONG.items()}
    cases = {name: first + typed for name, typed in CASES.items()}
    expected = {name: [] for name in REWORDED} | {name: own for name, (_, own) in WRONG.items()}
    assert failures(tmp_path, cases, reference, **programs) == expected


@pytest.mark.parametrize("refusal", ['print(choice, "is no choice")', 'print("Only 1 to 3!")'])
def test_a_number_in_the_refusal_is_no_answer(tmp_path, refusal):
    reference, silent = (edited(BANK, REFUSAL, new) for new in (refusal, "pass"))
    found = failures(tmp_path, CASES, reference, right=BANK, silent=silent)
    assert found == {"right": [], "silent": ["invalid"]}


def test_a_menu_of_letters(tmp_path):
    letters = (MENU, r"a) Add\nb) Show\nc) Quit", '"1"', '"a"', '"2"', '"b"', '"3"', '"c"')
    reference = changed(BANK, letters)
    cases = {"show": "b, c", "add": "a, 50, b, c", "invalid": "x, c"}
    programs = {name: changed(reference, own) for name, own in REWORDED.items()}
    assert not any(failures(tmp_path, cases, reference, **programs).values())


@pytest.mark.slow
def test_an_answer_that_also_stands_above_the_menu(tmp_path):
    above = edited(BANK, LOOP, LOOP + '    print("Total:", total)\n')
    at_first = edited(BANK, LOOP, 'print("Total:", total)\n' + LOOP)
    programs = {"right": edited(above, "Quit", "Exit"), "wrong": edited(above, "+=", "-=")}
    assert failures(tmp_path / "a", CASES, above, **programs) == {"right": [], "wrong": ["add"]}
    assert failures(tmp_path / "b", CASES, BANK, right=at_first) == {"right": []}


def test_words_that_are_the_only_answer_still_count(tmp_path):
    reference = edited(BANK, "total += amount", 'print("Odd" if amount % 2 else "Even")')
    cases = {"show": "2, 3", "odd": "1, 7, 3", "even": "1, 8, 3"}
    right, wrong = edited(reference, "Quit", "Exit"), edited(reference, '"Even"', '"Odd"')
    found = failures(tmp_path, cases, reference, right=right, wrong=wrong)
    assert found == {"right": [], "wrong": ["even"]}


def test_a_refusal_may_name_the_choices_in_place_of_the_menu(tmp_path):
    shown = f'print("{MENU}")\n'
    once = edited(BANK, f"{LOOP}    {shown}", shown + LOOP)
    reminds = edited(once, "Invalid choice.", "No! Press 1 to add, 2 to show or 3 to quit.")
    assert failures(tmp_path, CASES, BANK, reminds=reminds) == {"reminds": []}

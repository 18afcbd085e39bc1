import ast

import pytest

from grader.feedback.syntax import repairs

PROGRAM = """\
def mean(values):
    total = 0
    for value in values:
        total += value
    return total / len(values)


marks = [int(word) for word in input("Marks: ").split()]
names = {"low": 40, "high": 70}
if len(marks) == 0:
    print("No marks")
elif mean(marks) >= names["high"] and marks[0] > 0:
    print("Mean:", mean(marks))  # the best
else:
    print(f"Only {mean(marks)}" + "!")
while marks != []:
    marks.pop()
"""


@pytest.mark.parametrize(
    "edits",
    [
        {"def mean(values):": "def mean(values)"},
        {"in values:": "in values"},
        {"in values:": "in values;"},
        {"else:": "else"},
        {"== 0": "= 0"},
        {"elif": "else if"},
        {"elif": "Elif"},
        {">=": "=>"},
        {" and ": " && "},
        {"len(values)": "len(values"},
        {"len(values)": "len(values))"},
        {".split()]": ".split()"},
        {".split()]": ".split())"},
        {'"No marks")': '"No marks)'},
        {'"No marks")': "\"No marks')"},
        {'"No marks"': "\u201cNo marks\u201d"},
        {'print("No marks")': 'print "No marks"'},
        {'"Mean:", mean': '"Mean:" mean'},
        {"mean(marks))  #": "mean(marks)  #"},
        {"40, ": "40 "},
        {"70}": "70"},
        {"        total +=": "    total +="},
        {"    return": "     return"},
        {"        total +=": "\ttotal +="},
        {"{mean(marks)}": "{mean(marks)"},
        {"!= []": "=! []"},
        {"def mean": "mean"},
        {'input("Marks: ")': 'input(Marks: ")'},
        {"in values:": "in values", "else:": "else"},
        {"== 0:": "= 0"},
        {'"No marks")': '"No marks'},
        {"len(values)": "len(values", "!= []:": "!= []"},
        {"def mean(values):": "def mean(values)", "total = 0": "total = 0)"},
    ],
    ids=lambda edits: " and ".join(edits.values()),
)
def test_a_token_or_two_bring_the_program_back(edits):
    broken = PROGRAM
    for old, new in edits.items():
        assert broken.count(old) == 1
        broken = broken.replace(old, new)
    pairs = enumerate(zip(PROGRAM.split("\n"), broken.split("\n"), strict=True), 1)
    spoiled = [number for number, (right, wrong) in pairs if right != wrong]
    found = repairs("main.py", broken.encode())
    assert ast.dump(ast.parse(PROGRAM)) in [ast.dump(ast.parse(repair.data)) for repair in found]
    assert [place.line for place in found[0].places] == spoiled


def test_prose_is_not_repaired():
    assert repairs("main.py", b"I could not get it to work, and so\nhere is what I tried\n") == []

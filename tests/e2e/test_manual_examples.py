"""What the pages on writing an assignment say passes or fails, does."""

import re

import pytest
from support import ROOT, assignment, check, check_source, write

from grader.assignment import config

DOCS = ROOT / "docs"
PAGES = ("authoring", "cases", "case-files", "dialogs", "rules")
SECTIONS = {
    section.partition("\n")[0]: dict(re.findall(r"(?s)```\w+\n# ([^\n]+)\n(.*?)```", section))
    for page in PAGES
    for section in (DOCS / f"{page}.md").read_text().split("\n## ")
    if "# passes: " in section
}
ROWS = [
    (section.partition("\n")[0], *(cell.strip().strip("`") for cell in row.split("|")[1:-1]))
    for section in (DOCS / "comparisons.md").read_text().split("\n## ")
    for row in section.splitlines()
    if row.endswith(("| passes |", "| fails |"))
]


@pytest.mark.slow
@pytest.mark.parametrize("title", SECTIONS)
def test_an_example(tmp_path, title):
    blocks = SECTIONS[title]
    program = re.search(r"program: (\S+)", blocks["config.yaml"])[1]
    files = {name: text for name, text in blocks.items() if ": " not in name}
    if not any(name.endswith(".out") for name in files):
        files.setdefault(f"reference/{program}", blocks[f"passes: {program}"])
    write(tmp_path, files)
    for claim in ("passes", "fails"):
        result = check(tmp_path, write(tmp_path / claim, {program: blocks[f"{claim}: {program}"]}))
        assert (result["status"], result["score"] == result["max_score"]) == (
            "graded",
            claim == "passes",
        )


@pytest.mark.slow
@pytest.mark.parametrize(("compare", "typed", "wanted", "printed", "setting", "claim"), ROWS)
def test_a_row_of_the_comparisons(tmp_path, compare, typed, wanted, printed, setting, claim):
    settings = f"program: main.py\ncompare: {compare}\ncases: [{{input: '{typed}'}}]\n{setting}"
    if claim == "fails":  # so that no slip is mended
        settings += "\npresentation: strict"
    reference = f"input()\nprint('{wanted}')"
    if compare == "number" and typed:  # an answer has to depend on the input
        reference = f"print('{wanted}' if input() == '{typed}' else 1 / 0)"
    result = check_source(assignment(tmp_path, settings, reference), f"input()\nprint('{printed}')")
    assert result["score"] == (100 if claim == "passes" else 0)


def test_every_key_has_a_row():
    rows = re.findall(r"(?m)^\| `(\w+)` \|", (DOCS / "config.md").read_text())
    rows += re.findall(r"(?m)^\| `(\w+)` \|", (DOCS / "rules.md").read_text())
    records = [kind for kind in vars(config).values() if hasattr(kind, "_fields")]
    keys = {key for kind in records if kind is not config.Amount for key in kind._fields}
    assert keys - set(rows) == set()

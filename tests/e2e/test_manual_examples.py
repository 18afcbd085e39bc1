"""What the manual says passes or fails, does. Its links lead somewhere, and its lists are whole."""

import re

import pytest
from support import ROOT, assignment, check, check_source, grader, write

from grader.assignment import config
from grader.results import FindingKind, FixKind, Verdict

DOCS = ROOT / "docs"
PAGES = ("authoring", "cases", "case-files", "dialogs", "rules")
SECTIONS = {
    section.partition("\n")[0]: dict(re.findall(r"(?s)```\w+\n# ([^\n]+)\n(.*?)```", section))
    for page in PAGES
    for section in (DOCS / f"{page}.md").read_text("utf-8").split("\n## ")
    if "# passes: " in section
}
ROWS = [
    (section.partition("\n")[0], *(cell.strip().strip("`") for cell in row.split("|")[1:-1]))
    for section in (DOCS / "comparisons.md").read_text("utf-8").split("\n## ")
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
    rows = re.findall(r"(?m)^\| `(\w+)` \|", (DOCS / "config.md").read_text("utf-8"))
    rows += re.findall(r"(?m)^\| `(\w+)` \|", (DOCS / "rules.md").read_text("utf-8"))
    records = [kind for kind in vars(config).values() if hasattr(kind, "_fields")]
    keys = {key for kind in records if kind is not config.Amount for key in kind._fields}
    assert keys - set(rows) == set()


def test_every_option_has_a_row_and_no_other():
    overview = grader("--help").stdout
    commands = re.findall(r"(?m)^    (\w+) ", overview)
    helps = overview + "".join(grader(command, "--help").stdout for command in commands)
    page = (DOCS / "commands.md").read_text("utf-8")
    assert set(re.findall(r"(?m)^\| `(\w+)", page.partition("## Options")[0])) == set(commands)
    assert set(re.findall(r"`(--[a-z-]+)", page)) == set(re.findall(r"--[a-z-]+", helps))


@pytest.mark.parametrize(
    ("kinds", "page"), [(Verdict, "results"), (FindingKind, "results"), (FixKind, "fixes")]
)
def test_every_code_is_named(kinds, page):
    named = set(re.findall(r"`([a-z-]+)`", (DOCS / f"{page}.md").read_text("utf-8")))
    assert {kind.value for kind in kinds if kind is not FindingKind.OWN} - named == set()


def anchors_of(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]:
        for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"))
    assert set(listed) == {page.name for page in DOCS.glob("*.md")}

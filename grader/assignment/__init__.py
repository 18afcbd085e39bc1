"""An assignment folder, read and validated once."""

from pathlib import Path
from typing import NamedTuple

from grader.assignment.cases import CaseSpec, read_cases, read_loose_cases
from grader.assignment.config import Config


class Assignment(NamedTuple):
    """The first stage: what the author wrote, before anything has run."""

    folder: Path
    config: Config
    cases: tuple[CaseSpec, ...]
    given_files: dict[str, bytes]

    @property
    def reference(self) -> Path:
        return self.folder / (self.config.reference or f"reference/{self.config.program}")

    @property
    def judge_path(self) -> Path | None:
        return self.folder / self.config.judge if self.config.judge else None


def load_without_cases(folder: Path) -> Assignment:
    from grader.assignment.validation import read_config

    config = read_config(folder / "config.yaml")
    given_files = {Path(name).name: (folder / name).read_bytes() for name in config.files}
    return Assignment(folder, config, (), given_files)


def load_assignment(folder: Path, cases_folder: Path | None = None) -> Assignment:
    assignment = load_without_cases(folder)
    if cases_folder:
        return with_loose_cases(assignment, cases_folder)
    return assignment._replace(cases=read_cases(folder, assignment.config))


def with_loose_cases(assignment: Assignment, cases_folder: Path) -> Assignment:
    """`--cases`: those cases alone, by content. Of the rules only penalties remain."""
    config = assignment.config
    rules = tuple(rule for rule in config.rules if not rule.points)
    config = config._replace(presentation="ignore", rules=rules, rubric={})
    return assignment._replace(config=config, cases=read_loose_cases(cases_folder, config))

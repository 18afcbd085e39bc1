"""An assignment folder, read and validated once."""

from pathlib import Path
from typing import NamedTuple

from grader.assignment.cases import CaseSpec
from grader.assignment.config import Config
from grader.assignment.suite import Case


class Assignment(NamedTuple):
    """The first stage: what the author wrote, before anything has run."""

    folder: Path
    config: Config
    cases: tuple[CaseSpec, ...]
    given_files: dict[str, bytes]
    is_trial: bool = False  # its cases come from --cases
    is_packaged: bool = False  # it came out of a zip, which has nowhere to remember a suite
    # In the kit, which has no reference: finished cases, to show how the reference talks.
    examples: tuple[Case, ...] = ()

    @property
    def reference(self) -> Path:
        return self.folder / (self.config.reference or f"reference/{self.config.program}")

    def reference_of(self, program: str) -> Path:
        is_main = program == self.config.program
        return self.reference if is_main else self.reference.with_name(program)

    @property
    def judge_path(self) -> Path | None:
        return self.folder / self.config.judge if self.config.judge else None


def load_without_cases(folder: Path) -> Assignment:
    return load_assignment(folder, with_cases=False)


def load_assignment(
    folder: Path, cases_folder: Path | None = None, with_cases: bool = True
) -> Assignment:
    from grader.assignment.given import given_paths
    from grader.assignment.reading import read_cases
    from grader.assignment.validation import read_config

    config, document = read_config(folder / "config.yaml")
    given = {name: path.read_bytes() for name, path in given_paths(folder, config.files).items()}
    assignment = Assignment(folder, config, (), given)
    if cases_folder:
        return with_loose_cases(assignment, cases_folder)
    if with_cases:
        return assignment._replace(cases=read_cases(folder, config, document.locate))
    return assignment


def with_loose_cases(assignment: Assignment, cases_folder: Path) -> Assignment:
    """`--cases`: those cases alone, by content. Of the rules only penalties remain."""
    from grader.assignment.reading import read_loose_cases

    config = assignment.config
    config = config._replace(
        compare="content" if config.compare == "exact" else config.compare,
        presentation="ignore",
        rules=tuple(rule for rule in config.rules if not rule.points),
        rubric={},
    )
    cases = read_loose_cases(assignment.folder, cases_folder, config)
    return assignment._replace(config=config, cases=cases, is_trial=True)

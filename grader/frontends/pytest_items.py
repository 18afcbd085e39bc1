"""The pytest front end: one test for each case and rule, in place of the usual collection."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.assignment import load_assignment
from grader.errors import RunnerError, UserError
from grader.judge.rules import title_of
from grader.pipeline.checking import check_path
from grader.report import wording
from grader.report.checks import RULES_GROUP, Check, checks_of, rule_names
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.scoring.records import Grade


class Grading:
    def __init__(self, config: pytest.Config) -> None:
        self._options, self._folder = config.option, config.invocation_params.dir
        self._grade: Grade | None = None
        _refuse_students_settings(config, self._folder / self._options.submission)
        try:
            self.assignment = load_assignment(self._folder)
        except UserError as error:
            raise pytest.UsageError(str(error)) from None

    @functools.cached_property
    def checks(self) -> dict[tuple[str, str], Check]:
        """All cases run once, whichever are selected, because the diagnosis needs them all."""
        path = self._folder / self._options.submission
        try:
            _, grade = check_path(self.assignment, path, self._options.unconfined)
        except (UserError, RunnerError) as error:
            pytest.exit(str(error), returncode=2)
        self._grade = grade if self._options.staff else for_student(grade)
        return {(check.group, check.name): check for check in checks_of(self._grade)}

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Any:
        if not isinstance(collector, pytest.Session):
            return None
        # Nothing else is collected: a student's test_*.py or conftest.py would run unconfined.
        suite = Suite.from_parent(collector, name="grader", nodeid="grader", grading=self)
        return pytest.CollectReport(collector.nodeid, "passed", None, [suite])

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._grade:
            for finding in self._grade.findings:
                terminalreporter.line("\n".join(Terminal().finding(finding)))
            terminalreporter.line(f"Score: {wording.score_line(self._grade)}")


def _refuse_students_settings(config: pytest.Config, submission: Path) -> None:
    """Before it loads any plugin, pytest takes a separate PATH for a place to find settings."""
    folder = (submission if submission.is_dir() else submission.parent).resolve()
    is_ours = folder == config.invocation_params.dir.resolve()
    if config.inipath and config.inipath.resolve().parent == folder and not is_ours:
        raise pytest.UsageError(
            f"pytest has read {config.inipath}, which is the student's and can run their code "
            "unconfined. Write --submission=PATH, with the equals sign."
        )


class Suite(pytest.Collector):
    def __init__(self, *, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._grading = grading

    def collect(self) -> Iterator[pytest.Item]:
        assignment = self._grading.assignment
        rules = rule_names([title_of(rule) for rule in assignment.config.rules])
        keys = [(case.group, case.name) for case in assignment.cases]
        for group, name in keys + [(RULES_GROUP, rule) for rule in rules]:
            yield CheckItem.from_parent(self, name=name, group=group, grading=self._grading)


class CheckItem(pytest.Item):
    def __init__(self, *, group: str, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._group, self._grading = group, grading
        self.extra_keyword_matches.add(group)

    def runtest(self) -> None:
        check = self._grading.checks[self._group, self.name]
        if not check.passed:
            raise _Failed(check.text)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        # Text alone: with --showlocals, a traceback of ours would print hidden cases.
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


class _Failed(Exception):
    pass

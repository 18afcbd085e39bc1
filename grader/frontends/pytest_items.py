"""The pytest front end: one test for each case and rule, in place of the usual collection."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.assignment import Assignment
from grader.errors import RunnerError, UserError
from grader.pipeline.checking import check_path
from grader.pipeline.examiner import Pace
from grader.report import wording
from grader.report.checks import Check, checks_of
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.scoring.records import Grade


class Grading:
    """The plugin that `grader pytest` hands to pytest."""

    def __init__(self, assignment: Assignment, path: Path, unconfined: bool, staff: bool) -> None:
        self.assignment, self._path = assignment, path.absolute()
        self._unconfined, self._staff = unconfined, staff
        self._grade: Grade | None = None
        self.was_interrupted = False

    @functools.cached_property
    def checks(self) -> dict[tuple[str, str], Check]:
        """All cases run once, whichever are selected, because the diagnosis needs them all."""
        try:
            _, grade = check_path(
                self.assignment, self._path, self._unconfined, Pace(for_staff=self._staff)
            )
        except (UserError, RunnerError) as error:
            pytest.exit(inert(str(error)), returncode=2)
        except KeyboardInterrupt:  # else pytest may print our frames, with hidden cases in them
            self.was_interrupted = True
            pytest.exit("stopped")
        self._grade = grade if self._staff else for_student(grade)
        return {(check.group, check.name): check for check in checks_of(self._grade)}

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Any:
        if not isinstance(collector, pytest.Session):
            return None
        # Nothing else is collected: a student's test_*.py or conftest.py would run unconfined.
        suite = Checks.from_parent(collector, name="grader", nodeid="grader", grading=self)
        return pytest.CollectReport(collector.nodeid, "passed", None, [suite])

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._grade:
            for finding in self._grade.findings:
                terminalreporter.line(inert("\n".join(Terminal().finding(finding))))
            terminalreporter.line(f"Score: {wording.score_line(self._grade)}")


class Checks(pytest.Collector):
    """Grades the program, since its slips are among the tests."""

    def __init__(self, *, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._grading = grading

    def collect(self) -> Iterator[pytest.Item]:
        for group, name in self._grading.checks:
            yield CheckItem.from_parent(self, name=name, group=group, grading=self._grading)


class CheckItem(pytest.Item):
    """One case or rule."""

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

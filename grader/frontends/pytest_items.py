"""The pytest front end: one test for each case and rule, in place of the usual collection."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.report import wording
from grader.report.checks import Check, checks_of
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.scoring.records import Grade, Status


class Grading:
    """The plugin that `grader pytest` hands to pytest."""

    def __init__(self, grade: Grade) -> None:
        self._grade = grade
        self.is_held = grade.status is Status.ERROR
        self.checks = {(check.group, check.name): check for check in checks_of(grade)}

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Any:
        if not isinstance(collector, pytest.Session):
            return None
        # Nothing else is collected: a student's test_*.py or conftest.py would run unconfined.
        suite = Checks.from_parent(collector, name="grader", nodeid="grader", grading=self)
        return pytest.CollectReport(collector.nodeid, "passed", None, [suite])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if call.excinfo and call.when == "setup":
            report.longrepr = str(call.excinfo.value)  # text alone, as in `repr_failure`
        return report

    def pytest_runtest_setup(self, item: "CheckItem") -> None:
        if self.is_held:  # a failure during setup is what pytest reports as an error
            item.runtest()

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for finding in self._grade.findings:
            terminalreporter.line(inert("\n".join(Terminal().finding(finding))))
        terminalreporter.line(f"Score: {wording.score_line(self._grade)}")


class Checks(pytest.Collector):
    """A test for each case, rule and slip."""

    def __init__(self, *, grading: Grading, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._grading = grading

    def collect(self) -> Iterator[pytest.Item]:
        for check in self._grading.checks.values():
            yield CheckItem.from_parent(self, name=check.name, check=check)


class CheckItem(pytest.Item):
    """One case or rule."""

    def __init__(self, *, check: Check, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._check = check
        self.extra_keyword_matches.add(check.group)

    def runtest(self) -> None:
        if not self._check.passed:
            raise _Failed(self._check.text)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        # Text alone: with --showlocals, a traceback of ours would print hidden cases.
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


class _Failed(Exception):
    pass

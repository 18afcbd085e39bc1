"""pytest loads this in every project, so until --submission is given it imports nothing."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader")
    group.addoption("--submission", metavar="PATH", help="grade this program, one test a case")
    group.addoption("--staff", action="store_true", help="with it: show hidden cases' data")
    group.addoption(
        "--unconfined", action="store_true", help="with it: run the program unprotected"
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--submission"):
        from grader.pytest_items import Grading

        config.pluginmanager.register(Grading(config))

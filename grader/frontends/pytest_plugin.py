"""pytest loads this in every project, so until --submission is given it adds nothing else."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--submission", metavar="PATH", help="grader: grade this, one test a case")


def pytest_load_initial_conftests(early_config: pytest.Config, parser: pytest.Parser) -> None:
    if early_config.known_args_namespace.submission:
        parser.addoption("--staff", action="store_true", help="grader: show hidden cases' data")
        parser.addoption("--unconfined", action="store_true", help="grader: do without a sandbox")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--submission"):
        from grader.frontends.pytest_items import Grading

        config.pluginmanager.register(Grading(config))

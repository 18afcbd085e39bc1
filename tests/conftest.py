import os
import signal

import pytest
from browser import chromium, visit  # noqa: F401 - fixtures
from hypothesis import settings
from support import CACHE_SETTINGS, ON_WASI, ROOT, WASI, find_python, grader

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.update(CACHE_SETTINGS)  # for the tests that open a sandbox themselves
# A shell has its background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def packaged(tmp_path_factory):
    made = {}

    def package(kind, folder=ROOT):
        if (kind, folder) not in made:
            made[kind, folder] = tmp_path_factory.mktemp("zip") / f"{kind}.zip"
            grader("-C", folder, "package", kind, "--out", made[kind, folder], status=0)
        return made[kind, folder]

    return package


@pytest.fixture(params=["3.10", "3.13"])
def bare_python(request):
    return find_python(request.param) or pytest.skip(f"Python {request.param} is not installed")


@pytest.fixture(params=["fork", "pipe", WASI])
def on_runner(request):
    """The arguments and options that make `check` use each runner in turn."""
    if request.param == "fork":
        return (), {}
    if request.param == "wasi":
        return (), {"env": ON_WASI}
    return ("--unconfined",), {"env": {"GRADER_RUNNER": "pipe"}}

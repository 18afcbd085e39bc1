"""Chromium, for the tests of the pages. It opens only files and the test's own server."""

import shutil

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(chromium):
    """Opens a path or an address in a new tab. A script's error fails the test."""
    tabs, errors = [], []

    def opened(where, **options):
        tab = chromium.new_page(**options)
        tab.set_default_timeout(60_000)
        tab.on("pageerror", lambda error: errors.append(error))
        tabs.append(tab)
        tab.goto(where if isinstance(where, str) else where.as_uri())
        return tab

    yield opened
    for tab in tabs:
        tab.close()
    assert errors == []


def overflow(tab):
    return tab.evaluate("document.documentElement.scrollWidth - innerWidth")

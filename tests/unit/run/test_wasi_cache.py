"""A folder in the cache is made once, whole, however many runs want it."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import write

from grader.run.wasi.cache import SEAL, cached

FILES = {"component.cwasm": "code", "python/os.py": "source"}


@pytest.fixture
def made(tmp_path, monkeypatch):
    """A way to fill a folder, which counts its uses."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")

    def fill(folder):
        fill.count += 1
        write(folder, FILES)

    fill.count = 0
    return fill


def get(fill, name="entry"):
    with cached(name, fill) as folder:
        assert {name: (folder / name).read_text() for name in FILES} == FILES
        return folder


def test_runs_that_start_together_share_one_build(made):
    together = threading.Barrier(4)

    def start(_):
        together.wait()
        return get(made)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, range(4)))) == made.count == 1


@pytest.mark.parametrize(
    "damage", [{"component.cwasm": "CODE"}, {"python/os.py": ""}, {"python/new.py": ""}, {SEAL: ""}]
)
def test_a_damaged_folder_is_made_anew(made, damage):
    write(get(made), damage)
    get(made), get(made)
    assert made.count == 2


def test_an_interrupted_build_and_a_long_unused_one_are_cleared_away(made):
    def interrupted(folder):
        write(folder, FILES)
        raise KeyboardInterrupt

    root = get(made, "recent").parent
    os.utime(get(made, "old") / SEAL, (0, 0))
    write(root, {".draft-killed/half": ""})
    with pytest.raises(KeyboardInterrupt):
        get(interrupted)
    assert [path.name for path in root.iterdir() if path.is_dir()] == ["recent"]


def test_without_a_cache_the_folder_lasts_for_one_command(made, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert not get(made).exists()

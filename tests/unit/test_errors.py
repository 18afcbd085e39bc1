"""A remedy has to work in the environment that the grader was installed in."""

import sys

import pytest
from support import write

from grader.errors import install_command


@pytest.mark.parametrize(
    "files, command",
    [
        ({}, '"{python}" -m pip install'),
        ({"pyvenv.cfg": "home = /home/uv/bin\n"}, '"{python}" -m pip install'),
        ({"pyvenv.cfg": "home = /usr/bin\nuv = 0.9.0\n"}, 'uv pip install --python "{python}"'),
        ({"pyvenv.cfg": "uv = 0.9.0\n", "pipx_metadata.json": "{}"}, "pipx inject --force grader"),
    ],
    ids=["system", "venv", "uv", "pipx"],
)
def test_the_command_suits_the_installer(tmp_path, monkeypatch, files, command):
    python = write(tmp_path / "My Tools/grader", files) / "bin/python"
    monkeypatch.setattr(sys, "executable", str(python))
    assert install_command("numpy") == command.format(python=python) + " numpy"
    assert install_command("numpy<2").endswith(' "numpy<2"')

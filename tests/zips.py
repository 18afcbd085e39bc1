"""Unpacks and runs what `grader package` writes."""

import json
import shutil
import sys
import zipfile

from support import (
    assignment,
    require_linux,
    run,
    write,
)


def unzip(archive, folder):
    with zipfile.ZipFile(archive) as file:
        file.extractall(folder)
    return folder


def container(archive, folder, python=sys.executable):
    """Lays a folder out as Gradescope does, and returns the command and its environment."""
    require_linux()
    shutil.copy(unzip(archive, folder / "source") / "run_autograder", folder)
    write(folder, {"bin/python3": f'#!/bin/sh\nexec {python} "$@"\n'})
    (folder / "bin/python3").chmod(0o755)
    return ["bash", folder / "run_autograder"], {"PATH": f"{folder}/bin:/usr/bin:/bin"}


def uploaded(folder):
    return json.loads((folder / "results/results.json").read_text())


def autograde(packaged, tmp_path, config, program, prefix=(), **files):
    archive = packaged("gradescope", assignment(tmp_path / "lab", config))
    command, environment = container(archive, tmp_path)
    write(tmp_path, ({"submission/main.py": program} if program else {}) | files)
    run([*prefix, shutil.which("bash"), *command[1:]], environment)
    return uploaded(tmp_path)

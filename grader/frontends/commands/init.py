"""`grader init`: a new assignment, from one of the repository's own."""

import re
import secrets
import shutil
from argparse import Namespace
from pathlib import Path

from grader.assignment import load_without_cases
from grader.errors import UserError, did_you_mean
from grader.files import read_text, write_atomically
from grader.frontends.commands.generate import MANIFEST, generate

PARTS = ("reference", "testcases", "submissions")


def run(options: Namespace) -> int:
    target = Path(options.folder)
    if taken := [name for name in ("config.yaml", *PARTS) if (target / name).exists()]:
        raise UserError(f"{target / taken[0]} exists already, and init overwrites nothing.")
    starters = _starters()
    if options.starter not in starters:
        raise UserError(
            f"There is no `{options.starter}`. {did_you_mean(options.starter, starters)}"
        )
    starter = starters[options.starter]
    # The starter's hidden cases are as public as the repository, so none of its cases is copied.
    left_out = shutil.ignore_patterns("__pycache__", "visible", "hidden", MANIFEST)
    for part in PARTS:
        if part != "submissions" and (starter / part).is_dir():
            shutil.copytree(starter / part, target / part, ignore=left_out)
        (target / part).mkdir(parents=True, exist_ok=True)
    for sample in _listed():
        if sample.is_relative_to(starter / "submissions") and sample.is_file():
            write_atomically(target / sample.relative_to(starter), sample.read_bytes())
    config = read_text(starter / "config.yaml")
    config, has_secret = re.subn(r"(?m)^secret: \w+", f"secret: {secrets.token_hex(16)}", config)
    write_atomically(target / "config.yaml", config)
    if has_secret:
        print(generate(target, None))
    print(f"Made {target}, with sample submissions. Try: grader -C {target} grade")
    return 0


def _root() -> Path:
    """A wheel carries the repository's assignments beside the engine; a checkout is them."""
    root = Path(__file__).parents[3]
    return root / "grader_starters" if (root / "grader_starters").is_dir() else root


def _listed() -> list[Path]:
    """The starters and their samples. In a clone, real students' work may lie beside them."""
    names = read_text(Path(__file__).with_name("starters.txt")).splitlines()
    return [_root() / name for name in names]


def _starters() -> dict[str, Path]:
    folders = {Path(load_without_cases(_root()).config.program).stem: _root()}
    folders |= {path.parent.name: path.parent for path in _listed() if path.name == "config.yaml"}
    return {name.replace("_", "-"): folder for name, folder in folders.items()}

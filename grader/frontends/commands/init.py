"""`grader init`: a new assignment, from one of the repository's own."""

import re
import secrets
from argparse import Namespace
from pathlib import Path

from grader.assignment import load_without_cases
from grader.errors import UserError, did_you_mean
from grader.files import read_text, write_atomically
from grader.frontends.commands.generate import generate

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
    for part in PARTS:
        (target / part).mkdir(parents=True)
        for path in _listed():
            if path.is_relative_to(starter / part) and path.is_file():
                write_atomically(target / path.relative_to(starter), path.read_bytes())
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
    """The starters' files. In a clone, real students' work may lie beside them.

    No generated case is among them: a starter's hidden ones are as public as the repository.
    """
    names = read_text(Path(__file__).with_name("starters.txt")).splitlines()
    return [_root() / name for name in names]


def _starters() -> dict[str, Path]:
    folders = {Path(load_without_cases(_root()).config.program).stem: _root()}
    folders |= {path.parent.name: path.parent for path in _listed() if path.name == "config.yaml"}
    return {name.replace("_", "-"): folder for name, folder in folders.items()}

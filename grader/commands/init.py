"""`grader init`: a new assignment, from one of the repository's own."""

import re
import secrets
import shutil
from argparse import Namespace
from pathlib import Path

from grader.commands.generate import MANIFEST, generate
from grader.errors import UserError
from grader.files import read_text, write_atomically

FOLDERS = {
    None: "examples/minimal",
    "word-search": ".",
    "temperature": "examples/temperature",
    "word-printer": "examples/word_printer",
}
PARTS = ("reference", "testcases", "submissions")


def run(options: Namespace) -> int:
    target = Path(options.folder)
    if taken := [name for name in ("config.yaml", *PARTS) if (target / name).exists()]:
        raise UserError(f"{target / taken[0]} exists already, and init overwrites nothing.")
    starter = _starters() / FOLDERS[options.starter]
    # The starter's hidden cases are as public as the repository, so none of its cases is copied.
    left_out = shutil.ignore_patterns("__pycache__", "visible", "hidden", MANIFEST)
    for part in PARTS:
        if (starter / part).is_dir():
            shutil.copytree(starter / part, target / part, ignore=left_out)
        (target / part).mkdir(parents=True, exist_ok=True)
    config = read_text(starter / "config.yaml")
    config, has_secret = re.subn(r"(?m)^secret: \w+", f"secret: {secrets.token_hex(16)}", config)
    write_atomically(target / "config.yaml", config)
    if has_secret:
        print(generate(target, None))
    print(f"Made {target}, with sample submissions. Try: grader -C {target} grade")
    return 0


def _starters() -> Path:
    """A wheel carries the repository's assignments beside the engine; a checkout is them."""
    root = Path(__file__).parents[2]
    return root / "grader_starters" if (root / "grader_starters").is_dir() else root

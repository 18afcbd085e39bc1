"""The two ways in which grading can stop."""

import os
import sys
from collections.abc import Collection


class UserError(Exception):
    """Something the person at the keyboard can fix. The message says what and where."""


class RunnerError(Exception):
    """A process of ours died or could not start. It is never the student's fault."""


def how_to_add(extra: str) -> str:
    return (
        f'Install the grader again with its `{extra}` extra: pip install ".[{extra}]" in a clone, '
        f'or give pipx or uv "grader[{extra}] @ git+URL"'
    )


def install_command(requirement: str) -> str:
    """Adds to the environment that we run in. Those of pipx and uv have no pip."""
    # Not sys.prefix, which misses the environment where Python starts without `site`.
    home = os.path.dirname(os.path.dirname(sys.executable))
    if os.path.exists(os.path.join(home, "pipx_metadata.json")):
        words = ["pipx", "inject", "--force", os.path.basename(home)]
    elif _is_made_by_uv(home):
        words = ["uv", "pip", "install", "--python", sys.executable]
    else:
        words = [sys.executable, "-m", "pip", "install"]
    return " ".join(map(_quoted, [*words, requirement]))


def _is_made_by_uv(environment: str) -> bool:
    try:
        with open(os.path.join(environment, "pyvenv.cfg"), "rb") as settings:
            return any(line.startswith(b"uv =") for line in settings)
    except OSError:
        return False


def _quoted(word: str) -> str:
    """In double quotes, which Windows understands too."""
    return word if set(word).isdisjoint(" <>&()';") else f'"{word}"'


def did_you_mean(wrong: str, valid: Collection[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(wrong.lower(), valid, n=1)
    return f"Did you mean `{nearest[0]}`?" if nearest else f"Choose from: {', '.join(valid)}."

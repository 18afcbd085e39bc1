"""The two ways in which grading can stop."""

from collections.abc import Collection


class UserError(Exception):
    """Something the person at the keyboard can mend. The message says what and where."""


class RunnerError(Exception):
    """A process of ours died or could not start. It is never the student's fault."""


def how_to_add(extra: str) -> str:
    return (
        f'Install the grader again with its `{extra}` extra: pip install ".[{extra}]" in a clone, '
        f'or give pipx or uv "grader[{extra}] @ git+URL"'
    )


def did_you_mean(wrong: str, valid: Collection[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(wrong.lower(), valid, n=1)
    return f"Did you mean `{nearest[0]}`?" if nearest else f"Choose from: {', '.join(valid)}."

"""A fix as a diff."""

from grader.results import Fix


def diff_lines(fix: Fix) -> list[tuple[str, str]]:
    """Each line with its sign: "-", "+" or " ". There are none once the fix is redacted."""
    if not fix.before and not fix.after:
        return []
    from difflib import SequenceMatcher

    before, after = fix.before.split("\n"), fix.after.split("\n")
    lines = []
    for tag, *bounds in SequenceMatcher(None, before, after).get_opcodes():
        old, new = before[slice(*bounds[:2])], after[slice(*bounds[2:])]
        if tag == "equal":
            lines += [(" ", line) for line in old]
        else:
            lines += [("-", line) for line in old] + [("+", line) for line in new]
    return lines

"""Output as content and as presentation. Assignments' own judges may use all of this."""

STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
TRAILING = " \t\r"


def content_lines(text: str) -> list[str]:
    """The lines that count, without trailing spaces, blank lines or curly quotes."""
    if not text.isascii():
        text = text.translate(STRAIGHT_QUOTES)
    return [kept for line in text.split("\n") if (kept := line.rstrip(TRAILING))]


def layout_slips(expected: str, actual: str) -> tuple[str, ...]:
    """How two texts with the same content differ."""
    if expected == actual:
        return ()
    wanted, printed = expected.split("\n"), actual.split("\n")
    slips = []
    if _padding(wanted) != _padding(printed):
        more = sum(_padding(printed)) >= sum(_padding(wanted))
        slips.append(f"Some lines {'have' if more else 'lack their'} trailing spaces.")
    gaps = list(zip(_gaps(wanted), _gaps(printed), strict=False))
    if any(have < want for want, have in gaps):
        slips.append("A blank line, or the end of a line, is missing.")
    if any(have > want for want, have in gaps):
        slips.append("There is an extra blank line.")
    if _is_curly(actual) != _is_curly(expected):
        slips.append("A curly apostrophe or quote stands in for a straight one, or the reverse.")
    return tuple(slips)


def prompt_slips(expected: str, opening: str) -> tuple[str, ...]:
    """How what was printed before the first read differs from the expected prompt."""
    wanted, printed = content_lines(expected), content_lines(opening)
    slips = []
    if not printed and wanted:
        return ("The prompt is missing.",)
    if printed != wanted:
        slips.append(f"The prompt's wording differs. It should be: {' '.join(wanted) or 'absent'}")
    if expected.endswith("\n") and not opening.endswith("\n"):
        slips.append("The prompt is not on a line of its own: print it, then call a bare input().")
    elif not slips:
        slips += layout_slips(expected, opening)
    return tuple(slips)


def first_difference(expected: list[str], actual: list[str]) -> tuple[int, int]:
    """The line and column, counted from 0, at which two lists of lines part."""
    pairs = enumerate(zip(expected, actual, strict=False))
    row = next((row for row, (a, b) in pairs if a != b), None)
    if row is None:
        return min(len(expected), len(actual)), 0
    letters = enumerate(zip(expected[row], actual[row], strict=False))
    shorter = min(len(expected[row]), len(actual[row]))
    return row, next((column for column, (a, b) in letters if a != b), shorter)


def _padding(lines: list[str]) -> list[int]:
    return [spaces for line in lines if (spaces := len(line) - len(line.rstrip(TRAILING)))]


def _gaps(lines: list[str]) -> list[int]:
    """The number of blank lines before each line of content, and after the last."""
    gaps = [0]
    for line in lines:
        if line.strip(TRAILING):
            gaps.append(0)
        else:
            gaps[-1] += 1
    return gaps


def _is_curly(text: str) -> bool:
    return not text.isascii() and text != text.translate(STRAIGHT_QUOTES)

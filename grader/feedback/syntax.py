"""Looks for the one or two tokens that keep a program from parsing."""

import importlib.util
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from grader.feedback.edits import encoded_like
from grader.results import Location
from grader.submissions.source import UNREADABLE

MAX_PARSED_CHARACTERS = 3_000_000
MAX_PARSES = 2000
MAX_REPAIRS = 3
MAX_FIRST_STEPS = 4
LONGEST_LINE = 300
TOKEN = re.compile(r"""\w+|"[^"]*"|'[^']*'|[=!<>]=|\S""")
CLOSERS = (":", ")", "]", "}", '"', "'", "):", '")', "')")
INSERTED = (",", ")", "]", "(", '"', "'", "+", ":")
REPLACED = {"=": ["=="], "==": ["="], ";": [":"], "]": [")"], ")": ["]"], "}": [")"]}
PHRASES = (
    (r"\belse +if\b|\belseif\b|\belsif\b", "elif"),
    (r"\belse\b(?= *[^ :].*:)", "elif"),
    (r"\belif *:", "else:"),
    (r"=<", "<="),
    (r"=>", ">="),
    (r"=!|<>", "!="),
    (r"^(\s*)(\w+\([\w, =]*\):)", r"\1def \2"),
    (r"""(["'])([^"']*)["']""", r"\1\2\1"),  # quotes that do not match
    (r"""(\{[^{}"']*)(["'])""", r"\1}\2"),
    (r"&&", "and"),
    (r"\|\|", "or"),
    (r"[\u201c\u201d]", '"'),
    (r"[\u2018\u2019]", "'"),
    (r"\bprint +([^(=].*)", r"print(\1)"),
    (r"^\s*(If|Else|Elif|For|While|Def|Return|Import)\b", lambda match: match[0].lower()),
)


class Repair(NamedTuple):
    """A version of the program that parses."""

    data: bytes
    places: tuple[Location, ...]  # the lines as they were
    after: tuple[str, ...]  # and as they have become


def repairs(name: str, data: bytes) -> list[Repair]:
    """The likeliest few, or none."""
    try:
        lines = importlib.util.decode_source(data).split("\n")
    except (*UNREADABLE, LookupError):
        return []
    search = _Search(min(MAX_PARSES, MAX_PARSED_CHARACTERS // (len(data) + 1)))
    found = []
    for version in search.versions(lines):
        changed = [at for at, line in enumerate(lines) if line != version[at]]
        places = tuple(Location(name, at + 1, lines[at].strip()[:200]) for at in changed)
        after = tuple(version[at] for at in changed)
        found.append(Repair(encoded_like(data, "\n".join(version)), places, after))
    return found


class _Search:
    def __init__(self, parses: int) -> None:
        self._parses = parses

    def versions(self, lines: list[str]) -> list[list[str]]:
        found, further = self._one_change(lines, MAX_REPAIRS)
        for version in [] if found else further[:MAX_FIRST_STEPS]:
            found += self._one_change(version, 1)[0]
        return found[:MAX_REPAIRS]

    def _one_change(self, lines: list[str], wanted: int) -> tuple[list[list[str]], list[list[str]]]:
        """Versions that parse; and versions that only get further before they fail."""
        found: list[list[str]] = []
        further: list[list[str]] = []
        elsewhere: list[list[str]] = []
        if not (error := self._error_line(lines)):
            return found, further
        # Python often notices a missing bracket or colon only on the next line.
        filled = [at for at in range(min(error, len(lines))) if lines[at].strip()]
        for at in filled[:-3:-1]:
            for line in dict.fromkeys(_changes(lines, at)):
                if self._parses <= 0 or len(found) == wanted:
                    return found, further
                version = [*lines[:at], line, *lines[at + 1 :]]
                if not (later := self._error_line(version)):
                    found.append(version)
                elif later > error + 1:
                    further.append(version)
                elif later != error:  # a stray bracket is noticed before the errors above it
                    elsewhere.append(version)
            if found:
                break
        return found, further + elsewhere

    def _error_line(self, lines: list[str]) -> int:
        """0 if there is none."""
        self._parses -= 1
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile("\n".join(lines), "program", "exec", dont_inherit=True)
        except UNREADABLE as error:
            return getattr(error, "lineno", None) or 1
        return 0


def _changes(lines: list[str], at: int) -> Iterator[str]:
    line = lines[at].rstrip()
    if len(line) > LONGEST_LINE:
        return
    tokens = list(TOKEN.finditer(line))
    comment = next((place for place, token in enumerate(tokens) if token[0] == "#"), len(tokens))
    if not (tokens := tokens[:comment]):
        return
    code, comment_text = line[: tokens[-1].end()], line[tokens[-1].end() :]
    mistyped = list(_corrected(code, tokens))
    versions = [
        *(code + closer for closer in CLOSERS),
        *mistyped,
        *(indent + code.lstrip() for indent in _indents_near(lines, at)),
        *_with_a_token_more_or_less(code, tokens),
        *(version + closer for version in mistyped for closer in ":)"),
    ]
    yield from (version + comment_text for version in versions)


def _corrected(code: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    yield from (re.sub(pattern, new, code) for pattern, new in PHRASES if re.search(pattern, code))
    for token in tokens:
        for new in REPLACED.get(token[0], ()):
            yield code[: token.start()] + new + code[token.end() :]


def _indents_near(lines: list[str], at: int) -> Iterator[str]:
    for line in filter(str.strip, reversed(lines[max(0, at - 8) : at + 2])):
        indent = line[: len(line) - len(line.lstrip())]
        yield from (indent, indent + "    ")


def _with_a_token_more_or_less(code: str, tokens: list[re.Match[str]]) -> Iterator[str]:
    for token in reversed(tokens):
        yield from (code[: token.start()] + new + code[token.start() :] for new in INSERTED)
        if len(token[0]) == 1 and not token[0].isalnum():
            yield code[: token.start()] + code[token.end() :]

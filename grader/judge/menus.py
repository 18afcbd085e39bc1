"""Tells a menu that is shown again from what a program says beside it."""

import re
from collections.abc import Sequence

from grader.judge.text import content_lines
from grader.judge.transcript import Transcript

# The 1 of `1. Add`, `[1] Add` and `Press 1 to add`, or a letter in its place.
CHOICE = re.compile(
    r"(?<![\w.'])(\d\d?(?= (?:to|for) [^\W\d])|(?:\d\d?|[a-z])(?=\s*[.):\]=-]\s*[^\W\d]))",
    re.IGNORECASE,
)


class Menus:
    """Those of one run. Whatever the opening says counts too, where it is said again."""

    def __init__(self, transcript: Transcript, typed: Sequence[str]) -> None:
        self._transcript = transcript
        self._lines = [content_lines(reply) for reply in transcript.replies]
        self._typed = [line.strip().lower() for line in typed]
        self._last_typed = {line: place for place, line in enumerate(self._typed)}
        self._first_shown: dict[str, int] = {}  # the reply that brought each line
        self._items: set[str] = set()
        self._offers: dict[str, set[str]] = {}  # by prompt
        for reply, lines in enumerate(self._lines):
            if lines and transcript.has_prompt(reply):
                self._survey(reply, lines)

    def holds(self, reply: int, line: str) -> bool:
        """Whether a line of that reply is there to ask, and not to answer."""
        is_known = line in self._items or self._first_shown.get(line, reply) < reply
        return is_known and self._transcript.has_prompt(reply)

    def set_aside(self) -> Transcript:
        """The run with every menu moved to the opening. Each reply keeps its prompt."""
        replies = list(self._transcript.replies)
        later = [line for line, reply in self._first_shown.items() if reply]
        replies[0] = "\n".join([*later, replies[0]])
        for reply, lines in enumerate(self._lines[1:], 1):
            kept = [line for line in lines[:-1] if not self.holds(reply, line)]
            if len(kept) < len(lines) - 1:
                replies[reply] = "\n".join([*kept, lines[-1]])
        return self._transcript._replace(replies=tuple(replies))

    def refusals(self) -> dict[int, str]:
        """The replies that ask again after a choice that the menu lacks, each with its prompt."""
        found = {}
        for reply, typed in enumerate(self._typed[: len(self._lines) - 1], 1):
            asked, asks = ("".join(self._lines[at][-1:]) for at in (reply - 1, reply))
            is_unlisted = asked in self._offers and typed not in self._offers[asked]
            if is_unlisted and asks == asked and self._transcript.has_prompt(reply):
                found[reply] = asked
        return found

    def _survey(self, reply: int, lines: list[str]) -> None:
        items = [line for line in lines if CHOICE.search(line)]
        choices = {choice.lower() for line in items for choice in CHOICE.findall(line)}
        # A numbered list is no menu unless something is picked from it.
        is_picked_from = any(self._last_typed.get(choice, -1) >= reply for choice in choices)
        is_reminder = len(items) == 1 and lines[-1] in self._offers  # No! Press 1 to add, 2 to ...
        is_new = self._items.isdisjoint(items) and not is_reminder
        is_menu = len(choices) > 1 and is_new and (is_picked_from or not reply)
        if is_menu:
            self._items.update(items)
            self._offers.setdefault(lines[-1], set()).update(choices)
        for line in lines if is_menu or not reply else ():
            self._first_shown.setdefault(line, reply)

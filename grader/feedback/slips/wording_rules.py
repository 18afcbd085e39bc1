"""Decides which changes of wording add no answer.

Fixed text can be an answer too: `Yes`, `is prime`, `Result: 8`. So the new text has to be fixed in
the expected output as well, and where it is one of several messages, it has to be the one that
the student meant.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.feedback.slips.columns import may_be_swapped
from grader.feedback.slips.evidence import Failure, Subject
from grader.feedback.slips.handout import says
from grader.feedback.slips.resemblance import NUMBER, Wording, likeness, words_in
from grader.feedback.slips.templates import Site, Template, find

CLOSE = 0.6
HEADING_WORDS = 3
ITEM = re.compile(r"(\W?)(\w)( ?[.):\]-] ?)([^\W\d].*)")  # of a menu, as in "4. Quit"
# What a menu or a prompt may tell the user to type: a number, or a letter that is no word.
KEY = re.compile(r"\d+|(?<![\w'\u2019])(?![ai] \w|i')[a-z](?!\w)")


class Proposal(NamedTuple):
    """New fixed text for one line of a message."""

    site: Site
    row: int  # of the site's lines
    new: Template

    @property
    def old(self) -> Template:
        return self.site.lines[self.row]

    @property
    def texts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.old.texts, self.new.texts

    @property
    def said(self) -> Wording:
        return Wording.of_texts(self.old.texts)

    @property
    def wanted(self) -> Wording:
        return Wording.of_texts(self.new.texts)

    @property
    def likeness(self) -> float:
        return likeness(self.said, self.wanted)

    @property
    def is_in_unknown_words(self) -> bool:
        return bool(self.said.words and self.wanted.words) and not self.likeness

    @property
    def is_a_menu_item(self) -> bool:
        old, new = ITEM.fullmatch(self.old.shown), ITEM.fullmatch(self.new.shown)
        return bool(old and new and old[2] == new[2])

    @property
    def habit(self) -> object:
        """Equal for those that mend one slip: the same text, or a menu's marks or letter case."""
        old, new = (ITEM.fullmatch(line.shown.casefold()) for line in (self.old, self.new))
        if old and new and old.group(2, 4) == new.group(2, 4):
            return old.group(1, 3) + new.group(1, 3)
        return self.texts


class Sighting(NamedTuple):
    """A case that calls for a proposal."""

    failure: Failure
    computes: bool  # the message holds a value that was not typed


class Review:
    """The rules, for all of one program's proposals."""

    def __init__(self, subject: Subject, found: Mapping[Proposal, list[Sighting]]) -> None:
        self._subject, self._handout, self._found = subject, subject.handout, found

    def allows(self, proposal: Proposal) -> bool:
        refusals = (
            _turns_its_sense,
            _names_another_key,
            _swaps_columns,
            self._types_in_a_number,
            self._types_in_a_word,
            self._belongs_to_another_message,
            self._is_another_message,
            self._names_another_message,
            self._could_be_swapped,
        )
        if any(refuses(proposal) for refuses in refusals):
            return False
        if self._handout.is_in_every_case(proposal.new.texts):
            return self._is_a_label_or_heading(proposal)
        return self._is_the_verdict_meant(proposal)

    def _types_in_a_number(self, proposal: Proposal) -> bool:
        """A number in the new text, unless it is shown to be the same whatever the answer."""
        new, handout = proposal.new, self._handout
        if not (numbers := set(NUMBER.findall(new.shown))):
            return False
        holders = [example.case for example in handout.examples_with(new.texts)]
        if len({case.expected.output.text for case in holders}) > 1:
            return (
                not new.holes
                and not handout.is_in_every_case(new.texts)
                and _adds_a_number(proposal)
            )
        is_an_item = (
            len(numbers) == 1 and bool(NUMBER.match(new.shown)) and bool(proposal.wanted.words)
        )
        is_no_result = is_an_item or self._computes(proposal) or proposal.site.callee == "input"
        return _adds_a_number(proposal) or not is_no_result

    def _types_in_a_word(self, proposal: Proposal) -> bool:
        """A word of the input; or any new word, where one case cannot show that it is fixed."""
        holders = self._handout.examples_with(proposal.new.texts)
        added = {word for word in proposal.wanted.words if not proposal.said.share_of([word])}
        if any(all(word in example.typed for example in holders) for word in added):
            return True
        is_alone = len(self._handout.examples) == 1 or (len(holders) == 1 and proposal.new.holes)
        return bool(added and is_alone) and not self._computes(proposal)

    def _belongs_to_another_message(self, proposal: Proposal) -> bool:
        """The program has another message that is more like the new text."""
        wanted, is_a_prompt = proposal.wanted, proposal.site.callee == "input"
        others = {
            Wording.of_texts(line.texts)
            for site in self._subject.sites
            for line in site.lines
            if (site.callee == "input") == is_a_prompt
        }
        return any(
            likeness(other, wanted) > max(proposal.likeness, CLOSE)
            or other.words == wanted.words != proposal.said.words
            for other in others
            if (other.values, other.is_negative) == (wanted.values, wanted.is_negative)
        )

    def _is_another_message(self, proposal: Proposal) -> bool:
        """The old text is expected just as it stands, only not here."""
        lines = (line for line in self._handout.messages if not says(proposal.new.texts, line))
        matches = filter(None, (find(proposal.old.texts, line) for line in lines))
        is_whole = any(not match.before and not match.after for match in matches)
        return is_whole and bool(proposal.said.words)

    def _names_another_message(self, proposal: Proposal) -> bool:
        """The old text has the words of another expected message, as when labels are swapped."""
        said, wanted, counts = proposal.said, proposal.wanted, self._values_beside(proposal)
        return any(
            _leaning(said, wanted, other) < 0 and said.share_of(other.words - wanted.words)
            for other in self._others(proposal)
            if other.values in counts or said.share_of(other.words) == 1
        )

    def _could_be_swapped(self, proposal: Proposal) -> bool:
        """With two messages in words that we cannot place, either could mean the other."""
        return proposal.is_in_unknown_words and any(
            other.is_in_unknown_words
            and other.old.texts != proposal.old.texts
            and other.wanted.words != proposal.wanted.words
            and other.wanted.values == proposal.wanted.values
            for other in self._found
            if "input" not in (other.site.callee, proposal.site.callee)
        )

    def _is_a_label_or_heading(self, proposal: Proposal) -> bool:
        """For text that every case expects."""
        site, new, wanted = proposal.site, proposal.new, proposal.wanted
        if not wanted.words and not proposal.said.words and self._handout.only_restyles_input:
            return False
        if proposal.likeness:
            return True
        is_beside_the_answer = self._handout.has_answers_beside(new.texts)
        if new.holes:
            return self._computes(proposal) or site.is_chosen or is_beside_the_answer
        is_long = len(words_in(new.shown)) >= HEADING_WORDS
        is_a_heading = site.callee == "input" or is_long or not new.shown[-1].isalnum()
        is_a_heading |= proposal.is_a_menu_item
        return bool(site.callee) and is_a_heading and is_beside_the_answer

    def _is_the_verdict_meant(self, proposal: Proposal) -> bool:
        """For text that only some cases expect."""
        site, said, wanted = proposal.site, proposal.said, proposal.wanted
        if not wanted.words:  # a symbol, such as < or ?, that the program did not choose
            return False
        verdicts = self._others(proposal) & self._handout.verdicts
        counts = self._values_beside(proposal)
        rivals = [other for other in verdicts if other.values in counts]
        if proposal.likeness and all(_means(said, wanted, rival) for rival in rivals):
            return True
        # The words do not tell, so the program's logic has to.
        if not site.callee and not wanted.values:  # it may be data, such as an item of a list
            return False
        if rivals:
            return bool(said.words) and self._computes(proposal) and site.is_chosen
        return self._computes(proposal) or site.is_chosen

    def _computes(self, proposal: Proposal) -> bool:
        return any(sighting.computes for sighting in self._found[proposal])

    def _values_beside(self, proposal: Proposal) -> set[int]:
        """How many values stand in a line with the new text, which may be only part of one."""
        messages = self._handout.messages.items()
        counts = {wording.values for line, wording in messages if says(proposal.new.texts, line)}
        return counts | {proposal.wanted.values}

    def _others(self, proposal: Proposal) -> set[Wording]:
        """The expected messages that the new text would not print."""
        messages = self._handout.messages.items()
        return {wording for line, wording in messages if not says(proposal.new.texts, line)}


def _adds_a_number(proposal: Proposal) -> bool:
    return not set(NUMBER.findall(proposal.new.shown)) <= set(NUMBER.findall(proposal.old.shown))


def _turns_its_sense(proposal: Proposal) -> bool:
    """As from `found` to `not found`."""
    said, wanted = proposal.said, proposal.wanted
    if said.is_a_complaint and wanted.is_a_complaint:
        return False
    return said.is_negative != wanted.is_negative and proposal.likeness >= CLOSE


def _names_another_key(proposal: Proposal) -> bool:
    """As `5. Quit` for `4. Quit`. Whoever follows it types the wrong thing."""
    old, new = (set(KEY.findall(line.shown.casefold())) for line in (proposal.old, proposal.new))
    return bool(old - new and new - old)


def _swaps_columns(proposal: Proposal) -> bool:
    return may_be_swapped(proposal.old, proposal.new)


def _leaning(said: Wording, wanted: Wording, rival: Wording) -> float:
    """Above 0 if it has more of the words that only `wanted` has, below if of the rival's."""
    return said.share_of(wanted.words - rival.words) - said.share_of(rival.words - wanted.words)


def _means(said: Wording, wanted: Wording, rival: Wording) -> bool:
    """Whether the student's words tell `wanted` from its rival."""
    if wanted.words == rival.words:  # they differ in a `not`, or in a symbol
        is_about_the_same = 1 in (said.share_of(wanted.words), wanted.share_of(said.words))
        return is_about_the_same and said.is_negative == wanted.is_negative != rival.is_negative
    return said.words == wanted.words or _leaning(said, wanted, rival) > 0

"""A heading, a debug line or a closing word that the handout does not ask for."""

import ast
import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.feedback.edits import Edit
from grader.feedback.slips.evidence import Candidate, Evidence, Failure, printed_lines
from grader.feedback.slips.handout import Example, Handout
from grader.feedback.slips.resemblance import NUMBER, Wording, form_of, likeness, shape_of, words_in
from grader.feedback.slips.templates import Site, Template, find
from grader.judge.verdicts import Outcome
from grader.results import SlipKind
from grader.submissions.source import callee_of

MAX_WITNESSES = 6
MAX_LINES = 50
SAME_MESSAGE = 0.8
HEDGE = re.compile(r"(?i)^\W*or\b|\b(maybe|perhaps|possibly|(might|could|may) (also )?be)\b")
WITHOUT_EFFECT = ("", "len", "str", "format", "join")
REMOVED = "pass"
# Works its arguments out, since one of them may be the call that prints the answer.
NO_PRINT = "(lambda *_, **__: None)"


class _Stray(NamedTuple):
    """One line of a message, and a case that has too much of it."""

    site: Site
    row: int
    witness: Failure

    @property
    def line(self) -> Template:
        return self.site.lines[self.row]


def candidates(evidence: Evidence) -> Iterator[Candidate]:
    # The most fixed text first: it is the surest match.
    strays = sorted(_strays(evidence), key=lambda stray: -len("".join(stray.line.texts).strip()))
    tried = set()
    for stray in strays:
        is_fair = functools.partial(_is_no_rival, evidence.handout, stray.line)
        for edits in _removals(stray, strays):
            if edits not in tried:
                tried.add(edits)
                yield Candidate(SlipKind.EXTRA_PRINT, edits, stray.witness.outcome, {}, is_fair)


def _strays(evidence: Evidence) -> Iterator[_Stray]:
    witnesses = _witnesses(evidence.failures)
    extras = [(witness, line) for witness in witnesses for line in [*witness.surplus][:MAX_LINES]]
    for site in evidence.subject.sites if extras else ():
        for row, template in enumerate(site.lines):
            seen = (witness for witness, line in extras if find(template.texts, line))
            if (site.is_output or len(site.lines) > 1) and (witness := next(seen, None)):
                yield _Stray(site, row, witness)


def _witnesses(failures: list[Failure]) -> list[Failure]:
    """A stray line may show in some cases only, so each witness shows a new one."""
    forms: set[str] = set()
    witnesses = []
    for failure in sorted(filter(_has_too_much, failures), key=lambda seen: seen.missing.total()):
        if not (own := set(map(form_of, failure.surplus))) <= forms:
            forms |= own
            witnesses.append(failure)
    return witnesses[:MAX_WITNESSES]


def _has_too_much(failure: Failure) -> bool:
    if len(failure.printed) > len(failure.expected):
        return True
    # Or, from a print that leaves its line open, too much within a line.
    return Counter("".join(failure.printed)) > Counter("".join(failure.expected))


def _removals(stray: _Stray, strays: list[_Stray]) -> Iterator[tuple[Edit, ...]]:
    """Of every print of this very text; of this print; of this line of its message."""
    site, has_text = stray.site, bool("".join(stray.line.texts).strip())
    if site.is_output:
        twins = [other.site for other in strays if other.line.texts == stray.line.texts]
        if has_text and len(twins) > 1:
            yield tuple(dict.fromkeys(_silenced(twin) for twin in twins if twin.is_output))
        yield (_silenced(site),)
    has_other_lines = len([line for line in site.lines if line.shown]) > 1
    if has_other_lines or (has_text and not site.is_output):
        yield (site.rewritten({stray.row: None}),)


def _silenced(site: Site) -> Edit:
    document = site.document
    outwards = (site.node,) if site.is_print else document.ancestors(site.node)
    call = next(node for node in outwards if isinstance(node, ast.Call))
    inside = (node for argument in call.args for node in ast.walk(argument))
    if not isinstance(document.parent(call), ast.Expr) or any(map(_has_an_effect, inside)):
        return Edit(document.file, *document.span(call.func), NO_PRINT)
    start, end = document.span(call)
    return Edit(document.file, start, end, REMOVED + "\n" * document.text.count("\n", start, end))


def _has_an_effect(node: ast.AST) -> bool:
    return isinstance(node, ast.NamedExpr) or callee_of(node) not in WITHOUT_EFFECT


def _is_no_rival(handout: Handout, template: Template, before: Outcome, after: Outcome) -> bool:
    """A line that offers another answer, in the answer's own form, is a hedge and no slip."""
    old, new = Counter(printed_lines(before)), Counter(printed_lines(after))
    removed = list(old - new)[:MAX_LINES]
    if new - old:  # it stood within lines
        removed = [" ".join(_words(old.elements()) - _words(new.elements()))]
    if "number" in before.case.expected.comparisons:
        return not any(_offers_a_number(line, template) for line in removed)
    example = handout.examples[before.case.name]
    is_bare = bool(template.holes) and not Wording.of_texts(template.texts).words
    if is_bare and any(_is_a_bare_answer(line, handout) for line in removed):
        return False
    said = [line for line in removed if not (is_bare and line.casefold() in example.typed)]
    return not any(_is_a_message(line, handout, example) for line in said)


def _words(lines: Iterable[str]) -> Counter[str]:
    return Counter(" ".join(lines).split())


def _offers_a_number(line: str, template: Template) -> bool:
    """Under free wording any number could be the answer, unless it is fixed or marked as none."""
    is_a_remark = not template.holes and len(words_in(line)) > 2 and not HEDGE.search(line)
    return bool(NUMBER.search(line)) and not is_a_remark and "debug" not in line.casefold()


def _is_a_bare_answer(line: str, handout: Handout) -> bool:
    # None is what printing a function that prints leaves behind.
    return line != "None" and form_of(line) in handout.usual_forms


def _is_a_message(line: str, handout: Handout, example: Example) -> bool:
    """Whether it says what some case expects: as it stands, in other words or as a guess."""
    said = Wording.of_line(line, example.typed)
    if shape_of(line) in handout.shapes or (HEDGE.search(line) and said.values):
        return True
    # A title may name all the verdicts, as "Odd or even" does. Naming one is giving it.
    if len({verdict.words for verdict in handout.verdicts if _names(said, verdict)}) == 1:
        return True
    values = _values_in(line, example)
    return any(
        message.is_negative == said.is_negative
        or (text in example.lines and _values_in(text, example) == values)  # it is denied
        for text, message in handout.messages.items()
        if message.values == said.values and likeness(said, message) >= SAME_MESSAGE
    )


def _names(said: Wording, verdict: Wording) -> bool:
    is_a_word = max(map(len, verdict.words)) > 1
    has_its_form = said.is_negative == verdict.is_negative and said.values <= max(verdict.values, 1)
    return is_a_word and has_its_form and said.share_of(verdict.words) == 1


def _values_in(line: str, example: Example) -> set[str]:
    return {*NUMBER.findall(line), *example.typed.intersection(words_in(line))}

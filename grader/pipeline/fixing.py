"""Confirms what the search for fixes finds, in fresh processes, and adds it to the findings."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from grader.assignment.suite import Case
from grader.feedback.edits import Document, Edit, documents_of, edited
from grader.feedback.fixes import messages
from grader.feedback.fixes.bench import Bench
from grader.feedback.fixes.budgets import size_of
from grader.feedback.fixes.candidates import Candidate
from grader.feedback.fixes.search import CUT_SHORT, Repair, Search
from grader.feedback.fixes.standing import Version, edits_of
from grader.judge.verdicts import Outcome, judge_run
from grader.pipeline.conclusion import instructors_files
from grader.pipeline.examiner import Examiner
from grader.pipeline.fresh import Further
from grader.results import AutoResult, Finding, Fix
from grader.submissions.source import Source

if TYPE_CHECKING:
    from grader.pipeline.grading import FreshCases

log = logging.getLogger(__name__)

MAX_CONFIRMATIONS = 3
MAX_SOURCE_CHARACTERS = 60_000
LONGEST_SHOWN = 1200
# The submission's result, were one of its programs this one, with these outcomes.
Conclude = Callable[[Source, list[Outcome]], AutoResult]


def with_fixes(
    examiner: Examiner,
    result: AutoResult,
    programs: Sequence[tuple[Source, list[Outcome]]],
    fresh: "FreshCases | None",
    conclude: Conclude,
) -> AutoResult:
    """Only the findings' fixes differ. Whatever goes wrong here, the grade stands."""
    suite, runner = examiner.suite, examiner.runner
    others = instructors_files(suite, [source for source, _ in programs])
    failed = {case.name for case in result.cases if not case.passed}
    try:
        further = fresh(suite, runner) if fresh else Further()
        patient = Examiner(suite, runner, examiner.pace._replace(patient=True))
        for source, outcomes in programs:
            if any(not outcome.passed and outcome.case.name in failed for outcome in outcomes):
                fixer = _Fixer(patient, source, outcomes, further, conclude)
                result = fixer.with_fixes(result, others)
    except Exception:
        log.info("The search for fixes was given up.", exc_info=True)
    return result


class _Fixer:
    """For one program, as it is with its slips mended."""

    def __init__(
        self,
        examiner: Examiner,
        source: Source,
        outcomes: Sequence[Outcome],
        further: Further,
        conclude: Conclude,
    ) -> None:
        self._examiner, self._source, self._conclude = examiner, source, conclude
        self._outcomes, self._numbers = outcomes, further.numbers.get(source.name, ())
        self._fresh = [case for case in further.cases if case.invocation.program == source.name]

    def with_fixes(self, result: AutoResult, others: Collection[str]) -> AutoResult:
        """`others` are files that are not the student's."""
        documents = documents_of(self._source, but=others)
        if sum(len(document.text) for document in documents.values()) > MAX_SOURCE_CHARACTERS:
            return result
        for repair in self._repairs(documents)[:MAX_CONFIRMATIONS]:
            won = self._confirmed_wins(repair, result)
            if won and (findings := self._told(repair.version, won, result.findings, documents)):
                return result._replace(findings=findings)
        return result

    def _repairs(self, documents: dict[str, Document]) -> list[Repair]:
        examiner, suite = self._examiner, self._examiner.suite
        hook = getattr(examiner.hooks, "judge", None)
        bench = Bench(
            self._source,
            documents,
            suite.given_files,
            examiner.run_unjudged,
            lambda case, run: judge_run(case, run, suite.config, hook),
        )
        return Search(bench, documents, self._outcomes, self._fresh, self._numbers).repairs()

    def _confirmed_wins(self, repair: Repair, result: AutoResult) -> list[Case]:
        """None, unless it loses no case, breaks no rule, and holds on the fresh inputs."""
        version = edited(self._source, edits_of(repair.version))
        outcomes = version and self._rerun(version, repair)
        if not version or not outcomes or not self._holds_afresh(version, repair):
            return []
        after = self._conclude(version, outcomes)
        pairs = list(zip(result.cases, after.cases, strict=True))
        rules = zip(result.rules, after.rules, strict=True)
        if (
            after.failed
            or any(old.passed and not new.passed for old, new in pairs)
            or any(new.broken and not old.broken for old, new in rules)
        ):
            return []
        won = {new.name for old, new in pairs if new.passed and not old.passed}
        return [outcome.case for outcome in outcomes if outcome.case.name in won]

    def _rerun(self, version: Source, repair: Repair) -> list[Outcome]:
        """Empty as soon as a case fails that should not."""
        outcomes = []
        for before in self._outcomes:
            may_fail = bool(repair.still_failing) and not before.passed
            if before.verdict in CUT_SHORT and before.case.name in repair.still_failing:
                outcomes.append(before)  # it would only hang again
                continue
            after = next(self._examiner.outcomes(version, [before.case]), None)
            if not after or not (after.passed or (may_fail and after.verdict not in CUT_SHORT)):
                return []
            outcomes.append(after)
        return outcomes

    def _holds_afresh(self, version: Source, repair: Repair) -> bool:
        """One of several faults need only lose none of the fresh cases."""
        failed, count = [], 0
        for outcome in self._examiner.outcomes(version, self._fresh):
            count += 1
            if not outcome.passed:
                if not repair.still_failing or outcome.verdict in CUT_SHORT:
                    return False
                failed.append(outcome.case)
        before = self._examiner.outcomes(self._source, failed)
        return count == len(self._fresh) and not any(outcome.passed for outcome in before)

    def _told(
        self,
        version: Version,
        won: list[Case],
        findings: tuple[Finding, ...],
        documents: dict[str, Document],
    ) -> tuple[Finding, ...]:
        """The findings with these changes in them. Empty if no case needs one of the changes."""
        won = _most_telling_first(won, findings)
        for_visible: list[Candidate] = []
        for_hidden: list[Candidate] = []
        hidden_witnesses = []
        for change in sorted(version, key=lambda change: change.cost):
            if not (witness := next(self._needing(version, change, won), None)):
                return ()
            if witness.hidden:
                for_hidden.append(change)
                hidden_witnesses.append(witness.name)
            else:
                for_visible.append(change)
        # What only hidden cases call for stays out of what is said of visible ones.
        if for_visible:
            visible = [case.name for case in won if not case.hidden]
            fixes = self._fixes(for_visible, documents, len(visible), is_more=False)
            findings = _joined(findings, fixes, visible[0], visible)
        if for_hidden:
            fixes = self._fixes(for_hidden, documents, 0, is_more=bool(for_visible))
            findings = _joined(findings, fixes, hidden_witnesses[0], [])
        return findings

    def _needing(self, version: Version, change: Candidate, won: list[Case]) -> Iterator[Case]:
        rest = tuple(other for other in version if other is not change)
        if not rest or not (without := edited(self._source, edits_of(rest))):
            return iter(won)
        return (out.case for out in self._examiner.outcomes(without, won) if not out.passed)

    def _fixes(
        self, changes: list[Candidate], documents: dict[str, Document], wins: int, is_more: bool
    ) -> list[Fix]:
        """For changes that are told in one sentence. `wins` counts visible cases."""
        placed = [
            (candidate.change, documents[candidate.line[0]].place(candidate.change.edits[0]))
            for candidate in changes
        ]
        kinds = [(change.kind, place) for change, place in placed]
        hint = messages.hint(kinds, wins, self._source.name, is_more)
        hints, fixes = self._examiner.suite.config.hints, []
        # The edit itself may spell out what a hidden case or the reference holds.
        if hints == "edit" and (not wins or any(change.is_from_reference for change, _ in placed)):
            hints = "line"
        for change, place in placed:
            edits = [edit for other, at in placed if at == place for edit in other.edits]
            fix = Fix(
                change.kind,
                place,
                hint,
                *_before_and_after(documents[place.file], edits),
                shown=hints,
                habit=messages.habit(change.kind, change.old, change.new),
            )
            fixes.append(fix)
        return fixes


def _most_telling_first(won: list[Case], findings: Sequence[Finding]) -> list[Case]:
    """Visible, of the finding that it does most for, and that finding's own example or small."""
    names = {case.name for case in won if not case.hidden} or {case.name for case in won}
    overlaps = [(len(names.intersection(finding.cases)), finding) for finding in findings]
    overlaps.sort(key=lambda pair: pair[0])
    shares = {name: count for count, finding in overlaps for name in finding.cases}
    examples = {finding.example for finding in findings}
    return sorted(
        won,
        key=lambda case: (
            case.hidden,
            -shares.get(case.name, 0),
            case.name not in examples,
            size_of(case),
        ),
    )


def _joined(
    findings: tuple[Finding, ...], fixes: list[Fix], case: str, visible: list[str]
) -> tuple[Finding, ...]:
    """They go to the first finding that explains `case`. `visible` are the cases that they win."""
    earlier = sum(len(finding.fixes) for finding in findings)
    for at, finding in enumerate(findings):
        if case in finding.cases:
            example = finding.example if finding.example in visible else case if visible else ""
            ranked = (
                fix._replace(example=example, rank=rank) for rank, fix in enumerate(fixes, earlier)
            )
            joined = finding._replace(fixes=(*finding.fixes, *ranked))
            return (*findings[:at], joined, *findings[at + 1 :])
    return findings


def _before_and_after(document: Document, edits: Sequence[Edit]) -> tuple[str, str]:
    """The whole lines that they touch, less the indentation that all of those share."""
    text = document.text
    start = text.rfind("\n", 0, min(edit.start for edit in edits)) + 1
    end = (text + "\n").find("\n", min(len(text), max(edit.end for edit in edits)))
    before = after = text[start:end]
    for edit in sorted(edits, reverse=True):
        after = after[: edit.start - start] + edit.text + after[edit.end - start :]
    lines = [line for line in f"{before}\n{after}".split("\n") if line.strip()]
    margin = min((line[: len(line) - len(line.lstrip())] for line in lines), key=len, default="")
    before, after = (
        "\n".join(line.removeprefix(margin).rstrip() for line in side.split("\n"))[:LONGEST_SHOWN]
        for side in (before, after)
    )
    return before, after

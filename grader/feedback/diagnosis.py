"""From the outcomes of all cases to final verdicts, and one finding for each distinct mistake.

What a student is told is worked out from visible cases alone, by a diagnosis of their own. So
no judge, however it words its messages, can pass a hidden case's data on through a finding.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from grader.assignment.config import DEFAULT_GROUP, PRESENTATION_GROUP, Config
from grader.feedback import stops
from grader.feedback.unguarded import joined
from grader.feedback.usual_mistakes import Cause, cause_of
from grader.hooks import Evidence, Mistake
from grader.judge.comparisons.base import DIFFERS
from grader.judge.verdicts import Outcome
from grader.points import total
from grader.results import Finding, FindingKind, Verdict
from grader.submissions.source import Source
from grader.words import plural

DiagnoseHook = Callable[[list[Evidence]], Iterable[Mistake]]
# Root cause first: crashes and limits come before all of these.
STAGES = {FindingKind.OWN: 1, FindingKind.WRONG_OUTPUT: 2, FindingKind.PRESENTATION: 3}
MAX_HINTED_GROUPS = 3


def diagnose(
    outcomes: list[Outcome], sources: Sequence[Source], config: Config, hook: DiagnoseHook | None
) -> tuple[list[Outcome], list[Finding]]:
    mistakes: list[Mistake] = []
    public: dict[str, Mistake] = {}
    if hook and not all(outcome.passed for outcome in outcomes):
        mistakes = list(hook(_evidence(outcomes)))
        seen = _evidence(outcome for outcome in outcomes if not outcome.case.hidden)
        public = {mistake.code: mistake for mistake in hook(seen)}
        outcomes = _excuse(outcomes, mistakes, public)
    outcomes = _charge_presentation(outcomes, config)
    failed = {outcome.case.name: outcome for outcome in outcomes if not outcome.passed}
    own = {name for name, outcome in failed.items() if outcome.verdict is not Verdict.PRESENTATION}
    # Where a mistake is excused but the case fails for another, that other bears the cost.
    charged = [(mistake, own & mistake.cases - mistake.excuses) for mistake in mistakes]
    claims = Counter(name for _, names in charged for name in names)
    findings = []
    for mistake, names in charged:
        if cases := [outcome for name, outcome in failed.items() if name in names]:
            cost = total(outcome.case.points / claims[outcome.case.name] for outcome in cases)
            finding = _own_finding(mistake, public.get(mistake.code), cases, cost)
            findings.append(finding._replace(cases=_names(cases)))
    unclaimed = [outcome for name, outcome in failed.items() if name not in claims]
    findings += _engine_findings(unclaimed, sources, config)
    lost = sum(finding.cost for finding in findings)
    # What costs three quarters of all that was lost leads, whatever its kind.
    return outcomes, sorted(
        findings, key=lambda finding: (4 * finding.cost < 3 * lost, *_rank(finding))
    )


def _charge_presentation(outcomes: list[Outcome], config: Config) -> list[Outcome]:
    if config.presentation == "ignore":
        return outcomes
    slipping = [outcome for outcome in outcomes if outcome.passed and outcome.judgement.slips]
    if not slipping:
        return outcomes
    visible = [outcome for outcome in slipping if not outcome.case.hidden]
    anywhere = [slip for outcome in visible for slip in outcome.judgement.slips]
    charged = []
    for outcome in outcomes:
        slips = outcome.judgement.slips
        if config.presentation == "once":
            slips = (*slips, *anywhere) if outcome.case.group == PRESENTATION_GROUP else ()
        if outcome.passed and slips:
            if not outcome.judgement.slips:  # show the case in which the slip can be seen
                seen = visible[0]
                case = seen.case._replace(
                    name=outcome.case.name,
                    group=outcome.case.group,
                    hidden=outcome.case.hidden,
                    points=outcome.case.points,
                )
                outcome = seen._replace(case=case, excused=False)
                slips = (*slips, f"Seen in case {seen.case.name}.")
            judgement = outcome.judgement._replace(slips=tuple(dict.fromkeys(slips)))
            outcome = outcome._replace(verdict=Verdict.PRESENTATION, judgement=judgement)
        charged.append(outcome)
    return charged


def _evidence(outcomes: Iterable[Outcome]) -> list[Evidence]:
    return [
        Evidence(
            outcome.case.name,
            outcome.case.group,
            outcome.verdict,
            outcome.run.crash,
            outcome.judgement.facts,
        )
        for outcome in outcomes
    ]


def _excuse(
    outcomes: list[Outcome], mistakes: list[Mistake], public: dict[str, Mistake]
) -> list[Outcome]:
    # A visible case's verdict must not depend on hidden ones, which the student kit lacks.
    excused = {False: _excused(public.values()), True: _excused(mistakes)}
    return [
        outcome._replace(verdict=Verdict.PASSED, excused=True, run=outcome.run._replace(crash=None))
        if _is_excusable(outcome) and outcome.case.name in excused[outcome.case.hidden]
        else outcome
        for outcome in outcomes
    ]


def _is_excusable(outcome: Outcome) -> bool:
    """Wrong output, or a crash that came only after the whole right output."""
    if outcome.verdict is Verdict.CRASH:
        return outcome.judgement.passed
    return outcome.verdict is Verdict.WRONG_OUTPUT


def _excused(mistakes: Iterable[Mistake]) -> set[str]:
    """The cases that every mistake found in them excuses."""
    excused: set[str] = set()
    charged: set[str] = set()
    for mistake in mistakes:
        excused |= mistake.excuses
        charged |= mistake.cases - mistake.excuses
    return excused - charged


def _own_finding(
    mistake: Mistake, public: Mistake | None, cases: list[Outcome], cost: Fraction
) -> Finding:
    example = _smallest(
        [outcome for outcome in cases if public and outcome.case.name in public.cases]
    )
    if not public or not example:
        message = f"Only hidden cases show this mistake, in {_groups(cases)}."
        return Finding(
            FindingKind.OWN,
            message,
            mistake.hint,
            cost,
            staff_note=mistake.message,
            own_code=mistake.code,
        )
    # A crash is this mistake's only if it is how each of its visible cases fails.
    is_all_crashes = all(outcome.run.crash for outcome in cases if not outcome.case.hidden)
    places = example.run.crash.frames if example.run.crash and is_all_crashes else ()
    note = "" if mistake.message == public.message else mistake.message
    return Finding(
        FindingKind.OWN,
        public.message,
        public.hint,
        cost,
        example.case.name,
        places,
        note,
        own_code=mistake.code,
    )


def _engine_findings(
    failed: list[Outcome], sources: Sequence[Source], config: Config
) -> list[Finding]:
    """Failed cases of one kind share a finding."""
    programs = {source.name: source for source in sources}
    causes = [cause_of(outcome, programs[outcome.case.invocation.program]) for outcome in failed]
    kinds = [cause or _kind(outcome) for outcome, cause in zip(failed, causes, strict=True)]
    seen = {kind for outcome, kind in zip(failed, kinds, strict=True) if not outcome.case.hidden}
    alike: dict[object, list[Outcome]] = {}
    for outcome, kind in zip(failed, kinds, strict=True):
        # What only hidden cases show is told apart by verdict alone, or its number would tell.
        plain = _kind(outcome) if _kind(outcome) in seen else outcome.verdict
        alike.setdefault(kind if kind in seen else plain, []).append(outcome)
    findings = []
    for key, cases in alike.items():
        finding = _engine_finding(cases, config)._replace(
            cases=_names(cases), likeness=_likeness(cases)
        )
        if isinstance(key, Cause):
            finding = finding._replace(message=key.message, hint=key.hint, places=key.places)
        findings.append((finding, [] if isinstance(key, Cause) else cases))
    return joined(findings)


def _likeness(cases: list[Outcome]) -> str:
    """A crash's exception, or a checksum of the wrong answers and the cases that got them."""
    if cases[0].run.crash:
        return cases[0].run.crash.exception
    if cases[0].verdict is not Verdict.WRONG_OUTPUT:
        return ""
    answers = [
        # What comes before the first read is mostly a prompt, which each student words anew.
        (
            out.case.name,
            "".join(out.run.stdout.replies[1:] or out.run.stdout.replies).split(),
            [mismatch.actual for mismatch in out.mismatches],
        )
        for out in cases
    ]
    return f"{zlib.crc32(ascii(answers).encode()):08x}"


def _kind(outcome: Outcome) -> object:
    program, run = outcome.case.invocation.program, outcome.run
    if outcome.verdict is Verdict.PRESENTATION:
        return outcome.verdict
    if outcome.verdict is Verdict.WRONG_OUTPUT:
        # Each function that is called has mistakes of its own.
        return program, outcome.case.invocation.call.partition("(")[0]
    return (run.crash.exception, run.crash.frames[-1:]) if run.crash else (program, run.stop_reason)


def _engine_finding(cases: list[Outcome], config: Config) -> Finding:
    kind = FindingKind(cases[0].verdict.value)
    cost = total(outcome.case.points for outcome in cases)
    example = _smallest(cases)
    outcome = example or cases[0]
    shown = [other for other in cases if not other.case.hidden] or cases
    if outcome.verdict is Verdict.PRESENTATION:
        message = " ".join(dict.fromkeys(slip for other in shown for slip in other.judgement.slips))
        hint = "The answers there are right. Match the handout's layout character for character."
    elif outcome.verdict is Verdict.WRONG_OUTPUT:
        what = "result" if outcome.judgement.passed else "output"
        message = f"The {what} is wrong in {_groups(shown)}."
        if outcome.problem != DIFFERS:
            message += f" {outcome.problem}"
        # A group's hint is about its own topic, which cannot be the cause if failures are all over.
        is_local = len({other.case.group for other in shown}) <= MAX_HINTED_GROUPS
        group = config.groups.get(outcome.case.group)
        hint = group.hint if group and is_local else ""
    else:
        message = stops.what_happened(outcome.case, outcome.run, config.limits.memory_mb)
        hint = stops.hint_for(outcome.run)
    if not example:
        what = (
            "printed the wrong output" if not outcome.judgement.passed else "gave the wrong result"
        )
        if outcome.verdict not in (Verdict.WRONG_OUTPUT, Verdict.PRESENTATION):
            what = stops.STOPS[outcome.run.stop_reason]
        public = f"Your program {what} on hidden cases only, in {_groups(cases)}."
        return Finding(kind, public, "" if outcome.run.crash else hint, cost, staff_note=message)
    places = outcome.run.crash.frames if outcome.run.crash else outcome.run.stopped_at
    if outcome.verdict in (Verdict.WRONG_OUTPUT, Verdict.PRESENTATION):
        places = ()
    return Finding(kind, message, hint, cost, outcome.case.name, places)


def _smallest(cases: list[Outcome]) -> Outcome | None:
    visible = (outcome for outcome in cases if not outcome.case.hidden)
    return min(
        visible,
        key=lambda outcome: len(outcome.case.text + outcome.case.invocation.call),
        default=None,
    )


def _names(cases: list[Outcome]) -> tuple[str, ...]:
    return tuple(outcome.case.name for outcome in cases)


def _groups(cases: list[Outcome]) -> str:
    names = list(dict.fromkeys(outcome.case.group for outcome in cases))
    if names == [DEFAULT_GROUP]:
        return f"{len(cases)} of them" if cases[0].case.hidden else "some cases"
    if len(names) > 4:
        return f"{len(names)} groups"
    return f"the {plural('group', len(names))} {', '.join(names)}"


def _rank(finding: Finding) -> tuple[int, Fraction]:
    return STAGES.get(finding.kind, 0), -finding.cost

"""From the outcomes of all cases to final verdicts, and one finding for each distinct mistake.

What a student is told is worked out from visible cases alone, by a diagnosis of their own. So
no judge, however it words its messages, can pass a hidden case's data on through a finding.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from grader.assignment.config import DEFAULT_GROUP, PRESENTATION_GROUP, Config
from grader.feedback import stops
from grader.hooks import Evidence, Mistake
from grader.judge.verdicts import Outcome
from grader.results import Finding, FindingKind, Verdict

DiagnoseHook = Callable[[list[Evidence]], Iterable[Mistake]]
# Root cause first: crashes and limits come before all of these.
STAGES = {FindingKind.OWN: 1, FindingKind.WRONG_OUTPUT: 2, FindingKind.PRESENTATION: 3}
MAX_HINTED_GROUPS = 3


def diagnose(
    outcomes: list[Outcome], config: Config, hook: DiagnoseHook | None
) -> tuple[list[Outcome], list[Finding]]:
    mistakes: list[Mistake] = []
    public: dict[str, Mistake] = {}
    if hook and not all(outcome.passed for outcome in outcomes):
        mistakes = list(hook(_evidence(outcomes)))
        seen = _evidence(outcome for outcome in outcomes if not outcome.case.hidden)
        public = {mistake.code: mistake for mistake in hook(seen)}
        outcomes = _excuse(outcomes, mistakes, public)
    outcomes = _charge_presentation(outcomes, config)
    visible_sites = {_crash_site(outcome) for outcome in outcomes if not outcome.case.hidden}
    failed = {outcome.case.name: outcome for outcome in outcomes if not outcome.passed}
    own = {name for name, outcome in failed.items() if outcome.verdict is not Verdict.PRESENTATION}
    # Where a mistake is excused but the case fails for another, that other bears the cost.
    charged = [(mistake, own & mistake.cases - mistake.excuses) for mistake in mistakes]
    claims = Counter(name for _, names in charged for name in names)
    findings = []
    for mistake, names in charged:
        if cases := [outcome for name, outcome in failed.items() if name in names]:
            cost = sum((one.case.points / claims[one.case.name] for one in cases), Fraction(0))
            finding = _own_finding(mistake, public.get(mistake.code), cases, cost)
            findings.append(finding._replace(cases=_names(cases)))
    kinds: dict[object, list[Outcome]] = {}
    for name, outcome in failed.items():
        if name not in claims:
            kinds.setdefault(_kind(outcome, visible_sites), []).append(outcome)
    findings += [_engine_finding(c, config)._replace(cases=_names(c)) for c in kinds.values()]
    lost = sum(finding.cost for finding in findings)
    # What costs three quarters of all that was lost leads, whatever its kind.
    return outcomes, sorted(findings, key=lambda one: (4 * one.cost < 3 * lost, *_rank(one)))


def _charge_presentation(outcomes: list[Outcome], config: Config) -> list[Outcome]:
    if config.presentation == "ignore":
        return outcomes
    slipping = [one for one in outcomes if one.passed and one.judgement.slips]
    if not slipping:
        return outcomes
    visible = [one for one in slipping if not one.case.hidden]
    anywhere = [slip for one in visible for slip in one.judgement.slips]
    charged = []
    for one in outcomes:
        slips = one.judgement.slips
        if config.presentation == "once":
            slips = (*slips, *anywhere) if one.case.group == PRESENTATION_GROUP else ()
        if one.passed and slips:
            if not one.judgement.slips:  # show the case in which the slip can be seen
                seen = visible[0]
                case = one.case._replace(text=seen.case.text, expected=seen.case.expected)
                one = seen._replace(case=case, excused=False)
                slips = (*slips, f"Seen in case {seen.case.name}.")
            judgement = one.judgement._replace(slips=tuple(dict.fromkeys(slips)))
            one = one._replace(verdict=Verdict.PRESENTATION, judgement=judgement)
        charged.append(one)
    return charged


def _evidence(outcomes: Iterable[Outcome]) -> list[Evidence]:
    return [
        Evidence(one.case.name, one.case.group, one.verdict, one.run.crash, one.judgement.facts)
        for one in outcomes
    ]


def _excuse(
    outcomes: list[Outcome], mistakes: list[Mistake], public: dict[str, Mistake]
) -> list[Outcome]:
    # A visible case's verdict must not depend on hidden ones, which the student kit lacks.
    excused = {False: _excused(public.values()), True: _excused(mistakes)}
    return [
        one._replace(verdict=Verdict.PASSED, excused=True, run=one.run._replace(crash=None))
        if _is_excusable(one) and one.case.name in excused[one.case.hidden]
        else one
        for one in outcomes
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
    example = _smallest([one for one in cases if public and one.case.name in public.cases])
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
    places = example.run.crash.frames if example.run.crash else ()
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


def _crash_site(outcome: Outcome) -> object:
    crash = outcome.run.crash
    return (crash.exception, crash.frames[-1:]) if crash else None


def _kind(outcome: Outcome, visible_sites: set[object]) -> object:
    """Failed cases of one kind share a finding."""
    if site := _crash_site(outcome):
        # Crashes seen only on hidden cases are one kind, or their number would tell something.
        return site if site in visible_sites else Verdict.CRASH
    if outcome.verdict in (Verdict.WRONG_OUTPUT, Verdict.PRESENTATION):
        return outcome.verdict
    return outcome.run.stop_reason


def _engine_finding(cases: list[Outcome], config: Config) -> Finding:
    kind = FindingKind(cases[0].verdict.value)
    cost = sum((one.case.points for one in cases), Fraction(0))
    example = _smallest(cases)
    one = example or cases[0]
    shown = [other for other in cases if not other.case.hidden] or cases
    if one.verdict is Verdict.PRESENTATION:
        message = " ".join(dict.fromkeys(slip for other in shown for slip in other.judgement.slips))
        hint = "The answers there are right. Match the handout's layout character for character."
    elif one.verdict is Verdict.WRONG_OUTPUT:
        message = f"The output is wrong in {_groups(shown)}. {one.judgement.message}"
        # A group's hint is about its own topic, which cannot be the cause if failures are all over.
        is_local = len({other.case.group for other in shown}) <= MAX_HINTED_GROUPS
        group = config.groups.get(one.case.group)
        hint = group.hint if group and is_local else ""
    else:
        message = stops.what_happened(one.case, one.run, config.limits.memory_mb)
        hint = stops.hint_for(one.run)
    if not example:
        what = stops.STOPS.get(one.run.stop_reason, "printed the wrong output")
        public = f"Your program {what} on hidden cases only, in {_groups(cases)}."
        return Finding(kind, public, "" if one.run.crash else hint, cost, staff_note=message)
    places = one.run.crash.frames if one.run.crash else ()
    return Finding(kind, message, hint, cost, one.case.name, places)


def _smallest(cases: list[Outcome]) -> Outcome | None:
    visible = (one for one in cases if not one.case.hidden)
    return min(visible, key=lambda one: len(one.case.text), default=None)


def _names(cases: list[Outcome]) -> tuple[str, ...]:
    return tuple(one.case.name for one in cases)


def _groups(cases: list[Outcome]) -> str:
    names = list(dict.fromkeys(one.case.group for one in cases))
    if names == [DEFAULT_GROUP]:
        return f"{len(cases)} of them" if cases[0].case.hidden else "some cases"
    if len(names) > 4:
        return f"{len(names)} groups"
    return f"the group{'s' * (len(names) > 1)} {', '.join(names)}"


def _rank(finding: Finding) -> tuple[int, Fraction]:
    return STAGES.get(finding.kind, 0), -finding.cost

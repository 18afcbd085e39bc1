"""Refuses a key that would have no effect, since its author is counting on one."""

import builtins
import sys
from collections.abc import Collection, Iterator

from grader.assignment.config import Config, Group, Step, WrittenCase
from grader.assignment.schema import Document

# The comparisons that heed each key. Those of values and of written files count as `content`.
HEEDED_BY = {
    "expect": {"content", "exact", "number", "pattern", "judge"},
    "tolerance": {"content", "number"},
    "ignore": {"content", "exact", "pattern"},
    "other_numbers": {"number"},
    "prompts": {"content", "number", "message", "pattern"},
}
NEAR_ENOUGH = 0.88


def refuse_idle_keys(document: Document, config: Config, own_modules: Collection[str]) -> None:
    # With --cases the top level's own comparison applies, whatever the groups say.
    used: set[str] = {config.compare}
    for group in config.all_groups.values():
        used |= _used(group, config, config.compare)
    _refuse_unheeded(document, "", used)
    if config.judge and "judge" not in used:
        hooks = (document.path.parent / config.judge).read_text("utf-8", "replace")
        if "diagnose" not in hooks:
            document.refuse("judge", "no case uses it. Add `compare: judge`.")
    for name, group in config.all_groups.items():
        prefix = f"groups.{name}." if config.groups else ""
        compare = group.compare or config.compare
        if config.groups:
            _refuse_unheeded(document, prefix, _used(group, config, config.compare))
        for number, case in enumerate(group.cases, 1):
            refuse_idle_case_keys(document, f"{prefix}cases[{number}].", case, config, group)
        _check_replies(document, prefix, group, compare)
    _check_replies(document, "", config, config.compare)
    _refuse_misspelt_bans(document, config, own_modules)


def refuse_idle_case_keys(
    document: Document, prefix: str, case: WrittenCase, config: Config, group: Group | None
) -> None:
    inherited = (group and group.compare) or config.compare
    own = Group(config.points, cases=(case,), compare=case.compare or inherited)
    if group:
        own = own._replace(opening=group.opening, replies=group.replies, writes=group.writes)
    _refuse_unheeded(document, prefix, _used(own, config, inherited))
    if case.steps and case.expect is not None and own.compare != "pattern":
        document.refuse(prefix + "expect", "this has no effect beside `steps`. Put it on a step.")
    for key in ("returns", "raises"):
        if document.has(prefix + key) and not case.call:
            document.refuse(prefix + key, "this has no effect without `call`.")
    for number, step in enumerate(case.steps, 1):
        _check_step(document, f"{prefix}steps[{number}].", step, case.compare or inherited, "when")


def _used(group: Group, config: Config, inherited: str) -> set[str]:
    compare = group.compare or inherited
    used = {compare, *(step.compare or compare for step in _shared_steps(group, config))}
    for case in group.cases:
        used |= {case.compare or compare, *(step.compare or compare for step in case.steps)}
    if config.writes or group.writes or any(case.call or case.writes for case in group.cases):
        used.add("content")
    return used


def _shared_steps(group: Group, config: Config) -> Iterator[Step]:
    yield from filter(None, [group.opening or config.opening])
    yield from config.replies if group.replies is None else group.replies


def _refuse_unheeded(document: Document, prefix: str, used: set[str]) -> None:
    for key, heeding in HEEDED_BY.items():
        if document.has(prefix + key) and used.isdisjoint(heeding):
            document.refuse(
                prefix + key,
                f"this has no effect with `compare: {min(used)}`. "
                f"It is for: {', '.join(sorted(heeding))}.",
            )


def _check_replies(document: Document, prefix: str, level: Config | Group, compare: str) -> None:
    if level.opening:
        _check_step(document, prefix + "opening.", level.opening, compare, "type", "when")
    replies = level.replies or ()
    for number, reply in enumerate(replies, 1):
        key = f"{prefix}replies[{number}]"
        if reply.type is not None:
            document.refuse(key + ".type", "this has no effect in `replies`. Use `when`.")
        _check_step(document, key + ".", reply, compare)
        if any(earlier.when in (None, reply.when) for earlier in replies[: number - 1]):
            document.refuse(key, "this is never used: an earlier reply covers all of its lines.")


def _check_step(document: Document, prefix: str, step: Step, compare: str, *misplaced: str) -> None:
    for key in misplaced:
        if getattr(step, key) is not None:
            where = "`replies`" if key == "when" else "a case's `steps`"
            document.refuse(prefix + key, f"this has no effect here. It belongs in {where}.")
    _refuse_unheeded(document, prefix, {step.compare or compare})


def _refuse_misspelt_bans(document: Document, config: Config, own_modules: Collection[str]) -> None:
    modules = [name for name in sys.stdlib_module_names if not name.startswith("_")]
    modules += config.packages
    methods = [f".{name}" for kind in (str, list, dict, set) for name in dir(kind)]
    for number, rule in enumerate(config.rules, 1):
        for name in rule.ban_imports:
            root = name.partition(".")[0]
            near = [] if root in own_modules else _nearest(root, modules, NEAR_ENOUGH)
            if near or name.endswith(".py"):
                meant = near[0] if near else root
                problem = f"no module is called `{name}`. Did you mean `{meant}`?"
                document.refuse(f"rules[{number}].ban_imports", problem)
        for name in rule.ban_calls:
            root = name if name.startswith(".") else name.partition(".")[0]
            known = [*dir(builtins), *methods] if root == name else modules
            if near := _nearest(root, known, 1):
                problem = f"Python has no `{name}`. Did you mean `{near[0]}`?"
                document.refuse(f"rules[{number}].ban_calls", problem)


def _nearest(name: str, known: Collection[str], cutoff: float) -> list[str]:
    """Nothing for a name that is right as it is."""
    if name in known:
        return []
    import difflib

    return difflib.get_close_matches(name.lower(), known, 1, cutoff)

"""`ban_imports`."""

import sys
from collections.abc import Collection, Iterable

from grader.assignment.config import Rule
from grader.judge.rules.base import Handed, RuleKind
from grader.results import Finding, FindingKind
from grader.run.records import ImportUse


class BannedImports(RuleKind):
    """Broken by importing or using a module, in the source or at run time."""

    def title(self) -> str:
        return f"no {', '.join(self.rule.ban_imports)}"

    def broken_by(self, handed: Handed) -> Finding | None:
        own = handed.files
        banned = banned_modules([self.rule], own)
        written = _among(banned, own, (use for source in handed.sources for use in source.imports))
        seen: dict[bool, list[ImportUse]] = {False: [], True: []}
        for outcome in handed.outcomes:
            seen[outcome.case.hidden] += _among(banned, own, outcome.run.imports)
        # At run time each later use is reported too, which adds nothing once the import is known.
        known = {use.module for use in written}
        shown = written + [use for use in seen[False] if use.module not in known]
        if not (uses := shown or seen[True]):
            return None
        names = " and ".join(sorted({use.module for use in uses}))
        first = uses[0].place
        return Finding(
            FindingKind.BANNED_IMPORT,
            f"Your program uses {names}, which this assignment bans.",
            "Remove the import, and write that part yourself.",
            places=handed.quoted(use.place for use in shown),
            staff_note="" if shown else f"Only on hidden cases: {first.file}:{first.line}.",
        )


def banned_modules(rules: Iterable[Rule], files: Collection[str]) -> tuple[str, ...]:
    """Leaves out any name under which an import finds the student's own module instead."""
    names = dict.fromkeys(name for rule in rules for name in rule.ban_imports)
    return tuple(n for n in names if n in sys.builtin_module_names or f"{n}.py" not in files)


def _among(
    banned: Collection[str], own: Collection[str], uses: Iterable[ImportUse]
) -> list[ImportUse]:
    return [
        ImportUse(name, use.place)
        for use in uses
        if use.place.file in own
        for name in banned
        if use.module == name or use.module.startswith(name + ".")
    ]

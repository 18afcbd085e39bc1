"""Source rules: what a submission must or must not contain, whatever it prints."""

from collections.abc import Iterable

from grader.assignment.config import Rule
from grader.judge.rules.base import Handed, RuleKind
from grader.judge.rules.calls import BannedCalls
from grader.judge.rules.constructs import BannedConstructs, RequiredConstructs
from grader.judge.rules.files import RequiredFiles
from grader.judge.rules.imports import BannedImports
from grader.judge.rules.literal_rows import LiteralRows
from grader.judge.rules.style import Style
from grader.results import RuleResult

# By the key that selects each in config.yaml.
KINDS: dict[str, type[RuleKind]] = {
    "ban_imports": BannedImports,
    "ban_calls": BannedCalls,
    "require": RequiredConstructs,
    "ban": BannedConstructs,
    "ruff": Style,
    "ban_printed_rows_of": LiteralRows,
    "files": RequiredFiles,
}


def title_of(rule: Rule) -> str:
    return rule.name or KINDS[rule.kinds[0]](rule).title()


def tool_versions(rules: Iterable[Rule]) -> dict[str, str]:
    needs = (KINDS[rule.kinds[0]](rule).tool_versions() for rule in rules)
    return {name: version for need in needs for name, version in need.items()}


def check_rules(rules: Iterable[Rule], handed: Handed | None) -> tuple[RuleResult, ...]:
    """`handed` is None for a submission that could not be read."""
    results = []
    for rule in rules:
        kind = KINDS[rule.kinds[0]](rule)
        result = RuleResult(title_of(rule), rule.points, rule.penalty, None, checked=False)
        if handed and (handed.sources or not kind.needs_source):
            result = result._replace(broken=kind.broken_by(handed), checked=True)
        results.append(result)
    return tuple(results)

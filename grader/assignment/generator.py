"""The assignment's generator: its stored cases, fresh inputs, and smaller versions of one."""

import ast
import contextlib
import itertools
from collections.abc import Iterator

from grader.assignment import Assignment
from grader.assignment.cases import CaseSpec, make_case
from grader.assignment.config import WrittenCase
from grader.assignment.hook_loader import describe, load_hook
from grader.assignment.shrinking import fewer_lines, shorter_calls, smaller_texts
from grader.errors import UserError
from grader.hooks import Dice, Draft, Request

FRESH = "fresh"


class Generator:
    """Calls the hooks, and turns a failure of theirs into a message that names the place."""

    def __init__(self, assignment: Assignment) -> None:
        self._config = assignment.config
        self._path = assignment.folder / assignment.config.generator
        self._hooks = load_hook(self._path, "generate")

    def drafts(self, seed: int) -> list[tuple[CaseSpec, Draft]]:
        config, found = self._config, []
        for group in config.all_groups:
            for hidden in (False, True):
                dice = Dice(config.secret.lower() if hidden else "visible", seed, group)
                for number, draft in enumerate(self._generate(group, hidden, dice), 1):
                    name = f"{group}-h{number}" if hidden else f"{group}-{number}"
                    spec = self._case(group, name, draft)
                    found.append((spec._replace(hidden=hidden), draft))
        return found

    def fresh_cases(self, seed: int) -> Iterator[CaseSpec]:
        """Without end, unless there are none. No dice of these come from the secret."""
        if hasattr(self._hooks, "sample"):
            yield from self._samples(Dice("explain", seed))
        for round_number in itertools.count(seed):
            made = [
                self._case(group, FRESH, draft)
                for group in self._config.all_groups
                for hidden in (False, True)
                for draft in self._generate(group, hidden, Dice(FRESH, round_number, group, hidden))
            ]
            if not made:
                return
            yield from made

    def smaller(self, spec: CaseSpec) -> Iterator[CaseSpec]:
        invocation = spec.invocation
        files = {name: data.decode() for name, data in invocation.files.items()}
        files.pop(f"{FRESH}.in", None)
        driver = files.pop(invocation.driver, "")
        draft = Draft(spec.text, None, invocation.call, driver, invocation.arguments or None, files)
        drafts = itertools.chain(
            (draft._replace(input=text) for text in (self._shrunk(spec) if spec.text else ())),
            (draft._replace(call=call) for call in shorter_calls(draft.call or "None")),
        )
        return (self._case(spec.group, FRESH, smaller) for smaller in drafts)

    def _case(self, group: str, name: str, draft: Draft) -> CaseSpec:
        files = {f"{name}.py": draft.driver.encode()} if draft.driver else {}
        written = as_written(draft)._replace(driver="".join(files))
        return make_case(self._config, group, name, draft.input, written, files)

    def _shrunk(self, spec: CaseSpec) -> Iterator[str]:
        if hasattr(self._hooks, "shrink"):
            with self._blamed("in `shrink`"):
                yield from self._hooks.shrink(spec.text)
        elif hasattr(self._hooks, "is_valid_input"):
            with self._blamed("in `is_valid_input`"):
                yield from filter(self._hooks.is_valid_input, smaller_texts(spec.text))
        elif not spec.invocation.files:  # nothing says what a file must hold
            yield from fewer_lines(spec.text)

    def _samples(self, dice: Dice) -> Iterator[CaseSpec]:
        """A sample names no group, so the groups take turns at judging."""
        config = self._config
        fitting = [
            name for name, group in config.all_groups.items() if group.input in (None, config.input)
        ]
        for group in itertools.cycle(fitting):
            with self._blamed("in `sample`"):
                made = self._hooks.sample(dice)
                spec = self._case(
                    group, FRESH, _checked(Draft(made) if isinstance(made, str) else made)
                )
            yield spec

    def _generate(self, group: str, hidden: bool, dice: Dice) -> list[Draft]:
        request = Request(group, hidden, dice, self._config.settings)
        with self._blamed(f"on the group {group}"):
            return [_checked(draft) for draft in self._hooks.generate(request)]

    @contextlib.contextmanager
    def _blamed(self, where: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise UserError(f"{self._path} failed {where}: {describe(error)}") from None


def as_written(draft: Draft) -> WrittenCase:
    """The keys that a NAME.case file would hold for it."""
    args = None if draft.args is None else tuple(map(str, draft.args))
    return WrittenCase(call=draft.call, args=args, files=dict(draft.files) or ())


def _checked(draft: Draft) -> Draft:
    if not isinstance(draft, Draft) or not isinstance(draft.input, str):
        raise TypeError(f"expected a Draft whose input is text, not {draft!r:.60}")
    ast.parse(draft.call or "None", mode="eval")
    ast.parse(draft.driver)
    return draft

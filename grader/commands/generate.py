"""`grader generate`: writes the generator's cases, and never touches one that a person wrote."""

import hashlib
import json
from argparse import Namespace
from pathlib import Path

from grader.assignment import Assignment, load_without_cases
from grader.assignment.cases import Case, make_case
from grader.assignment.modules import describe, load_hook
from grader.errors import UserError
from grader.expectations import completed
from grader.files import read_text, write_atomically
from grader.grading import Grader
from grader.hooks import Dice, Draft, Request

MANIFEST = "generated.json"


def run(options: Namespace) -> int:
    print(generate(Path(options.assignment), options.seed))
    return 0


def generate(folder: Path, seed: int | None) -> str:
    assignment = load_without_cases(folder)
    if not assignment.config.generator:
        return "This assignment names no generator, so there is nothing to write."
    with Grader(assignment, None) as grader:
        cases = [
            _with_output(grader, case, draft)
            for case, draft in drafts(assignment, assignment.config.seed if seed is None else seed)
        ]
    kept = _write(folder / "testcases", cases)
    hidden = sum(case.hidden for case in cases)
    lines = [f"Generated {len(cases) - hidden} visible and {hidden} hidden cases."]
    return "\n".join(
        lines + [f"Kept your own {name} in place of a generated one." for name in kept]
    )


def drafts(assignment: Assignment, seed: int) -> list[tuple[Case, Draft]]:
    config = assignment.config
    path = assignment.folder / config.generator
    generator = load_hook(path, "generate")
    found = []
    for group in config.all_groups:
        for hidden in (False, True):
            dice = Dice(config.secret.lower() if hidden else "visible", seed, group)
            try:
                made = list(generator.generate(Request(group, hidden, dice, config.settings)))
                for number, draft in enumerate(made, 1):
                    case = make_case(config, group, f"{group}-{'h' * hidden}{number}", draft.input)
                    found.append((case._replace(hidden=hidden), draft))
            except Exception as error:
                raise UserError(f"{path} failed on the group {group}: {describe(error)}") from None
    return found


def _with_output(grader: Grader, case: Case, draft: Draft) -> Case:
    case, run = completed(grader, case)
    if draft.output is not None and draft.output != "".join(run.replies):
        raise UserError(
            f"The reference and the generator disagree about {case.name}, so nothing was written. "
            f"Its input:\n{case.text[:2000]}"
        )
    return case


def _write(root: Path, cases: list[Case]) -> list[str]:
    """Returns the names of the cases that a person's own files stood in the way of."""
    manifest = _read_manifest(root / MANIFEST)
    wanted: dict[str, str] = {}
    for case in cases:
        stem = f"{'hidden' if case.hidden else 'visible'}/{case.group}/{case.name}"
        wanted |= {f"{stem}.in": case.text, f"{stem}.out": "".join(case.expected or ())}
    theirs = set()
    for path in [*root.rglob("*.in"), *root.rglob("*.out")]:
        name, text = path.relative_to(root).as_posix(), read_text(path)
        if text != wanted.get(name) and _digest(text) not in manifest.get(name, ()):
            theirs.add(path.stem)
    wanted = {name: text for name, text in wanted.items() if Path(name).stem not in theirs}
    fresh = {name: [_digest(text)] for name, text in wanted.items()}
    # Until the last step it lists old and new alike, so that an interrupted run disowns nothing.
    both = {name: manifest.get(name, []) + fresh.get(name, []) for name in manifest | fresh}
    _write_manifest(root / MANIFEST, both)
    for name, text in wanted.items():
        write_atomically(root / name, text)
    for name in manifest.keys() - wanted.keys():
        if Path(name).stem not in theirs and (root / name).resolve().is_relative_to(root.resolve()):
            (root / name).unlink(missing_ok=True)
    _write_manifest(root / MANIFEST, fresh)
    return [case.name for case in cases if case.name in theirs]


def _read_manifest(path: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads(read_text(path))["files"]) if path.exists() else {}
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is damaged. Restore it, or delete it.") from None


def _write_manifest(path: Path, files: dict[str, list[str]]) -> None:
    entries = ",\n".join(f"{json.dumps(name)}: {json.dumps(files[name])}" for name in sorted(files))
    write_atomically(path, f'{{"format": 1, "files": {{\n{entries}\n}}}}\n')


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]

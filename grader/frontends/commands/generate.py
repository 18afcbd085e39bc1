"""`grader generate`: writes the generator's cases, and never touches one that a person wrote."""

import hashlib
import json
from argparse import Namespace
from pathlib import Path

import yaml

from grader.assignment import load_without_cases
from grader.assignment.case_files import DRIVER, INPUT, OUTPUT, SUFFIXES, WRITTEN
from grader.assignment.generator import Generator, as_written
from grader.assignment.suite import Case
from grader.errors import UserError
from grader.files import read_text, write_atomically
from grader.hooks import Draft
from grader.pipeline.reference import complete_all
from grader.run import open_for_own_code

MANIFEST = "generated.json"


def run(options: Namespace) -> int:
    print(generate(Path(options.assignment), options.seed))
    return 0


def generate(folder: Path, seed: int | None) -> str:
    assignment = load_without_cases(folder)
    if not assignment.config.generator:
        return "This assignment names no generator, so there is nothing to write."
    drafts = Generator(assignment).drafts(assignment.config.seed if seed is None else seed)
    with open_for_own_code(assignment.config.packages) as sandbox, sandbox.open_runner() as runner:
        completed = complete_all(assignment, [spec for spec, _ in drafts], runner)
    for (case, observed), (_, draft) in zip(completed, drafts, strict=True):
        if draft.output is not None and draft.output != observed.stdout.text:
            raise UserError(
                f"The reference and the generator disagree about {case.name}, so nothing was "
                f"written. Its input:\n{(case.text or draft.call)[:2000]}"
            )
    cases = [case for case, _ in completed]
    wanted = {
        f"{'hidden' if case.hidden else 'visible'}/{case.group}/{case.name}{suffix}": text
        for case, (_, draft) in zip(cases, drafts, strict=True)
        for suffix, text in _texts(case, draft).items()
    }
    theirs = _write(folder / "testcases", wanted)
    kept = [case.name for case in cases if case.name in theirs]
    hidden = sum(case.hidden for case in cases)
    lines = [f"Generated {len(cases) - hidden} visible and {hidden} hidden cases."]
    return "\n".join(
        lines + [f"Kept your own {name} in place of a generated one." for name in kept]
    )


def _texts(case: Case, draft: Draft) -> dict[str, str]:
    """The files of one case, by their endings."""
    texts = {} if draft.call else {OUTPUT: case.expected.output.text}
    keys = {key: value for key, value in as_written(draft)._asdict().items() if value}
    if draft.args is not None:
        keys["args"] = list(map(str, draft.args))
    if keys:
        texts[WRITTEN] = yaml.safe_dump(keys, allow_unicode=True)
    if draft.driver:
        texts[DRIVER] = draft.driver
    if draft.input or not (keys or draft.driver):
        texts[INPUT] = draft.input
    return texts


def _write(root: Path, wanted: dict[str, str]) -> set[str]:
    """Returns the names of the cases whose files are a person's own."""
    manifest = _read_manifest(root / MANIFEST)
    theirs = set()
    for path in (path for suffix in SUFFIXES for path in root.rglob(f"*{suffix}")):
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
    return theirs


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

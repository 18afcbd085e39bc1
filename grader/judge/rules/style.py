"""`ruff`: style marks."""

import functools
import os
import shutil
import subprocess

from grader.errors import RunnerError, UserError, install_command
from grader.judge.rules.base import Handed, RuleKind
from grader.results import Finding, FindingKind, Location
from grader.words import counted

RUFF_SECONDS = 60
MAX_NAMED = 3


class Style(RuleKind):
    """Broken by any remark of the ruff rules that the instructor selected."""

    def title(self) -> str:
        return "style"

    def tool_versions(self) -> dict[str, str]:
        try:
            self._remarks("empty.py", b"")
        except RunnerError as error:
            raise UserError(f"rules: ruff: {error}") from None
        return {"ruff": _ruff("--version").split()[-1]}

    def broken_by(self, handed: Handed) -> Finding | None:
        files = handed.files
        remarks = [remark for file in handed.trees for remark in self._remarks(file, files[file])]
        if not remarks:
            return None
        kinds = list(dict.fromkeys(text for _, text in remarks))
        first = [next(place for place, text in remarks if text == kind) for kind in kinds]
        named = [f"line {place.line}: {kind}" for place, kind in zip(first, kinds, strict=True)]
        listed = "; ".join(named[:MAX_NAMED])
        return Finding(
            FindingKind.STYLE,
            f"The style check has {counted(len(remarks), 'remark')}: {listed}.",
            f"See them all with: ruff check --isolated --select {','.join(self.rule.ruff)}",
            places=handed.quoted(place for place, _ in remarks),
        )

    def _remarks(self, file: str, data: bytes) -> list[tuple[Location, str]]:
        import json

        # Neither a settings file nor a `noqa` of the student's has any say.
        options = "--isolated --ignore-noqa --no-cache --exit-zero --output-format=json".split()
        selection = f"--select={','.join(self.rule.ruff)}"
        found = json.loads(
            _ruff("check", *options, selection, f"--stdin-filename={file}", data=data)
        )
        return [
            (
                Location(file, remark["location"]["row"]),
                f"{remark['message'][:200]} ({remark['code']})",
            )
            for remark in found
        ]


@functools.cache
def _executable() -> str:
    import sysconfig

    places = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if not (found := shutil.which("ruff", path=places)):
        raise UserError(
            f"a rule needs ruff, which is not installed. Run: {install_command('ruff')}"
        )
    return found


def _ruff(*arguments: str, data: bytes = b"") -> str:
    try:
        done = subprocess.run(
            [_executable(), *arguments], input=data, capture_output=True, timeout=RUFF_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise RunnerError("ruff did not finish") from None
    if done.returncode:
        raise RunnerError(" ".join(done.stderr.decode(errors="replace").split())[:300])
    return done.stdout.decode()

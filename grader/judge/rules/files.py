"""`files`."""

from grader.judge.rules.base import Handed, RuleKind
from grader.results import Finding, FindingKind


class RequiredFiles(RuleKind):
    """Broken by lacking a file of exactly that name."""

    needs_source = False

    def title(self) -> str:
        return "file names"

    def broken_by(self, handed: Handed) -> Finding | None:
        missing = [name for name in self.rule.files if name not in handed.names]
        if not missing:
            return None
        message = f"No file is named exactly {' or '.join(missing)}."
        return Finding(FindingKind.FILE_NAME, message, "Capitals, spaces and the ending all count.")

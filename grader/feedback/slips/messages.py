"""What a student is told of a slip, and what staff are told of its edits."""

from collections.abc import Mapping

from grader.feedback.edits import Document, Edit
from grader.feedback.slips.evidence import Candidate
from grader.feedback.slips.extra_prints import NO_PRINT, REMOVED
from grader.results import Finding, FindingKind, SlipKind

SENTENCES = {
    SlipKind.EXTRA_PRINT: "prints a line that the handout does not ask for.",
    SlipKind.EXTRA_READ: "waits for input that the handout does not ask for.",
    SlipKind.WORDING: "does not use the handout's wording, which is: {text}",
    SlipKind.LAYOUT: "prints {old} where the handout has {new}.",
    SlipKind.LETTER_CASE: "changes letters with .{method}(), which the handout does not ask for.",
    SlipKind.ON_IMPORT: "starts code that {does} as soon as it is imported. Put that under "
    '`if __name__ == "__main__":`.',
}
NAMES = {
    "": "nothing",
    " ": "a space",
    "\n": "a new line",
    "\t": "a tab",
    "[]": "a list's brackets and commas",
}
HINT = "We corrected this and ran your program again, so it costs once and not in every case."
MAX_EDITS_SHOWN = 10


def finding_of(slip: Candidate, documents: Mapping[str, Document], program: str) -> Finding:
    edits = sorted(slip.edits)
    places = tuple(dict.fromkeys(documents[edit.file].place(edit) for edit in edits))
    place, facts = places[0], slip.facts
    where = f"Line {place.line}" if place.file == program else f"Line {place.line} of {place.file}"
    if slip.kind is SlipKind.LAYOUT:
        facts = {name: NAMES.get(text, repr(text)) for name, text in facts.items()}
    changes = [_change(slip.kind, documents[edit.file], edit) for edit in edits[:MAX_EDITS_SHOWN]]
    return Finding(
        FindingKind.SLIP,
        f"{where} {SENTENCES[slip.kind].format_map(facts)}",
        HINT,
        places=places,
        staff_note=" ".join(changes),
        likeness=slip.kind.value,
    )


def _change(kind: SlipKind, document: Document, edit: Edit) -> str:
    before, after = document.before_and_after(edit)
    if kind is SlipKind.EXTRA_READ:
        return f"We skipped the read in `{before}`."
    if kind is SlipKind.ON_IMPORT:
        return f"We did not run `{before.splitlines()[0]}` on import."
    if edit.text.strip() == REMOVED:
        return f"We removed `{before}`."
    if edit.text == NO_PRINT:
        return f"We ran `{before}` without its print."
    return f"We changed `{before}` to `{after}`."

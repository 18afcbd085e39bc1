"""What a student is told of a slip."""

from grader.results import Finding, FindingKind, Slip, SlipKind

SENTENCES = {
    SlipKind.EXTRA_PRINT: "prints a line that the handout does not ask for.",
    SlipKind.EXTRA_READ: "waits for input that the handout does not ask for.",
    SlipKind.WORDING: "does not use the handout's wording, which is: {text}",
    SlipKind.LAYOUT: "prints {old} where the handout has {new}.",
    SlipKind.LETTER_CASE: "changes letters with .{method}(), which the handout does not ask for.",
}
NAMES = {"": "nothing", " ": "a space", "\n": "a new line", "\t": "a tab"}
HINT = "We mended this and ran your program again, so it costs once and not in every case."


def finding_of(slip: Slip, facts: dict[str, str], program: str) -> Finding:
    place = slip.places[0]
    where = f"Line {place.line}" if place.file == program else f"Line {place.line} of {place.file}"
    if slip.kind is SlipKind.LAYOUT:
        facts = {name: NAMES.get(text, repr(text)) for name, text in facts.items()}
    return Finding(
        FindingKind.SLIP,
        f"{where} {SENTENCES[slip.kind].format_map(facts)}",
        HINT,
        places=slip.places,
    )

"""The words for each kind of note and list."""

from grader.notes import ListKind, Lists, Note, NoteKind

NO_PENALTY = "so no late penalty was applied."
SENTENCES = {
    NoteKind.ATTEMPTS: "{count} attempts; graded the latest, of {time}.",
    NoteKind.UPLOADED_AGAIN: "{file} was uploaded more than once; graded the latest.",
    NoteKind.PASSED_OVER: "Graded {file}, and passed over {others}.",
    NoteKind.NOT_READ: "Not read: {file} ({reason}).",
    NoteKind.SURPLUS_FILES: "{count} large or surplus files were not given to the program.",
    NoteKind.NO_DUE_DATE: f"There is no due date, {NO_PENALTY}",
    NoteKind.NO_TIME: f"There is no submission time, {NO_PENALTY}",
    NoteKind.FLAGGED_LATE: (
        f"The platform calls this late, but gives no submission time, {NO_PENALTY}"
    ),
    NoteKind.EXTENSION: "Extension until {until}: {reason}",
    NoteKind.WITHHELD_POINTS: "Hidden cases, which are not in this kit, hold {points} more points.",
    NoteKind.MARKED_POINTS: "A person marks {points} more points: {criteria}.",
    NoteKind.PARTNERS_DIFFER: (
        "A partner's own extension or adjustment shows in the gradebook, not here."
    ),
    NoteKind.SLIP: "Slip in {file}, line {line}",
    NoteKind.BROKEN_RULE: "Broken rule: {rule}",
    NoteKind.LATE: "Late: handed in {time}, due {due}",
    NoteKind.LATE_BY: "Late by {length}: handed in {time}, due {due}",
    NoteKind.MANUAL: "Adjustment: {reason}",
}
HEADINGS = {
    ListKind.NOT_GRADED: "Not graded",
    ListKind.NO_PROGRAM: "No program, so 0 for the cases",
    ListKind.CHOICES: "Our choices",
    ListKind.UNASSIGNED: "Not part of any submission",
    ListKind.CHANGED: "Changed since the last run",
    ListKind.ABSENT: "Did not submit",
    ListKind.UNMATCHED: "Matched nobody on the roster",
    ListKind.RENAMED: "Matched by id, under another name",
    ListKind.LEFT_AS_IT_WAS: "Left as it was in the gradebook",
    ListKind.ABOVE_MAXIMUM: "Above the maximum, which a platform may cap or skip",
}


def sentence(note: Note) -> str:
    return SENTENCES[note.kind].format_map(note.facts)


def under_headings(lists: Lists) -> dict[str, list[str]]:
    return {HEADINGS[kind]: entries for kind, entries in lists.items()}

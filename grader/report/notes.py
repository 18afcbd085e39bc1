"""The words for each kind of note and list."""

from grader.notes import ListKind, Lists, Note, NoteKind

NO_PENALTY = "so no late penalty was applied."
FILLED = "a {format} sheet with {count} rows of `{column}` filled, out of {maximum}"
OUTDATED = "Its earlier grade no longer counts: "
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
    NoteKind.OWN_COMMENT: "Comment: {comment}",
    NoteKind.FROM_EARLIER_ATTEMPT: "{file} was taken from an earlier attempt.",
    NoteKind.DRAFT: "This is a draft, which was never submitted.",
    NoteKind.STALE: "This result is stale: the assignment has changed since it was graded.",
    NoteKind.GRADED_OTHER_FILES: OUTDATED + "it was given for other files.",
    NoteKind.GRADED_OTHER_ASSIGNMENT: OUTDATED + "the assignment has changed since.",
    NoteKind.GRADED_BY_OTHER_GRADER: OUTDATED + "the grader or Python has changed since.",
    NoteKind.FILLED: FILLED,
    NoteKind.FILLED_UNSCALED: FILLED + " as it states no maximum",
    NoteKind.OWN_LATE_POLICY: (
        "{platform} applies its own late policy, if the course has one, to uploaded grades."
    ),
    NoteKind.ANONYMOUS: (
        "An anonymous download names nobody, so it fills nothing. "
        "Turn anonymous grading off, download again, and grade with --replace."
    ),
    NoteKind.OVERRIDE_BOX: (
        "If any of these students has a grade in Moodle already, tick the override box "
        '("Allow updating records that have been modified more recently"), or it skips them.'
    ),
    NoteKind.SLIP: "Slip in {file}, line {line}",
    NoteKind.FEEDBACK_TO_UPLOAD: "for {submissions}. Upload it whole to {platform}: {where}.",
    NoteKind.FEEDBACK_TO_HAND_OUT: "for {submissions}, with a page to hand to each student.",
    NoteKind.NO_FEEDBACK: "empty so far. Only finished grades go in.",
    NoteKind.BROKEN_RULE: "Broken rule: {rule}",
    NoteKind.LATE: "Late: handed in {time}, due {due}",
    NoteKind.LATE_BY: "Late by {length}: handed in {time}, due {due}",
    NoteKind.MANUAL: "Adjustment: {reason}",
}
HEADINGS = {
    ListKind.NOT_GRADED: "Not graded",
    ListKind.NO_PROGRAM: "No program, so 0 for the cases",
    ListKind.PROGRAM_MISSING: "One of the programs is missing or empty, so 0 for its cases only",
    ListKind.CHOICES: "Our choices",
    ListKind.UNASSIGNED: "Not part of any submission",
    ListKind.CHANGED: "Changed since the last run",
    ListKind.ABSENT: "Did not submit",
    ListKind.UNMATCHED: "Matched nobody on the roster",
    ListKind.RENAMED: "Matched, but under another name",
    ListKind.LEFT_AS_IT_WAS: "Left as it was in the gradebook",
    ListKind.ABOVE_MAXIMUM: "Above the maximum, which a platform may cap or skip",
    ListKind.KEPT: "Kept from earlier runs",
    ListKind.OLDER_WORK: "Passed over, since later work has been graded (--replace goes back)",
    ListKind.NEW_NAME: "Known by their number, though their name has changed",
    ListKind.OTHER_AGES: "The worksheet and the download disagree on a new upload: get both again",
    ListKind.GRADE_STANDS: "Earlier grade stands, as this run could only hold the same work",
    ListKind.STALE: "Stale, since the assignment has changed: grade these again",
    ListKind.DROPPED: "Dropped",
    ListKind.MARKED_OTHER_FILES: "Marks given for other files: look again, and change the row",
    ListKind.MARKS_UNUSED: "Marks that were not used",
    ListKind.SHEET_GONE: "Marks sheets that are gone, so our last copy was used",
    ListKind.DATES_READ: "Extensions whose date was settled by the due date",
    ListKind.UNNAMED: "Not named in the download: partners in a group, anonymous, or absent",
    ListKind.CHANGED_BY_HAND: "Changed by hand, so left as it is",
    ListKind.REPLACED: "Replaced in the gradebook",
    ListKind.ZEROS: "Zeros, which the platform may skip",
    ListKind.NO_WAY_BACK: "Not in feedback.zip, as the platform would not take it: send their page",
    ListKind.SAVED_OVER: "Marks from `grader review` that an older sheet was saved over: open it",
    ListKind.LATER_EXPORT: "Taken from a later export, as this roster is an earlier one",
}


def sentence(note: Note) -> str:
    return SENTENCES[note.kind].format_map(note.facts)


def under_headings(lists: Lists) -> dict[str, list[str]]:
    return {HEADINGS[kind]: entries for kind, entries in lists.items()}

"""What the grader has to say beside a score, as data. report/notes.py puts it into words."""

from enum import Enum
from typing import NamedTuple


class NoteKind(Enum):
    """Every remark that can stand on a submission, and every reason for an adjustment."""

    ATTEMPTS = "attempts"
    UPLOADED_AGAIN = "uploaded-again"
    PASSED_OVER = "passed-over"
    NOT_READ = "not-read"
    SURPLUS_FILES = "surplus-files"
    NO_DUE_DATE = "no-due-date"
    NO_TIME = "no-time"
    FLAGGED_LATE = "flagged-late"
    EXTENSION = "extension"
    WITHHELD_POINTS = "withheld-points"
    MARKED_POINTS = "marked-points"
    OWN_COMMENT = "own-comment"
    SLIP = "slip"
    BROKEN_RULE = "broken-rule"
    LATE = "late"
    LATE_BY = "late-by"
    MANUAL = "manual"
    FROM_EARLIER_ATTEMPT = "from-earlier-attempt"
    DRAFT = "draft"
    STALE = "stale"
    GRADED_OTHER_FILES = "graded-other-files"
    GRADED_OTHER_ASSIGNMENT = "graded-other-assignment"
    GRADED_BY_OTHER_GRADER = "graded-by-other-grader"
    FILLED = "filled"
    FILLED_UNSCALED = "filled-unscaled"
    OWN_LATE_POLICY = "own-late-policy"
    ANONYMOUS = "anonymous"
    OVERRIDE_BOX = "override-box"
    FEEDBACK_TO_UPLOAD = "feedback-to-upload"
    FEEDBACK_TO_HAND_OUT = "feedback-to-hand-out"
    NO_FEEDBACK = "no-feedback"


# Why a held submission's earlier grade does not count.
OUTDATED_GRADE = (
    NoteKind.GRADED_OTHER_FILES,
    NoteKind.GRADED_OTHER_ASSIGNMENT,
    NoteKind.GRADED_BY_OTHER_GRADER,
)


class Note(NamedTuple):
    """One remark: its kind, and the facts that its sentence needs."""

    kind: NoteKind
    facts: dict[str, str] = {}  # noqa: RUF012


class ListKind(Enum):
    """The lists that a batch puts before the instructor."""

    NOT_GRADED = "not-graded"
    NO_PROGRAM = "no-program"
    PROGRAM_MISSING = "program-missing"
    CHOICES = "choices"
    UNASSIGNED = "unassigned"
    CHANGED = "changed"
    ABSENT = "absent"
    UNMATCHED = "unmatched"
    RENAMED = "renamed"
    LEFT_AS_IT_WAS = "left-as-it-was"
    ABOVE_MAXIMUM = "above-maximum"
    KEPT = "kept"
    OLDER_WORK = "older-work"
    NEW_NAME = "new-name"
    OTHER_AGES = "other-ages"
    GRADE_STANDS = "grade-stands"
    STALE = "stale"
    DROPPED = "dropped"
    MARKED_OTHER_FILES = "marked-other-files"
    MARKS_UNUSED = "marks-unused"
    SHEET_GONE = "sheet-gone"
    DATES_READ = "dates-read"
    UNNAMED = "unnamed"
    CHANGED_BY_HAND = "changed-by-hand"
    REPLACED = "replaced"
    ZEROS = "zeros"
    NO_WAY_BACK = "no-way-back"
    SAVED_OVER = "saved-over"
    LATER_EXPORT = "later-export"


Lists = dict[ListKind, list[str]]

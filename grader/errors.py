"""The two ways in which grading can stop."""


class UserError(Exception):
    """Something the person at the keyboard can mend. The message says what and where."""


class RunnerError(Exception):
    """A process of ours died or could not start. It is never the student's fault."""

"""What a run shows of its call, as against the import that comes first."""

from grader.assignment.suite import Case
from grader.run.records import Observation, Output


def printed_by_call(run: Observation) -> Output:
    """Cut at each read, so that a function's prompts are told from its answers."""
    own, (first, *later) = run.call.printed if run.call else "", run.stdout.replies
    imported = len(run.stdout.text) - len(own)
    if not later or imported > len(first) or not run.stdout.text.endswith(own):
        return Output((own,))
    return run.stdout._replace(replies=(first[imported:], *later))


def is_raised_by_the_program(run: Observation) -> bool:
    """A missing function's NameError is not, nor the TypeError of a wrong number of parameters."""
    has_exited = run.call is not None and "SystemExit" in run.call.raised
    return has_exited or bool(run.crash and run.crash.frames)


def raises_as_expected(case: Case, run: Observation) -> bool:
    returned = case.expected.returned
    is_raised = returned and run.call and returned.raises in run.call.raised
    return bool(is_raised) and is_raised_by_the_program(run)

"""`grader check`, and the student kit's check.py."""

import os
from argparse import Namespace
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.checking import check_path
from grader.errors import UserError, did_you_mean
from grader.intake.program import Delivery
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.results import Grade, Status


def run(options: Namespace) -> int:
    cases = Path(options.cases) if options.cases else None
    assignment = load_assignment(Path(options.assignment), cases)
    command = ["grader", *["-C", options.assignment] * (options.assignment != "."), "check"]
    return check(assignment, options, command)


def check(assignment: Assignment, options: Namespace, command: list[str]) -> int:
    """`command` is how the user started us, for telling them how to repeat a case."""
    names = [case.name for case in assignment.cases]
    if options.case and options.case not in names:
        raise UserError(f"There is no case `{options.case}`. {did_you_mean(options.case, names)}")
    grade, delivery = check_path(assignment, Path(options.path), options.unconfined)
    if not options.staff:
        grade = for_student(grade)
    if options.page:
        _write_page(grade, assignment, delivery, options)
    command = [*command, options.path, *["--cases", options.cases] * bool(options.cases)]
    chosen = next((case for case in grade.work.cases if case.name == options.case), None)
    if options.format == "json":
        import json

        from grader.report.data import submission_data

        print(json.dumps(submission_data(grade), indent=2))
    elif options.format == "junit":
        from grader.report.junit import junit

        print(junit(grade, assignment.config.name))
    else:
        terminal = Terminal.for_stdout()
        text = "\n".join(terminal.case(chosen)) if chosen else terminal.report(grade, command)
        print(_for_github(grade, text, assignment, delivery, options) if _on_github() else text)
    if _on_github():
        from grader.report.github import append_summary

        append_summary(grade, assignment.config.name, Terminal().report(grade, command))
    if grade.status is Status.ERROR:
        return 2
    if chosen:
        return int(not chosen.passed)
    return int(grade.score < grade.max_score or not all(case.passed for case in grade.work.cases))


def _on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _for_github(
    grade: Grade, text: str, assignment: Assignment, delivery: Delivery, options: Namespace
) -> str:
    from grader.report import github

    path, program = Path(options.path), assignment.config.program
    main = path / delivery.program_path if path.is_dir() else path
    root = os.environ.get("GITHUB_WORKSPACE", ".")
    paths = {name: main.parent / name for name in delivery.files} | {program: main}
    relative = {name: Path(os.path.relpath(at, root)).as_posix() for name, at in paths.items()}
    return "\n".join([github.inert(text), *github.annotations(grade, relative, program)])


def _write_page(
    grade: Grade, assignment: Assignment, delivery: Delivery, options: Namespace
) -> None:
    from grader.files import write_atomically
    from grader.report import pages

    if Path(options.page).suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--page needs a name that ends in .html, not {options.page}.")
    if options.staff:
        page = pages.staff_page(grade, assignment.config, delivery.files)
    else:
        page = pages.student_page(grade, assignment.config)
    write_atomically(Path(options.page), page)

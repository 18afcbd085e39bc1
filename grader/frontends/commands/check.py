"""`grader check`, and the student kit's check.py."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.assignment.config import Config
from grader.assignment.suite import Suite
from grader.errors import UserError, did_you_mean
from grader.frontends.status_line import StatusLine
from grader.pipeline.checking import check_path
from grader.pipeline.pace import Pace
from grader.report.redact import for_student
from grader.report.terminal import Terminal
from grader.report.visible import inert
from grader.results import CaseResult
from grader.scoring.records import Grade, Status
from grader.submissions.program import SubmittedFiles


def run(options: Namespace) -> int:
    folder, cases = Path(options.assignment), Path(options.cases) if options.cases else None
    command = ["grader"] if options.assignment == "." else ["grader", "-C", options.assignment]
    return check(load_assignment(folder, cases), options, [*command, "check"])


def check(source: Assignment | Suite, options: Namespace, command: list[str]) -> int:
    """`command` is how the user started us, for telling them how to repeat a case."""
    pace = Pace(quick=options.quick, for_staff=options.staff)
    with StatusLine(sys.stderr) as status:
        watcher = status.show if sys.stderr.isatty() else None
        submitted, grade = check_path(source, Path(options.path), options.unconfined, pace, watcher)
    if not options.staff:
        grade = for_student(grade)
    chosen = _chosen_case(grade, options.case)
    if options.page:
        _write_page(grade, source.config, submitted, options, command)
    command = [*command, options.path, *(["--cases", options.cases] if options.cases else [])]
    if options.format in FORMATS:
        print(FORMATS[options.format](grade, source.config))
    else:
        terminal = Terminal.for_stdout()
        text = inert(
            "\n".join(terminal.case(chosen)) if chosen else terminal.report(grade, command)
        )
        print(_for_github(grade, text, source.config, submitted, options) if _on_github() else text)
    if _on_github():
        from grader.report.github import append_summary

        append_summary(grade, source.config.name, Terminal().report(grade, command))
    return _exit_status(grade, chosen)


def _chosen_case(grade: Grade, name: str | None) -> CaseResult | None:
    cases = {case.name: case for case in grade.result.cases}
    if name and name not in cases:
        raise UserError(f"There is no case `{name}`. {did_you_mean(name, cases)}")
    return cases[name] if name else None


def _exit_status(grade: Grade, chosen: CaseResult | None) -> int:
    if grade.status is Status.ERROR:
        return 2
    if chosen:
        return 0 if chosen.passed and not chosen.mended else 1
    is_perfect = grade.score >= grade.max_score and all(case.passed for case in grade.result.cases)
    return 0 if is_perfect else 1


def _as_json(grade: Grade, _: Config) -> str:
    import json

    from grader.report.data import submission_data

    # The same data, but no CI system can read a command in it.
    return json.dumps(submission_data(grade), indent=2).replace("##", "#\\u0023")


def _as_junit(grade: Grade, config: Config) -> str:
    from grader.report.junit import junit

    return junit(grade, config.name)


FORMATS = {"json": _as_json, "junit": _as_junit}


def _on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _for_github(
    grade: Grade, text: str, config: Config, submitted: SubmittedFiles, options: Namespace
) -> str:
    from grader.report import github

    path, program = Path(options.path), config.program
    folder = path if path.is_dir() else path.parent
    programs = {name: folder / at for name, at in submitted.program_paths.items()}
    if not path.is_dir() and len(config.programs) == 1:
        programs = {program: path}
    main = next(iter(programs.values()), path)
    root = os.environ.get("GITHUB_WORKSPACE", ".")
    paths = {name: main.parent / name for name in submitted.files} | programs
    relative = {name: Path(os.path.relpath(at, root)).as_posix() for name, at in paths.items()}
    return "\n".join([github.fenced(text), *github.annotations(grade, relative, program)])


def _write_page(
    grade: Grade, config: Config, submitted: SubmittedFiles, options: Namespace, command: list[str]
) -> None:
    from grader.files import write_atomically
    from grader.report import pages
    from grader.report.origin import as_typed

    if Path(options.page).suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--page needs a name that ends in .html, not {options.page}.")
    command = [*command, *(["--cases", options.cases] if options.cases else [])]
    if options.staff:
        from grader.submissions.prose import prose_of

        origin = as_typed([*command, "--staff"], options.path, submitted.program_paths)
        prose = prose_of(submitted, config)
        page = pages.staff_page(pages.staff_facts(grade, config, origin, submitted.files, prose))
    else:
        origin = as_typed(command, options.path, submitted.program_paths)
        page = pages.student_page(grade, config, origin)
    write_atomically(Path(options.page), page)

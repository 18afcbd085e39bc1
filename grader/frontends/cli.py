"""The command line. It parses, hands over to one module of `commands`, and words any failure."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from grader import __version__
from grader.errors import RunnerError, UserError

COULD_NOT = 2
INTERRUPTED = 130
VERBOSE = "say what is being done, on standard error"


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # What follows `--` is pytest's. For other commands argparse gives it its usual meaning.
    cut = words.index("--") if "--" in words and "pytest" in words else len(words)
    options = _parser().parse_args(words[:cut], argparse.Namespace(passed_on=words[cut + 1 :]))

    if options.verbose:
        import logging

        logging.basicConfig(format="grader: %(message)s")
        logging.getLogger("grader").setLevel(logging.DEBUG)

    def run() -> int:
        status: int = importlib.import_module(f"grader.frontends.commands.{options.command}").run(
            options
        )
        return status

    return guarded(run)


def guarded(run: Callable[[], int]) -> int:
    """Users get a sentence and an exit status, never our traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Start-up makes many objects and next to no garbage, and exit need not collect any.
    gc.set_threshold(50_000)
    try:
        status = run()
        gc.freeze()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT
    except Exception as error:
        if os.environ.get("GRADER_TRACEBACK"):
            raise
        message = str(error)
        if not isinstance(error, UserError | RunnerError | OSError):
            message = f"internal error: {error!r}. Set GRADER_TRACEBACK=1 to see where."
        # Indented, so that no name quoted in it can begin a line of a CI log.
        print("grader:", message.replace("\n", "\n  | ").replace("##[", "## ["), file=sys.stderr)
        return COULD_NOT


def add_check_options(parser: argparse.ArgumentParser) -> None:
    """Shared with the student kit's check.py."""
    parser.add_argument("--format", choices=("text", "json", "junit"), default="text")
    parser.add_argument("--case", metavar="NAME", help="show this one case in full")
    parser.add_argument("--page", metavar="FILE", help="also write the report as a web page")
    _add_staff(parser)
    _add_quick(parser)
    _add_cases(parser)
    _add_unconfined(parser)


def _add_staff(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--staff", action="store_true", help="show hidden cases' data")


def _add_quick(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="do not search for the faulty line")


def _add_cases(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cases", metavar="DIR", help="use just these NAME.in and NAME.out files")


def _add_unconfined(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--unconfined", action="store_true", help="run student code unprotected")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grader", description="Grades first-year Python programs."
    )
    parser.add_argument("--version", action="version", version=f"grader {__version__}")
    parser.add_argument("--verbose", action="store_true", help=VERBOSE)
    parser.add_argument(
        "-C",
        dest="assignment",
        metavar="ASSIGNMENT",
        default=".",
        help="its folder (default: here)",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        own = commands.add_parser(name, help=purpose, description=purpose)
        own.add_argument("--verbose", default=argparse.SUPPRESS, action="store_true", help=VERBOSE)
        return own

    grade = command("grade", "grade a class and write its reports")
    grade.add_argument("submissions", nargs="?", help="a folder or zip (default: submissions/)")
    grade.add_argument("--out", metavar="DIR", help="where the reports go (default: reports/)")
    grade.add_argument("--jobs", metavar="N", type=_positive, help="default: one for each core")
    grade.add_argument("--roster", metavar="FILE", help="a gradebook to fill in a copy of")
    grade.add_argument("--column", metavar="HEADING", help="this assignment's column in it")
    grade.add_argument(
        "--marks",
        metavar="FILE",
        action="append",
        help="may repeat (default: the reports' marks.csv)",
    )
    grade.add_argument("--replace", action="store_true", help="drop students absent from this run")
    grade.add_argument("--similarity", action="store_true", help="also list similar programs")
    _add_quick(grade)
    _add_cases(grade)
    _add_unconfined(grade)

    review = command("review", "mark a graded class in the browser")
    review.add_argument("--out", metavar="DIR", help="where the reports are (default: reports/)")
    review.add_argument("--port", metavar="N", type=int, default=0, help="default: any free one")
    review.add_argument("--no-browser", action="store_true", help="only print the link")

    check = command("check", "grade one program in the terminal")
    check.add_argument("path", metavar="FILE_OR_FOLDER")
    add_check_options(check)

    tests = command("pytest", "grade one program as pytest tests; pytest's options follow --")
    tests.add_argument("path", metavar="FILE_OR_FOLDER")
    _add_staff(tests)
    _add_unconfined(tests)

    generate = command("generate", "write testcases/ with the assignment's generator")
    generate.add_argument("--seed", metavar="N", type=int, help="default: the one in config.yaml")

    command("audit", "test the assignment against its own right and faulty solutions")

    explain = command("explain", "look for a small input on which a program goes wrong")
    explain.add_argument("path", metavar="FILE_OR_FOLDER")
    explain.add_argument("--seed", metavar="N", type=int, help="to repeat a search")
    _add_unconfined(explain)

    package = command("package", "make the student kit or the Gradescope autograder")
    package.add_argument("kind", choices=("student", "gradescope"))
    package.add_argument("--out", metavar="FILE.zip", required=True)

    init = command("init", "start a new assignment")
    init.add_argument("folder", metavar="DIR")
    init.add_argument(
        "--from", dest="starter", metavar="NAME", default="minimal", help="a shipped assignment"
    )
    return parser

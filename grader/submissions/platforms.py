"""Reads whose work a download's top-level name is, and of when. docs/platforms.md has the forms."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from typing import Any, NamedTuple

from grader.errors import UserError
from grader.submissions.archives import Entry
from grader.submissions.info import Student

CANVAS = re.compile(r"(?P<name>\w+?)(?P<late>_LATE)?(?P<numbers>(?:_\d+){2,})_(?P<file>.+)")
CANVAS_TEXT = re.compile(
    r"(?P<name>\w+?)(?P<late>_LATE)?_(?P<user>\d+)_(?P<file>(text|link)\.html)"
)
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<user>[^_]+)_(?P<upload>\d+)_(?P<file>.+)")
CANVAS_SUFFIX = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.[^/]+$)")
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<user>\d*))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>.+?) - (?P<day>(?:(?! - ).)*?\d{4}(?:(?! - ).)*?)"
    r" (?P<hour>\d{1,2})[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?( - (?P<file>.+))?"
)
BLACKBOARD = re.compile(r"(?P<who>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))")
EMAIL = re.compile(r"[^@\s,]+@[^@\s,]+")
GRADESCOPE_INDEX = "submission_metadata.yml"


class DownloadItem(NamedTuple):
    """What one top-level file or folder is."""

    owner: str  # the same for all of one submission's, and its id
    students: tuple[Student, ...]
    file: str | None = None  # its original name; None for a folder, and empty for a receipt
    attempt: str = ""
    time: datetime | None = None
    flagged_late: bool = False
    upload: int = 0  # of two files with one name, the higher is the later


Items = dict[str, list[Entry]]


def canvas(items: Items) -> dict[str, DownloadItem]:
    claims = {}
    for item in items:
        if match := CANVAS_ANONYMOUS.fullmatch(item):
            name, user, upload, file = "anon", match["user"], match["upload"], match["file"]
        elif match := CANVAS.fullmatch(item):
            # A group's name may end in a small number, and a file's may begin with any.
            numbers = match["numbers"].split("_")[1:]
            digits = [*map(len, numbers), 0]
            at = 2 if digits[0] < 3 and digits[2] >= max(3, digits[1]) else 1
            name = "_".join([match["name"], *numbers[: at - 1]])
            user, upload = numbers[at - 1 : at + 1]
            file = "_".join([*numbers[at + 1 :], match["file"]])
        elif match := CANVAS_TEXT.fullmatch(item):
            name, user, upload, file = match["name"], match["user"], "0", match["file"]
        else:
            continue
        if items[item][0].name == item:  # Canvas makes no folders
            student = Student(name, platform="Canvas", platform_id=user)
            late = bool(match["late"])
            claims[item] = DownloadItem(
                f"{name}_{user}", (student,), file, "", None, late, int(upload)
            )
    return claims


def moodle(items: Items) -> dict[str, DownloadItem]:
    claims = {}
    for item in items:
        if match := MOODLE.fullmatch(item):
            name, user = match["name"], match["user"] or ""
            student = Student(name, platform="Moodle", platform_id=user)
            claims[item] = DownloadItem(
                f"{name}_{user}".rstrip("_"), (student,), match["file"] or None
            )
    return claims


def brightspace(items: Items) -> dict[str, DownloadItem]:
    claims = {}
    for item in items:
        if match := BRIGHTSPACE.fullmatch(item):
            from grader.times import read_time

            half = (match["half"] or "").strip()
            written = f"{match['day']} {match['hour']}:{match['minute']} {half}"
            try:
                time = read_time(written, None)
            except ValueError:  # in a language or order that we cannot be sure of
                time = None
            student = Student(match["name"], platform="Brightspace", platform_id=match["user"])
            owner = f"{match['name']}_{match['user']}"
            claims[item] = DownloadItem(owner, (student,), match["file"], written, time)
    return claims


def blackboard(items: Items) -> dict[str, DownloadItem]:
    matches = {item: match for item in items if (match := BLACKBOARD.fullmatch(item))}
    shared = os.path.commonprefix([match["who"] for match in matches.values()])  # noqa: RUF071
    title = shared.rpartition("_")[0]
    students = {}
    original_names: dict[str, str] = {}
    for item, match in matches.items():
        if not match["file"] and not items[item][0].refused:
            receipt = items[item][0].read().decode("utf-8-sig", "replace")
            if named := re.search(r"^Name: *(.*?) *\(([^()]+)\)\s*$", receipt, re.MULTILINE):
                students[match["who"]] = Student(named[1], id=named[2])
            pairs = re.findall(
                r"Original filename: *(.+?)\s*\n\s*Filename: *(.+?)\s*$", receipt, re.M
            )
            original_names |= {stored: re.split(r"[/\\]", name)[-1] for name, stored in pairs}
    claims = {}
    for item, match in matches.items():
        user = match["who"][len(title) :].lstrip("_")
        student = students.get(match["who"], Student(user, id=user))
        try:
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        file = original_names.get(item, match["file"] or "")
        claims[item] = DownloadItem(student.id, (student,), file, match["time"], time)
    return claims


def gradescope(items: Items) -> dict[str, DownloadItem]:
    if GRADESCOPE_INDEX not in items:
        return {}
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # keeps an id's leading zeros
    claims: dict[str, DownloadItem] = {}
    try:
        # Exports have been seen with stray end-of-document markers between entries.
        text = re.sub(rb"(?m)^(\.\.\.|---)\s*$", b"", items[GRADESCOPE_INDEX][0].read())
        for item, facts in yaml.load(text, loader).items():
            claims[item] = _gradescope_claim(item, facts)
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise UserError(f"{GRADESCOPE_INDEX} is not as Gradescope writes it: {error}") from None
    owners = Counter(claim.owner for claim in claims.values())
    return {
        item: claim if owners[claim.owner] == 1 else claim._replace(owner=f"{claim.owner} {item}")
        for item, claim in claims.items()
    }


def _gradescope_claim(item: str, facts: dict[str, Any]) -> DownloadItem:
    from grader.times import read_time

    students = tuple(
        Student(person.get(":name", ""), person.get(":sid", ""), person.get(":email", ""))
        for person in facts.get(":submitters") or ()
    )
    time = read_time(facts[":created_at"], timezone.utc) if facts.get(":created_at") else None
    # Not the submission's number, which changes with each upload while marks must stay put.
    owner = ",".join(student.email or student.name for student in students) or item
    return DownloadItem(
        owner, students or (Student(item),), item if "." in item else None, time=time
    )


def students_named_by(name: str) -> tuple[Student, ...]:
    """codePost names a folder after its students' emails; any other name is one student's."""
    emails = [part.strip() for part in name.split(",")]
    if all(map(EMAIL.fullmatch, emails)):
        return tuple(Student(email, email=email) for email in emails)
    return (Student(name, id=name),)


def recognise(items: Items) -> tuple[str, dict[str, DownloadItem]]:
    """The platform that accounts for at least half of the names, if there is one."""
    for platform, read in PLATFORMS.items():
        claims = read(items)
        if claims and (platform == "Gradescope" or 2 * len(claims) >= _count(items)):
            return platform, claims
    return "", {}


def _count(items: Iterable[str]) -> int:
    return sum(not item.lower().endswith((".html", ".csv", ".md")) for item in items)


# The more particular forms come first: Canvas's would match some of the others' names.
PLATFORMS: dict[str, Callable[[Items], dict[str, DownloadItem]]] = {
    "Gradescope": gradescope,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}

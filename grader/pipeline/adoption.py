"""Takes over a reports folder with a results.json but no record, as the first release left it.

That format kept adjustments only as sentences, so this is the one place that reads any.
"""

import html
import json
import re
from collections import Counter
from datetime import datetime
from fractions import Fraction
from typing import Any

from grader.assignment.config import Config
from grader.errors import UserError
from grader.files import digest_of
from grader.pipeline.identity import another_assignment, are_numbered_apart
from grader.pipeline.ledger import Ledger, Member, StoredResult
from grader.pipeline.reports_folder import CLASS_FILES, GRADEBOOK, SIMILARITY, ReportsFolder
from grader.points import ZERO, Amount
from grader.report.data import FORMAT, standing
from grader.report.page_names import PageNames
from grader.results import AutoResult, CaseResult, Finding, FindingKind, RuleResult, Verdict
from grader.submissions.info import Student, SubmissionInfo

Entry = dict[str, Any]
KINDS = {kind.value: kind for kind in FindingKind}


def adopt(folder: ReportsFolder, config: Config) -> tuple[Ledger, dict[str, StoredResult]]:
    path = folder.path / "results.json"
    if not path.exists():
        return Ledger(), {}
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(f"{path} is from a newer grader. Upgrade, or choose another --out.")
        members = {entry["id"]: _member(entry) for entry in data["submissions"]}
        results = {entry["id"]: _result(entry, config) for entry in data["submissions"]}
    except (ValueError, KeyError, TypeError):
        raise folder.not_ours(path.name) from None
    index = folder.path / "index.html"
    page = index.read_text("utf-8", "replace") if index.exists() else ""
    title = re.search("<title>(.*): the class</title>", page)
    if title and are_numbered_apart(name := html.unescape(title[1]), config.name):
        raise another_assignment(folder.path, name, ["title"], index)
    ledger = Ledger(members)
    written = {name: folder.digests(name) for name in (*CLASS_FILES, GRADEBOOK, SIMILARITY)}
    return ledger._replace(pages=PageNames(ledger.infos).all, written=written), results


def signature(entry: Entry) -> str:
    """Of all on a page that marks or the late policy can change."""
    return digest_of(entry[name] for name in ("status", "score", "parts", "adjustments", "comment"))


def _member(entry: Entry) -> Member:
    texts = ("name", "id", "email", "platform", "platform_id")
    students = tuple(Student(*(who.get(name, "") for name in texts)) for who in entry["students"])
    reasons = "\n".join(step["reason"] for step in entry["adjustments"])
    late = re.search(r"(?m)^Late.*handed in ([-\d]+ [:\d]+)", reasons)
    info = SubmissionInfo(entry["id"], students, datetime.fromisoformat(late[1]) if late else None)
    scores = [str(who["score"]) for who in entry["students"] if "score" in who]
    return Member(info, standing=standing(entry["status"], scores or [str(entry["score"])]))


def _result(entry: Entry, config: Config) -> StoredResult:
    parts = {part["name"]: part for part in reversed(entry["parts"])}
    sizes = Counter(case["group"] for case in entry["cases"])
    worth = {name: _points(parts[name]["max_score"]) / size for name, size in sizes.items()}
    cases = tuple(
        CaseResult(
            case["name"],
            case["group"],
            case["hidden"],
            Verdict(case["verdict"]),
            worth[case["group"]],
        )
        for case in entry["cases"]
    )
    rules = [
        RuleResult(name, _points(part["max_score"]), Amount(), None, checked=bool(part["score"]))
        for name, part in reversed(parts.items())
        if name not in sizes and name not in config.rubric and part["score"] is not None
    ]
    findings = [_finding(found) for found in entry["findings"]]
    for step in entry["adjustments"]:
        if broken := re.fullmatch("Broken rule: (.*)", step["reason"]):
            # Bans lead the findings, and scoring puts them back there.
            cause = findings.pop(0) if findings else Finding(FindingKind.OWN, step["reason"])
            rules.append(RuleResult(broken[1], ZERO, Amount(-_points(step["points"])), cause))
    failed = entry["status"] == "error"
    result = AutoResult(cases, tuple(rules), tuple(findings), entry["confinement"], failed=failed)
    return StoredResult("", result, adopted_as=signature(entry))


def _finding(found: Entry) -> Finding:
    return Finding(
        KINDS.get(found["code"], FindingKind.OWN),
        found["message"],
        hint=found.get("hint", ""),
        cost=_points(found["cost"]),
        staff_note=found.get("staff_note", ""),
        own_code=found["code"],
    )


def _points(number: float) -> Fraction:
    return Fraction(str(number))

"""Which marks sheets count, and for whom. A sheet given once stays in use on later runs."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.config import Config
from grader.errors import UserError
from grader.files import digest_of
from grader.notes import ListKind, Lists
from grader.pipeline.journal import Journal
from grader.pipeline.ledger import Ledger, SheetUse
from grader.pipeline.reports_folder import JOURNAL, MARKS, RECORD, ReportsFolder
from grader.scoring.marks import MarksSheet, Owner, Owners, Row, combine
from grader.scoring.records import Marking
from grader.sheets.table import read_bytes


class Marked(NamedTuple):
    """The marks of a class, as they were at one moment."""

    markings: dict[str, Marking]
    uses: tuple[SheetUse, ...]
    contents: dict[str, bytes]  # by each use's path
    lists: Lists
    roster_ids: dict[Owner, str]


def sheet_path(folder: ReportsFolder, name: str) -> Path:
    return folder.path / MARKS if name == MARKS else (folder.path.resolve() / name).resolve()


def copy_name(name: str) -> str:
    """The record keeps a copy of each sheet, so that it stands alone."""
    return f"{RECORD}/sheets/{digest_of([name])[:24]}"


def read_marks(
    folder: ReportsFolder,
    ledger: Ledger,
    config: Config,
    given: Sequence[Path] = (),
    in_batch: Collection[str] = (),
) -> Marked:
    """Given sheets replace the earlier ones, except for kept students whom they do not mark."""
    owners = Owners(ledger.infos, Owners(ledger.former))
    lists: Lists = {ListKind.MARKS_UNUSED: [], ListKind.DATES_READ: [], ListKind.SHEET_GONE: []}
    contents: dict[str, bytes] = {}
    roster_ids: dict[Owner, str] = {}

    def rows_of(name: str, is_given: bool = False) -> list[Row]:
        path = sheet_path(folder, name)
        source = path if is_given else _source(folder, name)
        # A marks.csv that is gone while sheets are named has most likely become one of them.
        if source != path and (not source.exists() or (given and name == MARKS)):
            return []
        contents[name] = read_bytes(source)
        try:
            sheet = MarksSheet(path, contents[name], config)
            found = list(sheet.rows(owners))
            roster_ids.update(sheet.roster_ids(owners) if name == MARKS else {})
        except UserError as error:
            if source == path:
                raise
            raise UserError(f"{error} The sheet is gone: put it back from {source}.") from None
        if source != path and (found or name != MARKS):
            lists[ListKind.SHEET_GONE].append(str(path))
        lists[ListKind.DATES_READ] += sheet.dates_read
        return found

    uses = {_name(folder, path): SheetUse(_name(folder, path)) for path in given}
    rows = [row for name in uses for row in rows_of(name, is_given=True)]
    others = set(ledger.members) - set(in_batch) - {row.owner.submission for row in rows}
    earlier = {use.path: use for use in ledger.sheets}
    if not given or not earlier:
        earlier[MARKS] = SheetUse(MARKS)
    for name, use in earlier.items():
        if given:
            is_beside_others = name == MARKS and len(earlier) > 1
            kept = others | _reviewed(folder) if is_beside_others else others
            use = use._replace(only=tuple(sorted(kept.intersection(use.only or kept))))
        if name not in uses and use.only != ():
            uses[name], only = use, set(use.only or ())
            rows += [row for row in rows_of(name) if not only or row.owner.submission in only]
    markings = combine(rows)
    unused = [row for row in rows if row.owner.submission not in ledger.members]
    passed_over = rows_of(MARKS) if uses.get(MARKS) != SheetUse(MARKS) else []
    for use in ledger.sheets if given else ():
        if use.path != MARKS or MARKS not in contents:
            passed_over += _counted(folder, use, config, owners, lists[ListKind.MARKS_UNUSED])
    used = {cell for row in rows for cell in row.cells()}
    unused += [row for row in passed_over if not row.cells() <= used]
    lists[ListKind.MARKS_UNUSED] += [f"{row.place}: {row.owner.submission}" for row in unused]
    return Marked(markings, tuple(uses.values()), contents, lists, roster_ids)


def _source(folder: ReportsFolder, name: str) -> Path:
    path = sheet_path(folder, name)
    return path if path.exists() else folder.path / copy_name(name)


def _counted(
    folder: ReportsFolder, use: SheetUse, config: Config, owners: Owners, problems: list[str]
) -> list[Row]:
    """The rows of an earlier sheet that would count, had no other been given."""
    source = _source(folder, use.path)
    if not source.exists():
        return []
    try:
        rows = MarksSheet(sheet_path(folder, use.path), read_bytes(source), config).rows(owners)
        return [row for row in rows if not use.only or row.owner.submission in use.only]
    except UserError as error:  # which may be why it is being replaced
        problems.append(f"All of a sheet that cannot be read: {error}")
        return []


def _reviewed(folder: ReportsFolder) -> set[str]:
    """What `review` cannot put into a named sheet goes to marks.csv, and has to go on counting."""
    journal = Journal(folder.path / JOURNAL)
    journal.refresh()
    return {cell.submission for cell in journal.last}


def changed_since(folder: ReportsFolder, marked: Marked) -> list[Path]:
    paths = {name: sheet_path(folder, name) for name in (*marked.contents, MARKS)}
    return [
        path
        for name, path in paths.items()
        if path.exists() and read_bytes(path) != marked.contents.get(name)
    ]


def _name(folder: ReportsFolder, path: Path) -> str:
    if path.resolve() == (folder.path / MARKS).resolve():
        return MARKS
    is_near = path.resolve().anchor == folder.path.resolve().anchor
    return (
        os.path.relpath(path.resolve(), folder.path.resolve()) if is_near else str(path.resolve())
    )

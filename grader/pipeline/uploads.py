"""The gradebook of a reports folder: its copy of the roster, and what people typed over ours."""

from grader.assignment.config import Config
from grader.errors import UserError
from grader.pipeline.ledger import Ledger, RosterUse
from grader.pipeline.reports_folder import GRADEBOOK, LAST_UPLOAD, ROSTER, ReportsFolder
from grader.report.grade_column import GradeColumn
from grader.sheets.cells import cell, is_same
from grader.sheets.table import read_bytes
from grader.submissions.roster import Roster


def kept_roster(folder: ReportsFolder, ledger: Ledger) -> Roster | None:
    path = folder.path / ROSTER
    return Roster(path, read_bytes(path)) if ledger.roster and path.exists() else None


def open_column(
    folder: ReportsFolder, ledger: Ledger, config: Config, roster: Roster, wanted: str
) -> tuple[GradeColumn, RosterUse]:
    use = ledger.roster or RosterUse()
    column = GradeColumn(roster, wanted, config.name)
    if not folder.is_ours(GRADEBOOK, ledger):
        use = use._replace(typed=use.typed | _typed_over(folder, use, config))
    listed = use.listed
    if not listed and (kept := kept_roster(folder, ledger)):  # an older grader kept only this
        listed = kept.added_to({})
    if use.title != column.title:
        use = RosterUse()
    return column, use._replace(column=wanted, title=column.title, listed=roster.added_to(listed))


def _typed_over(folder: ReportsFolder, use: RosterUse, config: Config) -> dict[str, str]:
    """Grades that were changed in our gradebook.csv itself. Any other change makes it theirs."""
    try:
        ours, theirs = (
            Roster(folder.path / name, read_bytes(folder.path / name))
            for name in (LAST_UPLOAD, GRADEBOOK)
        )
        at = GradeColumn(ours, use.title, config.name).index
    except UserError:
        raise folder.not_ours(GRADEBOOK) from None
    before = {ours.identity(number): row for number, row in ours.rows.items()}
    typed = {}
    for number, row in theirs.rows.items():
        old = before.get(theirs.identity(number), [])
        columns = range(max(len(row), len(old)))
        changed = [place for place in columns if not is_same(cell(row, place), cell(old, place))]
        if changed not in ([], [at]):
            raise folder.not_ours(GRADEBOOK)
        if changed:
            typed[theirs.identity(number)] = cell(row, at)
    return typed

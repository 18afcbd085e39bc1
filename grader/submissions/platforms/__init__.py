"""The course platforms, one file each: download names and gradebook. See docs/platforms.md."""

from grader.sheets.table import Table
from grader.submissions.platforms.base import Clues, DownloadItem, Items, Layout, Platform
from grader.submissions.platforms.blackboard import Blackboard
from grader.submissions.platforms.brightspace import Brightspace
from grader.submissions.platforms.canvas import Canvas
from grader.submissions.platforms.gradescope import Gradescope
from grader.submissions.platforms.moodle import Moodle

# The more particular forms come first: Canvas's would match some of the others' names.
PLATFORMS = {
    platform.name: platform
    for platform in (Gradescope(), Moodle(), Blackboard(), Brightspace(), Canvas())
}
PLAIN = Platform()


def named(name: str) -> Platform:
    return PLATFORMS.get(name, PLAIN)


def recognise_download(items: Items, clues: Clues) -> tuple[Platform, dict[str, DownloadItem]]:
    """The platform that accounts for at least half of the names, and what it makes of them."""
    count = sum(not item.lower().endswith((".html", ".csv", ".md")) for item in items)
    for platform in PLATFORMS.values():
        claims = platform.read_names(items, clues)
        if claims and (platform.index_file or 2 * len(claims) >= count):
            return platform, claims
    return PLAIN, {}


def recognise_sheet(table: Table) -> tuple[Platform, Layout]:
    for platform in PLATFORMS.values():
        if layout := platform.layout(table):
            return platform, layout
    return PLAIN, Layout.by_headings(table)


def is_a_platforms_name(name: str) -> bool:
    return any(
        platform.name_shape and platform.name_shape.fullmatch(name)
        for platform in PLATFORMS.values()
    )

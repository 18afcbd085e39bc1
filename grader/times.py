"""Dates and times as people and platforms write them. Libraries load only when one is read."""

import re
import warnings
from datetime import datetime, tzinfo


def read_zone(name: str) -> tzinfo | None:
    if not name:
        return None
    from dateutil import tz

    # dateutil would read UTC+2 the POSIX way, and an abbreviation as this machine's own zone.
    zone = tz.gettz(name) if "/" in name or name.upper() == "UTC" else None
    if zone is None:
        raise ValueError(f"`{name}` is not a time zone like America/Phoenix or UTC")
    return zone


def read_time(text: str, zone: tzinfo | None) -> datetime:
    """A day with no time means the end of that day. Raises ValueError rather than guess."""
    first, *others = readings(text, zone)
    if others:
        raise ValueError(ambiguous(text))
    return first


def ambiguous(text: str) -> str:
    return f"`{text}` could be more than one date; write it like 2031-03-04 23:59"


def readings(text: str, zone: tzinfo | None) -> list[datetime]:
    """One, or two where day and month can change places."""
    # dateutil would read UTC-7 the POSIX way, as seven hours ahead.
    written, text = text, re.sub(r"(?i)\b(UTC|GMT) *(?=[-+]\d)", "", text)
    year_first = text.strip()[:4].isdigit()
    found = []
    for day_first in (False, not year_first):
        # These differ where the text leaves a part out.
        moment = _parse(text, written, datetime(2000, 1, 1, 0), day_first)
        other = _parse(text, written, datetime(2004, 3, 3, 1), day_first)
        if moment.date() != other.date():
            raise ValueError(ambiguous(written))
        if moment.hour != other.hour:
            moment = moment.replace(hour=23, minute=59)
        found.append(moment if moment.tzinfo else moment.replace(tzinfo=zone))
    return list(dict.fromkeys(found))


def read_time_in_words(text: str) -> datetime | None:
    """As a platform shows it, in any language. None unless the month is beyond doubt."""
    try:
        return read_time(text, None)
    except ValueError:
        if not re.search(r"\d{4}", text) or re.search(r"\d[-./] ?\d\d?[-./] ?\d", text):
            return None
    import dateparser

    return dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})


def spelled_out(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def _parse(text: str, written: str, default: datetime, day_first: bool) -> datetime:
    from dateutil import parser

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # a zone that it does not know would be dropped
            moment = parser.parse(text, default=default, dayfirst=day_first)
            moment.utcoffset()  # raises for an impossible one
    except (ValueError, OverflowError, Warning):
        raise ValueError(f"`{written}` is not a date like 2031-03-04 23:59") from None
    return moment

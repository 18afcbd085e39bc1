"""Dates and times as people and platforms write them."""

import re
import warnings
from datetime import datetime, tzinfo

from dateutil import parser, tz


def read_zone(name: str) -> tzinfo | None:
    if not name:
        return None
    # dateutil would read UTC+2 the POSIX way, and an abbreviation as this machine's own zone.
    zone = tz.gettz(name) if "/" in name or name.upper() == "UTC" else None
    if zone is None:
        raise ValueError(f"`{name}` is not a time zone like America/Phoenix or UTC")
    return zone


def read_time(text: str, zone: tzinfo | None) -> datetime:
    """A day with no time means the end of that day. Raises ValueError rather than guess."""
    # dateutil would read UTC-7 the POSIX way, as seven hours ahead.
    written, text = text, re.sub(r"(?i)\b(UTC|GMT) *(?=[-+]\d)", "", text)
    year_first = text.strip()[:4].isdigit()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # a zone that it does not know would be dropped
            first = parser.parse(text, default=datetime(2000, 1, 1, 0))
            # Differs if the text leaves a part out, or could be day-first.
            second = parser.parse(text, default=datetime(2004, 3, 3, 1), dayfirst=not year_first)
            first.utcoffset()  # raises for an impossible one
    except (ValueError, OverflowError, Warning):
        raise ValueError(f"`{written}` is not a date like 2031-03-04 23:59") from None
    if first.date() != second.date():
        raise ValueError(f"`{written}` could be more than one date; write it like 2031-03-04 23:59")
    if first.hour != second.hour:
        first = first.replace(hour=23, minute=59)
    return first if first.tzinfo else first.replace(tzinfo=zone)

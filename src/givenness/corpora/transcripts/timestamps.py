"""Patterns for timestamps, and their conversion to seconds."""

import re

from givenness.corpora.record import Times

DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]")
_CLOCK = (
    rf"(?<!\d)(?:{DATE.pattern})?\d{{1,3}}(?>:\d\d?:\d\d?|:\d\d)(?:[.,]\d+)?+(?:\s?[APap][Mm]\b)?"
)
_SECONDS = r"\d+\.\d+s?"
_TO = r"\s?(?:--?>|[-–])\s?"
TIMESTAMP = rf"(?:[\[(#]?{_CLOCK}(?:{_TO}{_CLOCK})?[\])#]?|\[{_SECONDS}{_TO}{_SECONDS}\])"
# Without brackets, hours or a leading zero, it may also be a verse, a ratio or a time of day.
BARE_TIME = re.compile(r"[1-9]\d{0,2}:\d\d(?:,\d\d?|[-–]\d+:\d\d)?")
OFFSET = re.compile(
    r"(?:(?:(\d{1,3}):)?(\d{1,4}):)?(\d{1,12}(?:[.,]\d{1,20})?(?:[eE][-+]?0?\d)?) ?s?"
)
RANGE_SEPARATOR = re.compile(_TO)


def parse_seconds(value: str) -> float | None:
    """Convert `h:mm:ss`, `m:ss` or seconds, with optional decimals. Return None for other text."""
    if not (match := OFFSET.fullmatch(value.strip())):
        return None
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
    return round(3600 * hours + 60 * minutes + seconds, 6)


def parse_timestamp(timestamp: str) -> Times:
    """Convert a match of `TIMESTAMP`. A date or a time of day is not an offset, and gives None."""
    first, *others = map(parse_seconds, RANGE_SEPARATOR.split(timestamp.strip("[]()#")))
    return (None, None) if len(others) > 1 else (first, others[0] if others else None)

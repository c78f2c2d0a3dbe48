"""Convert the start and end columns of a table of turns into seconds."""

import re
from collections.abc import Mapping
from datetime import datetime
from statistics import median

from givenness.corpora.formats.spreadsheet import Row
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Times
from givenness.corpora.transcripts.timestamps import RANGE_SEPARATOR, parse_seconds
from givenness.errors import InputError

SECOND_SUFFIXES = ("_s", "_sec", "_seconds", "_ss_msec", "_hh_mm_ss_ms")  # The last two are ELAN's.
UNIT_SUFFIXES = ("", *SECOND_SUFFIXES, "_ms", "_msec")
TIME_RANGE = re.compile(rf"[\[(]?([\d:.,]+)(?:{RANGE_SEPARATOR.pattern}([\d:.,]+))?[\])]?")
MAX_SECONDS_PER_WORD = 20


def parse_time_columns(
    file: InputFile, rows: list[tuple[int, Row]], columns: Mapping[str, str], summary: InputSummary
) -> list[Times]:
    """Return the times of each of `rows`. Dates count from the first one."""
    start_name, end_name = columns.get("start"), columns.get("end")
    times, paces, origin, are_whole = [], [], "", True
    for line, row in rows:
        start, end = (row.get(name, "") if name else "" for name in (start_name, end_name))
        if match := TIME_RANGE.fullmatch(start):  # `[0:01]`, or NVivo's `0:01.0 - 0:04.5`.
            start, end = match[1], end or match[2] or ""
        origin, are_whole = origin or start, are_whole and f"0{start}{end}".isdecimal()
        start_time = _parse_time(file, line, start_name, start, origin)
        end_time = _parse_time(file, line, end_name, end, origin)
        times.append((start_time, end_time))
        if start_time is not None and end_time is not None:
            paces.append((end_time - start_time) / len(row.get(columns["text"], "").split() or "."))
    if not start_name or start_name.endswith(SECOND_SUFFIXES):
        return times
    # Whisper's TSV has milliseconds without saying so; as seconds, each word would last minutes.
    if start_name.endswith(("_ms", "_msec")) or (
        are_whole and paces and median(paces) > MAX_SECONDS_PER_WORD
    ):
        summary.choices.append("times: milliseconds")
        return [(start and start / 1000, end and end / 1000) for start, end in times]
    starts = [start for start, _ in times if start is not None] or [0]
    word_count = sum(len(row.get(columns["text"], "").split()) for _, row in rows)
    if are_whole and not paces and max(starts) - min(starts) > MAX_SECONDS_PER_WORD * word_count:
        cause = f"{start_name} may be seconds or milliseconds; name it start_s or start_ms"
        raise InputError(file.origin, None, f"{cause}, or ignore it with --columns start=")
    return times


def _parse_time(
    file: InputFile, line: int, column: str | None, cell: str, origin: str
) -> float | None:
    if cell.upper() in ("", "-", "NA", "N/A", "NAN"):
        return None
    if (seconds := parse_seconds(cell)) is not None:
        return seconds
    try:
        return (datetime.fromisoformat(cell) - datetime.fromisoformat(origin)).total_seconds()
    except ValueError, TypeError:
        cause = f"{column or 'end'} must be seconds or h:mm:ss, got '{cell}'"
        advice = "to ignore the times, use --columns start=,end="
        raise InputError(file.origin, line, f"{cause}; {advice}") from None

"""Convert rows, from a spreadsheet or from JSON, into transcripts or into one document a row."""

import re
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import groupby, pairwise

from givenness.corpora.formats.spreadsheet import EXTRA_CELLS, Row, normalize_column_name
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import sort_utterances
from givenness.corpora.transcripts.timestamps import RANGE_SEPARATOR, parse_seconds
from givenness.errors import InputError

# The names of each role's column, in order of preference.
COLUMN_NAMES = {
    "text": "text utterance transcript transcription content sentence message speech dialogue",
    "speaker": "speaker speaker_name speaker_id speaker_label participant who character role name "
    "tier",
    "start": "start_time start starttime begin_time begin onset tmin xmin timestamp time timespan",
    "end": "end_time end endtime stop offset tmax xmax",
    "doc": "doc doc_id document document_id conversation conversation_id dialogue_id dialog_id "
    "interview interview_id session session_id file filename",
}
SCIENTIFIC_NOTATION = re.compile(r"\d(?:\.\d+)?[eE][-+]?0?\d")
ELAN_SUFFIXES = ("_ss_msec", "_hh_mm_ss_ms")  # These are seconds, with decimals.
UNIT_SUFFIXES = ("", "_s", "_sec", "_seconds", "_ms", "_msec", *ELAN_SUFFIXES)
TIME_RANGE = re.compile(rf"[\[(]?([\d:.,]+)(?:{RANGE_SEPARATOR.pattern}([\d:.,]+))?[\])]?")
MIN_WORDS_PER_SECOND = 0.05  # At a lower rate, whole numbers are milliseconds.

type Columns = dict[str, str]  # The column name for each role.


def find_columns(names: Collection[str], overrides: Mapping[str, str]) -> Columns:
    """Choose a column of `names` for each role. In `overrides`, an empty name disables a role."""
    columns = {}
    for role, candidates in COLUMN_NAMES.items():
        suffixes = UNIT_SUFFIXES if role in ("start", "end") else ("",)
        matches = [
            n + suffix for n in candidates.split() for suffix in suffixes if n + suffix in names
        ]
        columns[role] = normalize_column_name(overrides.get(role, next(iter(matches), "")))
    return {role: name for role, name in columns.items() if name}


def build_row_records(
    file: InputFile, rows: list[tuple[int, Row]], columns: Columns
) -> Iterator[Record]:
    """Yield a transcript for each value of the `doc` column, or one for all `rows`.

    Without a column for speakers or times, each row is a document.
    """
    ids = [row.get("id", "") for _, row in rows]
    for line, row in rows:
        if row.get(EXTRA_CELLS):
            cause = "the row has more cells than the header; put its text in quotation marks"
            raise InputError(file.origin, line, cause)
    if "speaker" not in columns and "start" not in columns and "doc" not in columns:
        is_ambiguous = not any(ids) and any(set(row) - {*columns.values(), ""} for _, row in rows)
        notes = ["each row is a document; for turns, use --columns speaker=NAME"] * is_ambiguous
        for doc, (line, row) in zip(ids, rows, strict=True):
            text = row.get(columns["text"], "")
            yield Record(doc or f"{file.doc}-{line}", "text", text, file.origin, line, notes=notes)
            notes = []
        return
    if "doc" not in columns and any(a and a == b for a, b in pairwise(ids)):
        columns = columns | {"doc": "id"}
    groups: dict[str, list[tuple[int, Row]]] = {}
    doc = file.doc
    for line, row in rows:
        doc = row.get(columns.get("doc", EXTRA_CELLS)) or doc  # An empty cell repeats the last.
        groups.setdefault(doc, []).append((line, row))
    for doc, group in groups.items():
        yield Record(doc, "turns", build_utterances(file, group, columns), file.origin, group[0][0])


def build_utterances(
    file: InputFile, rows: list[tuple[int, Row]], columns: Columns
) -> list[Utterance]:
    """Convert the `rows` of one transcript. An empty speaker cell repeats the previous speaker."""
    starts, ends = _parse_time_columns(file, rows, columns)
    utterances, speaker = [], ""
    for (_, row), start, end in zip(rows, starts, ends, strict=True):
        speaker = row.get(columns.get("speaker", EXTRA_CELLS), "").rstrip(": ") or speaker
        is_continuation = None if end is not None else False
        text = row.get(columns["text"], "")
        utterances.append(Utterance(text, speaker, start, end, is_continuation))
    speakers = [speaker for speaker, _ in groupby(utterance.speaker for utterance in utterances)]
    is_grouped_by_speaker = len(speakers) == len(set(speakers))  # As ELAN and Praat export tiers.
    return sort_utterances(utterances) if is_grouped_by_speaker else utterances


def _parse_time_columns(
    file: InputFile, rows: list[tuple[int, Row]], columns: Columns
) -> list[list[float | None]]:
    """Return the start times and the end times in seconds."""
    names = [columns.get(role, EXTRA_CELLS) for role in ("start", "end")]
    cells = [[(line, row.get(name, "")) for line, row in rows] for name in names]
    for index, (line, cell) in enumerate(cells[0]):
        if match := TIME_RANGE.fullmatch(cell):  # `[0:01]`, or NVivo's `0:01.0 - 0:04.5`.
            cells[0][index] = line, match[1]
            cells[1][index] = line, cells[1][index][1] or match[2] or ""
    values = [cell for column in cells for _, cell in column if cell]
    first = values[0] if values else ""
    times = [
        [_parse_time(file, line, name, cell, first) for line, cell in column]
        for name, column in zip(names, cells, strict=True)
    ]
    known = [time for column in times for time in column if time is not None]
    word_count = sum(len(row.get(columns["text"], "").split()) for _, row in rows)
    is_slow = word_count < MIN_WORDS_PER_SECOND * (max(known, default=0) - min(known, default=0))
    is_milliseconds = names[0].endswith(("_ms", "_msec")) and not names[0].endswith(ELAN_SUFFIXES)
    if is_milliseconds or (is_slow and all(map(str.isdecimal, values))):
        return [[None if time is None else time / 1000 for time in column] for column in times]
    return times


def _parse_time(file: InputFile, line: int, column: str, cell: str, first: str) -> float | None:
    """Parse an offset, or a date and time, which counts from the table's `first` one."""
    if cell.upper() in ("", "-", "NA", "N/A", "NAN"):
        return None
    if SCIENTIFIC_NOTATION.fullmatch(cell):
        return float(cell)
    if (seconds := parse_seconds(cell)) is not None:
        return seconds
    try:
        return (datetime.fromisoformat(cell) - datetime.fromisoformat(first)).total_seconds()
    except ValueError, TypeError:
        cause = (
            f"{column} must be seconds or h:mm:ss, got '{cell}'; "
            "to ignore the times, use --columns start=,end="
        )
        raise InputError(file.origin, line, cause) from None

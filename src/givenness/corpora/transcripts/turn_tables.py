"""Convert rows, from a spreadsheet or from JSON, into transcripts or into one document a row."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby

from givenness.corpora.formats.spreadsheet import EXTRA_CELLS, Row, normalize_column_name
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import sort_utterances
from givenness.corpora.transcripts.time_columns import UNIT_SUFFIXES, parse_time_columns
from givenness.corpora.transcripts.timestamps import DATE
from givenness.corpora.transcripts.transcription_marks import LETTERS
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
MIN_UNIQUE_SHARE = 0.75  # Of the values in a column that identifies rows.

type Columns = dict[str, str]  # The column name for each role.
type Rows = list[tuple[int, Row]]  # With their line numbers.


def find_columns(names: Collection[str], overrides: Mapping[str, str]) -> Columns:
    """Return the preferred column for each role. In `overrides`, an empty name disables a role."""
    columns = {role: "".join(_list_candidates(role, names)[:1]) for role in COLUMN_NAMES}
    return {
        role: normalize_column_name(name) for role, name in {**columns, **overrides}.items() if name
    }


def choose_columns(
    file: InputFile, rows: Rows, overrides: Mapping[str, str], summary: InputSummary
) -> Columns:
    """As `find_columns`, but raise `InputError` if the cells of `rows` leave a role ambiguous."""
    names = dict.fromkeys(name for _, row in rows for name in row)
    cells = {name: [row.get(name, "") for _, row in rows] for name in names}
    columns = find_columns(names, overrides)
    for role in ("text", "speaker", "doc"):
        candidates = [] if role in overrides else _list_candidates(role, names)
        filled = [n for n in candidates if any(cells[n]) and n not in map(columns.get, overrides)]
        readings: dict[tuple[object, ...], str]
        if role == "text":  # Not a column of numbers, nor one of codes beside one of phrases.
            worded = [name for name in filled if any(map(LETTERS.search, cells[name]))]
            phrases = [name for name in worded if any(" " in cell for cell in cells[name])]
            readings = {tuple(cells[name]): name for name in reversed(phrases or worded)}
        else:
            readings = {
                _number_values(cells[name]): name
                for name in reversed([role] if role in filled else filled)
            }
        if len(readings) == 1:
            (columns[role],) = readings.values()
        elif filled:
            cause = f"cannot tell the {role} column from {filled}; use --columns {role}=NAME"
            raise InputError(file.origin, None, cause)
    summary.choices.append(f"columns: {', '.join(map('='.join, columns.items()))}")
    for name in names:
        if name not in (*columns.values(), "id") and any(map(LETTERS.search, cells[name])):
            summary.add_skipped(f"column {name or 'without a name'}", " ".join(cells[name]))
    return columns


def build_row_records(
    file: InputFile,
    rows: Rows,
    overrides: Mapping[str, str],
    summary: InputSummary | None = None,
    are_turns: bool = False,
) -> Iterator[Record]:
    """Yield a transcript for each conversation of `rows`, or a document for each row.

    The first record carries `summary`. With `are_turns`, rows are turns though no speaker recurs.
    """
    summary = summary or InputSummary()
    columns = {"text": "text"} | choose_columns(file, rows, overrides, summary)
    unit = "row" if {"speaker", "start", "doc"}.isdisjoint(columns) else columns.get("doc", "")
    if not unit and "doc" not in overrides and rows:
        unit = _infer_document_column(file, rows, columns, are_turns or "speaker" in overrides)
    if unit == "row" != columns.get("doc"):
        if summary.skipped and not any(row.get("id") for _, row in rows):
            summary.choices.append("each row is a document (for turns: --columns speaker=NAME)")
        for line, row in rows:
            doc, text = row.get("id") or f"{file.doc}-{line}", row.get(columns["text"], "")
            yield Record(doc, "text", text, file.origin, line, summary=summary)
            summary = InputSummary()
        return
    groups, doc = defaultdict(list), file.doc
    for line, row in rows:
        doc = (unit and row.get(unit)) or doc  # An empty cell repeats the previous one.
        groups[doc].append((line, row))
    for doc, group in groups.items():
        utterances = order_utterances(build_utterances(file, group, columns, summary))
        yield Record(doc, "turns", utterances, file.origin, group[0][0], summary=summary)
        summary = InputSummary()


def build_utterances(
    file: InputFile, rows: Rows, columns: Columns, summary: InputSummary
) -> list[Utterance]:
    """Return an utterance for each of `rows`. An empty speaker cell repeats the previous one."""
    times = parse_time_columns(file, rows, columns, summary)
    utterances, speaker, spellings = [], "", dict[str, str]()
    for (_, row), (start, end) in zip(rows, times, strict=True):
        cell = row.get(columns["speaker"]) if "speaker" in columns else None
        speaker = "" if cell is None else " ".join(cell.split()).rstrip(": ") or speaker
        speaker = spellings.setdefault(speaker.casefold(), speaker)
        is_continuation = None if end is not None else False
        text = row.get(columns["text"], "")
        utterances.append(Utterance(text, speaker, start, end, is_continuation))
    return utterances


def order_utterances(utterances: list[Utterance]) -> list[Utterance]:
    """Sort `utterances` by time if they are grouped by speaker, as ELAN and Praat export tiers."""
    speakers = [speaker for speaker, _ in groupby(utterance.speaker for utterance in utterances)]
    return sort_utterances(utterances) if len(speakers) == len(set(speakers)) else utterances


def _infer_document_column(file: InputFile, rows: Rows, columns: Columns, are_turns: bool) -> str:
    """Return `id` if it names conversations, `row` if each row is a document, or else nothing."""
    ids = [row["id"] for _, row in rows if row.get("id")]
    speakers = [row.get(columns.get("speaker", EXTRA_CELLS), "").casefold() for _, row in rows]
    speakers_by_id = defaultdict(set)
    for (_, row), speaker in zip(rows, speakers, strict=True):
        speakers_by_id[row.get("id")].add(speaker)
    dialogue_count = sum(len(group) > 1 for group in speakers_by_id.values())
    has_row_ids = len(set(ids)) >= MIN_UNIQUE_SHARE * len(rows)
    if ids and not has_row_ids:
        is_grouped = len(list(groupby(ids))) == len(set(ids)) and len(ids) == len(rows)
        if is_grouped and (not any(speakers) or 2 * dialogue_count >= len(speakers_by_id)):
            return "id"
        if not dialogue_count and len(list(groupby(speakers))) > len(set(speakers)):
            return ""  # It numbers the turns or the speakers.
        cause = "`id` repeats: use --columns doc=id for a document for each value, or doc= for one"
        raise InputError(file.origin, None, cause)
    starts = [row.get(columns.get("start", EXTRA_CELLS), "") for _, row in rows]
    is_dated = any(DATE.match(f"{start} ") for start in starts)
    # A plain number under such a name may be seconds, or a spreadsheet's date.
    may_be_dated = is_dated or (
        has_row_ids and columns.get("start") in ("time", "timestamp") and ":" not in "".join(starts)
    )
    if are_turns or "end" in columns or (any(starts) and not may_be_dated):
        return ""
    if is_dated and not any(speakers) and has_row_ids:
        return "row"
    # Turns have speakers who recur; a survey has a date or a respondent for each answer.
    min_count = 3 if columns.get("speaker") in ("name", "participant") else 10
    if (may_be_dated and not any(speakers) and rows[1:]) or len(set(speakers)) == len(
        rows
    ) >= min_count:
        ignored = ",".join(f"{role}=" for role in ("speaker", "start") if role in columns)
        cause = f"use --columns {ignored} if each row is a document, or doc= if all rows are one"
        raise InputError(file.origin, None, f"no speaker recurs: {cause}")
    return ""


def _list_candidates(role: str, names: Collection[str]) -> list[str]:
    suffixes = UNIT_SUFFIXES if role in ("start", "end") else ("",)
    return [n + s for n in COLUMN_NAMES[role].split() for s in suffixes if n + s in names]


def _number_values(cells: list[str]) -> tuple[int, ...]:
    """Number the distinct values, so that columns that group the rows alike are equal."""
    numbers: dict[str, int] = {}
    return tuple(numbers.setdefault(cell, len(numbers)) for cell in cells)

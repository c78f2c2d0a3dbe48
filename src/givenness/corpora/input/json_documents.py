"""Convert JSON objects into records: a text with an id, or a list of turns or Whisper segments."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from statistics import median
from typing import Any

from givenness.corpora.formats.spreadsheet import Row, normalize_column_name
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.timestamps import parse_seconds
from givenness.corpora.transcripts.turn_tables import (
    build_row_records,
    build_utterances,
    choose_columns,
    find_columns,
    order_utterances,
)
from givenness.corpora.transcripts.word_times import split_at_speakers
from givenness.errors import InputError

WHISPER_KEYS = ("segments", "transcription", "speakers", "chunks")
TURN_LIST_KEYS = (*WHISPER_KEYS, "turns", "utterances", "messages")
SAMPLE_SIZE = 50
MAX_MEDIAN_TURN_CHARACTERS = 500
EXPECTED_OBJECT = 'expected an object such as {"id": "a", "text": "…"}, or Whisper\'s segments'

type Item = tuple[int, Any]  # A line number or position, and a JSON value or an `InputError`.


def parse_json(text: str, file: InputFile, line: int | None = None) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        subject = "a line of JSON" if line else "JSON"
        raise InputError(
            file.origin, line or error.lineno, f"not {subject} ({error.msg})"
        ) from None
    except ValueError, RecursionError:
        raise InputError(file.origin, line, "the JSON is too large or too deep") from None


def build_json_records(
    file: InputFile, items: Iterable[Item], options: InputOptions
) -> Iterator[Record | InputError]:
    """Read `items` as turns if `_are_turns` is true, and otherwise yield a document for each."""
    items = iter(items)
    sample = list(islice(items, 2))
    keys = [normalize_column_name(key) for _, v in sample if isinstance(v, dict) for key in v]
    if "speaker" in find_columns(keys, options.columns):
        sample += islice(items, SAMPLE_SIZE)
    if _are_turns([value for _, value in sample if isinstance(value, dict)], options):
        rows = _build_rows(file, chain(sample, items), options)
        yield from build_row_records(
            file, rows, options.columns, are_turns=options.format == "turns"
        )
        return
    for line, value in chain(sample, items):
        try:
            yield build_json_record(file, line, value, f"{file.doc}-{line}", options)
        except InputError as error:
            yield error


def build_json_record(
    file: InputFile, line: int | None, value: Any, default_id: str, options: InputOptions
) -> Record:
    """Convert one object, which has a `text` or a list of turns."""
    _check_object(file, line, value)
    doc = value.get(options.columns.get("doc", "id"), value.get("doc"))
    if not isinstance(doc, str | int | None):
        raise InputError(
            file.origin, line, f"the id must be a string or an integer, got {doc!r:.40}"
        )
    doc = default_id if doc in (None, "") else str(doc)
    for key in TURN_LIST_KEYS:
        turns = value.get(key)
        if isinstance(turns, list) and turns and isinstance(turns[0], dict):
            if key == "speakers" and "text" not in turns[0]:
                continue  # A list of people, not insanely-fast-whisper's diarized chunks.
            rows, summary = (
                _build_rows(file, [(line or 1, t) for t in turns], options),
                InputSummary(),
            )
            columns = choose_columns(file, rows, options.columns, summary)
            utterances = []
            for turn, utterance in zip(
                turns, build_utterances(file, rows, columns, summary), strict=True
            ):
                # Whisper writes sounds as captions do. A speaker's brackets may be overlap.
                utterance.is_caption = key in WHISPER_KEYS and not utterance.speaker
                words = _list_words(turn.get("words"), "times: milliseconds" in summary.choices)
                utterances += split_at_speakers(utterance, words) if words else [utterance]
            return Record(
                doc, "turns", order_utterances(utterances), file.origin, line, summary=summary
            )
    if not isinstance(text := value.get(options.columns.get("text", "text")), str):
        raise InputError(file.origin, line, f"{EXPECTED_OBJECT}; other JSON is not supported")
    return Record(doc, "text", text, file.origin, line)


def _check_object(file: InputFile, line: int | None, value: Any) -> None:
    if isinstance(value, InputError):
        raise value
    if not isinstance(value, dict):
        raise InputError(file.origin, line, f"{EXPECTED_OBJECT}; other JSON is not supported")
    if "infstat" in value and "start_char" in value:
        raise InputError(file.origin, line, "this is a labelled mention, not a document")


def _are_turns(objects: list[dict[str, Any]], options: InputOptions) -> bool:
    """An object with a speaker is a turn, unless it has its own id and looks like a document."""
    if options.format in ("jsonl", "turns"):
        return options.format == "turns"
    rows = [(0, _flatten_object(value)) for value in objects]
    columns = _find_json_columns(rows, options)
    if not any(columns["text"] in row for _, row in rows):
        return False
    if "speaker" in options.columns or {"start", "end"} <= set(columns):
        return True
    if columns.get("speaker", "name") == "name":
        return False
    ids = [row.get(columns.get("doc", "id")) for _, row in rows]
    if any(a == b for a, b in pairwise(ids)) or not any(ids):
        return True
    speaker_count = len({row.get(columns["speaker"]) for _, row in rows})
    length = median(len(row.get(columns["text"], "")) for _, row in rows)
    return 1 < speaker_count < len(rows) and length < MAX_MEDIAN_TURN_CHARACTERS


def _build_rows(
    file: InputFile, items: Iterable[Item], options: InputOptions
) -> list[tuple[int, Row]]:
    rows = []
    for line, value in items:
        _check_object(file, line, value)
        rows.append((line, _flatten_object(value)))
    text_key = _find_json_columns(rows, options)["text"]
    for line, row in rows:
        if text_key not in row:
            raise InputError(
                file.origin, line, f"a turn has no '{text_key}'; use --columns text=KEY"
            )
    return rows


def _find_json_columns(rows: list[tuple[int, Row]], options: InputOptions) -> dict[str, str]:
    return {"text": "text"} | find_columns({key for _, row in rows for key in row}, options.columns)


def _flatten_object(value: dict[str, Any]) -> Row:
    match value:
        case {"timestamp": [start, end]}:  # Transformers' speech recognition pipeline.
            value = value | {"start": start, "end": end}
        case {"offsets": {"from": start, "to": end}}:  # whisper.cpp.
            value = value | {"start_ms": start, "end_ms": end}
    return {
        name: "" if item is None else str(item)
        for key, item in value.items()
        if not isinstance(item, list | dict) and (name := normalize_column_name(key))
    }


def _list_words(words: Any, are_milliseconds: bool) -> list[Utterance]:
    """Return the timed words of a segment. WhisperX gives each its own speaker."""
    utterances, scale = [], 1000 if are_milliseconds else 1
    for word in words if isinstance(words, list) else []:
        fields = _flatten_object(word) if isinstance(word, dict) else {}
        start, end = (parse_seconds(fields.get(key, "")) for key in ("start", "end"))
        if start is not None and end is not None:
            text, speaker = fields.get("word") or fields.get("text", ""), fields.get("speaker", "")
            utterances.append(Utterance(text, speaker, start / scale, end / scale))
    return utterances

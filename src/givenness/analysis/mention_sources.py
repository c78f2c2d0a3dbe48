"""Builds mention tables from labelled files, and from the model's results."""

import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any

import pandas as pd
import pyarrow as pa

from givenness.analysis.mention_table import (
    BASE_COLUMNS,
    COLUMN_TYPES,
    DTYPES,
    INFSTAT_CLASSES,
    SPAN_COLUMNS,
    TASK_LABELS,
    MentionTable,
    build_column,
    format_levels,
)
from givenness.corpora.document import Annotation, Document
from givenness.corpora.formats import label_table
from givenness.corpora.formats.corefud import BOOLEANS
from givenness.corpora.formats.spreadsheet import Row
from givenness.corpora.input.detection import load_reader
from givenness.corpora.input_file import InputFile
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS
from givenness.errors import InputError
from givenness.tasks import get_type

LABELLED_SUFFIXES = (".tsv", ".csv", ".xlsx", ".ods", ".parquet", ".jsonl", ".ndjson", ".conllu")
MENTION_LINE = re.compile(r'\s*\{(?=.*"start_char":)(?=.*"infstat":)')
SYNTAX_COLUMNS = frozenset(["role", "form", "phrase_function", "argument"])  # A parse has these.
INTEGER_CELL = re.compile(r"([0-9]{1,18})(?:[.,]0{1,2})?")  # pandas saves 3 as 3.0 beside a gap.
ARROW_TYPES = {int: pa.int64(), float: pa.float64(), bool: pa.bool_(), str: pa.string()}

type ColumnNames = Collection[str] | None  # Those to read besides `BASE_COLUMNS`. None is all.


def is_annotate_output(file: InputFile) -> bool:
    """Return whether `file` is a table of mentions. CoNLL-U can be input, so it does not count."""
    if file.suffix == ".parquet":
        return True
    opening = file.read_opening()
    return bool(MENTION_LINE.match(opening)) or label_table.is_label_table(file, opening)


def read_mention_table(file: InputFile, columns: ColumnNames = ()) -> MentionTable:
    """Read a label table, JSON Lines, Parquet or CoNLL-U, with any of `columns` that it has."""
    if file.suffix == ".parquet":
        return MentionTable(_convert_arrow(_read_parquet(file, columns), file))
    opening = file.read_opening()
    if MENTION_LINE.match(opening):
        return MentionTable(_convert_arrow(_read_json_lines(file, columns), file))
    if label_table.is_label_table(file, opening):
        return _convert_label_table(label_table.read_label_table(file), columns)
    if file.suffix == ".conllu":
        return _read_conllu(file)
    cause = "expected labels: a table from `givenness annotate`, or CoNLL-U"
    raise InputError(file.origin, None, cause)


def convert_results(results: Iterable[LabelledText], columns: ColumnNames = ()) -> MentionTable:
    """Collect `results`. Unless `columns` is None, a document is kept only to be parsed."""
    names = _select_columns(COLUMNS, columns)
    syntax_names = SYNTAX_COLUMNS.intersection(names)
    rows: list[tuple] = []
    documents = {}
    for result in results:
        rows += map(attrgetter(*names), result.mentions)
        lacks_syntax = any(getattr(m, n) is None for m in result.mentions[:1] for n in syntax_names)
        if columns is None or lacks_syntax:
            documents[result.doc] = result.text.document
    values = {name: build_column(name, [row[i] for row in rows]) for i, name in enumerate(names)}
    return MentionTable(_complete_predictions(pd.DataFrame(values)), documents)


def fill_syntax_columns(table: MentionTable, columns: Collection[str]) -> None:
    """Fill those of `columns` that are syntactic, in documents that have words but no values.

    The values come from the document's dependencies, or else from a parser.
    """
    mentions = table.mentions
    for name in SYNTAX_COLUMNS.intersection(columns):
        values = mentions[name].fillna("").tolist() if name in mentions else [""] * len(mentions)
        spans = list(zip(mentions["start"].tolist(), mentions["end"].tolist(), strict=True))
        for doc, indices in mentions.groupby("doc").indices.items():
            if doc in table.documents and not any(values[index] for index in indices):
                attributes = _compute_attributes(table.documents[doc], [spans[i] for i in indices])
                for index, mention_attributes in zip(indices, attributes, strict=True):
                    values[index] = getattr(mention_attributes, name)
        mentions[name] = build_column(name, values)


def _select_columns(names: Iterable[str], columns: ColumnNames) -> list[str]:
    return [n for n in names if n and (columns is None or n in columns or n in BASE_COLUMNS)]


def _convert_label_table(table: label_table.LabelTable, columns: ColumnNames) -> MentionTable:
    """Return the rows of `table` in reading order, with the user's corrections applied."""
    rows = sorted(table.rows, key=lambda row: _get_reading_order(row.annotation))
    cells = [row.cells for row in rows]
    corrected = _build_columns([row.annotation for row in rows], table.documents, cells)
    values = {
        name: corrected[name] if name in corrected else _parse_cells(name, [r[name] for r in cells])
        for name in _select_columns(table.columns, columns)
    }
    mentions = pd.DataFrame(values | corrected)
    return MentionTable(mentions, table.documents, set(table.missing_words), table.requires_marks)


def _parse_cells(name: str, cells: list[str]) -> Any:
    """Return the column `name` with its type, or as text if a cell is not of that type."""
    if (column_type := COLUMN_TYPES.get(name, str)) is not str:
        with suppress(ValueError):
            values = {cell: _parse_cell(cell, column_type) for cell in set(cells) - {""}}
            return build_column(name, list(map(values.get, cells)))
    return pd.array([cell or None for cell in cells], "str")


def _parse_cell(cell: str, column_type: type) -> float:
    if column_type is float:
        return float(cell.replace(",", "."))
    if column_type is int and (match := INTEGER_CELL.fullmatch(cell)):
        return int(match[1])
    raise ValueError(cell)


def _compute_attributes(document: Document, spans: list[tuple[int, int]]) -> list:
    from givenness.phrases.attributes import compute_attributes

    if not document.has_dependencies:
        from givenness.phrases.parse import parse_documents

        parse_documents([document])
    return compute_attributes(document, spans)


def _read_conllu(file: InputFile) -> MentionTable:
    documents, annotations = {}, []
    for annotated in load_reader("conllu").read(file.path):
        documents[annotated.document.id] = annotated.document
        annotations += annotated.annotations
    columns = _build_columns(annotations, documents, [{}] * len(annotations))
    return MentionTable(pd.DataFrame(columns), documents)


def _build_columns(
    annotations: list[Annotation], documents: dict[str, Document], rows: list[Row]
) -> dict[str, Any]:
    """Return the spans and the labels of `annotations`, which are in reading order.

    `rows` has the cells of each. They give its location if its document is not in `documents`.
    """
    sentence_indices = {doc: document.get_sentence_indices() for doc, document in documents.items()}
    sentences, speakers, texts = [], [], []
    for annotation, row in zip(annotations, rows, strict=True):
        if document := documents.get(annotation.doc):
            sentence = sentence_indices[annotation.doc][annotation.start]
            sentences.append(str(sentence))
            speakers.append(document.sentences[sentence].speaker)
            texts.append(document.get_text(annotation.start, annotation.end))
        else:
            sentences.append(row.get("sentence", ""))
            speakers.append(row.get("speaker", ""))
            texts.append(row.get("text", ""))
    columns: dict[str, list] = {
        "doc": [a.doc for a in annotations],
        "speaker": speakers,
        "start": [a.start for a in annotations],
        "end": [a.end for a in annotations],
        "text": texts,
        "entity": [a.entity for a in annotations],
        "type": [get_type(a.subtype) if a.subtype else a.type for a in annotations],
        "subtype": [a.subtype for a in annotations],
        "infstat": [a.infstat for a in annotations],
        "infstat_class": [INFSTAT_CLASSES.get((a.infstat or "")[:3]) for a in annotations],
        "discourse_new": list(_find_discourse_new(annotations, rows)),
        "unique": [a.unique for a in annotations],
        "bridging": [BOOLEANS.get(row.get("bridging", "").lower()) for row in rows],
        "entity_type": [a.entity_type for a in annotations],
        "checked": [a.checked for a in annotations],
    }
    typed = {name: build_column(name, values) for name, values in columns.items()}
    return typed | {"sentence": _parse_cells("sentence", sentences)}


def _find_discourse_new(annotations: list[Annotation], rows: list[Row]) -> Iterator[bool | None]:
    spans = {(a.doc, str(a.start), str(a.end)) for a in annotations}
    seen_entities = set()
    for annotation, row in zip(annotations, rows, strict=True):
        doc, is_new = annotation.doc, BOOLEANS.get(row.get("discourse_new", "").lower())
        if (doc, annotation.entity) in seen_entities:
            is_new = False
        elif annotation.entity is not None:
            seen_entities.add((doc, annotation.entity))
            # The entity's first row is a later mention if a filter removed its antecedent.
            antecedent = (row.get(f"antecedent_{n}", "").split(".")[0] for n in ("start", "end"))
            is_new = (
                is_new is not False or (doc, *antecedent) in spans or annotation.infstat == "new"
            )
        yield is_new


def _read_parquet(file: InputFile, columns: ColumnNames) -> pa.Table:
    import pyarrow.parquet as pq

    try:
        reader = pq.ParquetFile(file.path if file.path.is_file() else io.BytesIO(file.read_bytes()))
        return reader.read(_select_columns(reader.schema_arrow.names, columns))
    except (pa.ArrowException, OSError) as error:
        raise InputError(file.origin, None, f"cannot be read as Parquet: {error}") from None


def _read_json_lines(file: InputFile, columns: ColumnNames) -> pa.Table:
    rows = []
    for number, line in file.read_lines():
        if isinstance(line, InputError):
            raise line
        if line.strip():
            try:
                row = json.loads(line)
                rows.append({name: row[name] for name in _select_columns(row.keys(), columns)})
            except ValueError, AttributeError, RecursionError:
                raise InputError(file.origin, number, "expected one JSON object") from None
    try:
        return pa.Table.from_struct_array(pa.array(rows))
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise InputError(file.origin, None, f"the lines differ in their types: {error}") from None


def _convert_arrow(table: pa.Table, file: InputFile) -> pd.DataFrame:
    columns = {}
    for name, values in zip(table.column_names, table.columns, strict=True):
        column_type = COLUMN_TYPES.get(name, str)
        try:
            column = values.cast(ARROW_TYPES[column_type]).to_pandas().astype(DTYPES[column_type])
        except pa.ArrowException:
            cause = f"the column `{name}` must be of type {column_type.__name__}, got {values.type}"
            raise InputError(file.origin, None, cause) from None
        columns[name] = column.mask(column == "") if column_type is str else column
    mentions = pd.DataFrame(columns)
    for name in SPAN_COLUMNS:
        if name not in mentions or mentions[name].isna().any():
            raise InputError(file.origin, None, f"not every row has a valid `{name}`")
    if not mentions["start"].between(0, mentions["end"] - 1).all():
        raise InputError(file.origin, None, "not every row has 0 <= `start` < `end`")
    for task in TASK_LABELS.keys() & set(mentions):
        for label in set(format_levels(mentions[task].dropna())) - set(TASK_LABELS[task]):
            raise InputError(file.origin, None, f"'{label}' is not a label of {task}")
    return _complete_predictions(mentions)


def _complete_predictions(mentions: pd.DataFrame) -> pd.DataFrame:
    if "infstat" in mentions:
        mentions["infstat_class"] = mentions["infstat"].str[:3].map(INFSTAT_CLASSES).astype("str")
    return mentions.assign(checked=build_column("checked", [False] * len(mentions)))


def _get_reading_order(annotation: Annotation) -> tuple[str, int, int]:
    return annotation.doc, annotation.start, -annotation.end

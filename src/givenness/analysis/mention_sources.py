"""Builds mention tables from labelled files, and from the model's results."""

import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

import pandas as pd
import pyarrow as pa

from givenness.analysis.mention_table import (
    BASE_COLUMNS,
    INFSTAT_CLASSES,
    TASK_LABELS,
    MentionTable,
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
from givenness.tasks import format_boolean, get_type

LABELLED_SUFFIXES = (".tsv", ".csv", ".xlsx", ".ods", ".parquet", ".jsonl", ".ndjson", ".conllu")
MENTION_LINE = re.compile(r'\s*\{(?=.*"start_char":)(?=.*"infstat":)')
# The columns that a parse can supply, and the attribute for each.
SYNTAX_COLUMNS = {"role": "role", "form": "form", "phrase_function": "function"}
INTEGER_COLUMNS = ("sentence", "person", "turn", "chain_position")
BOOLEAN_CELLS = {None: "", True: format_boolean(True), False: format_boolean(False)}


def is_annotate_output(file: InputFile) -> bool:
    """Return whether `file` is a table of mentions. CoNLL-U can be input, so it does not count."""
    if file.suffix == ".parquet":
        return True
    opening = file.read_opening()
    return bool(MENTION_LINE.match(opening)) or label_table.is_label_table(file, opening)


def read_mention_table(file: InputFile, extra_columns: Collection[str] = ()) -> MentionTable:
    """Read a label table, JSON Lines, Parquet or CoNLL-U, with any of `extra_columns` it has."""
    columns = {*BASE_COLUMNS, *TASK_LABELS, *extra_columns}
    if file.suffix == ".parquet":
        return MentionTable(_convert_arrow(_read_parquet(file, columns), file))
    opening = file.read_opening()
    if MENTION_LINE.match(opening):
        return MentionTable(_convert_arrow(_read_json_lines(file, columns), file))
    if label_table.is_label_table(file, opening):
        return convert_label_table(label_table.read_label_table(file), columns)
    if file.suffix == ".conllu":
        return _read_conllu(file)
    cause = "expected labels: a table from `givenness annotate`, or CoNLL-U"
    raise InputError(file.origin, None, cause)


def convert_results(
    results: Iterable[LabelledText], extra_columns: Collection[str] = ()
) -> MentionTable:
    """Collect `results`. A document is kept only if `fill_syntax_columns` will need it."""
    names = [name for name in COLUMNS if name in {*BASE_COLUMNS, *TASK_LABELS, *extra_columns}]
    syntax_names = SYNTAX_COLUMNS.keys() & extra_columns
    rows: list[tuple] = []
    documents = {}
    for result in results:
        rows += map(attrgetter(*names), result.mentions)
        if any(getattr(first, n) is None for first in result.mentions[:1] for n in syntax_names):
            documents[result.doc] = result.text.document
    columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
    return MentionTable(_convert_arrow(pa.table(columns), None), documents)


def convert_label_table(table: label_table.LabelTable, columns: Collection[str]) -> MentionTable:
    """Return the `columns` of `table` in reading order, with the user's corrections applied."""
    names = [name for name in table.columns if name in columns or name in BASE_COLUMNS]
    rows = sorted(table.rows, key=lambda row: _get_reading_order(row.annotation))
    cells = [row.cells for row in rows]
    values = _build_columns([row.annotation for row in rows], table.documents, cells)
    other_values = {name: [row[name] for row in cells] for name in names if name not in values}
    mentions = pd.DataFrame(other_values | values, dtype=str)
    for name in set(INTEGER_COLUMNS) & set(mentions):  # pandas saves 3 as 3.0 beside an empty cell.
        mentions[name] = mentions[name].str.replace(r"[.,]0+$", "", regex=True)
    return MentionTable(mentions, table.documents, set(table.missing_words), table.requires_marks)


def fill_syntax_columns(table: MentionTable, columns: Collection[str]) -> None:
    """Fill those of `columns` that are syntactic, in documents that have words but no values.

    The values come from the document's dependencies, or else from a parser.
    """
    mentions = table.mentions
    for name in SYNTAX_COLUMNS.keys() & columns:
        values = mentions[name].tolist() if name in mentions else [""] * len(mentions)
        starts, ends = mentions["start"].tolist(), mentions["end"].tolist()
        for doc, indices in mentions.groupby("doc").indices.items():
            if doc in table.documents and not any(values[index] for index in indices):
                spans = [(int(starts[index]), int(ends[index])) for index in indices]
                attributes = _compute_attributes(table.documents[doc], spans)
                for index, mention_attributes in zip(indices, attributes, strict=True):
                    values[index] = getattr(mention_attributes, SYNTAX_COLUMNS[name])
        mentions[name] = pd.array(values, dtype="str")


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
    return MentionTable(pd.DataFrame(columns, dtype=str), documents)


def _build_columns(
    annotations: list[Annotation], documents: dict[str, Document], rows: list[Row]
) -> dict[str, list[str]]:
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
    return {
        "doc": [a.doc for a in annotations],
        "sentence": sentences,
        "speaker": speakers,
        "start": [str(a.start) for a in annotations],
        "end": [str(a.end) for a in annotations],
        "text": texts,
        "entity": [a.entity or "" for a in annotations],
        "type": [get_type(a.subtype) if a.subtype else a.type or "" for a in annotations],
        "subtype": [a.subtype or "" for a in annotations],
        "infstat": [a.infstat or "" for a in annotations],
        "infstat_class": [INFSTAT_CLASSES.get((a.infstat or "")[:3], "") for a in annotations],
        "discourse_new": [
            BOOLEAN_CELLS[is_new] for is_new in _find_discourse_new(annotations, rows)
        ],
        "unique": [BOOLEAN_CELLS[a.unique] for a in annotations],
        "bridging": [BOOLEAN_CELLS[BOOLEANS.get(row.get("bridging", "").lower())] for row in rows],
        "entity_type": [a.entity_type for a in annotations],
        "checked": [BOOLEAN_CELLS[a.checked] for a in annotations],
    }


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


def _read_parquet(file: InputFile, columns: set[str]) -> pa.Table:
    import pyarrow.parquet as pq

    try:
        reader = pq.ParquetFile(file.path if file.path.is_file() else io.BytesIO(file.read_bytes()))
        return reader.read([name for name in reader.schema_arrow.names if name in columns])
    except (pa.ArrowException, OSError) as error:
        raise InputError(file.origin, None, f"cannot be read as Parquet: {error}") from None


def _read_json_lines(file: InputFile, columns: set[str]) -> pa.Table:
    rows = []
    for number, line in file.read_lines():
        if isinstance(line, InputError):
            raise line
        if line.strip():
            try:
                rows.append({n: value for n, value in json.loads(line).items() if n in columns})
            except ValueError, AttributeError, RecursionError:
                raise InputError(file.origin, number, "expected one JSON object") from None
    try:
        return pa.Table.from_struct_array(pa.array(rows))
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise InputError(file.origin, None, f"the lines differ in their types: {error}") from None


def _convert_arrow(table: pa.Table, file: InputFile | None) -> pd.DataFrame:
    origin = file.origin if file else "the model's output"
    try:
        strings = table.cast(pa.schema([(name, pa.string()) for name in table.column_names]))
    except pa.ArrowException:
        raise InputError(origin, None, "a column holds lists or objects") from None
    mentions = strings.to_pandas().fillna("")
    for name, pattern in ("doc", ".+"), ("start", r"\d{1,9}"), ("end", r"\d{1,9}"):
        if name not in mentions or not mentions[name].str.fullmatch(f"(?s){pattern}").all():
            raise InputError(origin, None, f"not every row has a valid `{name}`")
    for task in TASK_LABELS.keys() & set(mentions):
        for label in set(mentions[task].unique()) - {"", *TASK_LABELS[task]}:
            raise InputError(origin, None, f"'{label}' is not a label of {task}")
    if "infstat" in mentions:
        mentions["infstat_class"] = mentions["infstat"].str[:3].map(INFSTAT_CLASSES)
    return mentions.assign(checked="false")


def _get_reading_order(annotation: Annotation) -> tuple[str, int, int]:
    return annotation.doc, annotation.start, -annotation.end

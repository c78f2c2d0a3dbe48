"""The label table that `givenness annotate` writes, after correction in a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from givenness.corpora.document import Annotated, Annotation, Document, attach_annotations
from givenness.corpora.formats import spreadsheet
from givenness.corpora.formats.corefud import BOOLEANS
from givenness.corpora.formats.excerpts import ExcerptDecoder, ExcerptPrefix
from givenness.corpora.formats.label_table import build_annotation, is_unedited
from givenness.corpora.formats.spreadsheet import Row
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.errors import InputError

PATTERN = "*.[ct]sv"

KEY_COLUMNS = ("doc", "start", "end")
LABEL_COLUMNS = ("words", "subtype", "infstat", "discourse_new")


@dataclass(slots=True)
class MentionRow:
    line: int
    cells: Row
    annotation: Annotation


@dataclass(slots=True)
class LabelTable:
    columns: list[str]
    rows: list[MentionRow] = field(default_factory=list)
    documents: dict[str, Document] = field(default_factory=dict)  # Those with all their words.
    missing_words: dict[str, range] = field(default_factory=dict)  # The first gap of each other.
    text_rows: list[tuple[int, Row]] = field(default_factory=list)  # They only carry text.
    requires_marks: bool = False  # Whether only the rows marked under `checked` are reviewed.


def is_header(names: list[str]) -> bool:
    return set(KEY_COLUMNS) <= set(names) and not set(LABEL_COLUMNS).isdisjoint(names)


def recognize(file: InputFile, opening: str) -> bool:
    is_candidate = file.suffix in spreadsheet.WORKBOOK_SUFFIXES or "doc" in opening.lower()
    return is_candidate and spreadsheet.has_header(file, opening, is_header)


def read(path: Path) -> Iterator[Annotated]:
    return read_documents(InputFile(path))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    for annotated in read_documents(file):
        yield Record(annotated.document.id, "table", annotated.document, file.origin)


def read_documents(file: InputFile) -> Iterator[Annotated]:
    """Rebuild the documents of `file`, whose `words` column must have all of their text."""
    table = read_table(file)
    if "words" not in table.columns:
        raise InputError(file.origin, None, "the table has no `words` column, which holds its text")
    for doc, gap in table.missing_words.items():
        cause = (
            f"no row is left that holds words {gap.start} to {gap.stop - 1} of '{doc}'; "
            "restore one, and empty its start, end and text"
        )
        raise InputError(file.origin, None, cause)
    annotations: dict[str, list[Annotation]] = {doc: [] for doc in table.documents}
    for row in table.rows:
        if (doc := row.annotation.doc) not in annotations:
            raise InputError(file.origin, row.line, f"no row holds the words of a document '{doc}'")
        annotations[doc].append(row.annotation)
    for doc, document in table.documents.items():
        yield attach_annotations(document, annotations[doc])


def read_table(file: InputFile) -> LabelTable:
    """Read the mention rows of `file`, and the documents whose text is complete.

    The rows may have been filtered. Of equal rows, the first is kept.
    """
    # Excel saves text in the machine's code page, which is harmless because `words` is ASCII.
    required = (*KEY_COLUMNS, "words")
    sheet = spreadsheet.read_sheet(file, required, is_header, replace_invalid_bytes=True)
    table, decoder = LabelTable(sheet.columns), ExcerptDecoder()
    prefixes: dict[int, ExcerptPrefix] = {}
    docs_by_cell: dict[str, str] = {}
    rows = [(line, _clear_missing_values(row)) for line, row in sheet.rows]
    for line, row in rows:
        if row.get("words"):
            try:
                prefixes[line] = decoder.add_cell(row["words"])
            except ValueError as error:
                raise InputError(file.origin, line, str(error)) from None
            docs_by_cell[row["doc"]] = prefixes[line].doc  # A spreadsheet turns `007` into `7`.
    # A table whose excerpts have a word count was written with `checked`. Deleting that empty
    # column must not turn predictions into gold. Format 1 never had the column.
    table.requires_marks = "checked" in sheet.columns or bool(decoder.word_counts)
    for doc in sorted(decoder.encoded_words):
        if gap := decoder.find_missing_words(doc):
            table.missing_words[doc] = gap
        else:
            table.documents[doc] = decoder.build_document(doc)
    annotations: dict[tuple[str, int, int], Annotation] = {}
    for line, row in rows:
        if row["start"] or row["end"] or row.get("text"):
            prefix = prefixes.get(line)
            doc = prefix.doc if prefix else docs_by_cell.get(row["doc"], row["doc"])
            try:
                annotation = build_annotation(
                    doc, row, prefix, table.documents.get(doc), table.requires_marks
                )
            except ValueError as error:
                raise InputError(file.origin, line, str(error)) from None
            first = annotations.setdefault((doc, annotation.start, annotation.end), annotation)
            if first is annotation:
                table.rows.append(MentionRow(line, row, annotation))
            elif first != annotation:
                cause = "an earlier row gives the same words other labels"
                raise InputError(file.origin, line, cause)
    mention_lines = {row.line for row in table.rows}
    table.text_rows = [
        (line, row)
        for line, row in sheet.rows
        if line not in mention_lines and not row["start"].isdecimal()
    ]
    rows_by_doc = defaultdict(list)
    for mention_row in table.rows:
        rows_by_doc[mention_row.annotation.doc].append(mention_row)
    for doc, document in table.documents.items():
        _apply_speakers(file, document, rows_by_doc[doc])
        _check_discourse_new(file, rows_by_doc[doc])
    return table


def _clear_missing_values(row: Row) -> Row:
    """R writes `NA` in empty cells. Under `doc`, and as a mention's `text`, it is a value."""
    if "NA" not in row.values():
        return row
    is_text_only_row = row["start"] in ("", "NA") and "p_type" in row
    text_columns = ("doc",) if is_text_only_row else ("doc", "text")
    return row | {name: "" for name in row if row[name] == "NA" and name not in text_columns}


def _apply_speakers(file: InputFile, document: Document, rows: list[MentionRow]) -> None:
    """Apply edits of `speaker` to their sentences, and set each row's cell to the result.

    If all rows of a speaker have one new name, the sentences without rows are renamed too.
    """
    sentence_indices = document.get_sentence_indices()
    names: dict[int, str] = {}
    for row in rows:
        if cell := row.cells.get("speaker"):
            index = sentence_indices[row.annotation.start]
            original = document.sentences[index].speaker
            name = original if original and is_unedited(cell, original) else cell
            if names.setdefault(index, name) != name:
                cause = (
                    f"speaker is '{name}', but '{names[index]}' in another row of sentence "
                    f"{index}; give all its rows the same speaker"
                )
                raise InputError(file.origin, row.line, cause)
    new_names = defaultdict(set)
    for index, name in names.items():
        new_names[document.sentences[index].speaker].add(name)
    for index, sentence in enumerate(document.sentences):
        renames = new_names[sentence.speaker] if sentence.speaker else set()
        sentence.speaker = names.get(index, min(renames) if len(renames) == 1 else sentence.speaker)
    for row in rows:
        row.cells["speaker"] = document.sentences[sentence_indices[row.annotation.start]].speaker


def _check_discourse_new(file: InputFile, rows: list[MentionRow]) -> None:
    """`discourse_new` follows from `entity`, so reject an edit of it that the chains contradict."""
    seen_entities = set()
    for row in sorted(rows, key=lambda row: (row.annotation.start, -row.annotation.end)):
        cells, entity = row.cells, row.annotation.entity
        value = BOOLEANS.get(cells.get("discourse_new", "").lower())
        is_predicted = "antecedent_start" in cells and cells.get("p_discourse_new")
        is_edited = is_predicted and value == bool(cells["antecedent_start"])
        if is_edited and entity is not None and value == (entity in seen_entities):
            cause = (
                f"discourse_new is {str(value).lower()}, but this is {'not ' * bool(value)}the "
                f"first mention of entity {entity}; edit the entity too"
            )
            raise InputError(file.origin, row.line, cause)
        seen_entities.add(entity)

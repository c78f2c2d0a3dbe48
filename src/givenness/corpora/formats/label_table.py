"""The label table that `annotate` writes and users correct, in both directions.

Under `words`, each row repeats the text around it, so that rows can be deleted and sorted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import BinaryIO

from givenness.corpora.document import Annotation, Document
from givenness.corpora.formats import corrections, spreadsheet
from givenness.corpora.formats.cell_conversions import is_unedited
from givenness.corpora.formats.corrections import TableRow
from givenness.corpora.formats.excerpts import ExcerptDecoder, ExcerptPrefix, build_excerpts
from givenness.corpora.formats.spreadsheet import Row
from givenness.corpora.input_file import InputFile
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention, get_column_values
from givenness.corpora.source_text import SourceText
from givenness.errors import InputError

KEY_COLUMNS = ("doc", "start", "end")
LABEL_COLUMNS = ("words", "subtype", "infstat", "discourse_new")
CONTEXT_INDEX, WORDS_INDEX = COLUMNS.index("text") + 1, COLUMNS.index("p_mention") + 1
CONTEXT_WORDS = 6


def _build_row(values: tuple, context: str | None, words: str, checked: str | None) -> tuple:
    return (
        *values[:CONTEXT_INDEX],
        context,
        *values[CONTEXT_INDEX:WORDS_INDEX],
        words,
        *values[WORDS_INDEX:],
        checked,
    )


HEADER = _build_row(COLUMNS, "context", "words", "checked")


@dataclass(slots=True)
class LabelTable:
    columns: list[str]
    rows: list[TableRow] = field(default_factory=list)
    documents: dict[str, Document] = field(default_factory=dict)  # Those with all their words.
    missing_words: dict[str, range] = field(default_factory=dict)  # The first gap of each other.
    text_rows: list[tuple[int, Row]] = field(default_factory=list)  # They only carry text.
    requires_marks: bool = False  # Whether only the rows marked under `checked` are reviewed.


def write_label_table(results: Iterable[LabelledText], stream: BinaryIO, format_name: str) -> None:
    rows = chain.from_iterable(map(build_rows, results))
    spreadsheet.write_table(HEADER, rows, stream, format_name)


def build_rows(result: LabelledText) -> Iterator[tuple]:
    """Yield the rows of one document, in the column order of `HEADER`."""
    starts, types = [m.start for m in result.mentions], [m.type for m in result.mentions]
    text_only_values = (result.doc, *[None] * (len(COLUMNS) - 1))
    for index, words in build_excerpts(result.text.document, starts, types):
        if index is None:
            yield _build_row(text_only_values, None, words, None)
        else:
            mention = result.mentions[index]
            context = _format_context(result.text, mention)
            yield _build_row(get_column_values(mention), context, words, None)


def _format_context(text: SourceText, mention: Mention) -> str:
    start_char = text.offsets[max(0, mention.start - CONTEXT_WORDS)][0]
    end_char = text.offsets[min(len(text.offsets), mention.end + CONTEXT_WORDS) - 1][1]
    left = text.source[start_char : mention.start_char]
    return f"{left}[{mention.text}]{text.source[mention.end_char : end_char]}"


def is_header(names: list[str]) -> bool:
    return set(KEY_COLUMNS) <= set(names) and not set(LABEL_COLUMNS).isdisjoint(names)


def is_label_table(file: InputFile, opening: str) -> bool:
    is_candidate = file.suffix in spreadsheet.WORKBOOK_SUFFIXES or "doc" in opening.lower()
    return is_candidate and spreadsheet.has_header(file, opening, is_header)


def read_label_table(file: InputFile) -> LabelTable:
    """Read the mention rows of `file`, and the documents whose text is complete.

    The rows may have been filtered. Of equal rows, the first is kept.
    """
    # Excel saves text in the machine's code page, which is harmless because `words` is ASCII.
    required = (*KEY_COLUMNS, "words")
    sheet = spreadsheet.read_sheet(file, required, is_header, replace_invalid_bytes=True)
    table, decoder = LabelTable(sheet.columns), ExcerptDecoder()
    rows = [(line, _clear_missing_values(row)) for line, row in sheet.rows]
    prefixes: dict[int, ExcerptPrefix] = {}
    for line, row in rows:
        if row.get("words"):
            with corrections.locate_errors(file.origin, line):
                prefixes[line] = decoder.add_cell(row["words"])
    # A table whose excerpts have a word count was written with `checked`. Deleting that empty
    # column must not turn predictions into gold. Format 1 never had the column.
    table.requires_marks = "checked" in sheet.columns or bool(decoder.word_counts)
    names = _resolve_document_names(file, rows, prefixes)
    for doc in sorted(names, key=names.__getitem__):
        if gap := decoder.find_missing_words(doc):
            table.missing_words[names[doc]] = gap
        else:
            table.documents[names[doc]] = replace(decoder.build_document(doc), id=names[doc])
    _add_rows(file, table, rows, prefixes, names)
    mention_lines = {row.line for row in table.rows}
    table.text_rows = [
        (line, row)
        for line, row in sheet.rows
        if line not in mention_lines and not row["start"].isdecimal()
    ]
    rows_by_doc = defaultdict(list)
    for table_row in table.rows:
        rows_by_doc[table_row.annotation.doc].append(table_row)
    for doc, document_rows in rows_by_doc.items():
        document = table.documents.get(doc)
        if document:
            corrections.apply_speakers(file.origin, document, document_rows)
        document_rows.sort(key=lambda row: (row.annotation.start, -row.annotation.end))
        corrections.apply_antecedents(file.origin, document, document_rows)
        if document:
            corrections.check_discourse_new(file.origin, document_rows)
    return table


def _resolve_document_names(
    file: InputFile, rows: list[tuple[int, Row]], prefixes: dict[int, ExcerptPrefix]
) -> dict[str, str]:
    """Map the id of each document under `words` to its name under `doc`, which may be edited."""
    names: dict[str, str] = {}
    lines: dict[str, int] = {}
    for line, row in rows:
        if prefix := prefixes.get(line):
            is_edited = row["doc"] and not is_unedited(row["doc"], prefix.doc)
            name = row["doc"] if is_edited else prefix.doc
            if (is_edited or _is_mention(row)) and names.setdefault(prefix.doc, name) != name:
                cause = (
                    f"doc is '{name}', but '{names[prefix.doc]}' in another row of the same text; "
                    "rename a document in all its rows"
                )
                raise InputError(file.origin, line, cause)
            lines.setdefault(prefix.doc, line)
    docs_by_name: dict[str, str] = {}
    for doc, line in lines.items():
        name = names.setdefault(doc, doc)
        if docs_by_name.setdefault(name, doc) != doc:
            cause = f"doc is '{name}' for both '{docs_by_name[name]}' and '{doc}'; rename one"
            raise InputError(file.origin, line, cause)
    return names


def _add_rows(
    file: InputFile,
    table: LabelTable,
    rows: list[tuple[int, Row]],
    prefixes: dict[int, ExcerptPrefix],
    names: dict[str, str],
) -> None:
    # An added row has no `words`, and a spreadsheet turns its `007` into `7` as in the other rows.
    names_by_cell = {row["doc"]: names[prefixes[n].doc] for n, row in rows if n in prefixes}
    annotations: dict[tuple[str, int, int], Annotation] = {}
    for line, row in rows:
        if _is_mention(row):
            prefix = prefixes.get(line)
            doc = names[prefix.doc] if prefix else names_by_cell.get(row["doc"], row["doc"])
            with corrections.locate_errors(file.origin, line):
                annotation = corrections.build_annotation(
                    doc, row, prefix, table.documents.get(doc), table.requires_marks
                )
            first = annotations.setdefault((doc, annotation.start, annotation.end), annotation)
            if first is annotation:
                table.rows.append(TableRow(line, row, annotation))
            elif first != annotation:
                cause = "an earlier row gives the same words other labels"
                raise InputError(file.origin, line, cause)


def _is_mention(row: Row) -> bool:
    return bool(row["start"] or row["end"] or row.get("text"))


def _clear_missing_values(row: Row) -> Row:
    """R writes `NA` in empty cells. Under `doc`, and as a mention's `text`, it is a value."""
    if "NA" not in row.values():
        return row
    is_text_only_row = row["start"] in ("", "NA") and "p_type" in row
    text_columns = ("doc",) if is_text_only_row else ("doc", "text")
    return row | {name: "" for name in row if row[name] == "NA" and name not in text_columns}

"""The label table that `givenness annotate` writes, after correction in a spreadsheet."""

from collections.abc import Iterator
from pathlib import Path

from givenness.corpora.document import Annotated, Annotation, attach_annotations
from givenness.corpora.formats.label_table import is_label_table, read_label_table
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.errors import InputError

PATTERN = "*.[ct]sv"


def recognize(file: InputFile, opening: str) -> bool:
    return is_label_table(file, opening)


def read(path: Path) -> Iterator[Annotated]:
    return read_documents(InputFile(path))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    for annotated in read_documents(file):
        yield Record(annotated.document.id, "table", annotated.document, file.origin)


def read_documents(file: InputFile) -> Iterator[Annotated]:
    """Rebuild the documents of `file`, whose `words` column must have all of their text."""
    table = read_label_table(file)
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

"""Markdown, one document a file. Character offsets index the file, markup included."""

from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.plain_text import segment_text
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.segmentation.markdown import mask_markdown
from givenness.corpora.source_text import SourceText

SUFFIXES = (".md", ".markdown")


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    yield Record(file.doc, "markdown", file.read_text(), file.origin)


def parse_record(record: Record, options: InputOptions) -> SourceText:
    source = str(record.content)
    masked = mask_markdown(source)
    return segment_text(source, record.doc, options.transcript, options.speakers, masked)

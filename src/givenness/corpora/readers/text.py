"""Plain text, one document a file: prose, or a transcript with speaker labels."""

from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record

SUFFIXES = (".txt", ".text")


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    yield Record(file.doc, "text", file.read_text(), file.origin)

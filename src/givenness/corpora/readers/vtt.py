"""WebVTT captions. Speakers come from voice tags, or from labels in the text."""

from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.transcripts.captions import read_captions

SUFFIXES = (".vtt",)


def recognize(file: InputFile, opening: str) -> bool:
    return opening.lstrip().startswith("WEBVTT")


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    return read_captions(file, "vtt")

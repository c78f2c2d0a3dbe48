"""SubRip captions. Speakers come from labels in the text."""

import re
from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.transcripts.captions import read_captions

SUFFIXES = (".srt",)
OPENING = re.compile(r"\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *--> *\d")


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    return read_captions(file, "srt")

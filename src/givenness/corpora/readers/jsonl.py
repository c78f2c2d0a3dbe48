"""JSON Lines, with a document or a turn on each line. Documents are streamed."""

import re
from collections.abc import Iterator

from givenness.corpora.input.json_documents import Item, build_json_records, parse_json
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.errors import InputError

SUFFIXES = (".jsonl", ".ndjson")
OPENING = re.compile(r'\s*\{[ \t]*"')


def recognize(file: InputFile, opening: str) -> bool:
    return file.suffix != ".json" and bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record | InputError]:
    return build_json_records(file, _parse_lines(file), options)


def _parse_lines(file: InputFile) -> Iterator[Item]:
    for number, line in file.read_lines():
        if isinstance(line, InputError):
            yield number, line
        elif line.strip():
            try:
                yield number, parse_json(line, file, number)
            except InputError as error:
                yield number, error

"""A JSON file with Whisper's segments, a list of turns, or a list of documents."""

import re
from collections.abc import Iterator

from givenness.corpora.input.json_documents import build_json_record, build_json_records, parse_json
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.readers import jsonl
from givenness.corpora.record import Record
from givenness.errors import InputError

SUFFIXES = (".json",)
OPENING = re.compile(r'\s*(?:\{[ \t]*[\r\n]\s*|\[\s*\{\s*)"')


def recognize(file: InputFile, opening: str) -> bool:
    return file.suffix != ".ipynb" and bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record | InputError]:
    try:
        value = parse_json(file.read_text(), file)
    except InputError as error:
        if "Extra data" not in error.cause:
            raise
        yield from jsonl.read_records(file, options)
        return
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        yield from build_json_records(file, enumerate(value, 1), options)
    else:
        yield build_json_record(file, None, value, file.doc, options)

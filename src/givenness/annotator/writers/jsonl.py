"""JSON Lines, with one object for each mention."""

import json
import re
from collections.abc import Iterable
from typing import BinaryIO

from givenness.corpora.labelled_text import LabelledText
from givenness.terminal import format_unicode_escape, write_lines

SUFFIXES = (".jsonl", ".ndjson")
# JSON allows these unescaped, but terminals obey C1 controls and many readers split at the rest.
UNSAFE_PATTERN = re.compile("[\x80-\x9f\u2028\u2029]")


def write_results(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    for result in results:
        lines = (encode(mention.to_dict()) + "\n" for mention in result.mentions)
        write_lines(map(_escape_unsafe_characters, lines), stream)


def _escape_unsafe_characters(line: str) -> str:
    return line if line.isascii() else UNSAFE_PATTERN.sub(format_unicode_escape, line)

"""CoNLL-U, with mentions and chains in CorefUD's notation."""

import re
from collections.abc import Iterator
from pathlib import Path

from givenness.corpora.document import (
    Annotated,
)
from givenness.corpora.formats.conllu import parse_block, parse_source_text, split_blocks
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import check_length
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.source_text import (
    DocumentBlock,
    SourceText,
)
from givenness.errors import InputError

PATTERN = "*.conllu"
SUFFIXES = (".conllu",)

OPENING = re.compile(r"(?:\s*+#[^\r\n]*+)*+\s*+1(?:-\d+)?(?:\t[^\t\n]*+){9}")


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read(path: Path) -> Iterator[Annotated]:
    file, ids = InputFile(path), set()
    for block in split_blocks(file.read_text(), path, file.doc):
        if block.id in ids:
            raise InputError(path, block.first_line, f"a second document has the id '{block.id}'")
        ids.add(block.id)
        yield parse_block(block)


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    text = file.read_text()
    if options.use_gold_spans and text.strip() and "Entity" not in text:
        raise InputError(
            file.origin, None, "--mentions given needs CoNLL-U with `Entity=` brackets"
        )
    for block in split_blocks(text, file.origin, file.doc):
        content = "\n".join(block.lines).rstrip()
        yield Record(block.id, "conllu", content, file.origin, block.first_line, block.layout)


def parse_record(record: Record, options: InputOptions) -> SourceText:
    """Parse without labels. The source is rebuilt from the tokens, with one sentence a line."""
    origin, lines = record.origin or record.doc, str(record.content).split("\n")
    block = DocumentBlock(origin, record.doc, record.line or 1, record.file_context, lines)
    text = parse_source_text(block)
    check_length(record, len(text.source))
    return text

"""The rows of the table that users correct, and that `corpora.readers.table` reads back.

Under `words`, each row repeats the text around it, so that rows can be deleted and sorted.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from givenness.corpora.formats.excerpts import build_excerpts
from givenness.corpora.formats.spreadsheet import write_table
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention, get_column_values
from givenness.corpora.source_text import SourceText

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


def write_correctable_table(
    results: Iterable[LabelledText], stream: BinaryIO, format_name: str
) -> None:
    write_table(HEADER, chain.from_iterable(map(build_rows, results)), stream, format_name)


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

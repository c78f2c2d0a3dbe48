"""Writes rows as TSV, CSV or XLSX. No cell becomes a formula or holds a control character."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import BinaryIO

from givenness.annotator.streams import refuse_terminal, write_lines
from givenness.annotator.workbook import write_workbook
from givenness.terminal import escape_control_characters

DELIMITERS = {"tsv": "\t", "csv": ","}
TABLE_FORMATS = (*DELIMITERS, "xlsx")
FORMULA_PREFIXES = ("=", "+", "-", "@")

type Row = Sequence[object]


def write_table(header: Row, rows: Iterable[Row], stream: BinaryIO, format_name: str) -> None:
    """Write `header` and `rows` in one of `TABLE_FORMATS`. None is an empty cell."""
    if format_name == "xlsx":
        refuse_terminal(stream, format_name)
        write_workbook(header, rows, stream, _clean_text)
    else:
        write_lines(_format_rows(chain([header], rows), DELIMITERS[format_name]), stream)


def format_row(values: Iterable[object]) -> str:
    """Return one line of TSV."""
    return next(_format_rows([list(values)], "\t"))


class _Echo:
    """Makes `csv.writer.writerow` return its line."""

    def write(self, line: str) -> str:
        return line


def _format_rows(rows: Iterable[Row], delimiter: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n")
    for row in rows:
        yield writer.writerow(map(_format_cell, row))


def _format_cell(value: object) -> object:
    if isinstance(value, str):
        return _format_text(value)
    return "true" if value is True else "false" if value is False else value


@lru_cache(maxsize=1024)  # Most cells repeat a label.
def _format_text(value: str) -> str:
    text = _clean_text(value)
    return f"'{text}" if text.startswith(FORMULA_PREFIXES) else text


def _clean_text(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    return escape_control_characters(" ".join(text.split()), keep_bidi=True)

"""Writes a data frame as a spreadsheet, or as aligned text to read."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from givenness.corpora.formats.spreadsheet import TABLE_FORMATS, write_table
from givenness.errors import GivennessError
from givenness.terminal import escape_control_characters

SIGNIFICANT_DIGITS = 4  # Not decimals, which would turn a small p-value into 0.


def choose_table_format(path: Path | None) -> str:
    """Return the format that the suffix of `path` names. Plain text is tab-separated."""
    suffix = path.suffix.lower()[1:] if path else ""
    if suffix in ("", "txt", "tab"):
        return "tsv"
    if suffix not in TABLE_FORMATS:
        raise GivennessError(f"{path}: the name of a table must end in .csv, .tsv or .xlsx")
    return suffix


def write_frame_table(frame: pd.DataFrame, stream: BinaryIO, format_name: str) -> None:
    columns = [[_convert_cell(value) for value in column.tolist()] for _, column in frame.items()]
    write_table(list(frame.columns), zip(*columns, strict=True), stream, format_name)


def format_aligned(frame: pd.DataFrame, formats: Mapping[str, str] | None = None) -> Iterator[str]:
    """Yield lines without line ends. `formats` has the format specification of any column."""
    columns = []
    for name, column in frame.items():
        specification = (formats or {}).get(str(name), "")
        texts = ["" if pd.isna(value) else format(value, specification) for value in column]
        cells = [escape_control_characters(" ".join(text.split())) for text in [str(name), *texts]]
        justify = str.rjust if pd.api.types.is_numeric_dtype(column) else str.ljust
        width = max(map(len, cells))
        columns.append([justify(cell, width) for cell in cells])
    return ("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _convert_cell(value: object) -> object:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return None
    return float(f"{value:.{SIGNIFICANT_DIGITS}g}") if isinstance(value, float) else value

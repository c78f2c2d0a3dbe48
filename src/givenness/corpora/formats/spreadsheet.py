"""Read a CSV, TSV, XLSX or ODS table as rows of strings, and write CSV, TSV and XLSX."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice
from math import isfinite
from typing import Any, BinaryIO

from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError, InputError
from givenness.files import MAX_FILE_BYTES, split_lines
from givenness.terminal import escape_control_characters, refuse_terminal, write_lines

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
DELIMITERS = "\t,;"
MAX_TITLE_ROWS = 30
EXTRA_CELLS = ""  # The key for the cells of a row that lie past the last column of the header.
NAME_PART = re.compile(r"[^\W_]+")
OUTPUT_DELIMITERS = {"tsv": "\t", "csv": ","}
TABLE_FORMATS = (*OUTPUT_DELIMITERS, "xlsx")
FORMULA_PREFIXES = ("=", "+", "-", "@")
MAX_WORKBOOK_ROWS, MAX_WORKBOOK_CELL_LENGTH = 1_048_576, 32_767

type Values = Sequence[object]
type Row = dict[str, str]
type HeaderTest = Callable[[list[str]], bool]
type NumberedCells = tuple[int, list[str]]

csv.field_size_limit(MAX_FILE_BYTES)  # The default is shorter than a document in one cell.


@dataclass(slots=True)
class Sheet:
    columns: list[str]
    rows: list[tuple[int, Row]]  # With the number of the first line or the row.


def normalize_column_name(name: str) -> str:
    return "_".join(NAME_PART.findall(name.lower()))


def read_sheet(
    file: InputFile,
    required: Collection[str] = (),
    is_header: HeaderTest | None = None,
    *,
    replace_invalid_bytes: bool = False,
) -> Sheet:
    """Read the table of `file`. Cells are stripped, and empty rows are dropped.

    The header is the first row that has the `required` columns, or that satisfies `is_header`.
    """
    is_header = is_header or (lambda names: len(names) > 1 and set(required) <= set(names))
    if file.suffix in WORKBOOK_SUFFIXES:
        sheets = [(name, build_sheet(rows, is_header)) for name, rows in _read_workbook(file)]
        tables = {name: sheet for name, sheet in sheets if sheet}
        if len(tables) > 1:
            cause = f"the sheets {list(tables)} each have a table; save them as separate files"
            raise InputError(file.origin, None, cause)
        sheet = next(iter(tables.values()), None)
    else:
        text = (
            file.decode_leniently(file.read_bytes()) if replace_invalid_bytes else file.read_text()
        )
        sheet = _parse_delimited(text, is_header, file)
    if sheet is None:
        raise InputError(file.origin, None, f"no header row has the columns {', '.join(required)}")
    if duplicates := [name for name in sheet.columns if name and sheet.columns.count(name) > 1]:
        raise InputError(file.origin, None, f"two columns are named '{duplicates[0]}'; rename one")
    return sheet


def has_header(file: InputFile, opening: str, is_header: HeaderTest) -> bool:
    """Return whether `file`, which starts with `opening`, has a row that satisfies `is_header`."""
    if file.suffix in WORKBOOK_SUFFIXES:
        return any(
            build_sheet(rows[:MAX_TITLE_ROWS], is_header) for _, rows in _read_workbook(file)
        )
    return _find_header_line(split_lines(opening), is_header) is not None


def build_sheet(rows: Iterable[NumberedCells], is_header: HeaderTest) -> Sheet | None:
    """Build a sheet from the `rows` after the first that satisfies `is_header`, if any does."""
    rows = iter(rows)
    for _, cells in islice(rows, MAX_TITLE_ROWS):
        if is_header(columns := list(map(normalize_column_name, cells))):
            break
    else:
        return None
    sheet, width = Sheet(columns, []), len(columns)
    empty_row = dict.fromkeys([*columns, EXTRA_CELLS], "")
    for line, cells in rows:
        cells = list(map(str.strip, cells))
        if any(cells):
            row = empty_row.copy()  # A copy has its final size, so filling it never rehashes.
            row.update(zip(columns, cells, strict=False))
            row[EXTRA_CELLS] = "".join(cells[width:])
            sheet.rows.append((line, row))
    return sheet


def _find_header_line(lines: list[str], is_header: HeaderTest) -> tuple[int, str] | None:
    """Return the index of the header line, and its delimiter."""
    for index, line in enumerate(lines[:MAX_TITLE_ROWS]):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            cells = next(
                csv.reader([line[: 2**14]], delimiter=delimiter, skipinitialspace=True), []
            )
            if is_header(list(map(normalize_column_name, cells))):
                return index, delimiter
    return None


def _parse_delimited(text: str, is_header: HeaderTest, file: InputFile) -> Sheet | None:
    lines = split_lines(text)
    if not (header := _find_header_line(lines, is_header)):
        return None
    index, delimiter = header
    try:
        return build_sheet(_parse_quoted(lines, index, delimiter, file), is_header)
    except InputError:
        # Many programs write tab-separated text without quoting, so each line is one row.
        rows = [(n, line.split("\t")) for n, line in enumerate(lines[index:], index + 1) if line]
        if delimiter != "\t" or any(2 * len(cells) <= len(rows[0][1]) for _, cells in rows):
            raise
        return build_sheet(rows, is_header)


def _parse_quoted(
    lines: list[str], header_index: int, delimiter: str, file: InputFile
) -> Iterator[NumberedCells]:
    stream = (line.rstrip(" ") + "\n" for line in lines[header_index:])
    reader = csv.reader(stream, delimiter=delimiter, strict=True, skipinitialspace=True)
    line, delimiter_count = header_index + 1, max(1, lines[header_index].count(delimiter))
    try:
        for cells in reader:
            next_line = header_index + reader.line_num + 1
            # Two stray quotes are valid CSV, but make one cell of all the rows between them.
            if next_line > line + 1 and (delimiter == "\t" or delimiter_count > 9):
                row_lines = lines[line - 1 : next_line - 1]
                if all(row_line.count(delimiter) >= delimiter_count for row_line in row_lines):
                    raise csv.Error
            yield line, cells
            line = next_line
    except csv.Error:
        cause = 'a cell starts with a quotation mark (") that does not close at its end'
        raise InputError(file.origin, line, cause) from None


@lru_cache(maxsize=1)  # Format detection and the reader both need it.
def _read_workbook(file: InputFile) -> list[tuple[str, list[NumberedCells]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(file.read_archive())
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
    except CalamineError as error:
        raise InputError(file.origin, None, f"cannot read the workbook: {error}") from None
    return [
        (sheet.name, [(n, list(map(_format_cell, row))) for n, row in enumerate(rows, 1)])
        for sheet in sheets
        for rows in [sheet.to_python(skip_empty_area=False)]
    ]


def _format_cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def write_table(header: Values, rows: Iterable[Values], stream: BinaryIO, format_name: str) -> None:
    """Write `header` and `rows` in one of `TABLE_FORMATS`. None is an empty cell.

    No cell becomes a formula or holds a control character.
    """
    if format_name == "xlsx":
        refuse_terminal(stream, format_name)
        _write_workbook(header, rows, stream)
    else:
        write_lines(_format_rows(chain([header], rows), OUTPUT_DELIMITERS[format_name]), stream)


def format_row(values: Iterable[object]) -> str:
    """Return one line of TSV."""
    return next(_format_rows([list(values)], "\t"))


def _write_workbook(header: Values, rows: Iterable[Values], stream: BinaryIO) -> None:
    from xlsxwriter import Workbook

    with Workbook(stream, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(1980, 1, 1)})  # Equal rows give equal bytes.
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, cell_format=workbook.add_format({"bold": True}))
        for row_index, row in enumerate(chain([header], rows)):
            if row_index >= MAX_WORKBOOK_ROWS:
                raise GivennessError(f"xlsx is limited to {MAX_WORKBOOK_ROWS:,} rows; write csv")
            for index, value in enumerate(row):
                if isinstance(value, str):
                    _write_text_cell(sheet, row_index, index, _clean_text(value))
                elif isinstance(value, bool):
                    sheet.write_boolean(row_index, index, value)
                elif value is not None and isfinite(value):  # type: ignore[arg-type]
                    sheet.write_number(row_index, index, value)


def _write_text_cell(sheet: Any, row_index: int, column_index: int, text: str) -> None:
    if len(text) > MAX_WORKBOOK_CELL_LENGTH:
        raise GivennessError(
            f"the cell '{text[:30]}…' exceeds the xlsx limit of {MAX_WORKBOOK_CELL_LENGTH:,} "
            "characters; write csv"
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # `write_string` would take it for XML.
        sheet.write_rich_string(row_index, column_index, "<", "r", text[2:])
    elif text:
        sheet.write_string(row_index, column_index, text)


class _Echo:
    """Makes `csv.writer.writerow` return its line."""

    def write(self, line: str) -> str:
        return line


def _format_rows(rows: Iterable[Values], delimiter: str) -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=delimiter, lineterminator="\n")
    for row in rows:
        yield writer.writerow(map(_encode_value, row))


def _encode_value(value: object) -> object:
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

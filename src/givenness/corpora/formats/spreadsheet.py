"""Read a CSV, TSV, XLSX or ODS table as rows of strings, and write CSV, TSV and XLSX."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from io import StringIO
from itertools import chain, islice
from math import isfinite
from typing import Any, BinaryIO

from givenness.corpora.formats.workbook import NumberedCells, read_workbook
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
# TSV needs no quoting, so a quotation mark is text unless it encloses a whole cell.
TAB_CELL = re.compile(
    r'(?<![^\t\n]) *(?:"(?:(?:[^"\t]|"")*+|(?:[^"\n]|"")*+)"(?![^\t\n])|("[^\t\n]*))'
)
OUTPUT_DELIMITERS = {"tsv": "\t", "csv": ","}
TABLE_FORMATS = (*OUTPUT_DELIMITERS, "xlsx")
FORMULA_PREFIXES = ("=", "+", "-", "@")
MAX_WORKBOOK_ROWS, MAX_WORKBOOK_CELL_LENGTH = 1_048_576, 32_767

type Values = Sequence[object]
type Row = dict[str, str]
type HeaderTest = Callable[[list[str]], bool]

csv.field_size_limit(MAX_FILE_BYTES)  # The default is shorter than a document in one cell.


@dataclass(slots=True)
class Sheet:
    columns: list[str]
    rows: list[tuple[int, Row]]  # With the number of the first line or the row.
    title: str = ""  # The text above the header.


def normalize_column_name(name: str) -> str:
    return "_".join(NAME_PART.findall(name.lower()))


def read_sheet(
    file: InputFile,
    required: Collection[str] = (),
    is_header: HeaderTest | None = None,
    *,
    replace_invalid_bytes: bool = False,
) -> Sheet:
    """Read the one table of `file`. Cells are stripped, and empty rows are dropped.

    The header is the first row that has the `required` columns, or that satisfies `is_header`.
    """
    is_header = is_header or (lambda names: len(names) > 1 and set(required) <= set(names))
    if not (sheets := read_sheets(file, is_header, replace_invalid_bytes)):
        raise InputError(file.origin, None, f"no header row has the columns {', '.join(required)}")
    if len(sheets) > 1:
        cause = f"the sheets {list(sheets)} each have a table; save them as separate files"
        raise InputError(file.origin, None, cause)
    return sheets.popitem()[1]


def read_sheets(
    file: InputFile, is_header: HeaderTest, replace_invalid_bytes: bool = False
) -> dict[str, Sheet]:
    """Return the sheets that have a header, by name. That of a text file has the name ""."""
    if file.suffix in WORKBOOK_SUFFIXES:
        sheets = {name: _build_sheet(rows, is_header) for name, rows in read_workbook(file).items()}
    else:
        text = (
            file.decode_leniently(file.read_bytes()) if replace_invalid_bytes else file.read_text()
        )
        sheets = {"": _build_sheet(_parse_delimited(split_lines(text), is_header, file), is_header)}
    for sheet in filter(None, sheets.values()):
        if repeated := [
            name for name, count in Counter(sheet.columns).items() if name and count > 1
        ]:
            raise InputError(
                file.origin, None, f"two columns are named '{repeated[0]}'; rename one"
            )
    return {name: sheet for name, sheet in sheets.items() if sheet}


def has_header(file: InputFile, opening: str, is_header: HeaderTest) -> bool:
    """Return whether `file`, which starts with `opening`, has a row that satisfies `is_header`."""
    if file.suffix in WORKBOOK_SUFFIXES:
        sheets = read_workbook(file).values()
        return any(_build_sheet(rows[:MAX_TITLE_ROWS], is_header) for rows in sheets)
    return _find_header_line(split_lines(opening), is_header) is not None


def _build_sheet(rows: Iterable[NumberedCells], is_header: HeaderTest) -> Sheet | None:
    """Build a sheet from the `rows` after the first that satisfies `is_header`, if any does."""
    rows, titles = iter(rows), []
    for _, cells in islice(rows, MAX_TITLE_ROWS):
        if is_header(columns := list(map(normalize_column_name, cells))):
            break
        titles += cells
    else:
        return None
    while not columns[-1]:
        columns.pop()
    sheet, width = Sheet(columns, [], " ".join(titles)), len(columns)
    empty_row = dict.fromkeys([*columns, EXTRA_CELLS], "")
    for line, cells in rows:
        cells = list(map(str.strip, cells))
        if any(cells):
            row = empty_row.copy()  # A copy has its final size, so filling it never rehashes.
            row.update(zip(columns, cells, strict=False))
            row[EXTRA_CELLS] = " ".join(cells[width:]).strip()
            sheet.rows.append((line, row))
    return sheet


def _find_header_line(lines: list[str], is_header: HeaderTest) -> tuple[int, str] | None:
    """Return the index of the header line, and its delimiter."""
    for index, line in enumerate(lines[:MAX_TITLE_ROWS]):
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            reader = csv.reader([line[: 2**14]], delimiter=delimiter, skipinitialspace=True)
            if is_header(list(map(normalize_column_name, next(reader, [])))):
                return index, delimiter
    return None


def _parse_delimited(
    lines: list[str], is_header: HeaderTest, file: InputFile
) -> Iterator[NumberedCells]:
    if not (header := _find_header_line(lines, is_header)):
        return
    index, delimiter = header
    yield from ((number, [title]) for number, title in enumerate(lines[:index], 1))
    text = "\n".join(line.rstrip(" ") for line in lines[index:])
    if delimiter == "\t":
        text = TAB_CELL.sub(lambda m: f'"{m[1].replace('"', '""')}"' if m[1] else m[0], text)
    reader = csv.reader(StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
    line = index + 1
    try:
        for cells in reader:
            # Two stray quotes are valid CSV, but make one cell of all the rows between them.
            if (next_line := index + reader.line_num + 1) > line + 1 and len(cells) > 9:
                row_lines = lines[line - 1 : next_line - 1]
                if all(row_line.count(delimiter) >= len(cells) - 1 for row_line in row_lines):
                    raise csv.Error
            yield line, cells
            line = next_line
    except csv.Error:
        cause = 'a cell starts with a quotation mark (") that does not close at its end'
        raise InputError(file.origin, line, cause) from None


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

"""Read the sheets of an XLSX or ODS workbook as rows of strings."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from zipfile import BadZipFile, ZipFile

from givenness.corpora.input_file import InputFile
from givenness.errors import InputError

XLSX_CELL = re.compile(rb'r=["\']([A-Z]{1,3})(\d{1,9})[^<>/]{1,200}+>(?!</)')  # One with a value.
ODS_ELEMENT = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
ODS_REPETITION = re.compile(rb'-repeated=["\'](\d{1,18})')
MAX_EMPTY_CELLS = 3_000_000  # The library allocates the whole rectangle around a sheet's values.

type NumberedCells = tuple[int, list[str]]


@lru_cache(maxsize=1)  # Format detection and the reader both need it.
def read_workbook(file: InputFile) -> dict[str, list[NumberedCells]]:
    """Return the rows of each sheet, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook

    content, sheets = file.read_archive(), {}
    try:
        with ZipFile(content) as archive:
            for member in archive.infolist():
                _check_extent(file, archive.read(member))
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            sheets[name] = [(n, list(map(_format_cell, row))) for n, row in enumerate(rows, 1)]
    except (CalamineError, BadZipFile, RuntimeError, EOFError, zlib.error) as error:
        raise InputError(file.origin, None, f"cannot read the workbook: {error}") from None
    return sheets


def _check_extent(file: InputFile, xml: bytes) -> None:
    cells = XLSX_CELL.findall(xml)
    corners = list(_find_ods_cells(xml))
    heights = [int(row) for row in {row for _, row in cells}] + [row for row, _ in corners]
    widths = [*map(_parse_column, {name for name, _ in cells}), *(column for _, column in corners)]
    height, width = max(heights, default=0), max(widths, default=0)
    if height * width > MAX_EMPTY_CELLS + 4 * (len(cells) + len(corners)):
        cause = f"a sheet is nearly empty up to row {height} and column {width}"
        raise InputError(file.origin, None, f"{cause}; delete the stray cells there")


def _find_ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """Yield the last row and column of each value, counting the rows through all sheets."""
    height = row = column = 0
    for kind, attributes in ODS_ELEMENT.findall(xml):
        count = int(match[1]) if (match := ODS_REPETITION.search(attributes)) else 1
        if kind == b"-cell":
            column += count
            if b"value-type" in attributes:
                yield (height := row), column
        else:
            row, column = row + count if kind else height, 0


def _parse_column(name: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(name[::-1]))


def _format_cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

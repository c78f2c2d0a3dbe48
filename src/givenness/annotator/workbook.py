"""Writes one sheet as an Excel workbook (ECMA-376), with a bold, frozen header row.

The XML is formatted directly because XlsxWriter costs about a fifth of the labelling time.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from math import isfinite
from string import ascii_uppercase
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from givenness.corpora.formats.xml_text import escape_xml
from givenness.errors import GivennessError

MAX_ROWS, MAX_CELL_LENGTH = 1_048_576, 32_767
CODE_ESCAPE_PATTERN = re.compile("_(?=x[0-9a-fA-F]{4}_)")  # Excel reads `_x0041_` as `A`.

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
SCHEMAS = "http://schemas.openxmlformats.org"
NAMESPACE = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{MEDIA_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{MEDIA_TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{MEDIA_TYPE}.styles+xml"/>
<Override PartName="/xl/sharedStrings.xml" ContentType="{MEDIA_TYPE}.sharedStrings+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{RELATIONSHIPS}/styles" Target="styles.xml"/>
<Relationship Id="rId3" Type="{RELATIONSHIPS}/sharedStrings" Target="sharedStrings.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""<workbook {NAMESPACE} xmlns:r="{RELATIONSHIPS}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    "xl/styles.xml": f"""<styleSheet {NAMESPACE}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
SHEET_START = f"""<worksheet {NAMESPACE}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews><sheetData>"""


def write_workbook(
    header: Sequence[Any],
    rows: Iterable[Sequence[Any]],
    stream: BinaryIO,
    clean_text: Callable[[str], str],
) -> None:
    """Write strings as text, after `clean_text`. None, "" and NaN are empty cells."""
    string_indices: dict[str, int] = {}
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        parts: dict[str, Iterable[str]] = {name: [xml] for name, xml in FIXED_PARTS.items()}
        parts["xl/worksheets/sheet1.xml"] = _render_sheet(header, rows, string_indices)
        parts["xl/sharedStrings.xml"] = _render_strings(string_indices, clean_text)
        for name, fragments in parts.items():
            with io.TextIOWrapper(archive.open(name, "w"), "utf-8", newline="") as part:
                part.writelines(chain([XML_DECLARATION], fragments))


def _render_sheet(
    header: Sequence[Any], rows: Iterable[Sequence[Any]], string_indices: dict[str, int]
) -> Iterator[str]:
    """Render the cells, and add their strings to `string_indices`."""
    names = (name for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size))
    column_names = list(map("".join, islice(names, len(header))))
    yield SHEET_START
    for row_number, row in enumerate(chain([header], rows), 1):
        if row_number > MAX_ROWS:
            raise GivennessError(f"xlsx is limited to {MAX_ROWS:,} rows; write csv")
        cells, suffix = [], f'{row_number}"' + ' s="1"' * (row_number == 1)
        for column, value in zip(column_names, row, strict=False):
            if value is None or value == "":
                continue
            if isinstance(value, str):
                index = string_indices.setdefault(value, len(string_indices))
                cells.append(f'<c r="{column}{suffix} t="s"><v>{index}</v></c>')
            elif isinstance(value, bool):
                cells.append(f'<c r="{column}{suffix} t="b"><v>{value:d}</v></c>')
            elif isfinite(value):
                cells.append(f'<c r="{column}{suffix}><v>{value}</v></c>')
        yield f'<row r="{row_number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _render_strings(strings: Iterable[str], clean_text: Callable[[str], str]) -> Iterator[str]:
    yield f"<sst {NAMESPACE}>"
    for text in map(clean_text, strings):
        if len(text) > MAX_CELL_LENGTH:
            raise GivennessError(
                f"the cell '{text[:30]}…' exceeds the xlsx limit of {MAX_CELL_LENGTH:,} "
                "characters; write csv"
            )
        yield f"<si><t>{CODE_ESCAPE_PATTERN.sub('_x005F_', escape_xml(text))}</t></si>"
    yield "</sst>"

"""Word documents: the paragraphs and tables of the body, with tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

from givenness.corpora.formats.spreadsheet import NumberedCells, Row, normalize_column_name
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.segmentation.line_wrapping import SENTENCE_PUNCTUATION
from givenness.corpora.transcripts.turn_tables import build_row_records, find_columns
from givenness.errors import InputError

SUFFIXES = (".docx",)
# `Paragraph.text` omits runs inside insertions and content controls, which would lose words.
RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
BLOCKS = ".//*[self::w:p or self::w:tr][not(ancestor::w:tr or ancestor::w:p)]"


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    from docx import Document
    from lxml.etree import XMLSyntaxError

    try:
        body = Document(file.read_archive()).element.body
    except (KeyError, ValueError, XMLSyntaxError) as error:
        raise InputError(file.origin, None, f"not a valid Word document: {error}") from None
    for page_break in body.xpath(".//w:br[@w:type]"):  # `Run.text` would join the words around it.
        page_break.attrib.clear()
    blocks = [_read_cells(block) for block in body.xpath(BLOCKS)]
    rows = [(number, cells) for number, cells in enumerate(blocks, 1) if any(cells)]
    for index, (_, cells) in enumerate(rows):
        names = list(map(normalize_column_name, cells)) if len(cells) > 1 else []
        columns = find_columns(names, options.columns)
        is_header = {*columns.values()} <= {*names} and {"speaker", "start"} & {*columns}
        if is_header and "text" in columns and _is_mostly_table(rows[index:]):
            yield from build_row_records(file, _build_rows(rows, index, columns["text"]), columns)
            return
    paragraphs = ["\t".join(cells) for _, cells in rows]
    yield Record(file.doc, "docx", "\n\n".join(paragraphs), file.origin)


def _is_mostly_table(blocks: list[NumberedCells]) -> bool:
    """Return whether most `blocks` have the width of the first, unlike those after a cover form."""
    return 2 * sum(len(cells) == len(blocks[0][1]) for _, cells in blocks) > len(blocks)


def _build_rows(
    blocks: list[NumberedCells], header_index: int, text_column: str
) -> list[tuple[int, Row]]:
    """A block that does not fit the header has only text. Titles above the header are skipped."""
    header = blocks[header_index][1]
    names = list(map(normalize_column_name, header))
    rows = []
    for index, (number, cells) in enumerate(blocks):
        text = " ".join(cells)
        if cells == header:  # It may be repeated on each page.
            continue
        if index > header_index and len(cells) == len(names):
            rows.append((number, {n: cell for n, cell in zip(names, cells, strict=True) if n}))
        elif index > header_index or SENTENCE_PUNCTUATION.search(text):
            rows.append((number, {text_column: text}))
    return rows


def _read_cells(block: Any) -> list[str]:
    """Return the text of each cell of a table row, or of a paragraph as its one cell."""
    if block.tag.endswith("}p"):
        return [_read_paragraph(block)]
    cells = block.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc")
    return ["\n".join(map(_read_paragraph, cell.xpath(".//w:p"))).strip() for cell in cells]


def _read_paragraph(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(RUNS))

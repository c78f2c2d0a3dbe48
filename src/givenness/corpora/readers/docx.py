"""Word documents: the visible paragraphs and tables of the body, with tracked changes accepted."""

import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile

from givenness.corpora.formats.spreadsheet import normalize_column_name
from givenness.corpora.formats.workbook import NumberedCells
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record
from givenness.corpora.segmentation.line_wrapping import SENTENCE_PUNCTUATION
from givenness.corpora.transcripts.turn_tables import Rows, build_row_records, find_columns
from givenness.errors import InputError

SUFFIXES = (".docx",)
BLOCKS = ".//*[self::w:p or self::w:tr][not(ancestor::w:tr or ancestor::w:p)]"
OTHER_PARTS = ("footnotes", "endnotes", "comments", "header", "footer")
VANISH = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]"


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    from docx import Document
    from docx.oxml import parse_xml
    from lxml.etree import XMLSyntaxError

    summary = InputSummary()
    try:
        document = Document(file.read_archive())
        body = document.element.body
        _remove_unread_runs(body, document.styles.element, summary)
        for relation in document.part.rels.values():
            if (kind := relation.reltype.rpartition("/")[2]) in OTHER_PARTS:
                for paragraph in parse_xml(relation.target_part.blob).iter("{*}p"):
                    summary.add_skipped(kind, _read_paragraph(paragraph))
    except (KeyError, ValueError, AttributeError, XMLSyntaxError, BadZipFile, zlib.error) as error:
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
            table = _build_rows(rows, index, columns["text"], summary)
            yield from build_row_records(file, table, options.columns, summary)
            return
    paragraphs = ["\t".join(cells) for _, cells in rows]
    yield Record(file.doc, "docx", "\n\n".join(paragraphs), file.origin, summary=summary)


def _remove_unread_runs(body: Any, styles: Any, summary: InputSummary) -> None:
    """Remove deletions, text boxes, and text that is hidden directly or by its style."""
    hidden = set(styles.xpath(f"w:style[{VANISH}]/@w:styleId"))
    heirs = styles.xpath("w:style[w:basedOn and not(w:rPr/w:vanish)]")
    while found := {s.styleId for s in heirs if s.basedOn_val in hidden} - hidden:
        hidden |= found
    styled_runs = [
        run
        for style in body.xpath(".//w:rStyle | .//w:pStyle")
        if style.val in hidden
        for run in style.getparent().getparent().iter("{*}r")
        if not run.findall("{*}rPr/{*}vanish")
    ]
    for reason, runs in {
        "tracked deletions": body.xpath(".//w:del//w:r | .//w:moveFrom//w:r"),
        "hidden text": body.xpath(f".//w:r[{VANISH}]") + styled_runs,
        "text boxes": body.xpath(".//w:txbxContent//w:r"),
    }.items():
        summary.add_skipped(
            reason, " ".join(t for run in runs for t in run.itertext("{*}t", "{*}delText"))
        )
        for run in runs:
            run.clear()


def _is_mostly_table(blocks: list[NumberedCells]) -> bool:
    """Return whether most `blocks` have the width of the first, unlike those after a cover form."""
    return 2 * sum(len(cells) == len(blocks[0][1]) for _, cells in blocks) > len(blocks)


def _build_rows(
    blocks: list[NumberedCells], header_index: int, text_column: str, summary: InputSummary
) -> Rows:
    """A block that does not fit the header has only text. Titles above the header are skipped."""
    header = blocks[header_index][1]
    names = list(map(normalize_column_name, header))
    rows = []
    for index, (number, cells) in enumerate(blocks):
        text = " ".join(cells)
        if cells == header:  # It may be repeated on each page.
            continue
        if index > header_index and len(cells) == len(names):
            rows.append((number, dict(zip(names, cells, strict=True))))
        elif index > header_index or SENTENCE_PUNCTUATION.search(text):
            rows.append((number, dict.fromkeys(names, "") | {text_column: text}))
        else:
            summary.add_skipped("titles", text)
    return rows


def _read_cells(block: Any) -> list[str]:
    """Return the text of each cell of a table row, or of a paragraph as its one cell."""
    if block.tag.endswith("}p"):
        return [_read_paragraph(block)]
    cells = block.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc")
    return ["\n".join(map(_read_paragraph, cell.xpath(".//w:p"))).strip() for cell in cells]


def _read_paragraph(paragraph: Any) -> str:
    """`Paragraph.text` omits runs inside insertions and content controls."""
    return "".join(run.text for run in paragraph.xpath(".//w:r"))

"""Write the report's tables as CSV and LaTeX, and its plots as PDF."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from matplotlib import rc_context
from pylatexenc.latexencode import unicode_to_latex

from givenness.corpora.formats.spreadsheet import write_table
from givenness.files import write_atomically
from givenness.report.blocks import Cell, Plot, Section, Table

MAX_FLOAT_ROWS = 40
LATEX_STYLES = {"bold": r"\textbf{%s}", "paper": r"\textit{%s}"}


def export_sections(sections: list[Section], table_directory: Path, figure_directory: Path) -> None:
    for directory in (table_directory, figure_directory):
        directory.mkdir(parents=True, exist_ok=True)
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, Table):
            write_csv(table_directory / f"{block.name}.csv", block)
            with write_atomically(table_directory / f"{block.name}.tex") as temporary:
                temporary.write_text(format_latex(block), encoding="utf-8")
        elif isinstance(block, Plot):
            # Publishers reject the Type 3 fonts that are Matplotlib's default.
            path = figure_directory / f"{block.name}.pdf"
            with rc_context({"pdf.fonttype": 42}), write_atomically(path) as temporary:
                block.figure.savefig(temporary, format="pdf", metadata={"CreationDate": None})


def write_csv(path: Path, table: Table) -> None:
    """Write unrounded values, under one header row of the form `group: title`."""
    header = [": ".join(filter(None, (column.group, column.title))) for column in table.columns]
    rows = ([_get_csv_value(cell) for cell in row] for row in table.rows)
    with write_atomically(path) as temporary, temporary.open("wb") as stream:
        write_table(header, rows, stream, "csv")


def _get_csv_value(cell: Cell) -> str | float | None:
    if cell.is_empty:
        return None
    return int(cell.value) if cell.number_format == "count" else cell.value


def format_latex(table: Table) -> str:
    """Return a `table` environment or, if that would not fit on a page, a `longtable`."""
    alignment = "".join("l" if is_text else "r" for is_text in table.list_text_columns())
    text = " ".join(filter(None, (f"{table.title}.", table.note)))
    caption = rf"\caption{{{_format_inline(text)}}}\label{{tab:{table.name}}}"
    body = [r"\toprule", *_format_header(table)]
    for title, rows in table.list_row_groups():
        body.append(r"\midrule")
        if title:
            body.append(rf"\multicolumn{{{len(alignment)}}}{{l}}{{\textbf{{{_escape(title)}}}}} \\")
        body += [_join_cells(list(map(_format_cell, row))) for row in rows]
    body.append(r"\bottomrule")
    if len(table.rows) > MAX_FLOAT_ROWS:
        lines = [
            rf"\begin{{longtable}}{{{alignment}}}",
            caption + r" \\",
            *body,
            r"\end{longtable}",
        ]
    else:
        lines = [
            r"\begin{table}",
            r"\centering\small",
            caption,
            rf"\begin{{tabular}}{{{alignment}}}",
        ]
        lines += [*body, r"\end{tabular}", r"\end{table}"]
    return "\n".join([r"% Needs \usepackage{booktabs,graphicx,longtable}", *lines, ""])


def _format_header(table: Table) -> Iterator[str]:
    cells, rules, start = [], [], 1
    for group, width in table.list_column_groups():
        cells.append(rf"\multicolumn{{{width}}}{{c}}{{{_escape(group)}}}")
        rules += [rf"\cmidrule(lr){{{start}-{start + width - 1}}}"] if group else []
        start += width
    if cells:
        yield from (_join_cells(cells), " ".join(rules))
    titles = [_escape(column.title) for column in table.displayed_columns]
    if table.is_matrix:
        titles[1:] = (rf"\rotatebox{{90}}{{{title}}}" for title in titles[1:])
    yield _join_cells(titles)


def _join_cells(cells: list[str]) -> str:
    line = " & ".join(cells) + r" \\"
    return "{}" + line if line.startswith(("[", "*")) else line  # Either would extend `\\`.


def _format_cell(cell: Cell) -> str:
    return LATEX_STYLES.get(cell.style, "%s") % _escape(cell.text) if cell.text else ""


def _format_inline(text: str) -> str:
    parts = map(_escape, text.split("`"))
    return "".join(rf"\texttt{{{part}}}" if index % 2 else part for index, part in enumerate(parts))


@cache
def _escape(text: str) -> str:
    """Return ASCII LaTeX for `text`. A character that LaTeX lacks becomes its code point."""
    text = re.sub(r"\s+", " ", text)
    return unicode_to_latex(text, unknown_char_policy="unihex", unknown_char_warning=False)

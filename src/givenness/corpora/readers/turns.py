"""A CSV, TSV or workbook with a row for each turn, or for each document."""

from collections.abc import Iterator
from dataclasses import replace

from givenness.corpora.formats import label_table, spreadsheet
from givenness.corpora.formats.workbook import read_workbook
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary, count_words, join_names
from givenness.corpora.readers import json, jsonl
from givenness.corpora.record import Record
from givenness.corpora.transcripts.tier_tables import is_tier_table, read_tier_table
from givenness.corpora.transcripts.tiers import match_names
from givenness.corpora.transcripts.turn_tables import build_row_records, find_columns
from givenness.errors import InputError

SUFFIXES = spreadsheet.SUFFIXES


def recognize(file: InputFile, opening: str) -> bool:
    """Recognize a table that is saved as .txt or piped in, by its first line."""
    if file.suffix not in ("", ".txt"):
        return False
    first_line = "".join(opening.lstrip().splitlines()[:1])
    is_elan_export = first_line.startswith("Begin Time - ") or is_tier_table(opening)
    return is_elan_export or spreadsheet.has_header(file, first_line, is_turn_header)


def is_turn_header(names: list[str]) -> bool:
    roles = set(find_columns(names, {}))
    return (
        "text" in roles and bool(roles & {"speaker", "start"}) and not label_table.is_header(names)
    )


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record | InputError]:
    for reader in (json, jsonl):  # For `--input-format turns`.
        if file.suffix in reader.SUFFIXES or reader.recognize(file, file.read_opening()):
            return reader.read_records(file, options)

    if is_tier_table(file.read_opening()):
        return iter([read_tier_table(file, options.tiers)])

    def is_header(names: list[str]) -> bool:
        columns = find_columns(names, options.columns)
        is_title = sum(map(bool, names)) == 1 and "text" not in {*names, *options.columns}
        return "text" in columns and set(columns.values()) <= set(names) and not is_title

    if not (sheets := spreadsheet.read_sheets(file, is_header)):
        required = ", ".join(filter(None, {"text": "text", **options.columns}.values()))
        advice = "name yours, as in --columns text=Utterance,speaker=Who"
        raise InputError(file.origin, None, f"no header row has the columns {required}; {advice}")
    return _read_sheets(file, sheets, options)


def _read_sheets(
    file: InputFile, sheets: dict[str, spreadsheet.Sheet], options: InputOptions
) -> Iterator[Record]:
    summary, names = InputSummary(), [name for name, sheet in sheets.items() if sheet.rows]
    if "" not in sheets:
        if options.sheets:
            names = match_names(file, "sheet with a table", names, options.sheets)
        elif len(names) != 1:
            cause = f"the sheets {names} each have a table; choose with --sheets, as in '*' for all"
            raise InputError(file.origin, None, cause if names else "no sheet has a table's rows")
        summary.choices.append(f"sheets: {join_names(names)}")
        for name, cells in read_workbook(file).items():
            if name not in names:
                summary.add_skipped(f"sheet {name}", " ".join(" ".join(row) for _, row in cells))
    for name in names:
        sheet = sheets[name]
        summary.add_skipped("titles", sheet.title)
        for line, row in sheet.rows:
            if row[spreadsheet.EXTRA_CELLS] and not name:
                cause = "the row has more cells than the header; put its text in quotation marks"
                raise InputError(file.origin, line, cause)
        sheet_file = replace(file, doc=f"{file.doc}/{name}") if names[1:] else file
        rows = [(line, row) for line, row in sheet.rows if count_words(" ".join(row.values()))]
        yield from build_row_records(sheet_file, rows, options.columns, summary)
        summary = InputSummary()

"""A CSV, TSV or workbook with a row for each turn, or for each document."""

from collections.abc import Iterator

from givenness.corpora.formats import label_table, spreadsheet
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.readers import json, jsonl
from givenness.corpora.record import Record
from givenness.corpora.transcripts.tier_tables import is_tier_table, read_tier_table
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

    required = [name for name in ({"text": "text"} | dict(options.columns)).values() if name]
    try:
        sheet = spreadsheet.read_sheet(file, required, is_header)
    except InputError as error:
        if error.cause.startswith("no header"):
            error.cause += "; name yours, as in --columns text=Utterance,speaker=Who"
        raise
    return build_row_records(file, sheet.rows, find_columns(sheet.columns, options.columns))

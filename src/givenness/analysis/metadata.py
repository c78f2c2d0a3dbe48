"""Joins a user's table of document or speaker properties to the mentions."""

import re
import unicodedata
from collections.abc import Collection

import pandas as pd

from givenness.analysis.filters import format_values
from givenness.analysis.mention_table import resolve_column_name
from givenness.corpora.formats.spreadsheet import EXTRA_CELLS, Row, read_sheet
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError
from givenness.terminal import print_message

KEY_COLUMNS = ("doc", "speaker")
# What a spreadsheet or a typist changes in an id: leading zeros, and a file's suffix.
KEY_DECORATION = re.compile(r"^'|^0+(?=\d+$)|\.[a-z][a-z0-9]{1,7}$")


def join_metadata(
    mentions: pd.DataFrame, file: InputFile, used_columns: Collection[str]
) -> tuple[pd.DataFrame, list[str]]:
    """Return `mentions` with the other columns of `file`, and its keys: `doc`, `speaker` or both.

    A mention without a matching row gets empty values. A column that `mentions` already has is an
    error if it is among `used_columns`, and is ignored otherwise.
    """
    path = file.origin
    columns, rows = _read_metadata(file)
    key_columns = [name for name in KEY_COLUMNS if name in columns]
    value_columns = [name for name in columns if name not in KEY_COLUMNS]
    for name in set(value_columns) & set(mentions) & set(used_columns):
        raise InputError(path, None, f"the mentions have a column '{name}' too; rename this one")
    value_columns = [name for name in value_columns if name not in mentions]

    for name in set(value_columns) & set(used_columns):
        _check_spellings(file, name, rows)

    values_by_key: dict[tuple[str, ...], list[str]] = {}
    for line, row in rows:
        key, values = tuple(row[name] for name in key_columns), [row[n] for n in value_columns]
        if any(key) and values_by_key.setdefault(key, values) != values:
            raise InputError(path, line, f"an earlier row has other values for {'/'.join(key)}")
    mention_keys = mentions[key_columns].fillna("")
    keys = list(mention_keys.drop_duplicates().itertuples(index=False, name=None))
    matches = _match_keys(keys, values_by_key)
    unmatched = format_values("/".join(key) for key in keys if key not in matches)
    if not matches:
        raise InputError(path, None, f"no row matches a {'/'.join(key_columns)} among {unmatched}")
    if unmatched:
        print_message(f"{path} has no row for {unmatched}; those mentions have empty values")
    table = pd.DataFrame(
        [(*key, *values_by_key[match]) for key, match in matches.items()],
        columns=[*key_columns, *value_columns],
    )
    values = mention_keys.merge(table, "left", key_columns)[value_columns]
    return mentions.join(values.mask(values == "").set_axis(mentions.index)), key_columns


def _read_metadata(file: InputFile) -> tuple[list[str], list[tuple[int, Row]]]:
    def is_header(names: list[str]) -> bool:
        return len(names) > 1 and any(resolve_column_name(name) in KEY_COLUMNS for name in names)

    sheet = read_sheet(file, ["doc or speaker, and one more"], is_header)
    for line, row in sheet.rows:
        if row[EXTRA_CELLS]:
            raise InputError(file.origin, line, "the row has more cells than the header")
    columns = {resolve_column_name(name): name for name in sheet.columns if name}
    rows = [
        (line, {column: _normalize(row[name]) for column, name in columns.items()})
        for line, row in sheet.rows
    ]
    return list(columns), rows


def _normalize(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _check_spellings(file: InputFile, column: str, rows: list[tuple[int, Row]]) -> None:
    """Reject values such as `control` and `Control.`, which would split one group in two."""
    spellings: dict[str, str] = {}
    for line, row in rows:
        value = row[column]
        first = spellings.setdefault(" ".join(value.casefold().rstrip(".").split()), value)
        if first != value:
            cause = f"{column} is '{value}' here and '{first}' above; use one spelling"
            raise InputError(file.origin, line, cause)


def _match_keys(
    keys: list[tuple[str, ...]], candidates: Collection[tuple[str, ...]]
) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Match equal keys, then the remaining ones that are unambiguously equal when normalised."""
    matches = {key: key for key in keys if key in candidates}
    remaining: dict[tuple[str, ...], tuple[list, list]] = {}
    for side, side_keys in enumerate([keys, candidates]):
        for key in side_keys:
            if key not in matches:
                normalized = tuple(
                    KEY_DECORATION.sub("", _normalize(part).casefold()) for part in key
                )
                remaining.setdefault(normalized, ([], []))[side].append(key)
    pairs = (pair for pair in remaining.values() if len(pair[0]) == len(pair[1]) == 1)
    return matches | {key: candidate for (key,), (candidate,) in pairs}

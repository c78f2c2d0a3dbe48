"""Adds metadata to a mention table, and selects rows from it."""

from collections.abc import Sequence

import pandas as pd

from givenness.analysis.filters import RowCondition, match_conditions
from givenness.analysis.mention_sources import fill_syntax_columns
from givenness.analysis.mention_table import MentionTable, check_columns
from givenness.analysis.metadata import join_metadata
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError


def select_mentions(
    table: MentionTable,
    columns: Sequence[str],
    conditions: Sequence[RowCondition],
    metadata_files: Sequence[InputFile],
) -> pd.DataFrame:
    """Return the rows of `table` that meet `conditions`. Each of `columns` must exist."""
    if table.mentions.empty:
        raise GivennessError("found no mention")
    used_columns = [*columns, *(condition.column for condition in conditions)]
    fill_syntax_columns(table, used_columns)
    mentions = table.mentions
    for file in metadata_files:
        mentions = join_metadata(mentions, file, used_columns)
    check_columns(mentions, used_columns)
    return mentions[match_conditions(mentions, conditions)]

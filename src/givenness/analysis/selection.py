"""Adds metadata to a mention table, and selects rows from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from givenness.analysis.filters import RowCondition, match_conditions
from givenness.analysis.mention_sources import fill_syntax_columns
from givenness.analysis.mention_table import MentionTable, check_columns
from givenness.analysis.metadata import join_metadata
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError


@dataclass(frozen=True)
class Selection:
    all_mentions: pd.DataFrame  # With the columns of the metadata.
    conditions: Sequence[RowCondition]
    mentions: pd.DataFrame  # The rows that meet `conditions`.
    metadata_keys: dict[str, list[str]]  # For each column of the metadata, its file's key columns.
    requires_marks: bool  # As in `MentionTable`.

    def choose_cluster_columns(self, by: Sequence[str]) -> list[str]:
        """Return the independent unit: the speaker if a column of `by` is a property of speakers.

        With both keys, a name can be a role such as `Patient`. It is taken for a person if it has
        one value throughout, and there are more names than values.
        """
        for name in by:
            keys = self.metadata_keys.get(name, [])
            if "speaker" in keys:
                pairs = self.mentions[["speaker", name]].dropna().drop_duplicates()
                is_person = pairs["speaker"].is_unique and not pairs[name].is_unique
                if is_person or "doc" not in keys:
                    return ["speaker"]
        return ["doc"]


def select_mentions(
    table: MentionTable,
    columns: Sequence[str],
    conditions: Sequence[RowCondition],
    metadata_files: Sequence[InputFile],
) -> Selection:
    """Select the rows of `table` that meet `conditions`. Each of `columns` must exist."""
    if table.mentions.empty:
        raise GivennessError("found no mention")
    used_columns = [*columns, *(condition.column for condition in conditions)]
    fill_syntax_columns(table, used_columns)
    mentions = table.mentions
    metadata_keys: dict[str, list[str]] = {}
    for file in metadata_files:
        joined, key_columns = join_metadata(mentions, file, used_columns)
        metadata_keys |= dict.fromkeys(joined.columns.difference(mentions.columns), key_columns)
        mentions = joined
    check_columns(mentions, used_columns)
    mask = match_conditions(mentions, conditions)
    return Selection(mentions, conditions, mentions[mask], metadata_keys, table.requires_marks)

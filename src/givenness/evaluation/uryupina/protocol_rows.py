"""The rows of a feature table on which each protocol runs."""

import pandas as pd

MIN_DOCUMENTS = 3  # For leave-one-out.


def select_split(table: pd.DataFrame, split: str) -> pd.DataFrame:
    """Return the rows of `split` that have a `discourse_new` label."""
    return table[(table["split"] == split) & table["discourse_new"].notna()]


def select_genre(table: pd.DataFrame, genre: str) -> pd.DataFrame:
    """Return the train rows of `genre`, or none if they span fewer than `MIN_DOCUMENTS`."""
    rows = select_split(table[table["genre"] == genre], "train")
    return rows if rows["doc"].nunique() >= MIN_DOCUMENTS else rows[:0]

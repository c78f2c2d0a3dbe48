"""Builds the profile of selected mentions, corrected by a checked sample if there is one."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from givenness.analysis.filters import find_levels, parse_numbers
from givenness.analysis.profile.class_probabilities import compute_class_probabilities
from givenness.analysis.profile.error_correction import UNCHECKED, Correction, correct_shares
from givenness.analysis.profile.grouping import (
    Profile,
    count_labels,
    encode_levels,
    split_groups,
    sum_numbers,
)
from givenness.analysis.selection import Selection
from givenness.errors import GivennessError


class Study(NamedTuple):
    by: Sequence[str]
    column: str
    cluster_by: Sequence[str]
    is_mean: bool = False  # Whether `column` is averaged, and not counted.


def build_profile(
    selection: Selection, study: Study, checked_labels: pd.Series | None = None
) -> tuple[Profile, Correction | None]:
    """Profile the mentions that have a value. `checked_labels` has the same index as they do."""
    mentions, column = selection.mentions, study.column
    values = (parse_numbers(mentions[column]) if study.is_mean else mentions[column]).dropna()
    if values.empty:
        raise GivennessError(f"no selected mention has a value for {column}")
    order = {
        condition.column: find_levels(mentions[condition.column], condition)
        for condition in selection.conditions
        if condition.operator == "="
    }
    mentions = mentions.loc[values.index]
    grouping = split_groups(mentions, study.by, study.cluster_by, order)
    if study.is_mean:
        return sum_numbers(grouping, column, values.to_numpy()), None
    if checked_labels is None:
        return count_labels(grouping, column, *encode_levels(values, order)), None
    checked_labels = checked_labels[values.index].dropna()
    # The checker may have used a label that the model never gave.
    codes, labels = encode_levels(pd.concat([values, checked_labels]), order)
    checked_codes = pd.Series(codes[len(values) :], checked_labels.index)
    correction = correct_shares(
        grouping,
        compute_class_probabilities(mentions, column)[labels].to_numpy(),
        checked_codes.reindex(values.index, fill_value=UNCHECKED).to_numpy(),
    )
    return count_labels(grouping, column, codes[: len(values)], labels), correction

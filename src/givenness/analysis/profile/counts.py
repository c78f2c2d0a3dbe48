"""Label counts for each group and cluster, from which shares and differences are computed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from givenness.analysis.mention_table import NONE, TASK_LABELS
from givenness.errors import GivennessError

ALL = "(all)"  # The level that pools all levels of a column.
CLUSTER = "(cluster)"


@dataclass(frozen=True)
class GroupCounts:
    """Counts for each combination of levels of the columns `by`, pooled levels included."""

    by: list[str]
    task: str
    labels: pd.DataFrame  # Indexed by (*by, CLUSTER), with one column for each label.
    documents: pd.Series  # The number of documents, indexed by `by`.


def count_labels(
    mentions: pd.DataFrame,
    by: Sequence[str],
    task: str,
    cluster_by: Sequence[str] = ("doc",),
    level_order: Mapping[str, Sequence[str]] | None = None,
) -> GroupCounts:
    """Count the values of the column `task` in each group. Empty values are not counted.

    `cluster_by` names the columns that identify an independent unit. `level_order` lists, for any
    column, the levels that come first; the others are sorted, numbers by value.
    """
    mentions = mentions[mentions[task] != ""]
    if mentions.empty:
        raise GivennessError(f"no selected mention has a value for {task}")
    order = {**TASK_LABELS, **(level_order or {})}
    groups = pd.DataFrame(
        {name: _encode_levels(mentions[name], order.get(name, ())) for name in by}
    )
    clusters = mentions.groupby(list(cluster_by)).ngroup().rename(CLUSTER)
    labels = _encode_levels(mentions[task], order.get(task, ()))
    label_counts, document_counts = [], []
    poolable = [name for name in by if groups[name].nunique() > 1]
    for size in range(len(poolable) + 1):
        for pooled in combinations(poolable, size):
            keys = [groups[name].mask(np.full(len(groups), name in pooled), ALL) for name in by]
            label_counts.append(labels.groupby([*keys, clusters, labels]).size())
            document_counts.append(mentions["doc"].groupby(keys).nunique())
    table = pd.concat(label_counts).unstack(task, fill_value=0).sort_index().sort_index(axis=1)
    return GroupCounts(list(by), task, table, pd.concat(document_counts).sort_index())


def _encode_levels(values: pd.Series, first_levels: Sequence[str]) -> pd.Series:
    levels = sorted(set(values.unique()) - {""}, key=_get_sort_key)
    categories = dict.fromkeys([*filter(None, first_levels), *levels, NONE, ALL])
    return values.replace("", NONE).astype(pd.CategoricalDtype(list(categories), ordered=True))


def _get_sort_key(level: str) -> tuple[int, str]:
    return len(level) if level.isdecimal() else 1 << 30, level

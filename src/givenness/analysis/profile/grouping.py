"""Splits mentions into groups, and totals a label or a number over each group's clusters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from givenness.analysis.mention_table import NONE, TASK_LABELS, format_levels

ALL = "(all)"  # The level that pools all levels of a column.

type Group = tuple[str, ...]  # One level of each column of `by`.
type LevelOrder = Mapping[str, Sequence[str]]  # For any column, the levels that come first.


@dataclass(frozen=True)
class Grouping:
    """The groups of a data frame by the columns `by`, pooled levels included."""

    by: list[str]
    rows: dict[Group, np.ndarray]  # Row positions, in the order in which groups are shown.
    clusters: np.ndarray  # (mention,): the index of its independent unit.
    documents: np.ndarray  # (mention,)


@dataclass(frozen=True)
class ClusterTotals:
    """The sums of one group's outcomes, which are indicators of labels or a numeric column."""

    clusters: np.ndarray  # (cluster,)
    sizes: np.ndarray  # (cluster,)
    sums: np.ndarray  # (cluster, outcome)
    unit_variances: np.ndarray  # (outcome,): of one mention's outcome.
    sampling_variances: np.ndarray | None = None  # (outcome,): that a checked sample adds.

    @property
    def means(self) -> np.ndarray:
        return self.sums.sum(0) / self.sizes.sum()

    @property
    def independent_variances(self) -> np.ndarray:
        """The variances of `means` for independent mentions. Few clusters can agree by chance."""
        variances = self.unit_variances / self.sizes.sum()
        return variances if self.sampling_variances is None else variances + self.sampling_variances

    def compute_jackknife_deviations(self) -> np.ndarray:
        """Return how far each cluster's removal lowers `means`: (cluster, outcome)."""
        sizes = self.sizes[:, None]
        return (self.sums - self.means * sizes) / (sizes.sum() - sizes)


@dataclass(frozen=True)
class Profile:
    """The totals of `column` in each group."""

    grouping: Grouping
    column: str
    labels: list[str] | None  # None for the mean of a numeric column.
    totals: dict[Group, ClusterTotals]


def split_groups(
    mentions: pd.DataFrame,
    by: Sequence[str],
    cluster_by: Sequence[str] = ("doc",),
    level_order: LevelOrder | None = None,
) -> Grouping:
    """Group `mentions` by each combination of levels. `cluster_by` identifies independent units."""
    encoded = [encode_levels(mentions[name], level_order) for name in by]
    levels = [[*names, ALL] for _, names in encoded]
    poolable = [index for index, (_, names) in enumerate(encoded) if len(names) > 1]
    rows: dict[tuple[int, ...], np.ndarray] = {}
    for size in range(len(poolable) + 1):
        for pooled in combinations(poolable, size):
            keys = np.column_stack([codes for codes, _ in encoded])
            keys[:, pooled] = [len(levels[index]) - 1 for index in pooled]
            for positions in pd.DataFrame(keys).groupby(list(range(len(by)))).indices.values():
                rows[tuple(keys[positions[0]].tolist())] = positions
    return Grouping(
        list(by),
        {tuple(map(list.__getitem__, levels, key, strict=True)): rows[key] for key in sorted(rows)},
        mentions.groupby(list(cluster_by), dropna=False).ngroup().to_numpy(),
        pd.factorize(mentions["doc"])[0],
    )


def encode_levels(
    values: pd.Series, level_order: LevelOrder | None = None
) -> tuple[np.ndarray, list[str]]:
    """Return the index of each value's level, and the levels. Numbers are sorted by value."""
    names = format_levels(values)
    present = set(names.unique())
    first_levels = {**TASK_LABELS, **(level_order or {})}.get(str(values.name), ())
    ordered = [*first_levels, *sorted(present - {NONE}, key=_get_sort_key), NONE]
    levels = [level for level in dict.fromkeys(ordered) if level in present]
    return pd.Index(levels, object).get_indexer(names), levels


def count_labels(grouping: Grouping, task: str, codes: np.ndarray, labels: list[str]) -> Profile:
    """Count the mentions with each of `labels`. `codes` has each mention's index in `labels`."""
    totals = {}
    for group, rows in grouping.rows.items():
        clusters, indices = np.unique(grouping.clusters[rows], return_inverse=True)
        shape = len(clusters), len(labels)
        cells = np.ravel_multi_index((indices, codes[rows]), shape)
        counts = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
        variances = compute_label_variances(counts.sum(0), len(rows))
        totals[group] = ClusterTotals(clusters, counts.sum(1), counts, variances)
    return Profile(grouping, task, labels, totals)


def sum_numbers(grouping: Grouping, column: str, values: np.ndarray) -> Profile:
    totals = {}
    for group, rows in grouping.rows.items():
        outcomes = values[rows, None]
        totals[group] = ClusterTotals(
            *sum_by_cluster(grouping.clusters[rows], outcomes), outcomes.var(0)
        )
    return Profile(grouping, column, None, totals)


def sum_by_cluster(
    clusters: np.ndarray, outcomes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the distinct `clusters`, their sizes, and their sums of (mention, outcome)."""
    distinct, indices, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    return distinct, sizes, np.column_stack([np.bincount(indices, row) for row in outcomes.T])


def compute_label_variances(counts: np.ndarray, size: int) -> np.ndarray:
    """Return the variance of each label's indicator, smoothed so that none is zero."""
    shares = (counts + 1) / (size + 2)
    return shares * (1 - shares)


def _get_sort_key(level: str) -> tuple[int, str]:
    return len(level) if level.isdecimal() else 1 << 30, level

"""Each label's share of a group, with a 95% interval that allows for clustering."""

import numpy as np
import pandas as pd
from scipy.special import betaincinv, stdtrit

from givenness.analysis.profile.counts import GroupCounts

SHARE_COLUMNS = ["count", "mentions", "documents", "share", "low", "high"]
ALPHA = 0.05


def compute_shares(counts: GroupCounts) -> pd.DataFrame:
    """Return one row for each group and label: the columns `by`, `task` and `SHARE_COLUMNS`."""
    groups = counts.labels.groupby(counts.by).ngroup().to_numpy()
    cluster_hits = counts.labels.to_numpy()
    cluster_sizes = cluster_hits.sum(1)
    sizes = np.bincount(groups, cluster_sizes).astype(int)
    tables = []
    for label, hits in zip(counts.labels, cluster_hits.T, strict=True):
        count = np.bincount(groups, hits).astype(int)
        interval = compute_intervals(hits, cluster_sizes, groups)
        values = label, count, sizes, counts.documents, count / sizes, *interval
        columns = dict(zip([counts.task, *SHARE_COLUMNS], values, strict=True))
        tables.append(pd.DataFrame(columns).reset_index())
    table = pd.concat(tables).sort_index(kind="stable", ignore_index=True)
    return table.astype(dict.fromkeys(counts.by, str))


def compute_intervals(
    hits: np.ndarray, sizes: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the bounds of the Korn-Graubard interval of each group: NaN for a single cluster.

    It is the Clopper-Pearson interval at the effective sample size. All arguments have one item
    for each cluster: its mentions with the label, all its mentions, and its group index.
    """
    cluster_count, size = np.bincount(groups), np.bincount(groups, sizes)
    share = np.bincount(groups, hits) / size
    squared_residuals = np.bincount(groups, (hits - share[groups] * sizes) ** 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = cluster_count / (cluster_count - 1) * squared_residuals / size**2
        effective_size = np.fmin(size, share * (1 - share) / variance)
    effective_size *= (stdtrit(size - 1, ALPHA / 2) / stdtrit(cluster_count - 1, ALPHA / 2)) ** 2
    successes, failures = share * effective_size, (1 - share) * effective_size
    low = np.where(successes == 0, 0, betaincinv(successes, failures + 1, ALPHA / 2))
    high = np.where(failures == 0, 1, betaincinv(successes + 1, failures, 1 - ALPHA / 2))
    return low, high

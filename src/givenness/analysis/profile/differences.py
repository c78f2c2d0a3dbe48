"""Cluster-robust tests of the differences between the shares of groups."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from givenness.analysis.mention_table import NONE
from givenness.analysis.profile.counts import ALL, CLUSTER, GroupCounts
from givenness.analysis.profile.shares import ALPHA
from givenness.errors import GivennessError
from givenness.evaluation.significance import apply_holm_correction

DIFFERENCE_COLUMNS = ["clusters", "difference", "low", "high", "df", "p", "p_holm"]
MAX_CONTRASTS = 500

type Group = tuple[str, ...]  # One level of each column of `by`.


class TooManyContrastsError(GivennessError):
    """The groups form more than `MAX_CONTRASTS` contrasts."""


class Contrast(NamedTuple):
    name: Group  # "first - second" for each compared column, and the fixed level of the others.
    compared: tuple[int, ...]  # The indices of the compared columns.
    weights: dict[Group, int]


class ShareModel(NamedTuple):
    """A linear probability model for each label, with one parameter for each group: its share."""

    groups: list[Group]
    labels: list[str]
    membership: np.ndarray  # (cluster, group): whether the group has mentions in the cluster.
    counts: np.ndarray  # (label, group)
    # (label, group, group): the sums of products of the leave-one-cluster-out changes in share.
    jackknife_products: np.ndarray


def compute_differences(counts: GroupCounts) -> pd.DataFrame:
    """Return one row for each contrast and label: the columns `by`, `task`, `DIFFERENCE_COLUMNS`.

    Groups with a single cluster or an empty level are not compared. Holm's correction covers the
    rows that compare the same columns.
    """
    testable = counts.labels.groupby(counts.by).transform("size") > 1
    cells = {
        group: table.set_axis(table.index.get_level_values(CLUSTER))
        for group, table in counts.labels[testable].groupby(counts.by)
        if NONE not in group
    }
    contrasts = list(islice(_generate_contrasts(list(cells)), MAX_CONTRASTS + 1))
    if len(contrasts) > MAX_CONTRASTS:
        raise TooManyContrastsError(
            f"the groups form more than {MAX_CONTRASTS} pairs to test; select fewer with --where"
        )
    is_binary = counts.labels.shape[1] == 2  # Then the two labels give the same test.
    rows: list[tuple] = []
    families = defaultdict(list)
    if contrasts:
        model = fit_share_model(cells)
        for contrast in contrasts:
            for label, values in estimate_contrast(model, contrast.weights):
                families[contrast.compared, label if is_binary else None].append(len(rows))
                rows.append((*contrast.name, label, *values, np.nan))
    table = pd.DataFrame(rows, columns=[*counts.by, counts.task, *DIFFERENCE_COLUMNS])
    for indices in families.values():
        table.loc[indices, "p_holm"] = apply_holm_correction(table["p"][indices].tolist())
    return table


def fit_share_model(tables: Mapping[Group, pd.DataFrame]) -> ShareModel:
    """Fit the counts (cluster, label) of all groups at once, with a cluster jackknife (CRV3).

    A share depends only on its own group's counts, so one fit serves every contrast.
    """
    from statsmodels.regression.linear_model import WLS  # 0.5 s to import.

    counts = pd.concat(tables.values())
    cluster_ids, clusters = np.unique(counts.index, return_inverse=True)
    design = np.repeat(np.eye(len(tables)), list(map(len, tables.values())), axis=0)
    membership = np.zeros((len(cluster_ids), len(tables)), bool)
    membership[clusters, design.argmax(1)] = True
    label_hits, sizes = counts.to_numpy().T, counts.to_numpy().sum(1)
    options = {"groups": clusters, "use_correction": False}  # It differs between contrasts.
    products = [
        WLS(hits / sizes, design, sizes).fit("pinv", "cluster-crv3", options).cov_params()
        for hits in label_hits
    ]
    return ShareModel(
        list(tables), list(counts), membership, label_hits @ design, np.array(products)
    )


def estimate_contrast(
    model: ShareModel, weights: Mapping[Group, int]
) -> Iterator[tuple[str, tuple[float, ...]]]:
    """Yield each label with the cluster count, estimate, bounds, df and p of a sum of shares."""
    indices = list(map(model.groups.index, weights))
    contrast, limit = np.array(list(weights.values())), len(weights) / 2
    membership, counts = model.membership[:, indices], model.counts[:, indices]
    cluster_count, group_sizes = int(membership.any(1).sum()), counts.sum(0)
    covariances = model.jackknife_products[:, indices][..., indices] * (1 - 1 / cluster_count)
    blocks = _find_independent_blocks(membership)
    block_weights = blocks * contrast
    block_cluster_counts = np.array([membership.sum(0)[block].min() for block in blocks])
    for label, hits, covariance in zip(model.labels, counts, covariances, strict=True):
        # Few clusters can agree by chance, so assume no less variance than independent mentions.
        smoothed_shares = (hits + 1) / (group_sizes + 2)
        variances = np.maximum(
            np.diag(block_weights @ covariance @ block_weights.T),
            blocks @ (smoothed_shares * (1 - smoothed_shares) / group_sizes),
        )
        error = np.sqrt(variances.sum())
        # A small group's variance can be low by chance, so also assume equal variances.
        df = min(
            _compute_welch_df(variances, block_cluster_counts),
            _compute_welch_df(1 / block_cluster_counts, block_cluster_counts),
        )
        estimate, margin = contrast @ (hits / group_sizes), -stdtrit(df, ALPHA / 2) * error
        bounds = np.clip([estimate - margin, estimate + margin], -limit, limit)
        yield label, (cluster_count, estimate, *bounds, df, 2 * stdtr(df, -abs(estimate / error)))


def _find_independent_blocks(membership: np.ndarray) -> np.ndarray:
    """Partition the groups so that no cluster is in two blocks. Return a mask (block, group)."""
    group_count = membership.shape[1]
    return np.unique(np.linalg.matrix_power(membership.T @ membership, group_count), axis=0)


def _compute_welch_df(variances: np.ndarray, cluster_counts: np.ndarray) -> float:
    return variances.sum() ** 2 / (variances**2 / (cluster_counts - 1)).sum()


def _generate_contrasts(groups: list[Group]) -> Iterator[Contrast]:
    """Yield the differences along each column, then the interactions of each two columns."""
    simple = [Contrast(group, (), {group: 1}) for group in groups]
    for _ in range(2):
        previous, simple = simple, []
        for column in range(len(groups[0]) if groups else 0):
            for contrast in _subtract_pairs(previous, column):
                simple.append(contrast)
                yield contrast


def _subtract_pairs(contrasts: list[Contrast], column: int) -> Iterator[Contrast]:
    """Yield the difference of each two of `contrasts` whose names differ only at `column`."""
    comparable = defaultdict(list)
    for contrast in contrasts:
        name = contrast.name
        if name[column] != ALL and all(index < column for index in contrast.compared):
            comparable[name[:column], name[column + 1 :]].append(contrast)
    for (prefix, suffix), members in comparable.items():
        for first, second in combinations(members, 2):
            yield Contrast(
                (*prefix, f"{first.name[column]} - {second.name[column]}", *suffix),
                (*first.compared, column),
                first.weights | {group: -weight for group, weight in second.weights.items()},
            )

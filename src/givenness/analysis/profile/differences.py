"""Cluster-robust tests of the differences between the shares or means of groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from givenness.analysis.intervals import ALPHA
from givenness.analysis.mention_table import NONE
from givenness.analysis.profile.error_correction import Correction
from givenness.analysis.profile.grouping import ALL, ClusterTotals, Group, Profile
from givenness.errors import GivennessError
from givenness.evaluation.significance import apply_holm_correction

DIFFERENCE_COLUMNS = ["clusters", "difference", "low", "high", "df", "p", "p_holm"]
MAX_CONTRASTS = 500


class TooManyContrastsError(GivennessError):
    """The groups form more than `MAX_CONTRASTS` contrasts."""


class Contrast(NamedTuple):
    name: Group  # "first - second" for each compared column, and the fixed level of the others.
    compared: tuple[int, ...]  # The indices of the compared columns.
    weights: dict[Group, int]


class ContrastEstimate(NamedTuple):
    """Each array has one item for each outcome."""

    cluster_count: int
    difference: np.ndarray
    low: np.ndarray
    high: np.ndarray
    df: np.ndarray
    p: np.ndarray


def build_difference_table(profile: Profile, correction: Correction | None = None) -> pd.DataFrame:
    """Return one row for each contrast and label, with `DIFFERENCE_COLUMNS`.

    Groups with a single cluster or a missing level are not compared. Holm's correction covers the
    rows that compare the same columns.
    """
    totals, labels = (correction or profile).totals, profile.labels or [""]
    groups = [group for group in totals if len(totals[group].clusters) > 1 and NONE not in group]
    contrasts = list(islice(_generate_contrasts(groups), MAX_CONTRASTS + 1))
    if len(contrasts) > MAX_CONTRASTS:
        raise TooManyContrastsError(
            f"the groups form more than {MAX_CONTRASTS} pairs to test; select fewer with --where"
        )
    is_binary = len(labels) == 2  # Then the two labels give the same test.
    rows: list[tuple] = []
    uncorrected: list[float] = []
    families = defaultdict(list)
    for name, compared, weights in contrasts:
        count, *values = estimate_contrast([totals[g] for g in weights], list(weights.values()))
        if profile.labels:
            values = [*np.clip(values[:3], -len(weights) / 2, len(weights) / 2), *values[3:]]
        uncorrected += list(np.sum([profile.totals[g].means * weights[g] for g in weights], 0))
        for label, *estimates in zip(labels, *values, strict=True):
            families[compared, label if is_binary else None].append(len(rows))
            rows.append((*name, label, count, *estimates, np.nan))
    table = pd.DataFrame(rows, columns=[*profile.grouping.by, profile.column, *DIFFERENCE_COLUMNS])
    for indices in families.values():
        table.loc[indices, "p_holm"] = apply_holm_correction(table["p"][indices].tolist())
    if correction:
        table.insert(list(table).index("difference"), "uncorrected", uncorrected)
    return table if profile.labels else table.drop(columns=profile.column)


def estimate_contrast(groups: Sequence[ClusterTotals], weights: Sequence[int]) -> ContrastEstimate:
    """Test the sum of the means of `groups` times `weights`, with a cluster jackknife (CRV3)."""
    clusters = np.unique(np.concatenate([group.clusters for group in groups]))
    membership = np.zeros((len(groups), len(clusters)), bool)
    deviations = np.zeros((*membership.shape, groups[0].sums.shape[1]))
    for index, (group, weight) in enumerate(zip(groups, weights, strict=True)):
        positions = clusters.searchsorted(group.clusters)
        membership[index, positions] = True
        deviations[index, positions] = weight * group.compute_jackknife_deviations()
    blocks = _find_independent_blocks(membership)
    variances = np.maximum(  # (block, outcome)
        (np.tensordot(blocks, deviations, 1) ** 2).sum(1) * (1 - 1 / len(clusters)),
        blocks @ np.array([group.independent_variances for group in groups]),
    )
    cluster_counts = np.array([[membership.sum(1)[block].min()] for block in blocks])
    difference = np.dot(weights, [group.means for group in groups])
    error = np.sqrt(variances.sum(0))
    with np.errstate(invalid="ignore", divide="ignore"):  # A numeric column can be constant.
        # A small group's variance can be low by chance, so also assume equal variances.
        df = np.minimum(
            _compute_welch_df(variances, cluster_counts),
            _compute_welch_df(1 / cluster_counts, cluster_counts),
        )
        margin, p = -stdtrit(df, ALPHA / 2) * error, 2 * stdtr(df, -abs(difference / error))
    bounds = difference - margin, difference + margin
    return ContrastEstimate(len(clusters), difference, *bounds, df, p)


def _find_independent_blocks(membership: np.ndarray) -> np.ndarray:
    """Partition the groups so that no cluster is in two blocks. Return a mask (block, group)."""
    return np.unique(np.linalg.matrix_power(membership @ membership.T, len(membership)), axis=0)


def _compute_welch_df(variances: np.ndarray, cluster_counts: np.ndarray) -> np.ndarray:
    return variances.sum(0) ** 2 / (variances**2 / (cluster_counts - 1)).sum(0)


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

"""Each label's share of a group, or the group's mean, with a 95% interval."""

import numpy as np
import pandas as pd

from givenness.analysis.intervals import (
    NORMAL_CRITICAL_VALUE,
    compute_critical_value,
    compute_wilson_interval,
)
from givenness.analysis.profile.error_correction import Correction
from givenness.analysis.profile.grouping import ClusterTotals, Profile

SHARE_COLUMNS = ["count", "mentions", "documents", "share", "low", "high"]
CORRECTED_COLUMNS = [*SHARE_COLUMNS[:3], "sampled", "uncorrected", *SHARE_COLUMNS[3:]]
MEAN_COLUMNS = ["mentions", "documents", "mean", "low", "high"]


def build_estimate_table(profile: Profile, correction: Correction | None = None) -> pd.DataFrame:
    """Return a row for each group and label, or with `MEAN_COLUMNS` a row for each group."""
    grouping, labels = profile.grouping, profile.labels
    rows: list[tuple] = []
    for group, totals in profile.totals.items():
        sizes = totals.sizes.sum(), len(np.unique(grouping.documents[grouping.rows[group]]))
        if labels is None:
            rows.append((*group, *sizes, *np.ravel([totals.means, *compute_mean_interval(totals)])))
            continue
        values = [totals.means]
        if correction is None:
            values += compute_share_interval(totals)
        elif corrected := correction.totals.get(group):
            values += [corrected.means.clip(0, 1), *compute_share_interval(corrected)]
        else:
            values += [np.full(len(labels), np.nan)] * 3
        sample_size = [correction.sample_sizes[group]] if correction else []
        rows += [
            (*group, label, count, *sizes, *sample_size, *estimates)
            for label, count, *estimates in zip(labels, totals.sums.sum(0), *values, strict=True)
        ]
    share_columns = [profile.column, *(CORRECTED_COLUMNS if correction else SHARE_COLUMNS)]
    return pd.DataFrame(rows, columns=[*grouping.by, *(share_columns if labels else MEAN_COLUMNS)])


def compute_share_interval(totals: ClusterTotals) -> tuple[np.ndarray, np.ndarray]:
    squared_margins = _compute_squared_margins(totals)
    return compute_wilson_interval(totals.means.clip(0, 1), squared_margins, totals.unit_variances)


def compute_mean_interval(totals: ClusterTotals) -> tuple[np.ndarray, np.ndarray]:
    margins = np.sqrt(_compute_squared_margins(totals))
    return totals.means - margins, totals.means + margins


def _compute_squared_margins(totals: ClusterTotals) -> np.ndarray:
    """One cluster says nothing about others, so its margin is that of a checked sample, or NaN."""
    if (cluster_count := len(totals.clusters)) == 1:
        if totals.sampling_variances is None:
            return np.full_like(totals.means, np.nan)
        return NORMAL_CRITICAL_VALUE**2 * totals.sampling_variances
    variances = (totals.compute_jackknife_deviations() ** 2).sum(0) * (1 - 1 / cluster_count)
    return np.maximum(
        compute_critical_value(totals.sizes) ** 2 * variances,
        NORMAL_CRITICAL_VALUE**2 * totals.independent_variances,
    )

"""The interval of Cohen's kappa, for mentions in clusters."""

import numpy as np

from givenness.analysis.intervals import (
    NORMAL_CRITICAL_VALUE,
    compute_critical_value,
    compute_wilson_interval,
)
from givenness.evaluation.agreement import compute_kappa


def compute_kappa_interval(counts: np.ndarray) -> tuple[float, float]:
    """Return the 95% interval for the confusion matrices (cluster, label, label), or NaN.

    Kappa is 1 - disagreement / chance disagreement. Disagreements are few in a small sample, so
    their share gets Wilson's interval, at the width that the cluster jackknife gives for kappa.
    """
    total, sizes = counts.sum(0), counts.sum((1, 2))
    kappa, size = compute_kappa(total), total.sum()
    if len(counts) < 2 or np.isnan(kappa):
        return np.nan, np.nan
    disagreement = 1 - total.trace() / size
    chance_disagreement = 1 - total.sum(0) @ total.sum(1) / size**2
    variance = np.nansum((compute_kappa(total - counts) - kappa) ** 2) * (1 - 1 / len(counts))
    # The first term is the margin of independent mentions, per unit of variance.
    squared_margin = NORMAL_CRITICAL_VALUE**2 / size
    if 0 < disagreement < 1:
        jackknife_margin = (compute_critical_value(sizes) * chance_disagreement) ** 2 * variance
        squared_margin = max(squared_margin, jackknife_margin / disagreement / (1 - disagreement))
    low, high = compute_wilson_interval(disagreement, squared_margin, np.ones(()))
    return max(-1, 1 - float(high / chance_disagreement)), 1 - float(low / chance_disagreement)

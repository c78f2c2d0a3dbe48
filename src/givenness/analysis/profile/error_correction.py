"""Corrects shares for the model's errors with a checked random sample.

This is prediction-powered inference (Angelopoulos et al. 2023) with a tuned weight (PPI++): a
share is the mean of the weighted probabilities, plus their mean error in the sample.
"""

from dataclasses import dataclass

import numpy as np

from givenness.analysis.profile.grouping import (
    ALL,
    ClusterTotals,
    Group,
    Grouping,
    compute_label_variances,
    sum_by_cluster,
)

UNCHECKED = -1
MIN_SAMPLE_SIZE = 10  # Of a group.
PRIOR_SQUARED_ERROR = 0.5  # A small sample can miss every error, which must not make it exact.


@dataclass(frozen=True)
class Correction:
    totals: dict[Group, ClusterTotals]  # Only groups with `MIN_SAMPLE_SIZE`, or checked whole.
    sample_sizes: dict[Group, int]


def correct_shares(grouping: Grouping, probabilities: np.ndarray, codes: np.ndarray) -> Correction:
    """Estimate the checker's shares in each group.

    `probabilities` is (mention, label), and need not be calibrated. `codes` has the index of the
    checker's label for each mention, or `UNCHECKED`.
    """
    outcomes = codes[:, None] == np.arange(probabilities.shape[1])
    samples = {group: rows[codes[rows] != UNCHECKED] for group, rows in grouping.rows.items()}
    strata = [rows for group, rows in samples.items() if ALL not in group and len(rows)]
    predictions = probabilities * _fit_weights(probabilities, outcomes, strata)
    totals = {
        group: _correct_group(
            grouping.clusters[rows], predictions[rows], outcomes[rows], codes[rows] != UNCHECKED
        )
        for group, rows in grouping.rows.items()
        if len(samples[group]) >= min(MIN_SAMPLE_SIZE, len(rows))
    }
    return Correction(totals, {group: len(rows) for group, rows in samples.items()})


def _fit_weights(
    probabilities: np.ndarray, outcomes: np.ndarray, strata: list[np.ndarray]
) -> np.ndarray:
    """Return each label's weight: the slope within `strata`, which is 0 for a useless model."""
    centered = np.concatenate([probabilities[r] - probabilities[r].mean(0) for r in strata])
    covariances = (centered * outcomes[np.concatenate(strata)]).sum(0)
    return (covariances / (centered**2).sum(0).clip(1e-9)).clip(0, 1)


def _correct_group(
    clusters: np.ndarray, predictions: np.ndarray, outcomes: np.ndarray, is_checked: np.ndarray
) -> ClusterTotals:
    """Return totals whose mean is the estimate, and whose spread includes the sample's error."""
    size, sample_size = len(clusters), int(is_checked.sum())
    errors = outcomes[is_checked] - predictions[is_checked]
    residuals = errors - errors.mean(0)
    # Each label has its own weight, so the estimates can miss a sum of 1 by a little.
    shares = (predictions.mean(0) + errors.mean(0)).clip(0)
    shares /= shares.sum()
    values = predictions - predictions.mean(0) + shares
    values[is_checked] += residuals * size / sample_size
    error_variances = ((residuals**2).sum(0) + PRIOR_SQUARED_ERROR) / max(1, sample_size - 1)
    return ClusterTotals(
        *sum_by_cluster(clusters, values),
        compute_label_variances(shares * sample_size, sample_size),
        error_variances * (1 / sample_size - 1 / size),
    )

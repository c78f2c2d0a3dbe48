"""The 95% intervals of shares, means and kappa, for mentions in clusters of unequal size."""

from functools import lru_cache

import numpy as np
from scipy.special import ndtri, stdtrit

ALPHA = 0.05
NORMAL_CRITICAL_VALUE = -ndtri(ALPHA / 2)
SIMULATION_COUNT = 4000
# Of two mentions in one cluster. Coverage changes by under a point between this value and 1.
ASSUMED_CORRELATION = 0.05
MIN_INFLUENTIAL_WEIGHT = 0.01  # If no cluster has this share of the mentions, Student's t holds.
SIMULATION_BATCH_SIZE = 256  # In clusters.


def compute_critical_value(cluster_sizes: np.ndarray) -> float:
    """Return the factor that turns the jackknife standard error of a mean into its margin.

    It is Student's t for clusters of equal size. A large cluster makes the standard error less
    stable than that, so t is scaled by a seeded simulation with `cluster_sizes`.
    """
    cluster_count = len(cluster_sizes)
    critical_value = -stdtrit(cluster_count - 1, ALPHA / 2)
    if cluster_sizes.max() < MIN_INFLUENTIAL_WEIGHT * cluster_sizes.sum():
        return critical_value
    sizes = tuple(sorted(cluster_sizes.tolist()))
    return critical_value * _simulate_quantile(sizes) / _simulate_quantile((1,) * cluster_count)


def compute_wilson_interval(
    shares: np.ndarray, squared_margins: np.ndarray, unit_variances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return Wilson's interval at the sample size for which the margin is the one given.

    `unit_variances` are those of one mention. Unlike `shares` ± margin, it follows their skew.
    """
    ratio = squared_margins / unit_variances
    center, radius = shares + ratio / 2, np.sqrt(ratio * shares * (1 - shares) + ratio**2 / 4)
    low, high = (center - radius) / (1 + ratio), (center + radius) / (1 + ratio)
    return low.clip(0, shares), high.clip(shares, 1)


@lru_cache(maxsize=256)
def _simulate_quantile(cluster_sizes: tuple[int, ...]) -> float:
    """Return the 95th percentile of |mean| / jackknife standard error, for normal clusters."""
    random, all_sizes = np.random.default_rng(0), np.array(cluster_sizes)
    means, linear_terms, quadratic_terms = np.zeros((3, SIMULATION_COUNT))
    coefficient_sum = 0.0
    for start in range(0, len(all_sizes), SIMULATION_BATCH_SIZE):
        sizes = all_sizes[start : start + SIMULATION_BATCH_SIZE]
        weights = sizes / all_sizes.sum()
        coefficients = (weights / (1 - weights)) ** 2
        values = random.standard_normal((SIMULATION_COUNT, len(sizes)))
        values *= np.sqrt(ASSUMED_CORRELATION + (1 - ASSUMED_CORRELATION) / sizes)
        means += values @ weights
        linear_terms += values @ coefficients
        quadratic_terms += values**2 @ coefficients
        coefficient_sum += coefficients.sum()
    variances = quadratic_terms - 2 * means * linear_terms + means**2 * coefficient_sum
    return float(np.quantile(np.abs(means) / np.sqrt(variances.clip(1e-30)), 1 - ALPHA))

import numpy as np
import pytest

from givenness.analysis.review.kappa import compute_kappa_interval


@pytest.mark.parametrize(("shares", "kappa"), [([0.5, 0.1, 0.4], 0.9), ([0.9, 0.1], 0.6)])
def test_interval_covers_true_kappa_for_50_mentions(shares, kappa):
    joint = kappa * np.diag(shares) + (1 - kappa) * np.outer(shares, shares)
    tables = np.random.default_rng(0).multinomial(1, joint.ravel(), (1000, 50))
    intervals = np.array([compute_kappa_interval(t.reshape(50, *joint.shape)) for t in tables])
    low, high = intervals[~np.isnan(intervals[:, 0])].T
    assert 0.93 < np.mean((low < kappa) & (kappa < high)) < 0.975


def test_perfect_agreement_in_small_sample_is_not_certain():
    low, high = compute_kappa_interval(np.array([np.eye(2)] * 10))
    assert 0.6 < low < 0.8 and high == 1

import numpy as np
import pandas as pd
import pytest
from profile_builder import profile_frame

from givenness.analysis.profile.class_probabilities import compute_class_probabilities
from givenness.analysis.profile.error_correction import UNCHECKED, correct_shares
from givenness.analysis.profile.estimates import build_estimate_table, compute_share_interval
from givenness.analysis.profile.grouping import Grouping

DOCS = np.repeat(np.arange(200), 10)
GROUPING = Grouping(["group"], {("x",): np.arange(len(DOCS))}, DOCS, DOCS)


@pytest.mark.parametrize(
    ("predict", "min_gain"),
    [
        (lambda is_old, noise: np.where(noise < 0.2, 0, is_old), 2),
        (lambda is_old, noise: noise, 0.95),
        (lambda is_old, noise: 1 - is_old, 0.95),
    ],
    ids=["biased", "random", "inverted"],
)
def test_corrected_share_covers_truth_and_is_as_precise_as_sample(predict, min_gain):
    random, results = np.random.default_rng(0), []
    for _ in range(500):
        is_old = random.random(len(DOCS)) < random.beta(12, 18, 200)[DOCS]
        p_old = predict(is_old, random.random(len(DOCS)))
        codes, sample = np.full(len(DOCS), UNCHECKED), random.choice(len(DOCS), 200, replace=False)
        codes[sample] = ~is_old[sample]
        (totals,) = correct_shares(GROUPING, np.c_[p_old, 1 - p_old], codes).totals.values()
        low, high = compute_share_interval(totals)
        errors = np.array([totals.means[0], is_old[sample].mean()]) - is_old.mean()
        results.append((low[0] < 0.4 < high[0], *errors**2))
    coverage, error, sample_error = np.mean(results, 0)
    assert 0.93 < coverage < 0.98 and sample_error / error > min_gain


def test_fully_checked_group_has_checker_shares_and_small_sample_has_none():
    mentions = pd.DataFrame({"doc": ["a"] * 4 + ["b"] * 40, "type": "new"})
    checked_labels = pd.Series(["med", "new", "new", "new", "old", *[None] * 39], name="type")
    table = build_estimate_table(*profile_frame(mentions, ["doc"], checked_labels=checked_labels))
    table = table.set_index(["doc", "type"])
    assert table.loc["a", "share"].to_dict() == pytest.approx({"old": 0, "med": 0.25, "new": 0.75})
    assert table.loc["a", "uncorrected"].to_dict() == {"old": 0, "med": 0, "new": 1}
    assert table.loc["b", "share"].isna().all() and (table.loc["b", "sampled"] == 1).all()


def test_class_probabilities_follow_from_stored_columns():
    mentions = pd.DataFrame(
        [("giv:act", 0.8, 0.2, 0.0), ("new", 0.5, 0.9, 0.3), ("acc:com", 0.9, 0.0, 0.0)],
        columns=["infstat", "p_infstat", "p_discourse_new", "p_bridging"],
    )
    table = compute_class_probabilities(mentions, "infstat_class")[["given", "accessible", "new"]]
    assert np.allclose(table, [[0.8, 0, 0.2], [0.1, 0.3, 0.6], [0.1, 0.9, 0]])
    labels_only = compute_class_probabilities(mentions[["infstat"]], "infstat_class")
    assert labels_only.idxmax(axis=1).tolist() == ["given", "new", "accessible"]

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from givenness.analysis.profile.counts import count_labels
from givenness.analysis.profile.shares import compute_intervals, compute_shares

ROWS = st.tuples(*map(st.sampled_from, ["abc", ["9", "10", ""], "xy", ["old", "new"]]))


def test_intervals_cover_true_share_when_documents_differ():
    random, groups = np.random.default_rng(0), np.repeat(np.arange(1000), 20)
    sizes = random.integers(50, 200, len(groups))
    hits = random.binomial(sizes, random.beta(3, 7, len(groups)))
    low, high = compute_intervals(hits, sizes, groups)
    assert 0.93 < ((low < 0.3) & (high > 0.3)).mean() < 0.97


def test_interval_of_independent_mentions_is_clopper_pearson():
    hits = (np.arange(400) < 100).astype(int)
    interval = compute_intervals(hits, np.ones(400), np.zeros(400, int))
    assert np.allclose(np.ravel(interval), stats.binomtest(100, 400).proportion_ci(), atol=1e-3)


def test_single_cluster_has_no_interval():
    assert np.isnan(compute_intervals(np.array([0, 3]), np.array([9, 9]), np.arange(2))).all()


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=25))
def test_shares_equal_direct_counts(rows):
    mentions = pd.DataFrame(rows, columns=["doc", "age", "group", "type"])
    for row in compute_shares(count_labels(mentions, ["age", "group"], "type")).to_dict("records"):
        members = [
            (doc, label)
            for doc, age, group, label in rows
            if row["age"] in (age or "(none)", "(all)") and row["group"] in (group, "(all)")
        ]
        assert row["count"] == sum(label == row["type"] for _, label in members)
        assert (row["mentions"], row["documents"]) == (len(members), len(dict(members)))
        assert row["documents"] == 1 or 0 <= row["low"] <= row["share"] <= row["high"] <= 1

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from profile_builder import build_totals, profile_frame
from scipy import stats

from givenness.analysis.profile.estimates import build_estimate_table, compute_share_interval

ROWS = st.tuples(*map(st.sampled_from, ["abc", ["9", "10", None], "xy", ["old", "new"]]))


@pytest.mark.parametrize("sizes", [[100] * 10, [3000, *[100] * 9], [9, 30, 50, 90, 200, 700]])
def test_intervals_cover_true_share_when_documents_differ(sizes):
    random = np.random.default_rng(0)
    all_counts = random.binomial(sizes, random.beta(3, 7, (1500, len(sizes))))
    intervals = [compute_share_interval(build_totals(counts, sizes)) for counts in all_counts]
    assert 0.93 < np.mean([low < 0.3 < high for low, high in intervals]) < 0.97


def test_identical_documents_get_wilson_interval_of_independent_mentions():
    interval = compute_share_interval(build_totals([25] * 4, [100] * 4))
    expected = stats.binomtest(100, 400).proportion_ci(method="wilson")
    assert np.ravel(interval) == pytest.approx(expected)


def test_single_cluster_has_no_interval():
    assert np.isnan(compute_share_interval(build_totals([3], [9]))).all()


def test_mean_of_equal_sized_documents_has_t_interval():
    means = [1.0, 4.0, 2.5, 7.0]
    mentions = pd.DataFrame({"doc": np.repeat(list("abcd"), 5), "g": "x", "n": np.repeat(means, 5)})
    (row,) = build_estimate_table(*profile_frame(mentions, ["g"], "n", is_mean=True)).itertuples()
    assert (row.mentions, row.documents, row.mean) == (20, 4, np.mean(means))
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(ROWS, min_size=1, max_size=25))
def test_shares_equal_direct_counts(rows):
    mentions = pd.DataFrame(rows, columns=["doc", "age", "group", "type"])
    for row in build_estimate_table(*profile_frame(mentions, ["age", "group"])).to_dict("records"):
        members = [
            (doc, label)
            for doc, age, group, label in rows
            if row["age"] in (age or "(none)", "(all)") and row["group"] in (group, "(all)")
        ]
        assert row["count"] == sum(label == row["type"] for _, label in members)
        assert (row["mentions"], row["documents"]) == (len(members), len(dict(members)))
        assert row["documents"] == 1 or 0 <= row["low"] <= row["share"] <= row["high"] <= 1

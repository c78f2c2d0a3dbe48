import numpy as np
import pandas as pd
import pytest
from profile_builder import build_totals, profile_frame
from scipy import stats
from statsmodels.regression.linear_model import WLS

from givenness.analysis.profile import differences
from givenness.analysis.profile.differences import build_difference_table, estimate_contrast


def compare_groups(counts, sizes, clusters):
    return estimate_contrast(list(map(build_totals, counts, sizes, clusters, strict=True)), [1, -1])


def build_mentions():
    """Four documents for each group. Subjects are 80% old in both; objects 20% and 50%."""
    old_counts = {("x", "subject"): 8, ("x", "object"): 2, ("y", "subject"): 8, ("y", "object"): 5}
    rows = [
        (f"{group}{number}", group, role, "old" if index < old_count else "new")
        for (group, role), old_count in old_counts.items()
        for number in range(4)
        for index in range(10)
    ]
    return pd.DataFrame(rows, columns=["doc", "group", "role", "type"])


@pytest.mark.parametrize(
    "clusters",
    [(range(5), range(5, 10)), (range(3), range(3, 20)), (range(10), range(10))],
    ids=["between", "unbalanced", "within"],
)
def test_false_positive_rate_is_controlled_when_documents_differ(clusters):
    random, p_values = np.random.default_rng(0), []
    for _ in range(400):
        sizes = [random.integers(30, 300, len(group)) for group in clusters]
        counts = [random.binomial(size, random.beta(6, 6, len(size))) for size in sizes]
        p_values.append(compare_groups(counts, sizes, clusters).p)
    assert 0.01 < np.mean(np.array(p_values) < 0.05) < 0.07


def test_equal_sized_documents_match_paired_t_test():
    first, second = np.array([600, 700, 400, 900, 500]), np.array([500, 450, 420, 600, 300])
    result = compare_groups([first, second], [np.full(5, 1000)] * 2, [range(5)] * 2)
    expected = stats.ttest_rel(first / 1000, second / 1000)
    assert result.p == pytest.approx(expected.pvalue)
    assert (*result.low, *result.high) == pytest.approx(expected.confidence_interval())


def test_standard_error_matches_crv3_of_statsmodels():
    random, clusters = np.random.default_rng(0), [range(5), range(2, 9)]
    sizes = [random.integers(30, 300, len(group)) for group in clusters]
    counts = [random.binomial(size, random.beta(2, 2, len(size))) for size in sizes]
    result = compare_groups(counts, sizes, clusters)
    design, weights = np.repeat(np.eye(2), [5, 7], axis=0), np.concatenate(sizes)
    options = {"groups": np.concatenate(clusters), "use_correction": False}
    fit = WLS(np.concatenate(counts) / weights, design, weights).fit(
        "pinv", "cluster-crv3", options
    )
    error = (result.high - result.difference) / stats.t.ppf(0.975, result.df)
    assert error**2 == pytest.approx(8 / 9 * (fit.cov_params() @ [1, -1] @ [1, -1]))


def test_crossed_columns_give_simple_pooled_and_interaction_contrasts():
    profile = profile_frame(build_mentions(), ["group", "role"], where=["role=subject,object"])
    table = build_difference_table(*profile).query("type == 'old'").set_index(["group", "role"])
    assert table["difference"].to_dict() == pytest.approx(
        {
            ("x - y", "subject"): 0,
            ("x - y", "object"): -0.3,
            ("x - y", "(all)"): -0.15,
            ("x", "subject - object"): 0.6,
            ("y", "subject - object"): 0.3,
            ("(all)", "subject - object"): 0.45,
            ("x - y", "subject - object"): 0.3,
        }
    )
    assert (table["p"] > 1e-5).all()  # Identical documents do not make the variance zero.
    assert 5.9 < table.loc[("x - y", "subject - object"), "df"] <= 6
    best = table.loc[["x - y"]].iloc[:3].nsmallest(1, "p")
    assert best["p_holm"].item() == pytest.approx(3 * best["p"].item())


def test_groups_with_one_document_are_not_tested():
    assert build_difference_table(*profile_frame(build_mentions(), ["doc"])).empty


def test_too_many_contrasts_are_refused(monkeypatch):
    monkeypatch.setattr(differences, "MAX_CONTRASTS", 6)
    with pytest.raises(differences.TooManyContrastsError, match="more than 6"):
        build_difference_table(*profile_frame(build_mentions(), ["group", "role"]))

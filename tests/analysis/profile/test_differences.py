import numpy as np
import pandas as pd
import pytest
from scipy import stats

from givenness.analysis.profile import differences
from givenness.analysis.profile.counts import count_labels
from givenness.analysis.profile.differences import (
    compute_differences,
    estimate_contrast,
    fit_share_model,
)


def compare_groups(hits, sizes, clusters):
    """Fit all the groups, and compare the first two."""
    tables = [
        pd.DataFrame({"old": group_hits, "new": group_sizes - group_hits}, index)
        for group_hits, group_sizes, index in zip(hits, sizes, clusters, strict=True)
    ]
    model = fit_share_model({(str(index),): table for index, table in enumerate(tables)})
    _, values = next(estimate_contrast(model, {("0",): 1, ("1",): -1}))
    return dict(zip(differences.DIFFERENCE_COLUMNS, values, strict=False))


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
        hits = [random.binomial(size, random.beta(6, 6, len(size))) for size in sizes]
        p_values.append(compare_groups(hits, sizes, clusters)["p"])
    assert 0.01 < np.mean(np.array(p_values) < 0.05) < 0.07


def test_equal_sized_documents_match_paired_t_test():
    first, second = np.array([600, 700, 400, 900, 500]), np.array([500, 450, 420, 600, 300])
    result = compare_groups([first, second], [np.full(5, 1000)] * 2, [range(5)] * 2)
    expected = stats.ttest_rel(first / 1000, second / 1000)
    assert result["p"] == pytest.approx(expected.pvalue)
    assert (result["low"], result["high"]) == pytest.approx(expected.confidence_interval())


def test_contrast_is_independent_of_other_groups_in_the_model():
    random, clusters = np.random.default_rng(0), [range(5), range(2, 8), range(20)]
    sizes = [random.integers(30, 300, len(group)) for group in clusters]
    hits = [random.binomial(size, random.beta(2, 2, len(size))) for size in sizes]
    expected = compare_groups(hits[:2], sizes[:2], clusters[:2])
    assert compare_groups(hits, sizes, clusters) == pytest.approx(expected)


def test_crossed_columns_give_simple_pooled_and_interaction_contrasts():
    counts = count_labels(
        build_mentions(), ["group", "role"], "type", ["doc"], {"role": ["subject"]}
    )
    table = compute_differences(counts).query("type == 'old'").set_index(["group", "role"])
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
    assert (
        compute_differences(count_labels(build_mentions(), ["doc"], "type"))
        .query("doc != '(all)'")
        .empty
    )


def test_too_many_contrasts_are_refused(monkeypatch):
    monkeypatch.setattr(differences, "MAX_CONTRASTS", 6)
    with pytest.raises(differences.TooManyContrastsError, match="more than 6"):
        compute_differences(count_labels(build_mentions(), ["group", "role"], "type"))

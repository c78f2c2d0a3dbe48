import math
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

from givenness.models.ripper import kernels
from givenness.models.ripper.bitsets import CandidateSet, TrainingSet, pack_rows
from givenness.models.ripper.classifier import Ripper
from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.induction import RuleInducer
from givenness.models.ripper.rule_lists import predict_labels
from givenness.models.ripper.wittgenstein import WittgensteinLearner

SEEDED = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def build_features(size, seed=0):
    random = np.random.default_rng(seed)
    distance = np.where(random.random(size) < 0.2, np.nan, random.integers(0, 20, size))
    colour = random.choice(["red", "green", "blue", "grey"], size)
    return pd.DataFrame({"colour": colour, "distance": distance, "noise": random.random(size)})


def apply_concept(X):
    return ((X["colour"] == "red") & (X["distance"] <= 7)).to_numpy()


def build_noisy_data(size):
    X = build_features(size)
    return X, np.random.default_rng(1).random(size) < X["noise"].to_numpy()


@pytest.mark.filterwarnings("ignore")
def test_passes_the_checks_of_scikit_learn():
    assert {check["status"] for check in check_estimator(Ripper())} <= {"passed", "skipped"}


def test_recovers_a_rule_and_prints_it_with_its_coverage():
    X = build_features(600)
    y = apply_concept(X)
    assert list(map(str, Ripper().fit(X, y).rules_)) == [
        f"IF colour = red AND distance ≤ 7 THEN True ({y.sum()} right, 0 wrong)",
        f"OTHERWISE False ({(~y).sum()} right, 0 wrong)",
    ]


def test_a_missing_value_fails_a_comparison_and_can_be_tested_for():
    X = build_features(600)
    unseen = pd.DataFrame({"colour": ["red", None, "pink"], "distance": [np.nan, 1, 1], "noise": 0})
    assert not Ripper().fit(X, apply_concept(X)).predict(unseen).any()
    assert "IF distance is missing THEN" in str(Ripper().fit(X, X["distance"].isna()).rules_[0])


def test_class_order_decides_which_class_gets_rules():
    X = build_features(600)
    model = Ripper(class_order="frequent_first").fit(X, apply_concept(X))
    assert [rule.label for rule in model.rules_] == [False] * (len(model.rules_) - 1) + [True]
    assert model.score(X, apply_concept(X)) == 1


def test_negation_can_be_forbidden():
    X = build_features(600)
    y = (X["colour"] != "red") & (X["distance"] <= 7)
    assert "colour ≠ red" in str(Ripper().fit(X, y).rules_[0])
    assert "≠" not in "".join(map(str, Ripper(negation=False).fit(X, y).rules_))


@pytest.mark.parametrize("class_order", ["rare_first", "frequent_first"])
@pytest.mark.parametrize("loss_ratio", [0.3, 1, 3])
def test_the_loss_ratio_puts_the_boundary_where_costs_balance(loss_ratio, class_order):
    X, y = build_noisy_data(6000)
    share = Ripper(loss_ratio, class_order).fit(X, y).predict(X).mean()
    assert share == pytest.approx(loss_ratio / (1 + loss_ratio), abs=0.15)


def test_simplification_and_minimum_coverage_remove_small_rules():
    X = build_features(600)
    y = apply_concept(X) | ((X["colour"] == "blue") & (X["distance"] == 19)).to_numpy()
    models = Ripper(), Ripper(simplification=8), Ripper(min_coverage=20)
    assert [len(model.fit(X, y).rules_) for model in models] == [3, 2, 2]


def test_more_starts_keep_the_shortest_description():
    X, y = build_noisy_data(500)
    data = TrainingSet(FeatureColumns.from_frame(X), y)
    single, multiple = (
        RuleInducer(CandidateSet(data, True), *data.class_rows, 1.0, 1, 2, Random(0))
        for _ in range(2)
    )
    rule_sets = [single.learn_rules(passes=0, starts=1) for _ in range(6)]
    assert len(set(map(single.compute_total_bits, rule_sets))) > 1
    assert multiple.learn_rules(passes=0, starts=6) == min(rule_sets, key=single.compute_total_bits)


def test_noise_is_left_to_the_default_rule():
    X = build_features(2000)
    default = Ripper().fit(X, np.random.default_rng(5).random(2000) < 0.3).rules_[-1]
    assert default.correct_count + default.error_count > 1800


@pytest.mark.parametrize(
    "setting", [{"loss_ratio": 0}, {"class_order": "any"}, {"max_thresholds": 0}]
)
def test_invalid_parameter_is_named_in_the_error(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        Ripper(**setting).fit(*build_noisy_data(20))


@SEEDED
@given(st.integers(1, 300), st.integers(0, 99), st.sampled_from([0.3, 1, 3]))
def test_rule_counts_match_predictions_on_the_training_rows(size, seed, loss_ratio):
    X = build_features(size, seed)
    y = np.where(apply_concept(X), "a", np.where(X["noise"] < 0.3, "b", "c"))
    model = Ripper(loss_ratio, random_state=seed).fit(X, y)
    fired = model.apply(X)
    for index, rule in enumerate(model.rules_):
        is_correct = y[fired == index] == rule.label
        assert (rule.correct_count, rule.error_count) == (is_correct.sum(), (~is_correct).sum())
    assert model.rules_ == Ripper(loss_ratio, random_state=seed).fit(X, y).rules_


def sample_third(data, rows, seed):
    sample = np.empty(data.word_count, np.uint64)
    kernels.sample_third(data.to_words(rows), seed, sample)
    return int.from_bytes(sample, "little")


@SEEDED
@given(
    st.integers(30, 400), st.integers(0, 99), st.sampled_from([0.5, 3.0]), st.sampled_from([1, 13])
)
def test_growing_starts_with_the_best_foil_gain(size, seed, cost, stride):
    """A `stride` of 13 leaves few rows in each word, which are counted by another code path."""
    data = TrainingSet(
        FeatureColumns.from_frame(build_features(size, seed)), np.arange(size) % 3 == 0, 8
    )
    candidates, rows = CandidateSet(data, negation=True), pack_rows(np.arange(size) % stride == 0)
    growing = rows ^ sample_third(data, rows, seed + 1)

    def compute_gain(index):
        covered = growing & pack_rows(candidates.get_condition(index).evaluate(data.features))
        assert covered == candidates.filter_rows((index,), growing)
        n, p, all_n, all_p = (
            (subset & members).bit_count()
            for subset in (covered, growing)
            for members in data.class_rows
        )
        return p * math.log(p / (p + cost * n) * (all_p + cost * all_n) / all_p) if p else 0

    positive = data.to_words(data.class_rows[1])
    body = candidates.grow_and_prune((), positive, rows, seed + 1, cost, 1, False)
    best_gain = max(map(compute_gain, range(len(candidates))))
    assert (compute_gain(body[0]) if body else 0) == pytest.approx(best_gain)


@SEEDED
@given(st.integers(0, 2**200 - 1), st.integers(1, 2**31 - 2))
def test_a_third_of_the_rows_is_sampled_for_pruning(rows, seed):
    data = TrainingSet(FeatureColumns.from_frame(build_features(200)), np.zeros(200))
    sample = sample_third(data, rows, seed)
    assert sample & ~rows == 0
    assert abs(sample.bit_count() - rows.bit_count() / 3) < 1


def test_wittgensteins_rules_are_converted_to_thresholds_and_missing_values():
    X = build_features(400).assign(distance=lambda frame: frame["distance"] % 4)
    y = (X["distance"].isna() | ((X["distance"] == 1) & (X["colour"] == "red"))).to_numpy()
    features = FeatureColumns.from_frame(X)
    rules = WittgensteinLearner().learn_rules(TrainingSet(features, y))
    assert (predict_labels(rules, features) == y).all()
    assert sum(rule.correct_count for rule in rules) == len(y)

import pandas as pd
import pytest
from evaluation_helpers import GOLD, MENTIONS, SIZE, build_runs, find_value, simulate_system
from pytest import approx
from sklearn.metrics import accuracy_score, f1_score

from givenness.errors import GivennessError
from givenness.evaluation.scores import score_run
from givenness.evaluation.system_runs import EvaluationSet


def score_predictions(predictions):
    (run,) = build_runs(predictions).values()
    return list(score_run(run, resamples=10, alpha=0.05))


def test_scores_of_each_subset_equal_scikit_learn():
    rows = simulate_system("svm", 0.7)
    metrics = score_predictions(rows.sample(frac=1, random_state=0))
    subsets = {
        "all": rows,
        "genre:talk": rows[MENTIONS.genre == "talk"],
        "basis:human": rows[GOLD.basis == "human"],
    }
    for subset, part in subsets.items():
        accuracy = 100 * accuracy_score(part.gold, part.predicted)
        macro_f = 100 * f1_score(part.gold, part.predicted, average="macro")
        assert find_value(metrics, metric="accuracy", subset=subset) == approx(accuracy)
        assert find_value(metrics, metric="macro_f", subset=subset) == approx(macro_f)
    three_way = 100 * (rows.gold.str[:3] == rows.predicted.str[:3]).mean()
    assert find_value(metrics, metric="three_way") == approx(three_way)
    count = ((rows.gold == "new") & (rows.predicted == "giv:act")).sum()
    assert find_value(metrics, experiment="confusion", label="new", against="giv:act") == count


def test_each_rule_has_coverage_and_precision():
    predictions = simulate_system("rules", 1).assign(rule=["a", "b", "b", "b"] * (SIZE // 4))
    predictions.loc[predictions.start % 4 == 1, "predicted"] = "acc:aggr"
    metrics = score_predictions(predictions)
    assert {(m.label, m.metric): m.value for m in metrics if m.experiment == "rules"} == approx(
        {
            ("a", "coverage"): 25,
            ("a", "precision"): 100,
            ("b", "coverage"): 75,
            ("b", "precision"): 200 / 3,
        }
    )


def test_each_view_except_repeat_is_scored_on_its_own_mentions():
    views = [GOLD, GOLD[:50].assign(view="model", label="new"), GOLD[:9].assign(view="repeat")]
    runs = EvaluationSet(pd.concat(views), MENTIONS).build_runs(simulate_system("svm", 0.5))
    support = {key.view: run.count_confusions().sum((0, 2)) for key, run in runs.items()}
    assert set(support) == {"main", "model"}
    assert (support["main"].sum(), support["model"].tolist()) == (SIZE, [50, 0, 0, 0, 0, 0])


def test_build_runs_rejects_unknown_label():
    with pytest.raises(GivennessError, match="cannot score the label 'given'"):
        build_runs(simulate_system("svm", 1).assign(predicted="given"))

import numpy as np
import pandas as pd
from evaluation_helpers import build_binary_labels, find_value
from pytest import approx
from uryupina_fixtures import GROUPS

from givenness.evaluation.comparisons import list_comparisons, run_comparisons
from givenness.evaluation.scores import score_run
from givenness.evaluation.significance import compute_paired_p_value
from givenness.evaluation.system_runs import EvaluationSet
from givenness.evaluation.uryupina.comparisons import list_uryupina_comparisons
from givenness.evaluation.uryupina.held_out import predict_held_out
from givenness.evaluation.uryupina.leave_one_out import cross_validate_gold_spans
from givenness.evaluation.uryupina.stored_classifiers import fit_main_classifiers
from givenness.models.uryupina.tuning import LearnerConfig

LEARNER = LearnerConfig(grid={"min_coverage": [2, 1000]})


def fit_and_predict(table):
    classifiers = fit_main_classifiers(table, GROUPS, LEARNER, [0.3])
    return pd.concat(predict_held_out(table, classifiers).predictions)


def test_leave_one_out_predicts_every_train_row_with_every_system(table):
    results = cross_validate_gold_spans(table, GROUPS, LEARNER, "news", [0.3, 1])
    predictions, train = pd.concat(results.predictions), table[table["split"] == "train"]
    assert not predictions.duplicated(list(predictions)[:7]).any()
    assert set(predictions.groupby(["task", "system"]).size()) == {len(train)}
    assert {"ripper:no_context", "ripper_sequential:time_not_unique"} < set(predictions.system)
    rule = {"label": "IF form = name THEN +unique", "metric": "right"}
    assert find_value(results.metrics, **rule) == train["unique"].sum()

    runs = EvaluationSet(build_binary_labels(table), table).build_runs(predictions)
    metrics = [metric for run in runs.values() for metric in score_run(run, 10, 0.05)]
    where = {"metric": "precision", "subset": "all", "label": "true", "task": "discourse_new"}
    assert find_value(metrics, system="all_new", **where) == approx(
        100 * train.discourse_new.mean()
    )
    assert find_value(metrics, system="ripper_sequential", **where) == 100
    assert find_value(metrics, system="ripper:no_syntactic", **where) < 90
    where = {"metric": "support", "system": "all_new", "label": ""}
    assert find_value(metrics, subset="unique", **where) == train["unique"].sum()
    assert find_value(metrics, subset="definite", **where) == (train.determiner == "the").sum()


def test_only_gold_routing_reads_the_test_labels(table):
    flipped = table.assign(unique=table["unique"] ^ (table["split"] == "test"))
    first, second = fit_and_predict(table), fit_and_predict(flipped)
    assert set(first.system[first.predicted != second.predicted]) == {
        "ripper_sequential:gold_unique"
    }
    assert set(first.coref) == {"auto"}


def test_neural_is_tested_against_ripper(table):
    ripper = fit_and_predict(table).query("task == 'discourse_new' and protocol == 'test'")
    neural = ripper[ripper.system == "ripper"].assign(system="neural", predicted="true")
    runs = EvaluationSet(build_binary_labels(table), table).build_runs(pd.concat([ripper, neural]))
    metrics = list(run_comparisons(list_comparisons(runs)))
    expected = 100 * (neural.gold == "true").mean() - 100
    assert find_value(metrics, metric="difference", against="ripper_sequential") == approx(expected)


def test_uryupinas_tests_weight_documents_by_size(table):
    table = table[(table.start % 100 < 10) | (table.start < 300)]
    random, train = np.random.default_rng(0), table[table["split"] == "train"]
    run = {"task": "discourse_new", "coref": "auto", "protocol": "leave_one_out", "rule": ""}
    frames = [
        train.assign(**run, system=system, predicted=random.choice(["true", "false"], len(train)))
        for system in ("ripper:paper", "ripper:syntax_context")
    ]
    runs = EvaluationSet(build_binary_labels(table), table).build_runs(pd.concat(frames))
    metrics = list(run_comparisons(list_uryupina_comparisons(runs)))
    recalls = [
        (rows.predicted == "true")[train.discourse_new].groupby(rows.doc).mean().to_numpy()
        for rows in frames
    ]
    expected = compute_paired_p_value(*recalls, train.groupby("doc").size().to_numpy())
    assert find_value(metrics, metric="recall_p", subset="all") == approx(expected)
    assert expected != approx(compute_paired_p_value(*recalls))

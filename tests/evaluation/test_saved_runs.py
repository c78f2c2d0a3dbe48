from pathlib import Path

import pandas as pd
import pytest
from evaluation_helpers import (
    GOLD,
    MENTIONS,
    compute_document_accuracies,
    find_value,
    simulate_system,
)
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score

from givenness.errors import GivennessError
from givenness.evaluation.saved_runs import compare_with_saved_runs, read_saved_runs, save_run
from givenness.evaluation.system_runs import EvaluationSet
from givenness.tables import MENTION_KEY

FORMAT_1_RUN = Path(__file__).parents[1] / "fixtures/format1/kept/before.parquet"


def compare(predictions, saved, labels=GOLD, mentions=MENTIONS):
    evaluation_set = EvaluationSet(labels, mentions)
    runs = evaluation_set.build_runs(predictions)
    return list(compare_with_saved_runs(runs, saved, evaluation_set, 200, 0.05))


def test_comparison_uses_dev_shared_mentions_and_current_labels(tmp_path):
    before, now = simulate_system("svm", 0.5)[:400], simulate_system("svm", 0.9)
    on_test = simulate_system("svm", 0.1, protocol="test")
    path = save_run(pd.concat([before.assign(gold="acc:aggr"), on_test]), tmp_path, "old")
    saved = read_saved_runs([path])
    assert len(saved["old"]) == 400

    metrics, now = compare(now, saved), now[:400]
    was_correct, is_correct = before.gold == before.predicted, now.gold == now.predicted
    change = 100 * (is_correct.mean() - was_correct.mean())
    assert {(metric.protocol, metric.against) for metric in metrics} == {("dev", "old")}
    assert find_value(metrics, metric="difference") == approx(change)
    low, high = (find_value(metrics, metric=f"accuracy_change_{end}") for end in ("low", "high"))
    assert 0 < low < change < high
    p = stats.ttest_rel(*map(compute_document_accuracies, (now, before))).pvalue
    assert find_value(metrics, metric="p") == approx(p)
    macro_f = 100 * f1_score(before.gold, before.predicted, average="macro")
    assert find_value(metrics, metric="macro_f_before") == approx(macro_f)
    f_score = 100 * f1_score(now.gold == "new", now.predicted == "new")
    assert find_value(metrics, metric="f_now", label="new") == approx(f_score)
    assert find_value(metrics, metric="fixed") == (is_correct & ~was_correct).sum()
    assert find_value(metrics, metric="broken") == (was_correct & ~is_correct).sum()


def test_run_saved_by_release_0_1_is_compared():
    saved = read_saved_runs([FORMAT_1_RUN])
    rows = saved["before"]
    labels = rows[MENTION_KEY].assign(task="infstat", label=rows.gold, view="main", basis="human")
    mentions = rows[MENTION_KEY].assign(split="dev", genre="", determiner="")
    metrics = compare(rows.assign(predicted=rows.gold), saved, labels, mentions)
    assert find_value(metrics, metric="accuracy_before") == 50
    assert find_value(metrics, metric="fixed") == 2


@pytest.mark.parametrize(
    ("name", "protocol", "message"),
    [
        (None, "dev", "not set"),
        ("old", "dev", "already exists"),
        ("new", "test", "no labelled dev"),
    ],
)
def test_save_run_needs_a_new_name_and_a_dev_split(tmp_path, name, protocol, message):
    content = save_run(simulate_system("svm", 0.5), tmp_path, "old").read_bytes()
    with pytest.raises(GivennessError, match=message):
        save_run(simulate_system("svm", 0.9, protocol=protocol), tmp_path, name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]

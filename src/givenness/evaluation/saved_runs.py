"""Runs saved by the target `keep`, with which later runs are compared on dev."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from givenness.errors import GivennessError
from givenness.evaluation.classification import compute_score
from givenness.evaluation.comparisons import Comparison, run_comparisons
from givenness.evaluation.metric import Metric
from givenness.evaluation.significance import compute_bootstrap_interval
from givenness.evaluation.system_runs import EvaluationSet, Run, RunKey, count_paired_confusions
from givenness.models.prediction import Prediction
from givenness.tables import read_frame, write_frame

COMPARED_SYSTEMS = ("rules", "svm", "neural")


def save_run(predictions: pd.DataFrame, directory: Path, name: str | None) -> Path:
    """Write the labelled dev rows of `predictions` to `directory/name.parquet`, which is new."""
    if name is None:
        raise GivennessError("`name` is not set; run: snakemake keep --config name=before")
    path = directory / f"{name}.parquet"
    if path.exists():
        raise GivennessError(f"{path} already exists; choose another name, or delete that file")
    dev_rows = predictions[(predictions.protocol == "dev") & (predictions.gold != "")]
    if dev_rows.empty:
        raise GivennessError("runs are compared on dev, and this corpus has no labelled dev split")
    write_frame(path, Prediction, dev_rows)
    return path


def read_saved_runs(paths: Iterable[str | Path]) -> dict[str, pd.DataFrame]:
    """Return the predictions of each saved run, by its name."""
    return {Path(path).stem: read_frame(path) for path in paths}


def compare_with_saved_runs(
    runs: dict[RunKey, Run],
    saved: dict[str, pd.DataFrame],
    evaluation_set: EvaluationSet,
    resamples: int,
    alpha: float,
) -> Iterator[Metric]:
    """Compare on dev, on the mentions that both runs predict, under the current gold labels.

    `saved` maps the name of each saved run to its predictions.
    """
    comparisons = [
        Comparison("kept", runs[key], baseline, name)
        for name, predictions in saved.items()
        for key, baseline in evaluation_set.build_runs(predictions).items()
        if key in runs
        and key.system in COMPARED_SYSTEMS
        and (key.protocol, key.view) == ("dev", "main")
    ]
    yield from run_comparisons(comparisons)
    for comparison in comparisons:
        yield from _describe_change(comparison, resamples, alpha)


def _describe_change(comparison: Comparison, resamples: int, alpha: float) -> Iterator[Metric]:
    run, baseline = comparison.run, comparison.baseline
    metric: Callable[..., Metric] = partial(
        Metric, "kept", against=comparison.against, **run.key._asdict()
    )
    # (document, run, gold, predicted)
    counts = np.stack(count_paired_confusions(run, baseline), axis=1)
    scores = [("accuracy", "", 0), ("macro_f", "", 0)]
    scores += [("f", label, index) for index, label in enumerate(run.labels)]
    for name, label, index in scores:
        now, before = compute_score(counts.sum(0), name, index).tolist()
        scorer = partial(_compute_change, name=name, label_index=index)
        low, high = compute_bootstrap_interval(counts, scorer, resamples, alpha)
        values = {"now": now, "before": before, "change_low": low, "change_high": high}
        yield from (metric(f"{name}_{key}", value, label=label) for key, value in values.items())
    is_changed = (run.predicted != baseline.predicted) & run.is_predicted & baseline.is_predicted
    yield metric("changed", is_changed.sum())
    yield metric("fixed", (is_changed & (run.predicted == run.gold.label_indices)).sum())
    yield metric("broken", (is_changed & (baseline.predicted == run.gold.label_indices)).sum())


def _compute_change(counts: np.ndarray, name: str, label_index: int) -> np.ndarray:
    scores = compute_score(counts, name, label_index)
    return scores[..., 0] - scores[..., 1]

"""The scores of one run: overall, and by class, subset and rule."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from givenness.evaluation.classification import CLASS_SCORERS, OVERALL_SCORERS, compute_accuracy
from givenness.evaluation.metric import Metric
from givenness.evaluation.significance import compute_bootstrap_interval
from givenness.evaluation.system_runs import Run

# Other variants, such as ablations, get no confusion matrix and no scores by genre, basis or rule.
DETAILED_VARIANTS = ("", "paper", "auto_syntax")


def score_run(run: Run, resamples: int, alpha: float) -> Iterator[Metric]:
    """`resamples` and `alpha` configure the bootstrap intervals of the overall scores."""
    metric: Callable[..., Metric] = partial(Metric, **run.key._asdict())
    is_detailed = run.key.system.partition(":")[2] in DETAILED_VARIANTS
    for subset, mask in run.gold.subsets.items():
        if is_detailed or ":" not in subset:
            yield from _score_subset(run, subset, run.count_confusions(mask).sum(0))
    counts = run.count_confusions()
    for name, scorer in OVERALL_SCORERS.items():
        low, high = compute_bootstrap_interval(counts, scorer, resamples, alpha)
        yield from (metric("scores", f"{name}_low", low), metric("scores", f"{name}_high", high))
    total = counts.sum(0)
    if run.key.task == "infstat":
        yield metric("scores", "three_way", _compute_three_way_accuracy(total, run.labels))
    if not is_detailed:
        return
    for gold, predicted in np.argwhere(total):
        names = {"label": run.labels[gold], "against": run.labels[predicted]}
        yield metric("confusion", "count", total[gold, predicted], **names)
    for rule, mask in run.rule_masks.items():
        if (decided := run.count_confusions(mask).sum(0)).any():
            yield metric("rules", "coverage", 100 * decided.sum() / total.sum(), label=rule)
            yield metric("rules", "precision", float(compute_accuracy(decided)), label=rule)


def _score_subset(run: Run, subset: str, counts: np.ndarray) -> Iterator[Metric]:
    if not counts.any():
        return
    metric: Callable[..., Metric] = partial(Metric, "scores", subset=subset, **run.key._asdict())
    yield metric("support", counts.sum())
    yield from (metric(name, float(scorer(counts))) for name, scorer in OVERALL_SCORERS.items())
    if not subset.startswith("genre:"):
        for name, scorer in CLASS_SCORERS.items():
            for label, value in zip(run.labels, scorer(counts).tolist(), strict=True):
                yield metric(name, value, label=label)


def _compute_three_way_accuracy(counts: np.ndarray, labels: tuple[str, ...]) -> float:
    """Merge the labels of `infstat` by their prefix: new, giv or acc."""
    prefixes = np.array([label.partition(":")[0] for label in labels])
    membership = (np.unique(prefixes)[:, None] == prefixes).astype(int)
    return float(compute_accuracy(membership @ counts @ membership.T))

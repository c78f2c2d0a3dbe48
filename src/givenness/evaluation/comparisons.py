"""Paired significance tests between runs. Holm's correction covers the tests of one table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from givenness.evaluation.classification import compute_score
from givenness.evaluation.metric import Metric
from givenness.evaluation.significance import apply_holm_correction, compute_paired_p_value
from givenness.evaluation.system_runs import Run, RunKey, count_paired_confusions

TABLE_3_SYSTEMS = ("rules", "svm:paper")
BASELINES = {
    "svm": ("rules", "chains_only", "memorisation"),
    "svm:paper": ("rules",),
    "svm:auto_syntax": ("svm",),
    "neural": ("svm", "ripper", "ripper_sequential"),
}
# The experiment that tests the variants with each prefix, and their baseline.
ABLATIONS = {
    "svm:paper_no_": ("paper_ablation", "svm:paper"),
    "svm:no_": ("svm_ablation", "svm"),
    "svm:only_": ("svm_alone", "svm"),
    "rules:": ("rules_ablation", "rules"),
}


@dataclass(frozen=True)
class Comparison:
    """A test of `run` minus `baseline`. It yields the metrics `difference`, `p` and `p_holm`."""

    experiment: str
    run: Run
    baseline: Run
    against: str  # The name of `baseline` in the metrics.
    label: str = ""
    # By default accuracy is compared, or F of `label`. Another score prefixes the metrics' names.
    score_name: str = ""
    subset: str = "all"
    is_weighted: bool = False  # Weights each document by its number of mentions.

    def compute_score(self, counts: np.ndarray) -> np.ndarray:
        label_index = self.run.labels.index(self.label) if self.label else None
        default = "f" if self.label else "accuracy"
        return compute_score(counts, self.score_name or default, label_index)

    def run_test(self) -> tuple[float, float]:
        """Return the difference of the pooled scores, and the p-value over documents."""
        first, second = count_paired_confusions(self.run, self.baseline, self.subset)
        weights = first.sum((1, 2)) if self.is_weighted else None
        difference = self.compute_score(first.sum(0)) - self.compute_score(second.sum(0))
        scores = self.compute_score(first), self.compute_score(second)
        return float(difference), compute_paired_p_value(*scores, weights)


def run_comparisons(comparisons: Iterable[Comparison]) -> Iterator[Metric]:
    families = defaultdict(list)
    for comparison in comparisons:
        key = comparison.run.key
        families[comparison.experiment, key.task, key.protocol, key.view].append(comparison)
    for family in families.values():
        differences, p_values = zip(*(comparison.run_test() for comparison in family), strict=True)
        adjusted = apply_holm_correction(p_values)
        for comparison, *values in zip(family, differences, p_values, adjusted, strict=True):
            prefix = comparison.score_name and f"{comparison.score_name}_"
            for name, value in zip(("difference", "p", "p_holm"), values, strict=True):
                yield Metric(
                    comparison.experiment,
                    prefix + name,
                    value,
                    *comparison.run.key,
                    comparison.subset,
                    comparison.label,
                    comparison.against,
                )


def list_comparisons(runs: dict[RunKey, Run]) -> Iterator[Comparison]:
    """Yield the comparisons of the overview and of Rahman and Ng's tables."""
    for key, run in runs.items():
        for experiment, baseline in _list_baselines(key):
            if baseline in runs:
                yield Comparison(experiment, run, runs[baseline], baseline.system)
    yield from _compare_with_best(runs)


def _list_baselines(key: RunKey) -> Iterator[tuple[str, RunKey]]:
    for prefix, (experiment, system) in ABLATIONS.items():
        if key.system.startswith(prefix):
            yield experiment, key._replace(system=system)
    if key.system == "svm:lexico_syntactic":
        yield from (("types", key._replace(system=system)) for system in ("svm", "svm:paper"))
    yield from (("rivals", key._replace(system=name)) for name in BASELINES.get(key.system, ()))
    if key.coref != "auto" and key.system.partition(":")[2] in ("", "paper"):
        yield "chains", key._replace(coref="auto")


def _compare_with_best(runs: dict[RunKey, Run]) -> Iterator[Comparison]:
    """The paper's Table 3 marks each score that is not significantly below the best of its row."""
    tables = defaultdict(list)
    for key, run in runs.items():
        if key.system in TABLE_3_SYSTEMS and key.coref in ("gold", "auto"):
            tables[key.task, key.protocol, key.view].append(run)
    for columns in tables.values():
        counts = np.array([run.count_confusions().sum(0) for run in columns])
        for index, label in enumerate(("", *columns[0].labels), -1):
            scores = compute_score(counts, "f" if label else "accuracy", index)
            best = columns[np.nan_to_num(scores).argmax()]
            name = f"{best.key.system} {best.key.coref}"
            yield from (
                Comparison("best", run, best, name, label) for run in columns if run is not best
            )

"""The significance tests of Uryupina's tables: weighted t-tests on precision, recall and F."""

from collections.abc import Iterator
from itertools import product

from givenness.evaluation.comparisons import Comparison
from givenness.evaluation.system_runs import Run, RunKey

# The paper scores the classes discourse-new and not unique.
SCORED_LABELS = {"discourse_new": "true", "unique": "false"}
BASELINES = {
    "ripper:paper": "ripper:syntax_context",
    "ripper:paper_best_precision": "ripper:syntax_context_best_precision",
    "ripper:paper_best_recall": "ripper:syntax_context_best_recall",
    "ripper:paper_names": "ripper:paper",
    "ripper": "ripper:paper_names",
    "ripper_sequential:paper": "ripper:paper",
    "ripper_sequential:paper_names": "ripper_sequential:paper",
    "ripper_sequential": "ripper_sequential:paper_names",
    "ripper_sequential:time_not_unique": "ripper_sequential",
    "ripper_sequential:unique_best_precision": "ripper_sequential",
    "ripper_sequential:unique_best_recall": "ripper_sequential",
}


def list_uryupina_comparisons(runs: dict[RunKey, Run]) -> Iterator[Comparison]:
    for key, run in runs.items():
        if not (baseline := runs.get(key._replace(system=BASELINES.get(key.system, "")))):
            continue
        subsets = [name for name in run.gold.subsets if ":" not in name and name != "labelled"]
        for subset, score_name in product(subsets, ("precision", "recall", "f")):
            label, against = SCORED_LABELS[key.task], baseline.key.system
            yield Comparison("uryupina", run, baseline, against, label, score_name, subset, True)

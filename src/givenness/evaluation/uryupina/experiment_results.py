"""The output of an experiment."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from givenness.evaluation.metric import Metric
from givenness.models.uryupina.classifier import Classifier
from givenness.tables import MENTION_KEY


@dataclass
class ExperimentResults:
    metrics: list[Metric] = field(default_factory=list)
    predictions: list[pd.DataFrame] = field(default_factory=list)  # Frames of `Prediction` rows.

    def record_skip(self, experiment: str, reason: str) -> None:
        """Report in the log and in the metrics that `experiment` could not run."""
        print(f"Skipped {experiment}: {reason}.", file=sys.stderr)
        label = f"{experiment}: {reason}"
        self.metrics.append(Metric("uryupina_skipped", "skipped", 1.0, label=label))

    def add_predictions(
        self, classifier: Classifier, protocol: str, table: pd.DataFrame, predicted: np.ndarray
    ) -> None:
        """Add the rows of `table` that have the labels for `classifier`. `predicted` is (row,)."""
        mask = (
            table["unique" if classifier.uses_gold_unique else classifier.task].notna().to_numpy()
        )
        rows = table.loc[mask, MENTION_KEY].assign(
            task=classifier.task,
            system=classifier.system,
            coref="auto",
            protocol=protocol,
            gold=_format_booleans(table.loc[mask, classifier.task].to_numpy(bool)),
            predicted=_format_booleans(predicted[mask]),
            rule="",
        )
        self.predictions += [rows] if len(rows) else []

    def add_rules(self, classifiers: list[Classifier], protocol: str) -> None:
        """Add the rules of the two main systems to the metrics, with their coverage."""
        for classifier in classifiers:
            if classifier.system in ("ripper", "ripper_sequential") and classifier.task != "unique":
                self.metrics += _describe_rules(classifier, protocol)


def _format_booleans(values: np.ndarray) -> pd.api.extensions.ExtensionArray:
    return pd.array(["false", "true"], "str").take(values.astype(int))


def _describe_rules(classifier: Classifier, protocol: str) -> Iterator[Metric]:
    for stage, rules in classifier.stages.items():
        names = ("−unique", "+unique") if stage == "unique" else ("old", "new")
        for rule in rules:
            conditions = (replace(c, feature=c.feature.partition(".")[2]) for c in rule.conditions)
            text = replace(rule, conditions=tuple(conditions), label=names[int(rule.label)])
            where = {"system": stage, "protocol": protocol, "label": text.statement}
            yield Metric("uryupina_rules", "right", rule.correct_count, **where)
            yield Metric("uryupina_rules", "wrong", rule.error_count, **where)

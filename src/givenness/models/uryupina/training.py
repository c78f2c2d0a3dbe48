"""Fit the paper's single and sequential classifiers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from givenness.models.ripper.rule_lists import Rule, predict_labels
from givenness.models.uryupina.classifier import (
    IF_NOT_UNIQUE,
    IF_UNIQUE,
    Classifier,
    encode_features,
)
from givenness.models.uryupina.tuning import BinaryScorer, LearnerConfig, Tuner
from givenness.models.uryupina.variants import ClassifierConfig, Groups


class ClassifierTrainer:
    """Fits classifiers on `train`. Those with a stage in common share its tuning.

    `train` has `doc`, columns named `group.feature`, and the nullable boolean labels
    `discourse_new`, `unique` and `time`.
    """

    def __init__(self, train: pd.DataFrame, learner: LearnerConfig, scorer: BinaryScorer) -> None:
        self.train, self.learner, self.scorer = train, learner, scorer
        self.features = encode_features(train)
        self.has_unique_labels = bool(train["unique"].notna().any())
        self._get_single_tuner = cache(self._get_single_tuner)  # type: ignore[method-assign]
        self._get_unique_tuner = cache(self._get_unique_tuner)  # type: ignore[method-assign]
        self._get_routed_tuners = cache(self._get_routed_tuners)  # type: ignore[method-assign]

    def supports(self, config: ClassifierConfig) -> bool:
        return self.has_unique_labels or not config.needs_unique_labels

    def fit_supported(self, configs: Iterable[ClassifierConfig]) -> list[Classifier]:
        """Fit those of `configs` for which `train` has the labels."""
        return [self.fit(config) for config in configs if self.supports(config)]

    def fit(self, config: ClassifierConfig, held_out: str | None = None) -> Classifier:
        """Tune and fit the classifier of `config` without the document whose id is `held_out`."""
        stages: dict[str, list[Rule]] = {}
        if not config.groups:
            stages[config.task] = [Rule((), config.task == "discourse_new")]
        elif config.task == "unique" or config.routing == "predicted":
            stages["unique"] = self._fit_unique(config, held_out)
        if config.task not in stages:
            tuners = (
                self._get_routed_tuners(config.groups, config.time_is_unique, held_out is None)
                if config.routing
                else {"discourse_new": self._get_single_tuner(config.groups)}
            )
            loss_ratio, starts = config.loss_ratio or self.learner.loss_ratio, self.learner.starts
            for name, tuner in tuners.items():
                stages[name] = tuner.fit(
                    held_out, "precision", loss_ratio=loss_ratio, starts=starts
                )
        return Classifier(config.system, config.task, stages)

    def _fit_unique(self, config: ClassifierConfig, held_out: str | None) -> list[Rule]:
        """The paper's positive class is −unique, so the learned labels are negated."""
        tuner = self._get_unique_tuner(config.groups, config.time_is_unique)
        rules = tuner.fit(held_out, config.unique_objective, starts=self.learner.starts)
        return [replace(rule, label=not rule.label) for rule in rules]

    def _get_single_tuner(self, groups: Groups) -> Tuner:
        return self._create_tuner(groups, self.train["discourse_new"], "discourse_new")

    def _get_unique_tuner(self, groups: Groups, time_is_unique: bool) -> Tuner:
        return self._create_tuner(groups, ~self._get_unique_labels(time_is_unique), "unique")

    def _get_routed_tuners(
        self, groups: Groups, time_is_unique: bool, impute_unique: bool
    ) -> dict[str, Tuner]:
        """A row without a `unique` label is routed by prediction, or else to both stages.

        `impute_unique` is false while a document is held out, as the imputer would have seen it.
        """
        unique = self._get_unique_labels(time_is_unique)
        if impute_unique:
            config = ClassifierConfig("", groups, time_is_unique=time_is_unique)
            imputed = predict_labels(self._fit_unique(config, None), self.features)
            unique = unique.where(unique.notna(), imputed)
        labels = self.train["discourse_new"]
        return {
            name: self._create_tuner(groups, labels.where(is_routed.fillna(True)), "discourse_new")
            for name, is_routed in ((IF_UNIQUE, unique), (IF_NOT_UNIQUE, ~unique))
        }

    def _get_unique_labels(self, time_is_unique: bool) -> pd.Series:
        unique = self.train["unique"]
        return unique if time_is_unique else unique & ~self.train["time"].fillna(False)

    def _create_tuner(self, groups: Groups, labels: pd.Series, task: str) -> Tuner:
        columns = {
            name: column
            for name, column in self.features.columns.items()
            if name.partition(".")[0] in groups
        }
        indices = np.flatnonzero(labels.notna())
        return Tuner(
            replace(self.features, columns=columns).select_rows(indices),
            labels.iloc[indices].to_numpy(bool),
            self.train["doc"].iloc[indices],
            self.learner.list_learners(task),
            self.scorer,
        )

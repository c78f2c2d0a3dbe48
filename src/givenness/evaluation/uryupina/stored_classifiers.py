"""Fit the classifiers that are stored, and then scored on dev and test."""

from collections.abc import Sequence

import pandas as pd

from givenness.evaluation.classification import score_binary_predictions
from givenness.evaluation.uryupina.protocol_rows import select_genre, select_split
from givenness.models.uryupina import variants
from givenness.models.uryupina.classifier import Classifier
from givenness.models.uryupina.training import ClassifierTrainer
from givenness.models.uryupina.tuning import LEARNERS, LearnerConfig
from givenness.models.uryupina.variants import ClassifierConfig, Groups


def fit_main_classifiers(
    table: pd.DataFrame, groups: Groups, learner: LearnerConfig, loss_ratios: Sequence[float]
) -> list[Classifier]:
    """Fit the systems that use all of `groups`, with a pre-filter for each of `loss_ratios`."""
    if (train := select_split(table, "train")).empty:
        return []
    trainer = ClassifierTrainer(train, learner, score_binary_predictions)
    filters = variants.list_loss_ratio_systems(groups, loss_ratios, trainer.has_unique_labels)
    return trainer.fit_supported([*variants.list_table_systems(groups), *filters])


def fit_comparison_classifiers(
    table: pd.DataFrame, groups: Groups, learner: LearnerConfig, genre: str
) -> list[Classifier]:
    """Fit the baselines, the smaller feature sets, and each learner with its default settings.

    The learners are fitted on the leave-one-out documents only, because wittgenstein is slow.
    """
    if (train := select_split(table, "train")).empty:
        return []
    configs = [*variants.list_baselines(), *variants.list_feature_set_systems(groups)]
    classifiers = ClassifierTrainer(train, learner, score_binary_predictions).fit_supported(configs)
    for name in LEARNERS if len(rows := select_genre(table, genre)) else ():
        trainer = ClassifierTrainer(rows, LearnerConfig(name, 1.0), score_binary_predictions)
        classifiers.append(trainer.fit(ClassifierConfig(f"ripper:plain_{name}", groups)))
    return classifiers

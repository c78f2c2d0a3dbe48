"""The paper's protocol: leave one document out, among the train documents of one genre."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from givenness.evaluation.classification import score_binary_predictions
from givenness.evaluation.uryupina.experiment_results import ExperimentResults
from givenness.evaluation.uryupina.protocol_rows import MIN_DOCUMENTS, select_genre
from givenness.models.uryupina import variants
from givenness.models.uryupina.training import ClassifierTrainer
from givenness.models.uryupina.tuning import LearnerConfig
from givenness.models.uryupina.variants import ClassifierConfig, Groups

PROTOCOL = "leave_one_out"


def cross_validate_gold_spans(
    table: pd.DataFrame,
    groups: Groups,
    learner: LearnerConfig,
    genre: str,
    loss_ratios: Sequence[float],
) -> ExperimentResults:
    """Run Tables 1 to 3, the open questions, the ablations and the precision-recall curve."""
    results = ExperimentResults()
    if trainer := _create_trainer(table, learner, genre, "leave-one-out", results):
        main_systems = list(variants.list_table_systems(groups))
        configs = [
            *main_systems,
            *variants.list_feature_set_systems(groups),
            *variants.list_open_question_systems(groups),
            *variants.list_ablation_systems(groups),
            *variants.list_loss_ratio_systems(groups, loss_ratios, is_sequential=False),
            *variants.list_loss_ratio_systems(groups, loss_ratios, is_sequential=True),
        ]
        _cross_validate(trainer, configs, results)
        shown = [config for config in main_systems if ":" not in config.system]
        results.add_rules(trainer.fit_supported(shown), PROTOCOL)
    return results


def cross_validate_parser_phrases(
    table: pd.DataFrame, groups: Groups, learner: LearnerConfig, genre: str
) -> ExperimentResults:
    """Run Tables 1 to 3 with the paper's feature sets, and the main systems with `groups`."""
    results, name = ExperimentResults(), "leave-one-out on a parser's noun phrases"
    if trainer := _create_trainer(table, learner, genre, name, results):
        configs = [
            *variants.list_table_systems(groups),
            *variants.list_feature_set_systems(groups, ("paper", "syntax_context")),
        ]
        _cross_validate(trainer, configs, results)
    return results


def _create_trainer(
    table: pd.DataFrame, learner: LearnerConfig, genre: str, name: str, results: ExperimentResults
) -> ClassifierTrainer | None:
    if (rows := select_genre(table, genre)).empty:
        reason = f"fewer than {MIN_DOCUMENTS} train documents have chains and the genre '{genre}'"
        results.record_skip(name, f"{reason} (see `uryupina.genre`)")
        return None
    trainer = ClassifierTrainer(rows, learner, score_binary_predictions)
    if not trainer.has_unique_labels:
        results.record_skip(f"Tables 2 and 3 in {name}", "its documents have no ±unique label")
    return trainer


def _cross_validate(
    trainer: ClassifierTrainer, configs: Iterable[ClassifierConfig], results: ExperimentResults
) -> None:
    table = trainer.train
    gold_unique = table["unique"].to_numpy(bool, na_value=False)
    documents = [
        (doc, indices, trainer.features.select_rows(indices))
        for doc, indices in table.groupby("doc").indices.items()
    ]
    for config in filter(trainer.supports, [*variants.list_baselines(), *configs]):
        predicted = np.zeros(len(table), bool)
        for doc, indices, features in documents:
            classifier = trainer.fit(config, held_out=doc)
            predicted[indices] = classifier.predict(features, gold_unique[indices])
        results.add_predictions(classifier, PROTOCOL, table, predicted)

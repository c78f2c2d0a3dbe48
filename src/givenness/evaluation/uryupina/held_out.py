"""Apply stored classifiers to dev and test."""

import pandas as pd

from givenness.evaluation.uryupina.experiment_results import ExperimentResults
from givenness.evaluation.uryupina.protocol_rows import MIN_DOCUMENTS, select_split
from givenness.models.uryupina.classifier import Classifier, encode_features


def predict_held_out(table: pd.DataFrame, classifiers: list[Classifier]) -> ExperimentResults:
    """Predict the dev and test rows of `table`, and record what the labels do not allow."""
    results = ExperimentResults()
    if not classifiers:
        results.record_skip("scores on dev and test", "no train mention has a chain")
        return results
    has_unique = any(classifier.task == "unique" for classifier in classifiers)
    if not has_unique:
        results.record_skip(
            "Tables 2 and 3 on dev and test", "no train mention has a ±unique label"
        )
    if not any(classifier.system.startswith("ripper:plain_") for classifier in classifiers):
        reason = f"fewer than {MIN_DOCUMENTS} train documents have chains and `uryupina.genre`"
        results.record_skip("the comparison of learners", reason)
    for split in ("dev", "test"):
        if (rows := select_split(table, split)).empty:
            results.record_skip(f"scores on {split}", f"no {split} mention has a chain")
            continue
        if has_unique and rows["unique"].isna().all():
            results.record_skip(f"Table 2 on {split}", f"no {split} mention has a ±unique label")
        features, gold_unique = encode_features(rows), rows["unique"].to_numpy(bool, na_value=False)
        for classifier in classifiers:
            predicted = classifier.predict(features, gold_unique)
            results.add_predictions(classifier, split, rows, predicted)
    results.add_rules(classifiers, "train")
    return results

"""Writes the tables of a small corpus, as the workflow does before features are extracted."""

from dataclasses import replace

from givenness.features.inputs import FeatureInputs
from givenness.features.most_frequent_label import LabelCount
from givenness.features.phrase_context import Context
from givenness.features.rules import RULES
from givenness.labels.gold import add_type_labels
from givenness.labels.label import Label
from givenness.models.dataset import load_dataset
from givenness.phrases.phrase import Phrase
from givenness.tables import write_rows


def write_inputs(directory, pairs, label_counts=(), split="test", rule_order=tuple(RULES), **gold):
    """Return the dataset and `FeatureInputs` for (phrase, context) `pairs`.

    `gold` gives the labels of each task, separated by spaces. The contexts are written in
    reverse, so that a join by row order fails. Under `auto`, no phrase has an antecedent.
    """
    phrases = [replace(phrase, split=split) for phrase, _ in pairs]
    contexts = [context for _, context in reversed(pairs)]
    unlinked = [replace(row, previous=None, distance=None, antecedent="") for row in contexts]
    labels = [
        Label(*phrase.key, task, label, "human")
        for task, column in gold.items()
        for phrase, label in zip(phrases, column.split(), strict=False)
    ]
    second_view = [replace(label, label="new", view="model") for label in labels]
    tables = {
        "phrases": (Phrase, phrases),
        "contexts_gold": (Context, contexts),
        "contexts_auto": (Context, unlinked),
        "label_counts": (LabelCount, [LabelCount(*row) for row in label_counts]),
        "labels": (Label, add_type_labels(labels + second_view)),
    }
    for name, (row_type, rows) in tables.items():
        write_rows(directory / name, row_type, rows)
    dataset = load_dataset(directory / "phrases", directory / "labels", ["split"])
    return dataset, FeatureInputs({name: directory / name for name in tables}, rule_order)

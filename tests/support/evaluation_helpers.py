"""Synthetic gold labels and predictions, and lookups in the metrics that they yield."""

import numpy as np
import pandas as pd

from givenness.evaluation.system_runs import EvaluationSet
from givenness.tables import MENTION_KEY
from givenness.tasks import INFSTATS

SIZE = 600
_RANDOM = np.random.default_rng(0)
MENTIONS = pd.DataFrame(
    {
        "doc": [f"d{index}" for index in _RANDOM.integers(12, size=SIZE)],
        "start": range(SIZE),
        "end": range(1, SIZE + 1),
        "genre": _RANDOM.choice(["news", "talk"], SIZE),
        "split": "dev",
        "determiner": "",
    }
)
GOLD = MENTIONS[MENTION_KEY].assign(
    task="infstat",
    label=_RANDOM.choice(INFSTATS[:4], SIZE),
    view="main",
    basis=_RANDOM.choice(["human", "heuristic"], SIZE),
)


def simulate_system(system, skill, coref="auto", protocol="dev"):
    """Return predictions that copy the gold label with probability `skill`, and else guess."""
    random = np.random.default_rng(int(skill * 100))
    predicted = np.where(random.random(SIZE) < skill, GOLD.label, random.choice(INFSTATS[:5], SIZE))
    run = {"task": "infstat", "system": system, "coref": coref, "protocol": protocol}
    return GOLD[MENTION_KEY].assign(
        **run, gold=GOLD.label, predicted=predicted, rule="", evidence=""
    )


def build_runs(*predictions):
    return EvaluationSet(GOLD, MENTIONS).build_runs(pd.concat(predictions))


def build_binary_labels(table):
    """Return `Label` rows for the columns `discourse_new` and `unique` of a feature table."""
    rows = table.melt(MENTION_KEY, ["discourse_new", "unique"], "task", "label").dropna()
    return rows.assign(label=np.where(rows.label, "true", "false"), view="main", basis="human")


def compute_document_accuracies(predictions):
    return (predictions.gold == predictions.predicted).groupby(predictions.doc).mean()


def find_value(metrics, **where):
    """Return the value of the one metric whose columns equal `where`."""
    (value,) = (m.value for m in metrics if all(getattr(m, k) == v for k, v in where.items()))
    return value

"""Align the predictions of each system with the gold labels, by mention key."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from givenness.evaluation.classification import count_confusions, encode_labels
from givenness.tables import MENTION_KEY
from givenness.tasks import LABELS

MENTION_COLUMNS = [*MENTION_KEY, "split", "genre", "determiner"]
RUN_COLUMNS = ["task", "system", "coref", "protocol"]
PREDICTION_COLUMNS = [*MENTION_KEY, *RUN_COLUMNS, "predicted", "rule"]
NOT_PREDICTED = -1


class RunKey(NamedTuple):
    task: str
    system: str
    coref: str
    protocol: str
    view: str


@dataclass(frozen=True)
class GoldLabels:
    """The labelled mentions of one task, split and view. Every array has shape (mention,)."""

    mention_ids: pd.Index
    label_indices: np.ndarray
    document_indices: np.ndarray
    subsets: dict[str, np.ndarray]  # Boolean masks.


@dataclass(frozen=True)
class Run:
    """One system's predictions for the mentions of `gold`."""

    key: RunKey
    gold: GoldLabels
    predicted: np.ndarray  # Label indices, or NOT_PREDICTED.
    rule_masks: dict[str, np.ndarray]  # The mentions that each rule decided, for a rule system.

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS[self.key.task]

    @property
    def is_predicted(self) -> np.ndarray:
        return self.predicted != NOT_PREDICTED

    def count_confusions(self, mask: np.ndarray | bool = True) -> np.ndarray:
        """Return (document, gold, predicted) for the documents with a prediction in `mask`."""
        selected = np.flatnonzero(self.is_predicted & mask)
        documents = self.gold.document_indices[selected]
        sizes = np.bincount(documents)
        label_indices = self.gold.label_indices[selected], self.predicted[selected]
        return count_confusions(*label_indices, len(self.labels), documents, len(sizes))[sizes > 0]


class EvaluationSet:
    """`labels` holds `Label` rows, and `mentions` has `MENTION_COLUMNS`."""

    def __init__(self, labels: pd.DataFrame, mentions: pd.DataFrame) -> None:
        mentions = mentions[MENTION_COLUMNS].assign(mention_id=np.arange(len(mentions)))
        self._mention_ids = mentions[[*MENTION_KEY, "mention_id"]]
        rows = labels[labels.task.isin(list(LABELS)) & (labels.view != "repeat")].merge(mentions)
        unique = rows[rows.task == "unique"].drop_duplicates("mention_id").set_index("mention_id")
        rows["unique"] = unique.label.reindex(rows.mention_id).array
        self._gold: dict[tuple[str, str], dict[str, GoldLabels]] = {}
        for (task, split, view), part in rows.groupby(["task", "split", "view"]):
            self._gold.setdefault((task, split), {})[view] = GoldLabels(
                pd.Index(part.mention_id),
                _encode_column(part.label, task),
                pd.factorize(part.doc, sort=True)[0],
                _build_subsets(part, task),
            )

    def build_runs(self, predictions: pd.DataFrame) -> dict[RunKey, Run]:
        """Return a run for each system of `predictions` and each view that labels its mentions."""
        rows, runs = predictions[PREDICTION_COLUMNS].merge(self._mention_ids), {}
        for (task, system, coref, protocol), part in rows.groupby(RUN_COLUMNS):
            split = "train" if protocol == "leave_one_out" else protocol
            for view, gold in self._gold.get((task, split), {}).items():
                indices = pd.Index(part.mention_id).get_indexer(gold.mention_ids)
                if not (is_predicted := indices >= 0).any():
                    continue
                predicted = _encode_column(part.predicted, task)[indices]
                rule_codes, rules = pd.factorize(part.rule, sort=True)
                rule_masks = {
                    rule: is_predicted & (rule_codes[indices] == code)
                    for code, rule in enumerate(rules)
                    if rule
                }
                key = RunKey(task, system, coref, protocol, view)
                predicted = np.where(is_predicted, predicted, NOT_PREDICTED)
                runs[key] = Run(key, gold, predicted, rule_masks)
        return runs


def count_paired_confusions(
    first: Run, second: Run, subset: str = "all"
) -> tuple[np.ndarray, np.ndarray]:
    """Return the confusion counts of two runs, on the mentions of `subset` that both predict."""
    mask = first.gold.subsets[subset] & first.is_predicted & second.is_predicted
    return first.count_confusions(mask), second.count_confusions(mask)


def _encode_column(column: pd.Series, task: str) -> np.ndarray:
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    return encode_labels(distinct, LABELS[task])[codes]


def _build_subsets(rows: pd.DataFrame, task: str) -> dict[str, np.ndarray]:
    subsets = {"all": np.ones(len(rows), bool)}
    if task == "discourse_new":
        subsets["definite"] = rows.determiner == "the"
        subsets["unique"] = rows["unique"] == "true"
        subsets["non_unique"] = rows["unique"] == "false"
        subsets["labelled"] = rows["unique"].notna()
    for column in ("genre", "basis"):
        values = sorted(rows[column].unique())
        subsets |= {f"{column}:{value}": rows[column] == value for value in values}
    return {name: np.asarray(mask, bool) for name, mask in subsets.items()}

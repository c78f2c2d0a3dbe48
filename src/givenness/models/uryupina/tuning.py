"""Select a learner's parameters by cross-validation, and fit it. Every fit is cached."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from givenness.models.ripper.bitsets import TrainingSet
from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.learner import RipperLearner
from givenness.models.ripper.rule_lists import Rule, predict_labels
from givenness.models.ripper.wittgenstein import WittgensteinLearner
from givenness.models.uryupina.folds import build_inner_folds

type Learner = RipperLearner | WittgensteinLearner
# From a metric's name, gold labels (row,) and predictions (learner, row) to scores (learner,).
type BinaryScorer = Callable[[str, np.ndarray, np.ndarray], np.ndarray]

LEARNERS: dict[str, type[Learner]] = {"ripper": RipperLearner, "wittgenstein": WittgensteinLearner}


@dataclass(frozen=True)
class LearnerConfig:
    """The setting `uryupina.learner`."""

    name: str = "ripper"
    loss_ratio: float = 0.3
    grid: dict[str, list[Any]] = field(default_factory=dict)
    unique_loss_ratios: list[float] = field(default_factory=lambda: [1.0])
    starts: int = 1  # For the final fit; tuning uses one start.

    def list_learners(self, task: str) -> list[Learner]:
        """Return a learner for each distinct point of the grid.

        The paper prefers neither kind of error for `unique`, so there the loss ratio is tuned.
        """
        ratios = self.unique_loss_ratios if task == "unique" else [self.loss_ratio]
        grid = dict(sorted((self.grid | {"loss_ratio": ratios}).items()))
        points = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
        default = LEARNERS[self.name]()
        return list(dict.fromkeys(configure_learner(default, **point) for point in points))


def configure_learner(learner: Learner, **parameters: Any) -> Learner:
    """Return a copy of `learner` with those of `parameters` that it has."""
    names = {parameter.name for parameter in fields(learner)} & set(parameters)
    return replace(learner, **{name: parameters[name] for name in names})


class Tuner:
    """One binary problem. `y` (row,) is boolean, and `documents` holds each row's document id."""

    def __init__(
        self,
        features: FeatureColumns,
        y: np.ndarray,
        documents: pd.Series,
        learners: list[Learner],
        scorer: BinaryScorer,
    ) -> None:
        self.features, self.y, self.learners, self.scorer = features, y, learners, scorer
        self.document_indices, document_ids = pd.factorize(documents, sort=True)
        self.document_ids: list[str] = document_ids.tolist()
        self._predict_fold = cache(self._predict_fold)  # type: ignore[method-assign]
        self._fit_without = cache(self._fit_without)  # type: ignore[method-assign]

    def fit(self, held_out: str | None, objective: str, **overrides: Any) -> list[Rule]:
        """Tune for the metric `objective`, then fit with `overrides`, all without `held_out`."""
        held_out = held_out if held_out in self.document_ids else None
        learner = configure_learner(self.select_learner(held_out, objective), **overrides)
        return self._fit_without(held_out, learner)

    def select_learner(self, held_out: str | None, objective: str) -> Learner:
        folds = build_inner_folds(self.document_ids, held_out)
        if len(self.learners) == 1 or not folds:
            return self.learners[0]
        gold, predicted = [], []
        for fold in folds:
            is_excluded, is_scored = map(self._mask_documents, fold)
            gold.append(self.y[is_scored])
            predicted.append(self._predict_fold(fold.excluded)[:, is_scored[is_excluded]])
        scores = self.scorer(objective, np.concatenate(gold), np.hstack(predicted))
        return self.learners[np.nan_to_num(scores).argmax()]

    def _fit_without(self, held_out: str | None, learner: Learner) -> list[Rule]:
        is_excluded = self._mask_documents([] if held_out is None else [held_out])
        return self._fit_learners([learner], ~is_excluded)[0]

    def _predict_fold(self, excluded: frozenset[str]) -> np.ndarray:
        """Fit each learner without the documents `excluded`, and predict them: (learner, row)."""
        is_excluded = self._mask_documents(excluded)
        features = self.features.select_rows(np.flatnonzero(is_excluded))
        rule_lists = self._fit_learners(self.learners, ~is_excluded)
        return np.array([predict_labels(rules, features) for rules in rule_lists])

    def _fit_learners(self, learners: list[Learner], mask: np.ndarray) -> list[list[Rule]]:
        y = self.y[mask]
        if y.all() or not y.any():  # One class, or no rows.
            return [[Rule((), y.all(), len(y))]] * len(learners)
        data = TrainingSet(self.features.select_rows(np.flatnonzero(mask)), y)
        return [learner.learn_rules(data) for learner in learners]

    def _mask_documents(self, document_ids: Iterable[str]) -> np.ndarray:
        is_selected = pd.Index(self.document_ids).isin(document_ids)
        return is_selected[self.document_indices]

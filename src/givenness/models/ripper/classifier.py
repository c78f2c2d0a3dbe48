"""RIPPER as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from givenness.models.ripper.bitsets import TrainingSet
from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.learner import RipperLearner
from givenness.models.ripper.rule_lists import match_rules


class Ripper(ClassifierMixin, BaseEstimator):
    """An ordered list of rules, `rules_`, of which the last has no condition.

    In a DataFrame, a column with a non-numeric dtype is nominal. Any value may be missing.

    Args:
        loss_ratio: The cost of a false negative over that of a false positive, for the last
            class in sorted order (`True`, 1 or "true"). Below 1 it favours precision.
        class_order: "rare_first" or "frequent_first". The last class gets no rules.
        negation: Whether a nominal column may be tested with ≠.
        simplification: Multiplies the description length of a rule. Above 1, rules are fewer.
        min_coverage: The minimum number of training rows of its class that a rule covers.
        passes: The number of optimisation passes.
        starts: The number of rule sets learned for a class. The shortest description is kept.
        max_thresholds: The maximum number of thresholds tried on a numeric column.
        random_state: The seed of the splits into growing and pruning rows.
    """

    def __init__(
        self,
        loss_ratio: float = 1.0,
        class_order: str = "rare_first",
        negation: bool = True,
        simplification: float = 1.0,
        min_coverage: int = 2,
        passes: int = 2,
        starts: int = 1,
        max_thresholds: int = 32,
        random_state: int | None = 0,
    ) -> None:
        self.loss_ratio = loss_ratio
        self.class_order = class_order
        self.negation = negation
        self.simplification = simplification
        self.min_coverage = min_coverage
        self.passes = passes
        self.starts = starts
        self.max_thresholds = max_thresholds
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn `rules_` from `X` (row, feature) and `y` (row,)."""
        parameters = self.get_params()
        if not (max_thresholds := parameters.pop("max_thresholds")) > 0:
            raise ValueError(f"max_thresholds must be positive, got {max_thresholds}")
        learner = RipperLearner(**parameters)
        features, y = self._encode_features(X, reset=True), column_or_1d(y, warn=True)
        check_consistent_length(range(features.row_count), y)
        check_classification_targets(y)
        data = TrainingSet(features, y, max_thresholds)
        self.classes_, self.rules_ = data.classes, learner.learn_rules(data)
        self.rule_counts_ = np.zeros((len(self.rules_), len(self.classes_)), int)
        cells = match_rules(self.rules_, features), np.searchsorted(self.classes_, y)
        np.add.at(self.rule_counts_, cells, 1)
        return self

    def apply(self, X: Any) -> np.ndarray:
        """Return the index of the first rule that each row of `X` satisfies."""
        check_is_fitted(self)
        return match_rules(self.rules_, self._encode_features(X, reset=False))

    def predict(self, X: Any) -> np.ndarray:
        rule_indices = self.apply(X)
        return np.array([rule.label for rule in self.rules_], self.classes_.dtype)[rule_indices]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the smoothed class distribution of the matching rule's training rows."""
        rule_indices = self.apply(X)
        smoothed = self.rule_counts_ + 1
        return (smoothed / smoothed.sum(axis=1, keepdims=True))[rule_indices]

    def _encode_features(self, X: Any, reset: bool) -> FeatureColumns:
        if not isinstance(X, pd.DataFrame):
            array = validate_data(self, X, reset=reset, dtype=float, ensure_all_finite="allow-nan")
            X = pd.DataFrame(array)
        elif reset and X.empty:
            raise ValueError(f"X must have rows and columns, got shape {X.shape}")
        else:
            validate_data(self, X, reset=reset, skip_check_array=True)
        default_names = [f"x{index}" for index in range(self.n_features_in_)]
        names = getattr(self, "feature_names_in_", default_names)
        return FeatureColumns.from_frame(X.set_axis(names, axis="columns"))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

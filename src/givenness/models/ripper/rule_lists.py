"""Ordered rule lists, and how they are applied. Prediction needs no scikit-learn and no Numba."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from givenness.models.ripper.columns import FeatureColumns

UNSEEN_CATEGORY = -1.0

# A missing value is NaN, and fails every comparison.
OPERATORS: dict[str, Callable[[np.ndarray, Any], np.ndarray]] = {
    "=": np.equal,
    "≠": lambda values, operand: (values < operand) | (values > operand),
    "≤": np.less_equal,
    ">": np.greater,
    "is missing": lambda values, _: np.isnan(values),
    "is known": lambda values, _: ~np.isnan(values),
}


@dataclass(frozen=True, slots=True)
class Condition:
    feature: str
    operator: str
    value: Any = None

    def evaluate(self, features: FeatureColumns) -> np.ndarray:
        """Return whether each row of `features` satisfies the condition."""
        column, operand = features.columns[self.feature], self.value
        if self.operator in ("=", "≠"):
            categories = column.categories or []
            operand = categories.index(operand) if operand in categories else UNSEEN_CATEGORY
        return OPERATORS[self.operator](column.values, operand)

    def __str__(self) -> str:
        value = f"{self.value:.4g}" if isinstance(self.value, float) else self.value
        return f"{self.feature} {self.operator}" + ("" if value is None else f" {value}")


@dataclass(frozen=True, slots=True)
class Rule:
    """The counts are of the training rows for which this is the first matching rule."""

    conditions: tuple[Condition, ...]
    label: Any
    correct_count: int = 0
    error_count: int = 0

    @property
    def statement(self) -> str:
        body = " AND ".join(map(str, self.conditions))
        return f"IF {body} THEN {self.label}" if body else f"OTHERWISE {self.label}"

    def __str__(self) -> str:
        return f"{self.statement} ({self.correct_count} right, {self.error_count} wrong)"


def match_rules(rules: Sequence[Rule], features: FeatureColumns) -> np.ndarray:
    """Return the index of the first rule that each row satisfies. The last rule is the default."""
    matches = np.full(features.row_count, len(rules) - 1)
    for index in reversed(range(len(rules) - 1)):
        is_covered = np.ones(features.row_count, bool)
        for condition in rules[index].conditions:
            is_covered &= condition.evaluate(features)
        matches[is_covered] = index
    return matches


def predict_labels(rules: Sequence[Rule], features: FeatureColumns) -> np.ndarray:
    return np.array([rule.label for rule in rules])[match_rules(rules, features)]

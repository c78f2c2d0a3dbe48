"""A fitted classifier of `discourse_new` or `unique`, made of one or more rule lists."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.rule_lists import Rule, predict_labels

# The stages that follow `unique` in a sequential classifier.
IF_UNIQUE, IF_NOT_UNIQUE = "discourse_new_if_unique", "discourse_new_if_not_unique"


def encode_features(table: pd.DataFrame) -> FeatureColumns:
    """Encode the columns of `table` that are named `group.feature`."""
    return FeatureColumns.from_frame(table.filter(like="."))


@dataclass(frozen=True)
class Classifier:
    """`stages` maps names to rule lists with boolean labels.

    A single classifier has one stage, named after `task`. A sequential one (section 4.4 of the
    paper) has `IF_UNIQUE` and `IF_NOT_UNIQUE`, and `unique` unless it routes by gold labels.
    """

    system: str
    task: str
    stages: dict[str, list[Rule]]

    def __post_init__(self) -> None:
        if self.task not in self.stages and not {IF_UNIQUE, IF_NOT_UNIQUE} <= set(self.stages):
            raise ValueError(f"the stages {list(self.stages)} do not predict {self.task}")

    @property
    def uses_gold_unique(self) -> bool:
        return IF_UNIQUE in self.stages and "unique" not in self.stages

    def predict(
        self, features: FeatureColumns, gold_unique: np.ndarray | None = None
    ) -> np.ndarray:
        """Return a boolean for each row. `gold_unique` (row,) is read if `uses_gold_unique`."""
        labels = {name: predict_labels(rules, features) for name, rules in self.stages.items()}
        if self.task in labels:
            return labels[self.task]
        is_unique = labels.get("unique", gold_unique)
        if is_unique is None:
            raise ValueError(f"the system {self.system} needs gold_unique")
        return np.where(is_unique, labels[IF_UNIQUE], labels[IF_NOT_UNIQUE])

    def __str__(self) -> str:
        return "\n\n".join(
            "\n".join([f"# {self.system}: {name}", *map(str, rules)])
            for name, rules in self.stages.items()
        )

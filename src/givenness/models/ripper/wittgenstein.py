"""The RIPPER of the wittgenstein package, for comparison. It has no loss ratio."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from givenness.models.ripper.binning import BinnedColumn, bin_column
from givenness.models.ripper.bitsets import TrainingSet
from givenness.models.ripper.rule_lists import Condition, Rule, match_rules

BIN_COUNT = 10  # wittgenstein's default for a numeric column.


@dataclass(frozen=True)
class WittgensteinLearner:
    """Learns rules for the rarer of two classes, and returns them in the form of ours.

    wittgenstein tests only for equality, so numeric columns are binned at their deciles.
    """

    passes: int = 2
    random_state: int = 0

    def learn_rules(self, data: TrainingSet) -> list[Rule]:
        from wittgenstein import RIPPER  # Only this learner needs the import time.

        if len(data.classes) != 2:
            raise ValueError(f"wittgenstein needs exactly 2 classes, got {len(data.classes)}")
        sizes = [rows.bit_count() for rows in data.class_rows]
        rare, frequent = data.classes[np.argsort(sizes, kind="stable")]
        columns = {
            name: bin_column(column, BIN_COUNT - 1)
            for name, column in data.features.columns.items()
        }
        frame = pd.DataFrame({name: column.bins for name, column in columns.items()})
        model = RIPPER(k=self.passes, random_state=self.random_state)
        with warnings.catch_warnings(action="ignore"):  # It warns about every constant column.
            model.fit(frame.astype(str).astype(object), data.y == rare, pos_class=True)
        rules = []
        for rule in model.ruleset_.rules:
            conditions = [
                condition
                for test in rule.conds
                for condition in _describe_bin(test.feature, columns[test.feature], int(test.val))
            ]
            rules.append(Rule(tuple(conditions), rare))
        return _count_coverage([*rules, Rule((), frequent)], data)


def _describe_bin(feature: str, column: BinnedColumn, index: int) -> list[Condition]:
    """Return the conditions that hold for exactly the values in bin `index`."""
    operands = column.operands
    if index > len(operands):
        return [Condition(feature, "is missing")]
    if column.is_nominal and index < len(operands):
        return [Condition(feature, "=", operands[index])]
    if column.is_nominal:
        return [Condition(feature, "≠", operand) for operand in operands]
    lower = [Condition(feature, ">", operand) for operand in operands[:index][-1:]]
    upper = [Condition(feature, "≤", operand) for operand in operands[index : index + 1]]
    return lower + upper or [Condition(feature, "is known")]


def _count_coverage(rules: list[Rule], data: TrainingSet) -> list[Rule]:
    matches, counted = match_rules(rules, data.features), []
    for index, rule in enumerate(rules):
        is_correct = data.y[matches == index] == rule.label
        correct_count, error_count = int(is_correct.sum()), int((~is_correct).sum())
        counted.append(replace(rule, correct_count=correct_count, error_count=error_count))
    return counted

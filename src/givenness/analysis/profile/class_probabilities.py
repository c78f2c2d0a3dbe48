"""The probability of every class of a task, from the probability columns of a mention table."""

import numpy as np
import pandas as pd

from givenness.analysis.filters import parse_numbers
from givenness.analysis.mention_table import INFSTAT_CLASSES, TASK_LABELS, format_levels
from givenness.tasks import BINARY

PROBABILITY_COLUMNS = [f"p_{task}" for task in TASK_LABELS if task != "infstat_class"]


def compute_class_probabilities(mentions: pd.DataFrame, task: str) -> pd.DataFrame:
    """Return a column for each label of `task`. Without probabilities, a label is certain.

    The values are approximate: an error in them widens a corrected interval, but adds no bias.
    """
    if task == "infstat_class":
        infstats = compute_class_probabilities(mentions, "infstat")
        return infstats.T.groupby(lambda label: INFSTAT_CLASSES[label[:3]]).sum().T
    levels, labels = format_levels(mentions[task]), TASK_LABELS[task]
    if labels == BINARY:
        p_true = _get_probabilities(mentions, task, levels == "true")
        return pd.DataFrame({"true": p_true, "false": 1 - p_true})
    p_label = _get_probabilities(mentions, task, 1)
    table = pd.DataFrame({label: p_label.where(levels == label, 0) for label in labels})
    # Where the label is not a given one, the chains still have a probability for that.
    p_given = np.minimum(1 - p_label, 1 - _get_probabilities(mentions, "discourse_new", 1))
    if task == "infstat":
        is_given = levels.str.startswith("giv")
        for label in ("giv:act", "giv:inact"):
            table[label] += p_given.where(~is_given, 0) / 2
        del table["new"]
        table["acc:inf"] = _get_probabilities(mentions, "bridging", table["acc:inf"])
        table["new"] = (1 - table.sum(axis=1)).clip(0)
    elif task == "type":
        table["old"] += p_given.where(levels != "old", 0)
        remainder = (1 - table.sum(axis=1)) / np.where(levels == "old", 2, 1)
        for label in ("med", "new"):
            table[label] += remainder.where(levels != label, 0)
    return table


def _get_probabilities(mentions: pd.DataFrame, task: str, default: pd.Series | int) -> pd.Series:
    defaults = pd.Series(default, mentions.index, float)
    column = f"p_{task}"
    return parse_numbers(mentions[column]).fillna(defaults) if column in mentions else defaults

"""Chooses the labels that a mention's position in its chain permits."""

from functools import cache

import numpy as np

from givenness.neural.model_file import ModelMetadata
from givenness.neural.outputs import TASK_LABELS
from givenness.tasks import INFSTATS, SUBTYPES

LATER_ONLY_SUBTYPES = ("old/identity", "old/event", "old/relative")
_ANY_POSITION_SUBTYPES = ("old/general", "old/generic", "old/ident_generic", "med/bound")
# The labels of first and of later mentions. The first of each is permitted even if not learned.
_FIRST_LABELS = {
    "subtype": ("new", *(label for label in SUBTYPES if label not in LATER_ONLY_SUBTYPES)),
    "infstat": ("new", "acc:inf", "acc:com", "acc:aggr"),
}
_LATER_LABELS = {
    "subtype": ("old/identity", "old/event", *_ANY_POSITION_SUBTYPES),
    "infstat": ("giv:act", "giv:inact", "acc:com"),
}


def choose_labels(
    distribution: np.ndarray, task: str, p_new: np.ndarray, metadata: ModelMetadata
) -> tuple[np.ndarray, np.ndarray]:
    """Return the label index of each mention, and `distribution` made consistent with `p_new`.

    `distribution` has the shape (mentions, labels). A mention with `p_new` of at least 0.5 gets a
    label of a first mention.
    """
    learned = _get_learned_labels(task, metadata)
    conditionals = []
    for labels in (_FIRST_LABELS[task], _LATER_LABELS[task]):
        masked = distribution.clip(1e-30) * _get_label_mask(task, labels, learned)
        conditionals.append(masked / masked.sum(1, keepdims=True))
    first, later = conditionals
    p_new = p_new[:, None]
    offsets = metadata.calibration.label_offsets
    boosts = np.exp([offsets.get(label, 0.0) for label in TASK_LABELS[task]])
    indices = (np.where(p_new >= 0.5, first, later) * boosts).argmax(1)
    return indices, p_new * first + (1 - p_new) * later


def set_inferable_share(
    distribution: np.ndarray, p_bridging: np.ndarray, metadata: ModelMetadata
) -> np.ndarray:
    """Return the `distribution` of `infstat` in which a first mention is `acc:inf` at `p_bridging`."""
    column, learned = INFSTATS.index("acc:inf"), _get_learned_labels("infstat", metadata)
    distribution = distribution.clip(1e-30)
    distribution[:, column] = 0
    others = distribution @ _get_label_mask("infstat", _FIRST_LABELS["infstat"], learned)
    distribution[:, column] = others * p_bridging / (1 - p_bridging).clip(1e-9)
    return distribution


def mark_personal_names_unique(distributions: dict[str, np.ndarray]) -> np.ndarray:
    """Return the distribution of `unique`, given that a person's name is unique by definition.

    The head of `unique` has few labels to learn from, and misses such names in short texts.
    """
    p_name = distributions["form"][:, TASK_LABELS["form"].index("name")]
    p_person = distributions["entity_type"][:, TASK_LABELS["entity_type"].index("person")]
    p_not_unique = distributions["unique"][:, 1] * (1 - p_name * p_person)
    return np.column_stack([1 - p_not_unique, p_not_unique])


def _get_learned_labels(task: str, metadata: ModelMetadata) -> tuple[str, ...]:
    """`bridging` is the same decision as `acc:inf`, so learning one is learning the other."""
    has_bridging = task == "infstat" and bool(metadata.learned_labels.get("bridging"))
    return (*metadata.learned_labels[task], *["acc:inf"] * has_bridging)


@cache
def _get_label_mask(task: str, labels: tuple[str, ...], learned: tuple[str, ...]) -> np.ndarray:
    return np.isin(TASK_LABELS[task], [labels[0], *set(labels) & set(learned)])

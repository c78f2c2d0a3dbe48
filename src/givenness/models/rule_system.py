"""The rule-based system, its ablations, and the map from its subtypes to the other tasks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from givenness.features.inputs import FeatureInputs
from givenness.features.phrase_context import Context
from givenness.features.rules import find_first_match
from givenness.models.dataset import get_usable_sources
from givenness.models.prediction import build_predictions
from givenness.tasks import BRIDGING_SUBTYPES, get_given_infstat, get_type

# Each ablation overrides fields of the context.
ABLATIONS: dict[str, dict[str, Any]] = {
    "rules:no_memorisation": {"remembered": ""},
    "rules:no_part_whole": {"whole": ""},
    "rules:no_cue_words": {"use_cue_words": False},
    "rules:no_framenet": {"frame": ""},
    "rules:no_wordnet": {"value_word": "", "shared_hypernym": ""},
}


def predict_rules(
    dataset: pd.DataFrame,
    inputs: FeatureInputs,
    ablations: Mapping[str, Mapping[str, Any]] = ABLATIONS,
) -> Iterator[pd.DataFrame]:
    """Yield the predictions of `rules` and `ablations`. `dataset` has a row for each input phrase.

    Ablations predict `subtype` only, unless `dataset` has no subtypes to score them on.
    """
    frequent_labels = inputs.get_most_frequent_labels("subtype")
    for coref in get_usable_sources(dataset, inputs.coref_sources):
        contexts = [
            replace(context, remembered=label)
            for context, label in zip(inputs.get_contexts(coref), frequent_labels, strict=True)
        ]
        for system, overrides in {"rules": {}, **ablations}.items():
            matches = [
                find_first_match(inputs.rule_order, phrase, _override_fields(context, overrides))
                for phrase, context in zip(inputs.phrases, contexts, strict=True)
            ]
            subtypes = [match.subtype for match in matches]
            labels = {"subtype": subtypes}
            if not overrides or dataset.subtype.isna().all():
                labels["type"] = list(map(get_type, subtypes))
                labels["infstat"] = list(map(convert_to_infstat, subtypes, contexts, strict=True))
            for task, predicted in labels.items():
                yield build_predictions(dataset, task, system, coref, predicted).assign(
                    rule=[match.rule for match in matches],
                    evidence=[match.evidence for match in matches],
                )


def convert_to_infstat(subtype: str, context: Context) -> str:
    """Map a predicted `subtype` to GUM's scheme, as docs/reference/rahman-ng.md tabulates."""
    if get_type(subtype) != "old":
        return "acc:inf" if subtype in BRIDGING_SUBTYPES else "new"
    if context.distance is not None:
        return get_given_infstat(context.distance)
    if subtype == "old/identity" and context.same_string is not None:
        return get_given_infstat(context.same_string)
    return "giv:act" if subtype in ("old/event", "old/relative") else "acc:com"


def _override_fields(context: Context, overrides: Mapping[str, Any]) -> Context:
    is_affected = any(getattr(context, name) != value for name, value in overrides.items())
    return replace(context, **overrides) if is_affected else context

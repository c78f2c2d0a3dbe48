"""The figures and findings of Rahman and Ng (2012)."""

import math
from collections.abc import Iterator

from givenness.report.blocks import format_number
from givenness.report.papers.finding import Finding
from givenness.report.report_context import ReportContext

# For each subtype: its share of their test set (Table 1), then F for the rules and for the SVM,
# each with gold and with automatic chains (Table 3).
SUBTYPE_FIGURES = {
    "old/identity": (15.8, 77.8, 58.7, 84.0, 69.5),
    "old/event": (3.6, 66.7, 53.8, 92.8, 4.5),
    "old/general": (14.2, 82.3, 77.6, 95.6, 90.2),
    "old/generic": (5.4, 55.5, 39.5, 81.3, 54.5),
    "old/ident_generic": (5.1, 59.9, 35.7, 69.1, 46.0),
    "old/relative": (2.4, 61.3, 59.0, 76.7, 54.4),
    "med/general": (4.1, 23.8, 23.6, 89.4, 77.7),
    "med/bound": (0.9, 30.1, 30.1, 36.9, 5.1),
    "med/part": (1.5, 32.7, 32.7, 83.3, 83.3),
    "med/situation": (3.1, 44.6, 44.6, 79.7, 80.2),
    "med/event": (0.8, 18.9, 18.9, 63.3, 63.3),
    "med/set": (22.3, 70.8, 67.4, 89.1, 87.2),
    "med/poss": (2.8, 65.6, 65.6, 92.8, 93.9),
    "med/func_value": (0.4, 77.6, 77.6, 87.0, 87.0),
    "med/aggregation": (1.5, 49.9, 49.6, 78.6, 88.6),
    "new": (16.2, 57.0, 56.7, 87.4, 86.9),
}
# Subtype accuracy with gold and with automatic chains (Tables 3 to 6).
ACCURACY: dict[str, tuple[float, float]] = {
    "rules": (66.0, 57.4),
    "rules:no_memorisation": (62.6, 52.0),
    "rules:no_part_whole": (64.2, 56.6),
    "rules:no_cue_words": (63.8, 54.0),
    "svm:paper": (86.4, 78.7),
    "svm:paper_no_rule_predictions": (77.5, 70.0),
    "svm:paper_no_markable_predictions": (72.4, 64.7),
    "svm:paper_no_rule_conditions": (81.1, 71.0),
    "svm:paper_no_unigrams": (74.4, 58.6),
    "svm:paper_no_markables": (83.2, 75.5),
    "svm:only_rule_predictions": (49.1, 45.2),
    "svm:only_markable_predictions": (39.7, 39.7),
    "svm:only_rule_conditions": (58.1, 28.9),
    "svm:only_unigrams": (56.8, 56.8),
    "svm:only_markables": (10.4, 10.4),
}
# F for old, med and new, then accuracy (Table 7).
TYPE_FIGURES: dict[str, tuple[float, ...]] = {
    "svm:lexico_syntactic": (94.6, 79.2, 46.7, 82.9),
    "svm:paper": (95.1, 89.5, 87.2, 91.7),
}


def check_findings(context: ReportContext) -> Iterator[Finding]:
    """Judge each finding on test by the paper's own standard, an uncorrected paired t-test."""

    def check_gain(
        claim: str, published_gain: float, experiment: str, sign: int, **where: str
    ) -> Iterator[Finding]:
        where = {"task": "subtype", "coref": "auto", "protocol": "test"} | where
        gain = sign * context.metrics.get_value(experiment, "difference", **where)
        p = context.metrics.get_value(experiment, "p", **where)
        if not math.isnan(gain):
            holds = gain > 0 and p < context.run.alpha
            published = f"{format_number(published_gain, 'signed')} points"
            yield Finding(claim, holds, context.describe_difference(gain, p), published)

    auto_accuracy = {system: auto for system, (_, auto) in ACCURACY.items()}
    claim, gain = "Their SVM beats the rules.", auto_accuracy["svm:paper"] - auto_accuracy["rules"]
    yield from check_gain(claim, gain, "rivals", 1, system="svm:paper", against="rules")
    for system, name in (("rules", "the rules"), ("svm:paper", "their SVM")):
        claim, gain = f"Gold chains help {name}.", ACCURACY[system][0] - auto_accuracy[system]
        yield from check_gain(claim, gain, "chains", 1, system=system, coref="gold")
    for system in ACCURACY:
        family, is_ablation, part = system.replace("_", " ").partition("no ")
        part = part.replace("part whole", "part-whole knowledge")
        if is_ablation and family == "rules:":
            claim = f"The rules gain from {part}."
            gain = auto_accuracy["rules"] - auto_accuracy[system]
            yield from check_gain(claim, gain, "rules_ablation", -1, system=system)
        elif is_ablation:
            claim = f"Their SVM gains from {part}."
            gain = auto_accuracy["svm:paper"] - auto_accuracy[system]
            yield from check_gain(claim, gain, "paper_ablation", -1, system=system)
    claim = "On three types, their features beat the lexico-syntactic ones."
    gain = TYPE_FIGURES["svm:paper"][-1] - TYPE_FIGURES["svm:lexico_syntactic"][-1]
    where = {"task": "type", "system": "svm:lexico_syntactic", "against": "svm:paper"}
    yield from check_gain(claim, gain, "types", -1, **where)
    yield from _check_group_ranking(context)


def _check_group_ranking(context: ReportContext) -> Iterator[Finding]:
    accuracies = {
        system.removeprefix("svm:only_"): context.get_score("accuracy", "subtype", system)
        for system in ACCURACY
        if system.startswith("svm:only_")
    }
    if not any(map(math.isnan, accuracies.values())):
        weakest, *_, strongest = sorted(accuracies, key=accuracies.__getitem__)
        for expected, rank, group in (
            ("unigrams", "strongest", strongest),
            ("markables", "weakest", weakest),
        ):
            claim = f"Alone, {expected} are the {rank} group."
            evidence = f"{group}, with accuracy {format_number(accuracies[group])}"
            published = f"{expected}, with accuracy {ACCURACY[f'svm:only_{expected}'][1]}"
            yield Finding(claim, group == expected, evidence, published)

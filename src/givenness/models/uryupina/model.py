"""Stored RIPPER models: JSON that spells out each rule, with a plain-text listing beside it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from givenness.errors import GivennessError, InputError
from givenness.files import write_atomically
from givenness.models.ripper.rule_lists import Condition, Rule
from givenness.models.storage import ModelFile, Provenance, read_model_file, write_model_file
from givenness.models.uryupina.classifier import Classifier, encode_features
from givenness.tables import MENTION_KEY

KIND = "ripper"
CONDITION = re.compile(r"(\S+) (?:(is missing|is known)|([=≠≤>]) (.*))", re.DOTALL)


@dataclass(frozen=True)
class RipperModel:
    classifiers: list[Classifier]
    provenance: Provenance

    def get_classifier(self, system: str, task: str = "discourse_new") -> Classifier | None:
        matches = (c for c in self.classifiers if (c.system, c.task) == (system, task))
        return next(matches, None)

    def predict(self, table: pd.DataFrame) -> pd.DataFrame:
        """Label each row of the feature `table` with the main systems.

        Returns `MENTION_KEY`, `discourse_new` and, if the model has learned it, `unique`.
        """
        discourse_new = self.get_classifier("ripper_sequential") or self.get_classifier("ripper")
        if discourse_new is None:
            raise GivennessError(
                f"the train split of '{self.provenance.corpus}' has no coreference chains, "
                "so RIPPER has not learned discourse_new"
            )
        features = encode_features(table)
        classifiers = filter(None, (discourse_new, self.get_classifier("ripper", "unique")))
        return table[MENTION_KEY].assign(**{c.task: c.predict(features) for c in classifiers})

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.classifiers))


def save_ripper(path: str | Path, model: RipperModel) -> None:
    """Write `model` to `path`, a `.json` file, and its listing beside it as `.txt`."""
    classifiers = [
        {
            "system": classifier.system,
            "task": classifier.task,
            "stages": {
                name: list(map(_serialise_rule, rules)) for name, rules in classifier.stages.items()
            },
        }
        for classifier in model.classifiers
    ]
    write_model_file(path, ModelFile(KIND, {"classifiers": classifiers}, model.provenance))
    with write_atomically(Path(path).with_suffix(".txt")) as temporary:
        temporary.write_text(f"{model}\n", encoding="utf-8")


def load_ripper(path: str | Path) -> RipperModel:
    """Read the model at `path`, such as `results/gum/models/ripper.json`."""
    stored = read_model_file(path, KIND)
    try:
        classifiers = [
            Classifier(
                entry["system"],
                entry["task"],
                {name: _parse_rules(rules) for name, rules in entry["stages"].items()},
            )
            for entry in stored.parameters["classifiers"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(path, None, f"invalid RIPPER model: {error!r}") from None
    return RipperModel(classifiers, stored.provenance)


def _serialise_rule(rule: Rule) -> dict[str, Any]:
    conditions = [
        f"{c.feature} {c.operator}" + ("" if c.value is None else f" {c.value}")  # Not rounded.
        for c in rule.conditions
    ]
    counts = {"correct_count": rule.correct_count, "error_count": rule.error_count}
    return {"if": conditions, "then": bool(rule.label)} | counts


def _parse_rules(entries: list[dict[str, Any]]) -> list[Rule]:
    if not entries or entries[-1]["if"]:
        raise ValueError("the last rule of a stage must have no condition")
    if not all(isinstance(entry["then"], bool) for entry in entries):
        raise ValueError("`then` must be true or false")
    return [
        Rule(
            tuple(map(_parse_condition, entry["if"])),
            entry["then"],
            entry["correct_count"],
            entry["error_count"],
        )
        for entry in entries
    ]


def _parse_condition(text: str) -> Condition:
    if not (match := CONDITION.fullmatch(text)):
        raise ValueError(f"expected a feature, an operator and a value, got {text!r}")
    feature, unary, binary, value = match.groups()
    return Condition(feature, unary or binary, float(value) if binary in ("≤", ">") else value)

"""The settings of training. Their meanings and defaults stand in config.yaml."""

from dataclasses import dataclass
from typing import Any, get_type_hints


@dataclass(frozen=True)
class Architecture:
    encoder: str
    layers: int
    frozen_layers: int
    window_size: int
    context_size: int
    linker_width: int = 1


@dataclass(frozen=True)
class TrainingConfig:
    rank: int | None  # Of the LoRA adapters; None trains every weight of the upper layers.
    epochs: int
    batch_words: int
    learning_rate: float
    encoder_rate_factor: float
    dropout: float
    generated_share: float  # Generated words for each word of the main source.
    seed: int
    device: str
    replay_share: float = 0  # Likewise for teacher-labelled words, when tuning on gold labels.
    fiction_share: float = 0
    head_dropout: float | None = None  # None for `dropout`.
    token_dropout: float = 0
    label_smoothing: float = 0


def select_fields[Settings](kind: type[Settings], values: dict[str, Any]) -> Settings:
    """Build the dataclass `kind` from those `values` that name one of its fields."""
    return kind(**{name: values[name] for name in values.keys() & get_type_hints(kind)})

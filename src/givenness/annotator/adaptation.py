"""Adapts a model to corrected documents, and cross-validates the gain."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import torch

from givenness.corpora.document import Annotated
from givenness.errors import GivennessError
from givenness.labels.gold import add_type_labels, extract_corpus_labels
from givenness.neural.decoding.decoder import Decoder
from givenness.neural.mention_rows import keep_spans_only
from givenness.neural.model_file import Model
from givenness.neural.training.adaptation_examples import build_adaptation_examples
from givenness.neural.training.gold_examples import build_generated_examples
from givenness.neural.training.hyperparameters import TrainingConfig
from givenness.neural.training.stages import (
    TrainingModel,
    TrainingRun,
    build_scorer,
    export_training_model,
    fit_on_gold,
    load_training_model,
)
from givenness.tasks import LABELS, format_boolean

SCHEDULE = TrainingConfig(
    rank=8,
    epochs=2,
    batch_words=800,
    learning_rate=2e-4,
    encoder_rate_factor=2,
    dropout=0.1,
    generated_share=0.1,
    seed=0,
    device="cpu",
)
GENERATED_DOCUMENT_COUNT = 500

type Outcomes = dict[str, list[bool]]  # By task, whether each checked label was predicted.


@dataclass
class Adaptation:
    """`before` and `after` are empty if there was no cross-validation."""

    model: Model
    before: Outcomes
    after: Outcomes


def adapt_model(
    model: Model,
    corpus: list[Annotated],
    encoder: Path | None,
    fold_count: int,
    epochs: int | None,
    threads: int,
    report_progress: Callable[[str], object] = lambda message: None,
) -> Adaptation:
    """Tune `model` on the checked mentions of `corpus`, after `fold_count` held-out trials.

    Folds are sets of documents. With fewer than two, there is no cross-validation.
    """
    corpus = [annotated for annotated in corpus if any(a.checked for a in annotated.annotations)]
    if not corpus:
        raise GivennessError(
            "no mention is checked; mark the reviewed rows in the column `checked`"
        )
    torch.set_num_threads(threads)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    schedule = replace(SCHEDULE, epochs=epochs or SCHEDULE.epochs, device=device)
    generated = list(build_generated_examples(GENERATED_DOCUMENT_COUNT, seed=0))
    run = TrainingRun("adaptation", schedule, generated, version("givenness"))
    original = load_training_model(model, encoder)
    scorer = build_scorer(original, device)
    examples = [list(build_adaptation_examples(scorer, annotated)) for annotated in corpus]

    def fit_documents(indices: np.ndarray) -> TrainingModel:
        trainable = load_training_model(model, encoder)
        fit_on_gold(trainable, run, [example for index in indices for example in examples[index]])
        return trainable

    before: Outcomes = {}
    after: Outcomes = {}
    fold_count = min(fold_count, len(corpus))
    for fold in range(fold_count if fold_count > 1 else 0):
        report_progress(f"cross-validating: fold {fold + 1} of {fold_count}")
        trainable = fit_documents(np.flatnonzero(np.arange(len(corpus)) % fold_count != fold))
        for annotated in corpus[fold::fold_count]:
            record_outcomes(original, annotated, before)
            record_outcomes(trainable, annotated, after)
    report_progress(f"training on all {len(corpus)} documents")
    trainable = fit_documents(np.arange(len(corpus)))
    # A few documents would give the 8-bit encoder too narrow ranges, so it keeps its own.
    ranges = {name: t for name, t in model.tensors.items() if name.endswith(".input_range")}
    return Adaptation(export_training_model(trainable, ranges), before, after)


def record_outcomes(trainable: TrainingModel, annotated: Annotated, outcomes: Outcomes) -> None:
    """Append to `outcomes` whether `trainable` predicts each checked label, given the spans."""
    scorer = build_scorer(trainable, str(trainable.network.device))
    (scores,) = scorer.score_documents([keep_spans_only(annotated.document)], use_gold_spans=True)
    mentions = {(m.start, m.end): m for m in Decoder(trainable.metadata).decode(scores)}
    for label in add_type_labels(extract_corpus_labels(annotated.annotations, "human")):
        if label.task in LABELS:
            value = getattr(mentions[label.start, label.end], label.task)
            predicted = format_boolean(value) if isinstance(value, bool) else value
            outcomes.setdefault(label.task, []).append(predicted == label.label)


def format_scores(adaptation: Adaptation) -> str:
    """Return a table of each task's cross-validated accuracy and errors."""
    lines = [f"{'task':14} {'labels':>7} {'before':>7} {'after':>7}  errors"]
    for task, before in adaptation.before.items():
        after = adaptation.after[task]
        lines.append(
            f"{task:14} {len(before):7} {np.mean(before):7.1%} {np.mean(after):7.1%}  "
            f"{before.count(False)} to {after.count(False)}"
        )
    return "\n".join(lines)

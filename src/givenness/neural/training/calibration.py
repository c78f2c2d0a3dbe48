"""Fits temperatures, weights, offsets and thresholds to a model's scores on the dev split."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_expit, log_softmax, logsumexp

from givenness.neural.decoding.decoder import Decoder
from givenness.neural.decoding.label_choice import choose_labels
from givenness.neural.decoding.probabilities import collect_bridging_logits, collect_new_logits
from givenness.neural.model_file import Calibration, ModelMetadata
from givenness.neural.outputs import TASK_COLUMNS, TASK_LABELS
from givenness.neural.scoring import DocumentScorer, DocumentScores, LinkScores, batch_documents
from givenness.neural.thresholds import compute_precision_curve
from givenness.neural.training.examples import Example
from givenness.neural.training.teacher_examples import link_example

MAX_RARE_SHARE, MIN_RARE_COUNT = 0.15, 5  # The labels that get an offset.
OFFSETS = sorted(np.arange(-40, 61) / 20, key=abs)
OFFSET_ROUNDS = 2
PRIOR_STRENGTH = 10


def calibrate_model(scorer: DocumentScorer, dev: Sequence[Example]) -> Calibration:
    """Return the calibration of the model that `scorer` runs."""
    all_scores = list(_score_examples(scorer, dev))
    calibration = Calibration({"mention": _fit_mention_temperature(all_scores, dev)})
    metadata = replace(scorer.metadata, calibration=calibration)
    parts = zip(*(scores.links for scores in all_scores), strict=True)
    links = LinkScores(*map(np.concatenate, parts))
    targets = np.concatenate([example.label_probabilities for example in dev]).astype(float)
    gold = {task: targets[:, columns] for task, columns in TASK_COLUMNS.items()}
    for task, columns in TASK_COLUMNS.items():
        calibration.temperatures[task] = _fit_temperature(
            links.label_logits[:, columns], gold[task] > 0
        )
    for task in ("antecedent", "anchor"):
        is_correct = [
            _match_entities(
                getattr(scores.links, f"{task}s"), getattr(example, f"{task}s"), example
            )
            for scores, example in zip(all_scores, dev, strict=True)
        ]
        logits = np.log(getattr(links, f"{task}_weights").clip(1e-30))
        calibration.temperatures[task] = _fit_temperature(logits, np.concatenate(is_correct))
    learned = metadata.learned_labels
    is_new = np.concatenate([example.p_antecedent for example in dev]) == 0
    is_trained = [bool(learned["discourse_new"]), True, bool(learned["infstat"])]
    calibration.discourse_new_weights = _fit_weights(collect_new_logits(links), is_new, is_trained)
    is_bridging, has_bridging_label = gold["bridging"][:, 0] > 0, gold["bridging"].any(1)
    logits, rows = collect_bridging_logits(links), has_bridging_label & is_new
    calibration.bridging_weights = _fit_weights(logits[rows], is_bridging[rows], [True, True])
    distributions = _decode_distributions(all_scores, metadata)
    p_new = distributions["discourse_new"][:, 0]
    calibration.precision_curve = compute_precision_curve(np.floor(p_new * 1e4) / 1e4, is_new)
    for task in ("infstat", "subtype"):
        if (rows := gold[task].any(1)).any():
            _fit_offsets(task, distributions[task][rows], p_new[rows], gold[task][rows], metadata)
    return calibration


def _score_examples(scorer: DocumentScorer, dev: Sequence[Example]) -> Iterator[DocumentScores]:
    """The links are those of the gold spans, and the plausible spans are the detector's own."""
    documents = batch_documents(example.document for example in dev)
    detections = (pair for batch in documents for pair in scorer.detect_documents(batch, False))
    for (words, detected), example in zip(detections, dev, strict=True):
        assert detected is not None
        yield link_example(scorer, words, detected, example)


def _decode_distributions(
    all_scores: list[DocumentScores], metadata: ModelMetadata
) -> dict[str, np.ndarray]:
    decoders = [Decoder(metadata) for _ in all_scores]
    for decoder, scores in zip(decoders, all_scores, strict=True):
        decoder.decode(scores)
    return {task: np.concatenate([d.distributions[task] for d in decoders]) for task in TASK_LABELS}


def _match_entities(rows: np.ndarray, gold_rows: np.ndarray, example: Example) -> np.ndarray:
    gold = gold_rows[:, :1]
    return (rows >= 0) & (gold >= 0) & (example.entities[rows] == example.entities[gold])


def _fit_mention_temperature(all_scores: list[DocumentScores], dev: Sequence[Example]) -> float:
    logits, is_mention = [], []
    for scores, example in zip(all_scores, dev, strict=True):
        detected = scores.detected
        gold_spans = set(map(tuple, example.detection_spans.tolist()))
        logits += detected.plausible_logits.tolist()
        is_mention += [tuple(span) in gold_spans for span in detected.plausible_spans.tolist()]
    is_correct = np.column_stack([is_mention, np.logical_not(is_mention)]).astype(bool)
    return _fit_temperature(np.column_stack([logits, np.zeros(len(logits))]), is_correct)


def _fit_temperature(logits: np.ndarray, is_correct: np.ndarray) -> float:
    """Both arrays are (rows, choices). Rows with no correct choice are ignored."""
    rows = is_correct.any(1)

    def compute_loss(temperature: float) -> float:
        log_probabilities = log_softmax(logits[rows].astype(float) / temperature, 1)
        return -logsumexp(np.where(is_correct[rows], log_probabilities, -np.inf), 1).sum()

    return float(minimize_scalar(compute_loss, bounds=(0.5, 5)).x) if rows.any() else 1.0


def _fit_weights(logits: np.ndarray, gold: np.ndarray, is_trained: list[bool]) -> list[float]:
    """Logistic regression, regularized towards a plain mean, which matters on a small dev split.

    The last column of `logits` is the intercept's. Columns that are not trained get no weight.
    """
    mask = np.array([*is_trained, True])
    prior = np.append(mask[:-1] / sum(is_trained), 0)

    def compute_loss(weights: np.ndarray) -> float:
        margins = np.where(gold, 1, -1) * (logits @ (weights * mask))
        return -log_expit(margins).sum() + PRIOR_STRENGTH * ((weights - prior) ** 2).sum()

    return (minimize(compute_loss, prior).x * mask).tolist()


def _fit_offsets(
    task: str,
    distribution: np.ndarray,
    p_new: np.ndarray,
    gold: np.ndarray,
    metadata: ModelMetadata,
) -> None:
    """Offset each rare label of `task`, so that it is predicted as often as it occurs."""
    offsets, gold_counts = metadata.calibration.label_offsets, gold.sum(0)

    def count_excess(index: int, offset: float) -> float:
        offsets[TASK_LABELS[task][index]] = offset
        predicted, _ = choose_labels(distribution, task, p_new, metadata)
        return abs(np.count_nonzero(predicted == index) - gold_counts[index])

    for index, label in list(enumerate(TASK_LABELS[task])) * OFFSET_ROUNDS:
        # The distance to the antecedent decides among the labels `giv:*`.
        if MIN_RARE_COUNT <= gold_counts[index] < MAX_RARE_SHARE * len(gold) and label[:3] != "giv":
            offsets[label] = float(min(OFFSETS, key=partial(count_excess, index)))

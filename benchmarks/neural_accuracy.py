"""Scores a neural model on GUM, with no gold chains.

python benchmarks/neural_accuracy.py results/gum [--model accurate] [--split dev] [--genres A B]

The directory is that of a workflow run, which holds the documents and their gold labels.
"""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, precision_recall_curve

from givenness.corpora.document import Annotation, Document
from givenness.evaluation.agreement import score_matches
from givenness.evaluation.bridging import BridgingLink, score_bridging
from givenness.evaluation.coreference import CoreferenceScore, build_clusters, score_coreference
from givenness.labels.bridging import NO_LINK
from givenness.labels.label import Label
from givenness.neural.catalog import DEFAULT_MODEL
from givenness.neural.mention_rows import keep_spans_only
from givenness.neural.prediction import MentionPrediction
from givenness.neural.predictor import Predictor
from givenness.neural.provenance import check_held_out
from givenness.phrases.attributes import compute_attributes
from givenness.tables import read_rows
from givenness.tasks import ARGUMENTS, LABELS, format_boolean

URYUPINA_RECALL = 0.846
BIN_COUNT = 10

type Key = tuple[str, int, int]
type Results = list[tuple[Document, list[MentionPrediction]]]
type Scores = dict[str, float]


def score_model(
    predict: Callable[..., Iterable],
    documents: list[Document],
    annotations: list[Annotation],
    labels: list[Label],
) -> Scores:
    results = list(predict(map(keep_spans_only, documents), use_gold_spans=True))
    return {
        **score_labels(index_mentions(results), labels),
        **score_links(results, annotations, labels),
        **score_attributes(results, annotations),
        **score_detection(index_mentions(list(predict(documents))), labels),
    }


def index_mentions(results: Results) -> dict[Key, MentionPrediction]:
    return {(document.id, m.start, m.end): m for document, mentions in results for m in mentions}


def select_labels(labels: list[Label], task: str, view: str = "main") -> dict[Key, Label]:
    return {(r.doc, r.start, r.end): r for r in labels if (r.task, r.view) == (task, view)}


def score_labels(mentions: dict[Key, MentionPrediction], labels: list[Label]) -> Scores:
    scores = {}
    for task, view in [*((task, "main") for task in LABELS), ("subtype", "model")]:
        if not (rows := select_labels(labels, task, view)):
            continue
        gold = np.array([row.label for row in rows.values()])
        values = [getattr(mentions[key], task) for key in rows]
        predicted = np.array([format_boolean(v) if isinstance(v, bool) else v for v in values])
        probabilities = np.array([getattr(mentions[key], f"p_{task}") for key in rows])
        name = task if view == "main" else f"{task} (model-labelled)"
        scores[f"{name} accuracy"] = 100 * np.mean(gold == predicted)
        events = gold == ("true" if isinstance(values[0], bool) else predicted)
        scores[f"{name} calibration error"] = compute_calibration_error(probabilities, events)
        if name in ("infstat", "subtype"):
            classes = [label for label in LABELS[task] if label in gold]
            by_class = 100 * f1_score(gold, predicted, labels=classes, average=None)
            scores[f"{task} macro F"] = by_class.mean()
            scores |= {f"{task} {label} F": f for label, f in zip(classes, by_class, strict=True)}
        if task == "infstat":
            scores["infstat three-way"] = 100 * np.mean(gold.astype("U3") == predicted.astype("U3"))
        if task == "discourse_new":
            precision, recall, _ = precision_recall_curve(events, probabilities)
            name = f"discourse_new precision at recall {URYUPINA_RECALL:.1%}"
            scores[name] = 100 * precision[recall >= URYUPINA_RECALL].max()
    return scores


def compute_calibration_error(probabilities: np.ndarray, events: np.ndarray) -> float:
    bins = np.minimum(probabilities * BIN_COUNT, BIN_COUNT - 1).astype(int)
    return 100 * abs(np.bincount(bins, probabilities - events)).sum() / len(events)


def score_links(results: Results, annotations: list[Annotation], labels: list[Label]) -> Scores:
    """GUM's chains have no relative pronouns, so they are left out of the model's too."""
    entities = {(a.doc, a.start, a.end): a.entity for a in annotations if not a.added}
    bridging_rows = select_labels(labels, "bridging")
    coreference, predicted_links = CoreferenceScore(), {}
    for document, mentions in results:
        keys = [(document.id, mention.start, mention.end) for mention in mentions]
        predicted = {
            key: m.entity for key, m in zip(keys, mentions, strict=True) if key in entities
        }
        coreference += score_coreference(
            build_clusters(predicted, map(entities.get, predicted)),
            build_clusters(predicted, predicted.values()),
        )
        for key, mention in zip(keys, mentions, strict=True):
            # A format 1 model has no task `bridging`, so its anchors stand in.
            is_anaphor = (
                mention.anchor is not None if mention.bridging is None else mention.bridging
            )
            if is_anaphor and key in bridging_rows:
                anchor = None if mention.anchor is None else keys[mention.anchor]
                predicted_links[key] = BridgingLink(anchor, mention.bridging_type)
    gold_links = {
        key: BridgingLink((row.doc, row.anchor_start, row.anchor_end), row.label)
        for key, row in bridging_rows.items()
        if row.label != NO_LINK
    }
    bridging = score_bridging(gold_links, predicted_links, entities)
    return {"CoNLL F": coreference.conll} | {f"bridging {k} F": s.f for k, s in bridging.items()}


def score_attributes(results: Results, annotations: list[Annotation]) -> Scores:
    """Against GUM's trees and entity types, for the mentions that GUM marks."""
    entity_types = {(a.doc, a.start, a.end): a.entity_type for a in annotations if not a.added}
    matches: dict[str, list[bool]] = {}
    gold_arguments, arguments = [], []
    for document, mentions in results:
        marked = [m for m in mentions if (document.id, m.start, m.end) in entity_types]
        spans = [(mention.start, mention.end) for mention in marked]
        for mention, gold in zip(marked, compute_attributes(document, spans), strict=True):
            entity_type = entity_types[document.id, mention.start, mention.end]
            gold_arguments.append(gold.argument)
            arguments.append(mention.argument or "none")
            for task, value in (gold._asdict() | {"entity_type": entity_type}).items():
                matches.setdefault(task, []).append(getattr(mention, task) == value)
    scores = {f"{task} accuracy": 100 * np.mean(values) for task, values in matches.items()}
    is_core = np.isin(gold_arguments, ["A", "S", "O"])
    for task in ("argument", "verb"):  # Most other mentions have neither.
        scores[f"{task} accuracy"] = 100 * np.mean(np.array(matches[task])[is_core])
    by_class = f1_score(gold_arguments, arguments, labels=ARGUMENTS, average=None)
    return scores | {f"argument {a} F": 100 * f for a, f in zip(ARGUMENTS, by_class, strict=True)}


def score_detection(mentions: dict[Key, MentionPrediction], labels: list[Label]) -> Scores:
    """On GUM's words and sentences. GUM marks no relative pronouns, so they are scored apart."""
    gold = {(*key, row.label[:3]) for key, row in select_labels(labels, "infstat").items()}
    relatives = {key for key, mention in mentions.items() if mention.subtype == "old/relative"}
    everything = {(*key, mention.infstat[:3]) for key, mention in mentions.items()}
    predicted = {item for item in everything if item[:3] not in relatives}
    subtypes = select_labels(labels, "subtype")
    gold_relatives = {key for key, row in subtypes.items() if row.label == "old/relative"}
    return {
        "raw span F": score_matches({i[:3] for i in gold}, {i[:3] for i in predicted}).f,
        "raw span and three-way F": score_matches(gold, predicted).f,
        "raw span and three-way F, relative pronouns as errors": score_matches(gold, everything).f,
        "raw relative pronoun F": score_matches(gold_relatives, relatives).f,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", default=DEFAULT_MODEL, help="fast, accurate or a path")
    parser.add_argument("--genres", nargs="+", help="score only these")
    options = parser.parse_args()
    shards = sorted(options.results.glob(f"shards/{options.split}-*"))
    if not shards:
        parser.error(f"{options.results} has no {options.split} shards; run the workflow first")
    documents = read_rows([shard / "documents.parquet" for shard in shards], Document)
    documents = [d for d in documents if not options.genres or d.genre in options.genres]
    ids = {document.id for document in documents}
    annotations, labels = (
        [row for row in read_rows([shard / name for shard in shards], row_type) if row.doc in ids]
        for name, row_type in (("annotations.parquet", Annotation), ("labels.parquet", Label))
    )
    predictor = Predictor(options.model)
    check_held_out(documents, predictor.metadata)
    for name, value in score_model(predictor.predict, documents, annotations, labels).items():
        print(f"{value:6.1f}  {name}")


if __name__ == "__main__":
    main()

"""Builds the examples with which a trained model is tuned on a few corrected documents."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from givenness.corpora.document import Annotated, Annotation, MentionSpan
from givenness.labels.gold import extract_corpus_labels
from givenness.neural.decoding.decoder import Decoder
from givenness.neural.inputs.spans import argsort_spans
from givenness.neural.inputs.word_table import WordTable
from givenness.neural.outputs import LABEL_COLUMNS, TASK_COLUMNS
from givenness.neural.scoring import DetectedMentions, DocumentScorer
from givenness.neural.training.examples import UNKNOWN, Example
from givenness.neural.training.gold_examples import build_corpus_examples
from givenness.neural.training.teacher_examples import build_teacher_example, link_example

_GIVEN_COLUMNS = [
    LABEL_COLUMNS[key]
    for key in (("subtype", "old/identity"), ("infstat", "giv:act"), ("infstat", "giv:inact"))
]


def build_adaptation_examples(scorer: DocumentScorer, annotated: Annotated) -> Iterator[Example]:
    """Yield two examples of `annotated`, or none if it has no mention.

    Checked mentions give the targets that they have labels for. Every other target is the
    prediction of the model that `scorer` runs, so that the model keeps what nobody corrected.

    In the second example the linker also sees the spans that only the model finds. Without it, a
    scheme that omits singletons would teach the linker that nearly every mention corefers.
    """
    ((words, detected),) = scorer.detect_documents([annotated.document], use_gold_spans=False)
    assert detected is not None
    build_example = partial(_build_example, scorer, words, detected)
    for example in build_example(annotated):
        yield example
        for extended in build_example(_add_spans(annotated, detected.spans)):
            yield replace(
                extended,
                detection_spans=example.detection_spans,
                detection_probabilities=example.detection_probabilities,
            )


def _add_spans(annotated: Annotated, spans: np.ndarray) -> Annotated:
    document = annotated.document
    annotation_by_span = {
        (start, end): Annotation(document.id, start, end, checked=False)
        for start, end in spans.tolist()
    } | {(a.start, a.end): a for a in annotated.annotations}
    unsorted = list(annotation_by_span.values())
    annotations = [unsorted[index] for index in argsort_spans(np.array(list(annotation_by_span)))]
    mentions = [MentionSpan(a.start, a.end, a.added) for a in annotations]
    return Annotated(replace(document, mentions=mentions), annotations)


def _build_example(
    scorer: DocumentScorer, words: WordTable, detected: DetectedMentions, annotated: Annotated
) -> Iterator[Example]:
    document = annotated.document
    detected = detected.replace_spans(document.mentions)
    scores = scorer.link_mentions(words, detected)
    # Whether an unlabelled mention is a relative pronoun is the model's decision too.
    annotations = [
        replace(annotation, added=mention.subtype == "old/relative", subtype=None, infstat=None)
        if not annotation.checked
        else annotation
        for annotation, mention in zip(
            annotated.annotations, Decoder(scorer.metadata).decode(scores), strict=True
        )
    ]
    labels = extract_corpus_labels(annotations, "human")
    for gold in build_corpus_examples([document], annotations, labels):
        scores = link_example(scorer, words, detected, gold)
        predicted = build_teacher_example(document, scores, scorer.metadata)
        yield _merge_targets(gold, predicted, annotations)


def _merge_targets(gold: Example, predicted: Example, annotations: list[Annotation]) -> Example:
    linked_spans = {(a.start, a.end) for a in annotations if a.checked and a.entity is not None}
    has_link = np.array([tuple(span) in linked_spans for span in gold.spans.tolist()])
    # In a blind sample, the antecedent of a mention that is labelled as given can be unchecked.
    given_columns = gold.label_probabilities[:, _GIVEN_COLUMNS]
    is_unresolved = given_columns.any(1) & (gold.antecedents[:, 0] == UNKNOWN)
    has_link &= ~is_unresolved
    p_antecedent = np.where(has_link, gold.p_antecedent, predicted.p_antecedent)
    p_antecedent[is_unresolved & (predicted.antecedents != UNKNOWN).any(1)] = 1
    antecedents = np.where(has_link[:, None], gold.antecedents, predicted.antecedents)
    weights = np.where(has_link[:, None], gold.antecedent_weights, predicted.antecedent_weights)
    entities = np.arange(len(has_link))
    for row in np.flatnonzero(p_antecedent > 0.5):
        entities[row] = entities[antecedents[row, weights[row].argmax()]]
    labels = predicted.label_probabilities.copy()
    # The model's labels presuppose its own chain, so they are no target where that was corrected.
    gold.label_probabilities[is_unresolved, TASK_COLUMNS["discourse_new"]] = (0, 1)
    is_relinked = (p_antecedent > 0.5) != (predicted.p_antecedent > 0.5)
    for task, columns in TASK_COLUMNS.items():
        labels[is_relinked, columns] *= task not in ("subtype", "infstat", "bridging", "link")
        has_label = gold.label_probabilities[:, columns].any(1)
        labels[has_label, columns] = gold.label_probabilities[has_label, columns]
    return replace(
        gold,
        arguments=np.where(gold.arguments == UNKNOWN, predicted.arguments, gold.arguments),
        verbs=np.where(gold.arguments == UNKNOWN, predicted.verbs, gold.verbs),
        heads=predicted.heads,
        entities=entities,
        p_antecedent=p_antecedent,
        antecedents=antecedents,
        antecedent_weights=weights,
        p_anchor=predicted.p_anchor,
        anchors=predicted.anchors,
        anchor_weights=predicted.anchor_weights,
        label_probabilities=labels,
    )

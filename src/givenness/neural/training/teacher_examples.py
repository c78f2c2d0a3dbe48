"""Labels plain documents with a teacher model, for distillation."""

from collections.abc import Iterable, Iterator

import numpy as np

from givenness.corpora.document import Document, MentionSpan
from givenness.neural.decoding.decoder import Decoder
from givenness.neural.decoding.probabilities import calibrate_weights, sigmoid
from givenness.neural.inputs.word_table import WordTable
from givenness.neural.model_file import ModelMetadata
from givenness.neural.outputs import TASK_LABELS
from givenness.neural.scoring import (
    WORD_SIZE,
    DetectedMentions,
    DocumentScorer,
    DocumentScores,
    batch_documents,
)
from givenness.neural.training.examples import UNKNOWN, Example
from givenness.tasks import BRIDGING_SUBTYPES, SUBTYPES

_IS_BRIDGING_SUBTYPE = np.isin(SUBTYPES, BRIDGING_SUBTYPES)


def build_teacher_examples(
    scorer: DocumentScorer, documents: Iterable[Document]
) -> Iterator[Example]:
    """Yield an example for each of `documents` in which the teacher finds a mention."""
    for batch in batch_documents(documents):
        for document, scores in zip(batch, scorer.score_documents(batch, False), strict=True):
            if scores is not None and scores.links is not None:
                yield build_teacher_example(document, scores, scorer.metadata)


def link_example(
    scorer: DocumentScorer, words: WordTable, detected: DetectedMentions, example: Example
) -> DocumentScores:
    """Link every span of `example`, so that the rows of the scores are its rows."""
    detected = detected.replace_spans([MentionSpan(*span) for span in example.spans.tolist()])
    detected.relative_logits[:] = -np.inf
    return scorer.link_mentions(words, detected)


def build_teacher_example(
    document: Document, scores: DocumentScores, metadata: ModelMetadata
) -> Example:
    """The targets are the decoder's probabilities, so they obey the output's invariants."""
    detected, table, links = scores.detected, scores.mentions, scores.links
    assert table is not None and links is not None
    decoder = Decoder(metadata)
    mentions = decoder.decode(scores)
    relative_indices = np.flatnonzero(detected.is_relative)
    distributions = {
        task: decoder.distributions[task] * bool(metadata.learned_labels[task])
        for task in TASK_LABELS
    }
    p_bridging = distributions["bridging"][:, 0]
    distributions["bridging_type"] *= p_bridging[:, None]
    p_bridging_subtype = distributions["subtype"][:, _IS_BRIDGING_SUBTYPE].sum(1)
    antecedents = np.array([decision.antecedents for decision in decoder.decisions])
    weights = np.array([decision.weights for decision in decoder.decisions])
    temperature = metadata.calibration.temperatures.get("mention", 1)
    has_arguments = bool(metadata.learned_labels.get("argument"))
    verbs = np.arange(len(document.words)) + detected.verb_offsets
    return Example(
        document,
        relations=np.full(len(document.words), UNKNOWN),
        arguments=np.where(has_arguments, detected.arguments, UNKNOWN),
        verbs=np.where(has_arguments & (detected.arguments > 0), verbs, UNKNOWN),
        word_vectors=detected.word_vectors[:, :WORD_SIZE],  # Of an ensemble's first member.
        detection_spans=detected.plausible_spans,
        detection_probabilities=sigmoid(detected.plausible_logits / temperature),
        relatives=detected.spans[relative_indices, 0],
        relative_subtypes=np.array(
            [SUBTYPES.index(mentions[i].subtype) for i in relative_indices], int
        ),
        spans=np.column_stack([table.start, table.end]),
        heads=table.head,
        entities=np.array([decision.entity for decision in decoder.decisions]),
        p_antecedent=distributions["discourse_new"][:, 1],
        antecedents=np.where(weights > 0, antecedents, UNKNOWN),
        antecedent_weights=weights,
        p_anchor=np.maximum(p_bridging, p_bridging_subtype),
        anchors=links.anchors,
        anchor_weights=calibrate_weights(links.anchor_weights, "anchor", metadata),
        label_probabilities=np.hstack(list(distributions.values())),
    )

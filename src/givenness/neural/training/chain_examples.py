"""Builds training examples from corpora that only say which entity some mentions refer to.

Such a corpus has its own idea of a mention, so a trained model finds the spans. Only the links
between the mentions that the corpus identifies are targets.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import batched

import numpy as np

from givenness.corpora.document import Annotated, Document
from givenness.neural.inputs.candidates import LATER_COUNT, PAD_INDEX, select_candidates
from givenness.neural.inputs.spans import find_heads
from givenness.neural.outputs import TASK_COLUMNS, TASK_LABELS
from givenness.neural.scoring import DocumentScorer, DocumentScores
from givenness.neural.training.examples import UNKNOWN, Example
from givenness.neural.training.gold_examples import GoldMention, build_example

_BATCH_SIZE = 4  # Documents.
# GUM chains these to their subject, and other corpora do not.
_UNCHAINED_FUNCTIONS = [
    TASK_LABELS["phrase_function"].index(f) for f in ("predicate", "apposition")
]


def build_chain_examples(scorer: DocumentScorer, corpus: Iterable[Annotated]) -> Iterator[Example]:
    """Yield an example for each document of `corpus` in which two mentions are linked."""
    for batch in batched(corpus, _BATCH_SIZE, strict=False):
        all_scores = scorer.score_documents([item.document for item in batch], False)
        for annotated, scores in zip(batch, all_scores, strict=True):
            if scores is not None and scores.links is not None:
                entities = align_entities(annotated, scores)
                example = build_chain_example(annotated.document, scores, entities)
                if example.p_antecedent.any():
                    yield example


def align_entities(annotated: Annotated, scores: DocumentScores) -> list[str | None]:
    """Return the entity of each linked mention of `scores`, by its span or else by its head."""
    mentions, links = scores.mentions, scores.links
    assert mentions is not None and links is not None
    by_span = {(row.start, row.end): row.entity for row in annotated.annotations}
    heads = find_heads(np.array(list(by_span), int).reshape(-1, 2), scores.detected.head_scores)
    # A coordination shares its head with its first conjunct.
    head_counts = Counter([*heads.tolist(), *mentions.head.tolist()])
    by_head = {
        head: entity
        for head, entity in zip(heads.tolist(), by_span.values(), strict=True)
        if head_counts[head] == 2
    }
    functions = links.label_logits[:, TASK_COLUMNS["phrase_function"]].argmax(1)
    columns = mentions.start, mentions.end, mentions.head, np.isin(functions, _UNCHAINED_FUNCTIONS)
    return [
        None if is_unchained else by_span.get((start, end), by_head.get(head))
        for start, end, head, is_unchained in np.column_stack(columns).tolist()
    ]


def build_chain_example(
    document: Document, scores: DocumentScores, entities: list[str | None]
) -> Example:
    """`entities` has None for a mention that can belong to any entity."""
    mentions = scores.mentions
    assert mentions is not None
    rows = np.column_stack([mentions.start, mentions.end, mentions.head]).tolist()
    example = build_example(
        document,
        [GoldMention((row[0], row[1]), row[2], e) for row, e in zip(rows, entities, strict=True)],
    )
    is_known = np.array([entity is not None for entity in entities])
    candidates = select_candidates(mentions)[:, LATER_COUNT:]
    is_coreferent = example.entities[candidates] == example.entities[:, None]
    return replace(
        example,
        has_all_spans=False,
        entities=np.where(is_known, example.entities, UNKNOWN),
        # The mentions in between can be unknown, so an antecedent is often out of reach.
        p_antecedent=(is_coreferent & (candidates != PAD_INDEX)).any(1).astype(float),
    )

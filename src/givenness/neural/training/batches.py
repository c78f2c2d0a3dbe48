"""Converts examples to batches, in which documents are laid end to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from givenness.neural.inputs.candidates import LATER_COUNT, PAD_INDEX, select_candidates
from givenness.neural.inputs.mention_arrays import (
    MentionArrays,
    build_mention_table,
    select_mention_words,
)
from givenness.neural.inputs.spans import MAX_SPAN_WIDTH, enumerate_spans
from givenness.neural.inputs.windows import (
    INCREMENTAL_CONTEXT_SIZE,
    MAX_WINDOW_SIZE,
    Window,
    WindowBuilder,
)
from givenness.neural.inputs.word_table import build_word_table
from givenness.neural.network.encoder import pack_windows
from givenness.neural.network.torch_network import NetworkInput
from givenness.neural.scoring import VERB_OFFSETS
from givenness.neural.training.augmentation import augment_example
from givenness.neural.training.examples import UNKNOWN, Example

# The share of documents read as `IncrementalPredictor` reads them, and their windows in tokens.
INCREMENTAL_SHARE, INCREMENTAL_WINDOW_SIZES = 0.1, (24, 96)

type Array = Any  # From NumPy, or a tensor once the batch is on its device.


class Targets(NamedTuple):
    """The fields of `Example` for a batch, with indices that count through the batch."""

    relations: Array
    arguments: Array
    verb_columns: Array  # Indices into VERB_OFFSETS.
    vector_words: Array  # The word of each of `word_vectors`.
    word_vectors: Array
    span_probabilities: Array  # For each of `NetworkInput.spans`, or UNKNOWN.
    relatives: Array
    relative_subtypes: Array
    spans: Array
    heads: Array
    entities: Array
    p_antecedent: Array
    antecedents: Array
    antecedent_weights: Array
    p_anchor: Array
    anchors: Array
    anchor_weights: Array
    label_probabilities: Array


class Batch(NamedTuple):
    inputs: NetworkInput
    targets: Targets


@dataclass
class Source:
    """Examples from which each epoch draws `word_budget` words, or all of them if that is None."""

    examples: Sequence[Example]
    word_counts: np.ndarray
    word_budget: int | None = None


def plan_batches(
    sources: list[Source], batch_words: int, random: np.random.Generator
) -> Iterator[list[tuple[int, int]]]:
    """Yield one epoch's batches, as lists of (source index, example index)."""
    items = []
    for source_index, source in enumerate(sources):
        order = random.permutation(len(source.word_counts))
        if source.word_budget is not None:
            order = order[source.word_counts[order].cumsum() <= source.word_budget]
        items += [(source_index, index) for index in order.tolist()]
    items = [items[index] for index in random.permutation(len(items))]
    word_counts = np.array([sources[source].word_counts[index] for source, index in items])
    batch_ids = (word_counts.cumsum() - word_counts / 2) // batch_words
    for indices in np.split(np.arange(len(items)), np.flatnonzero(np.diff(batch_ids)) + 1):
        yield [items[index] for index in indices]


@dataclass
class BatchBuilder:
    """A dataset for PyTorch's loader. A batch depends only on `plan`, `seed` and its index."""

    sources: list[Source]
    plan: list[list[tuple[int, int]]]
    window_builder: WindowBuilder
    window_size: int
    context_size: int
    seed: int
    token_dropout: float = 0

    def __len__(self) -> int:
        return len(self.plan)

    def __getitem__(self, step: int) -> Batch:
        random = np.random.default_rng([self.seed, step])
        windows, parts, word_offset, row_offset = [], [], 0, 0
        for source, index in self.plan[step]:
            example = augment_example(self.sources[source].examples[index], random)
            example_windows, *part = self._encode_example(example, word_offset, row_offset, random)
            windows += example_windows
            parts.append(part)
            word_offset += len(example.document.words)
            row_offset += len(example.spans)
        spans, mentions, mention_words, candidates, targets = zip(*parts, strict=True)
        packed = pack_windows(windows)
        is_masked = random.random(len(packed.token_ids)) < self.token_dropout
        packed.token_ids[is_masked & (packed.positions > 0)] = self.window_builder.mask_token
        inputs = NetworkInput(
            packed,
            np.concatenate(spans),
            MentionArrays._make(np.concatenate(c, -1) for c in zip(*mentions, strict=True)),
            np.concatenate(mention_words),
            np.concatenate(candidates),
        )
        return Batch(inputs, Targets._make(map(np.concatenate, zip(*targets, strict=True))))

    def _encode_example(
        self, example: Example, word_offset: int, row_offset: int, random: np.random.Generator
    ) -> tuple[list[Window], Array, MentionArrays, Array, Array, Targets]:
        words = build_word_table(example.document)
        mentions = build_mention_table(words, example.spans, example.heads)
        candidates = select_candidates(mentions)
        if random.random() < INCREMENTAL_SHARE:
            size = int(random.integers(*INCREMENTAL_WINDOW_SIZES))
            windows = self.window_builder.build_windows(words, size, INCREMENTAL_CONTEXT_SIZE, True)
            later = candidates[:, :LATER_COUNT]
            later[mentions.sentence[later] != mentions.sentence[:, None]] = PAD_INDEX
        else:  # The size varies, so that each epoch cuts a document elsewhere.
            size = min(int(self.window_size * random.uniform(0.7, 1.2)), MAX_WINDOW_SIZE)
            windows = self.window_builder.build_windows(words, size, self.context_size)
        spans = np.concatenate(
            [enumerate_spans(words.sentence[w.start : w.end]) + w.start for w in windows]
        )

        def offset_rows(rows: np.ndarray) -> np.ndarray:
            return np.where(rows < 0, PAD_INDEX, rows.astype(int) + row_offset)

        targets = Targets(
            relations=example.relations.astype(int),
            arguments=example.arguments.astype(int),
            verb_columns=_find_verb_columns(example.verbs),
            vector_words=np.arange(len(example.word_vectors)) + word_offset,
            word_vectors=example.word_vectors.astype(np.float16, copy=False),
            span_probabilities=_look_up_span_probabilities(example, spans),
            relatives=example.relatives.astype(int) + word_offset,
            relative_subtypes=example.relative_subtypes.astype(int),
            spans=example.spans.astype(int) + word_offset,
            heads=example.heads.astype(int) + word_offset,
            entities=offset_rows(example.entities),
            antecedents=offset_rows(example.antecedents),
            anchors=offset_rows(example.anchors),
            **{
                name: getattr(example, name).astype(np.float32)
                for name in Targets._fields
                if name.startswith("p_") or name.endswith(("_weights", "label_probabilities"))
            },
        )
        mention_words = select_mention_words(mentions) + word_offset
        return (
            windows,
            spans + word_offset,
            mentions,
            mention_words,
            offset_rows(candidates),
            targets,
        )


def _find_verb_columns(verbs: np.ndarray) -> np.ndarray:
    columns = verbs - np.arange(len(verbs)) - VERB_OFFSETS[0]
    is_valid = (verbs != UNKNOWN) & (columns >= 0) & (columns < len(VERB_OFFSETS))
    return np.where(is_valid, columns, UNKNOWN)


def _look_up_span_probabilities(example: Example, spans: np.ndarray) -> np.ndarray:
    if not example.has_all_spans:
        return np.full(len(spans), UNKNOWN, np.float32)
    starts, ends = example.detection_spans.T
    table = np.zeros((len(example.document.words) + 1, MAX_SPAN_WIDTH + 2), np.float32)
    widths = (ends - starts).clip(max=MAX_SPAN_WIDTH + 1)
    np.maximum.at(table, (starts, widths), example.detection_probabilities)
    return table[spans[:, 0], spans[:, 1] - spans[:, 0]]

"""Runs a network over documents: windows, then spans, then links."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol, Self

import numpy as np

from givenness.corpora.document import Document, MentionSpan
from givenness.neural.inputs.candidates import PAD_INDEX, select_candidates
from givenness.neural.inputs.disfluencies import find_repeated_words
from givenness.neural.inputs.mention_arrays import (
    MentionArrays,
    build_mention_table,
    select_mention_words,
)
from givenness.neural.inputs.pair_features import compute_mention_features, compute_pair_features
from givenness.neural.inputs.spans import (
    MIN_SPAN_LOGIT,
    argsort_spans,
    enumerate_spans,
    find_heads,
    select_spans,
    trim_emoji,
)
from givenness.neural.inputs.windows import Window, WindowBuilder
from givenness.neural.inputs.word_table import WordTable, build_word_table
from givenness.neural.model_file import ModelMetadata

BATCH_WORDS, BATCH_DOCUMENTS = 8000, 500
BLOCK_SIZE = 600  # Mentions linked at once: as many as the longest training document has.
TOP_K = 6  # The antecedents and anchors that are kept for each mention.
WORD_SIZE = 320
VERB_OFFSETS = np.arange(-24, 40)  # The positions of a verb, relative to its argument's head.


class DetectorOutput[Array](NamedTuple):
    word_vectors: Array  # (words, WORD_SIZE)
    head_scores: Array  # (words,)
    relative_logits: Array  # (words,): that the word, if a mention, is a relative pronoun.
    relative_subtype_logits: Array  # (words, subtypes). A free relative can be `new`.
    span_logits: Array  # (spans,)
    argument_logits: Array  # (words, arguments), for the phrase that the word heads.
    verb_logits: Array  # (words, verb offsets)


class LinkerInput[Array](NamedTuple):
    word_vectors: Array
    mention_words: Array  # (mentions, 9): rows of `word_vectors`.
    mention_features: Array  # (mentions, features)
    candidates: Array  # (mentions, candidates): rows of these arrays, or PAD_INDEX.
    pair_features: Array  # (features, mentions, candidates)


class Network(Protocol):
    """A trained network, on ONNX Runtime or on PyTorch."""

    def detect_mentions(
        self, windows: list[Window], spans: list[np.ndarray], map_function: Callable
    ) -> list[DetectorOutput[np.ndarray]]:
        """Encode `windows`, and score the `spans` of each, which count from its start."""

    def link_mentions(self, inputs: LinkerInput[np.ndarray]) -> list[np.ndarray]:
        """Return the logits of labels, of antecedents after a null column, and of anchors."""


class LinkScores(NamedTuple):
    """The first axis of every array is the mention. Relative pronouns have no row."""

    label_logits: np.ndarray  # See `outputs.TASK_COLUMNS`.
    antecedent_logit: np.ndarray  # That there is an antecedent.
    antecedents: np.ndarray  # The TOP_K likeliest rows, or PAD_INDEX.
    antecedent_weights: np.ndarray  # Their probabilities, if there is an antecedent.
    anchor_logit: np.ndarray
    anchors: np.ndarray
    anchor_weights: np.ndarray


@dataclass
class DetectedMentions:
    """The mentions of a document in reading order, and what the detector says of its words."""

    spans: np.ndarray  # (mentions, 2)
    span_logits: np.ndarray  # (mentions,); infinite for gold spans.
    plausible_spans: np.ndarray  # Every span with a logit above MIN_SPAN_LOGIT.
    plausible_logits: np.ndarray
    word_vectors: np.ndarray
    head_scores: np.ndarray
    relative_logits: np.ndarray
    relative_subtype_logits: np.ndarray
    arguments: np.ndarray  # Indices into ARGUMENTS.
    verb_offsets: np.ndarray

    @property
    def is_relative(self) -> np.ndarray:
        start, end = self.spans.T
        return (end - start == 1) & (self.relative_logits[start] > 0)

    def replace_spans(self, mentions: list[MentionSpan]) -> Self:
        """Return a copy that has the spans of `mentions`. An added one is a relative pronoun."""
        spans = np.array([(m.start, m.end) for m in mentions], int).reshape(-1, 2)
        relative_logits = self.relative_logits.copy()
        relative_logits[[m.start for m in mentions if m.added]] = np.inf
        return replace(
            self,
            spans=spans[argsort_spans(spans)],
            span_logits=np.full(len(spans), np.inf),
            relative_logits=relative_logits,
        )


@dataclass
class DocumentScores:
    """The network's output for a document that has mentions, before calibration."""

    words: WordTable
    detected: DetectedMentions
    mentions: MentionArrays | None  # Without relative pronouns, like `links`.
    links: LinkScores | None


@dataclass
class DocumentScorer:
    network: Network
    window_builder: WindowBuilder
    metadata: ModelMetadata

    def score_documents(
        self, documents: list[Document], use_gold_spans: bool, map_function: Callable = map
    ) -> Iterator[DocumentScores | None]:
        """Yield scores for each of `documents`, or None if it has no words.

        `map_function` runs the network's calls, so that a thread pool can share them.
        """
        for words, detected in self.detect_documents(documents, use_gold_spans, map_function):
            yield None if detected is None else self.link_mentions(words, detected, map_function)

    def detect_documents(
        self, documents: list[Document], use_gold_spans: bool, map_function: Callable = map
    ) -> Iterator[tuple[WordTable, DetectedMentions | None]]:
        metadata = self.metadata
        tables = [build_word_table(document) for document in documents]
        windows = [
            self.window_builder.build_windows(words, metadata.window_size, metadata.context_size)
            for words in tables
        ]
        detections = self.detect_mentions(tables, windows, use_gold_spans, map_function)
        for document, words, detected in zip(documents, tables, detections, strict=True):
            if use_gold_spans and detected is not None:
                detected = detected.replace_spans(document.mentions)
            yield words, detected

    def link_mentions(
        self, words: WordTable, detected: DetectedMentions, map_function: Callable = map
    ) -> DocumentScores:
        if not len(spans := detected.spans[~detected.is_relative]):
            return DocumentScores(words, detected, None, None)
        mentions = build_mention_table(words, spans, find_heads(spans, detected.head_scores))
        links = self.link_rows(detected.word_vectors, mentions, np.arange(len(spans)), map_function)
        return DocumentScores(words, detected, mentions, links)

    def link_rows(
        self,
        word_vectors: np.ndarray,
        mentions: MentionArrays,
        rows: np.ndarray,
        map_function: Callable = map,
    ) -> LinkScores:
        """Score the links of the `rows` of `mentions`, in blocks."""
        link = partial(self._link_block, word_vectors, mentions, select_candidates(mentions))
        blocks = np.array_split(rows, -(-len(rows) // BLOCK_SIZE))
        return LinkScores(*map(np.concatenate, zip(*map_function(link, blocks), strict=True)))

    def detect_mentions(
        self,
        tables: list[WordTable],
        windows: list[list[Window]],
        skip_spans: bool = False,
        map_function: Callable = map,
    ) -> Iterator[DetectedMentions | None]:
        """Yield the mentions in the `windows` of each of `tables`, or None if it has none."""
        queue = [(table, w) for table, group in zip(tables, windows, strict=True) for w in group]
        spans = [
            np.array([[0, 1]]) if skip_spans else enumerate_spans(table.sentence[w.start : w.end])
            for table, w in queue
        ]
        outputs = self.network.detect_mentions([w for _, w in queue], spans, map_function)
        selections = map(self._select_mentions, queue, spans, outputs, strict=True)
        for count in map(len, windows):
            columns = zip(*islice(selections, count), strict=True)
            yield DetectedMentions(*map(np.concatenate, columns)) if count else None

    def _select_mentions(
        self, source: tuple[WordTable, Window], spans: np.ndarray, output: DetectorOutput
    ) -> tuple[np.ndarray, ...]:
        words, window = source
        inside = slice(window.start, window.end)
        forms, sentence = words.forms[inside], words.sentence[inside]
        is_repeated = find_repeated_words(words.lowercase_forms[inside], sentence)
        is_abandoned = is_repeated[spans[:, 0]] & is_repeated[spans[:, 1] - 1]
        is_plausible = (output.span_logits > MIN_SPAN_LOGIT) & ~is_abandoned
        spans, logits = spans[is_plausible], output.span_logits[is_plausible]
        spans, logits = trim_emoji(spans, logits, forms)
        selected = select_spans(spans, logits, output.head_scores, forms)
        spans = spans + window.start
        return (
            *(spans[selected], logits[selected], spans, logits),
            *(output.word_vectors, output.head_scores),
            *(output.relative_logits, output.relative_subtype_logits),
            output.argument_logits.argmax(1),
            _select_verb_offsets(sentence, output.verb_logits),
        )

    def _link_block(
        self,
        word_vectors: np.ndarray,
        mentions: MentionArrays,
        candidates: np.ndarray,
        block: np.ndarray,
    ) -> LinkScores:
        """Score the mention indices in `block`. Their `candidates` are run too, as context."""
        block_candidates = candidates[block]
        rows = np.union1d(block, block_candidates[block_candidates != PAD_INDEX])
        row_candidates = candidates[rows]
        local_candidates = rows.searchsorted(row_candidates).clip(max=len(rows) - 1)
        local_candidates[rows[local_candidates] != row_candidates] = PAD_INDEX
        pair_features = compute_pair_features(mentions, rows, row_candidates, np)
        pair_features *= local_candidates != PAD_INDEX
        selected = MentionArrays._make(column[..., rows] for column in mentions)
        inputs = LinkerInput(
            word_vectors,
            select_mention_words(selected),
            compute_mention_features(selected, np),
            local_candidates,
            pair_features,
        )
        labels, antecedents, anchors = (
            output[rows.searchsorted(block)] for output in self.network.link_mentions(inputs)
        )
        can_anchor = mentions.start[block_candidates] < mentions.start[block, None]
        return LinkScores(
            labels,
            *_select_top_k(block_candidates, antecedents[:, 1:] - antecedents[:, :1]),
            *_select_top_k(np.where(can_anchor, block_candidates, PAD_INDEX), anchors),
        )


def batch_documents(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, word_count = [], 0
    for document in documents:
        batch.append(document)
        word_count += len(document.words)
        if word_count >= BATCH_WORDS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, word_count = [], 0
    if batch:
        yield batch


def _select_verb_offsets(sentence: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """Return the offset of each word's likeliest verb within its `sentence`; 0 if it is alone."""
    indices = np.arange(len(sentence))
    first, end = (sentence.searchsorted(sentence, side) - indices for side in ("left", "right"))
    is_inside = (first[:, None] <= VERB_OFFSETS) & (end[:, None] > VERB_OFFSETS)
    logits = np.where(VERB_OFFSETS == 0, np.float32(-1e5), logits)
    return VERB_OFFSETS[np.where(is_inside, logits, -np.inf).argmax(1)]


def _select_top_k(candidates: np.ndarray, logits: np.ndarray) -> tuple[np.ndarray, ...]:
    """Return the logit of any candidate, the likeliest candidates, and their probabilities."""
    logits = np.where(candidates == PAD_INDEX, np.float32(-1e5), logits)
    best = np.argsort(-logits, kind="stable")[:, :TOP_K]
    maximum = np.take_along_axis(logits, best[:, :1], 1)
    weights = np.exp(logits - maximum)
    total = weights.sum(1, keepdims=True)
    return (
        (maximum + np.log(total))[:, 0],
        np.take_along_axis(candidates, best, 1),
        np.take_along_axis(weights, best, 1) / total,
    )

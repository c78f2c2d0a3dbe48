"""Labels a dialogue turn by turn, at a cost that does not grow with its length."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from givenness.corpora.document import Document, Sentence, Word
from givenness.neural.decoding.decoder import Decoder, Offset
from givenness.neural.inputs.candidates import PAD_INDEX
from givenness.neural.inputs.mention_arrays import MentionArrays, build_mention_table
from givenness.neural.inputs.spans import find_heads
from givenness.neural.inputs.windows import INCREMENTAL_CONTEXT_SIZE
from givenness.neural.inputs.word_table import (
    MAX_WORD_DISTANCE,
    WordTable,
    build_word_table,
    get_stem,
)
from givenness.neural.prediction import MentionPrediction
from givenness.neural.predictor import Predictor
from givenness.neural.scoring import DetectedMentions, DocumentScores

# A turn is read after the latest words, and after earlier sentences that share a word with it.
RECENT_WORD_COUNT, RETRIEVED_WORD_COUNT = 120, 160
_WORD_ARRAYS = (
    *("head_scores", "relative_logits", "relative_subtype_logits"),
    *("arguments", "verb_offsets"),
)


@dataclass(slots=True)
class PastSentence:
    """A sentence that has been labelled. `spans` and `heads` count from its first word."""

    start: int  # In the dialogue.
    speaker: str
    words: list[Word]
    word_vectors: np.ndarray
    spans: np.ndarray
    heads: np.ndarray
    first_row: int  # Of its mentions in the decoder.


class IncrementalPredictor:
    def __init__(self, predictor: Predictor) -> None:
        self._scorer = predictor.scorer
        self._decoder = Decoder(predictor.metadata)
        self._sentences: list[PastSentence] = []
        self._latest_sentences: dict[str, int] = {}  # By the stem of a word in a mention.
        self._word_count = self._row_count = 0

    def predict_turn(self, turn: Document) -> list[MentionPrediction]:
        """Return the mentions of `turn`. Positions and indices count through the whole dialogue."""
        if not turn.words:
            return []
        context = self._select_context(turn)
        words = build_word_table(_join_sentences(context, turn))
        first_word = len(words.forms) - len(turn.words)
        windows = self._scorer.window_builder.build_windows(
            words, self._scorer.metadata.window_size, INCREMENTAL_CONTEXT_SIZE, True, first_word
        )
        (detected,) = self._scorer.detect_mentions([words], [windows])
        assert detected is not None
        detected = _prepend_context(detected, context)
        spans = detected.spans[~detected.is_relative]
        heads = find_heads(spans, detected.head_scores)
        scores = DocumentScores(words, detected, None, None)
        if len(spans):
            self._link_turn(scores, context, spans, heads)
        offset = Offset(self._word_count - first_word, len(self._sentences) - len(context))
        mentions = self._decoder.decode(scores, offset)
        for sentence in turn.sentences:
            bounds = first_word + sentence.start, first_word + sentence.end
            rows = slice(*spans[:, 0].searchsorted(bounds))
            past = PastSentence(
                self._word_count,
                sentence.speaker,
                turn.words[sentence.start : sentence.end],
                detected.word_vectors[slice(*bounds)].astype(np.float16),
                spans[rows] - bounds[0],
                heads[rows] - bounds[0],
                self._row_count,
            )
            self._remember_sentence(past, words, bounds[0])
        return mentions

    def _select_context(self, turn: Document) -> list[PastSentence]:
        first_recent, word_count = len(self._sentences), 0
        while first_recent and word_count < RECENT_WORD_COUNT:
            first_recent -= 1
            word_count += len(self._sentences[first_recent].words)
        matches = set()
        for word in turn.words:
            index = self._latest_sentences.get(get_stem(word.form.lower()), first_recent)
            if index < first_recent:
                is_near = self._word_count - self._sentences[index].start <= MAX_WORD_DISTANCE
                if is_near or word.form[0].isupper():
                    matches.add(index)
        retrieved, word_count = [], 0
        for index in sorted(matches, reverse=True):
            if word_count < RETRIEVED_WORD_COUNT:
                retrieved.append(self._sentences[index])
                word_count += len(retrieved[-1].words)
        return [*reversed(retrieved), *self._sentences[first_recent:]]

    def _link_turn(
        self,
        scores: DocumentScores,
        context: list[PastSentence],
        spans: np.ndarray,
        heads: np.ndarray,
    ) -> None:
        """Set the mentions and links of `scores`, with the decoder's rows as candidates."""
        starts = np.cumsum([0, *(len(sentence.words) for sentence in context)])
        table = build_mention_table(
            scores.words,
            np.concatenate([*(s.spans + n for s, n in zip(context, starts, strict=False)), spans]),
            np.concatenate([*(s.heads + n for s, n in zip(context, starts, strict=False)), heads]),
        )
        decoder_rows = np.concatenate(
            [
                *(sentence.first_row + np.arange(len(sentence.spans)) for sentence in context),
                self._row_count + np.arange(len(spans)),
                [PAD_INDEX],  # Which thus maps to itself.
            ]
        )
        rows = np.arange(len(table.start) - len(spans), len(table.start))
        links = self._scorer.link_rows(scores.detected.word_vectors, table, rows)
        scores.mentions = MentionArrays._make(column[..., rows] for column in table)
        scores.links = links._replace(
            antecedents=decoder_rows[links.antecedents], anchors=decoder_rows[links.anchors]
        )

    def _remember_sentence(self, sentence: PastSentence, words: WordTable, first_word: int) -> None:
        for start, end in (sentence.spans + first_word).tolist():
            for index in range(start, end):
                if words.is_content[index]:
                    stem = get_stem(words.lowercase_forms[index])
                    self._latest_sentences[stem] = len(self._sentences)
        self._sentences.append(sentence)
        self._word_count += len(sentence.words)
        self._row_count += len(sentence.spans)


def _join_sentences(context: list[PastSentence], turn: Document) -> Document:
    words = [word for sentence in context for word in sentence.words]
    bounds = pairwise(np.cumsum([0, *(len(sentence.words) for sentence in context)]).tolist())
    sentences = [Sentence(*span, s.speaker) for span, s in zip(bounds, context, strict=True)]
    sentences += (
        Sentence(s.start + len(words), s.end + len(words), s.speaker) for s in turn.sentences
    )
    return Document(turn.id, words + turn.words, sentences)


def _prepend_context(detected: DetectedMentions, context: list[PastSentence]) -> DetectedMentions:
    """Extend the arrays of the turn's words to the words of `context`, which spans count too."""
    word_count = sum(len(sentence.words) for sentence in context)
    padded = {
        name: np.concatenate([np.zeros((word_count, *array.shape[1:]), array.dtype), array])
        for name in _WORD_ARRAYS
        for array in [getattr(detected, name)]
    }
    vectors = np.concatenate(
        [*(sentence.word_vectors for sentence in context), detected.word_vectors]
    )
    return replace(detected, word_vectors=vectors, **padded)

"""Splits a document into the sequences of subword tokens that the encoder reads."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from tokenizers import Tokenizer

from givenness.neural.inputs.token_features import TOKEN_FEATURE_COUNT, compute_token_features
from givenness.neural.inputs.word_table import WordTable

MAX_WINDOW_SIZE = 320  # A window can be half as long again, and the encoder has 512 positions.
MAX_TOKENS_WITH_CONTEXT = 480
INCREMENTAL_CONTEXT_SIZE = 48  # The earlier tokens that a turn of a live dialogue is read with.
MAX_WORD_TOKENS, MAX_WORD_CHARACTERS, MAX_SPEAKER_TOKENS = 8, 80, 5

# Spacing is inferred, so that a list of tokens is labelled exactly as the text that it came from.
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]/-]+|n't|'(?:s|m|d|ll|re|ve)?", re.IGNORECASE)
_NO_SPACE_AFTER = frozenset("([$/-")


@dataclass(slots=True)
class Window:
    """The words from `start` to `end`. `token_ids` may begin with earlier words, as context."""

    start: int
    end: int
    token_ids: np.ndarray  # (tokens,)
    token_features: np.ndarray  # (tokens, TOKEN_FEATURE_COUNT)
    word_tokens: np.ndarray  # (end - start, 2): the index of each word's first and last token.


class WindowBuilder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._start_token, self._end_token = tokenizer.encode("").ids
        masks = map(tokenizer.token_to_id, ("<mask>", "[MASK]"))
        self.mask_token = next(filter(None, masks), self._end_token)
        self._tokenize = lru_cache(2**17)(self._tokenize_word)

    def build_windows(
        self,
        words: WordTable,
        size: int,
        context_size: int = 0,
        is_incremental: bool = False,
        first_word: int = 0,
    ) -> list[Window]:
        """Cover the words from `first_word` on with windows of about `size` tokens.

        Each window is preceded by up to `context_size` tokens of earlier words. With
        `is_incremental`, no token feature depends on later words.
        """
        word_tokens = [
            self._tokenize(form, previous not in _NO_SPACE_AFTER)
            for previous, form in pairwise(["", *words.forms])
        ]
        labels = [self._tokenize_speaker(name) for name in words.speaker_names]
        is_turn_start = np.diff(words.turn, prepend=0) != 0
        lengths = np.fromiter(map(len, word_tokens), int, len(word_tokens))
        lengths += is_turn_start * np.array(list(map(len, labels)))[words.speaker]
        offsets = np.concatenate([[0], lengths.cumsum()])
        features = compute_token_features(words, is_incremental)
        windows = []
        for start, end in pairwise(find_window_bounds(offsets, words.sentence, size, first_word)):
            room = min(context_size, MAX_TOKENS_WITH_CONTEXT - offsets[end] + offsets[start])
            first = min(start, int(offsets.searchsorted(offsets[start] - room)))
            has_label = is_turn_start[first:end].tolist()
            has_label[0] = words.speaker[first] > 0
            speakers = words.speaker[first:end].tolist()
            prefixes = [
                labels[s] if has else () for s, has in zip(speakers, has_label, strict=True)
            ]
            token_ids, bounds = self._join_tokens(prefixes, word_tokens[first:end])
            token_features = np.zeros((len(token_ids), TOKEN_FEATURE_COUNT), bool)
            token_features[:, 0] = True  # The recurrence code of a function word.
            token_features[bounds] = features[first:end, None]
            windows.append(Window(start, end, token_ids, token_features, bounds[start - first :]))
        return windows

    def _tokenize_word(self, form: str, may_follow_space: bool) -> tuple[int, ...]:
        text = f" {form}" if may_follow_space and not _NO_SPACE_BEFORE.fullmatch(form) else form
        ids = self._tokenizer.encode(text[:MAX_WORD_CHARACTERS], add_special_tokens=False).ids
        return tuple(ids[:MAX_WORD_TOKENS]) or (self._end_token,)

    def _tokenize_speaker(self, name: str) -> tuple[int, ...]:
        tokens = self._tokenize(f"\n{name}", False)
        return tokens[:MAX_SPEAKER_TOKENS] + self._tokenize(":", False) if name else tokens

    def _join_tokens(self, prefixes: list, word_tokens: list) -> tuple[np.ndarray, np.ndarray]:
        runs = list(chain.from_iterable(zip(prefixes, word_tokens, strict=True)))
        token_ids = np.array([self._start_token, *chain.from_iterable(runs), self._end_token])
        return token_ids, np.cumsum(list(map(len, runs))).reshape(-1, 2) + np.array([1, 0])


def find_window_bounds(
    offsets: np.ndarray, sentence: np.ndarray, size: int, first_word: int = 0
) -> list[int]:
    """Return word indices that cut windows of similar length, between sentences where possible.

    `offsets` has the shape (words + 1,) and counts the tokens before each word.
    """
    breaks = np.flatnonzero(np.diff(sentence, prepend=-1, append=-1))
    break_offsets, bounds = offsets[breaks], [first_word]
    while bounds[-1] < len(sentence):
        remaining = offsets[-1] - offsets[bounds[-1]]
        step = remaining / np.ceil(remaining / size)
        target = offsets[bounds[-1]] + step
        after = min(int(break_offsets.searchsorted(round(target))), len(breaks) - 1)
        nearest = min(breaks[after - 1 : after + 1], key=lambda word: abs(offsets[word] - target))
        is_close = abs(offsets[nearest] - target) <= step / 2
        bounds.append(int(nearest if is_close else offsets.searchsorted(round(target))))
    return bounds

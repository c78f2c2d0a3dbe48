"""Puts the spans of two annotations of one document into common units, despite their tokens."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate

import numpy as np
import pandas as pd

from givenness.corpora.document import Document
from givenness.errors import GivennessError

OFFSET_COLUMNS = ["start_char", "end_char"]
MAX_UNMATCHED_SHARE = 0.2  # Spreadsheets alter the odd cell, and markup can be inside a mention.
MIN_SHARED_TEXTS = 10  # Fewer can be equal by chance.
SEARCH_WORDS = 10  # How far two tokenizations can drift apart between adjacent mentions.
PARTIAL_WORD_COST = 3  # In words of drift.

type Side = tuple[pd.DataFrame, Document | None]  # The mentions, and the text if it is known.


def compute_span_keys(doc: str, first: Side, second: Side) -> list[np.ndarray]:
    """Return (mention, 2) for each side, such that equal rows mean the same characters."""
    (mentions_a, document_a), (mentions_b, document_b) = first, second
    if document_a and document_b:
        _check_same_text(document_a, document_b)
    if reference := document_a or document_b:
        return [
            np.array(_list_offsets(document))[_get_word_spans(mentions)]
            if document
            else _locate_mentions(mentions, reference)
            for mentions, document in (first, second)
        ]
    return _choose_recorded_spans(doc, [mentions_a, mentions_b])


def _get_word_spans(mentions: pd.DataFrame) -> np.ndarray:
    return mentions[["start", "end"]].to_numpy(int)


def _list_forms(document: Document) -> list[str]:
    return ["".join(word.form.split()) for word in document.words]


def _list_offsets(document: Document) -> list[int]:
    """Return the offset of each word and of the end, in the text without whitespace."""
    return list(accumulate(map(len, _list_forms(document)), initial=0))


def _check_same_text(first: Document, second: Document) -> None:
    texts = ["".join(_list_forms(document)) for document in (first, second)]
    if texts[0] != texts[1]:
        differing = (index for index, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
        start = max(0, next(differing, min(map(len, texts))) - 10)
        raise GivennessError(
            f"the text of '{first.id}' differs; without spaces, "
            f"A has '{texts[0][start : start + 30]}' and B '{texts[1][start : start + 30]}'"
        )


def _locate_mentions(mentions: pd.DataFrame, document: Document) -> np.ndarray:
    """Find each mention's `text` in `document`, near the word where the last one predicts it."""
    text, offsets = "".join(_list_forms(document)), _list_offsets(document)
    boundaries, word_count = set(offsets), len(document.words)
    spans, texts = _get_word_spans(mentions), mentions["text"].fillna("").tolist()
    keys, missing_texts = np.zeros_like(spans), []
    drift = previous_start = 0
    for row in spans[:, 0].argsort(kind="stable"):
        start, end = spans[row].tolist()
        target, radius = "".join(texts[row].split()), SEARCH_WORDS + (start - previous_start) // 20
        low, high = (offsets[min(max(0, start + drift + d), word_count)] for d in (-radius, radius))
        candidates, left = [], low - 1
        while target and (left := text.find(target, left + 1, high + len(target))) >= 0:
            word = bisect_right(offsets, left) - 1
            partial_count = len({left, left + len(target)} - boundaries)
            cost = abs(word - start - drift) + PARTIAL_WORD_COST * partial_count
            candidates.append((cost, left, word))
        if candidates:
            _, left, word = min(candidates)
            keys[row], drift, previous_start = (left, left + len(target)), word - start, start
        else:
            keys[row] = [offsets[min(max(0, index + drift), word_count)] for index in (start, end)]
            missing_texts += [texts[row]] * bool(target)
    if len(missing_texts) > MAX_UNMATCHED_SHARE * sum(map(bool, texts)):
        raise GivennessError(
            f"in '{document.id}', A and B give different words: only one has "
            f"'{missing_texts[0]}' at that position"
        )
    return keys


def _choose_recorded_spans(doc: str, sides: list[pd.DataFrame]) -> list[np.ndarray]:
    """Return character offsets, which depend on the source, or word indices if those fit better."""
    texts = [[re.sub(r"\W", "", text) for text in side["text"].fillna("")] for side in sides]
    offsets = [side.reindex(columns=OFFSET_COLUMNS) for side in sides]
    options = [list(map(_get_word_spans, sides))]
    if all((side.dtypes == "Int64").all() and side.notna().all(axis=None) for side in offsets):
        options.insert(0, [side.to_numpy(int) for side in offsets])
    counts = [_count_equal_texts(spans, texts) for spans in options]
    index = max(range(len(options)), key=lambda index: counts[index][True])
    equal_count, differing_count = counts[index][True], counts[index][False]
    shared_count = (Counter(filter(None, texts[0])) & Counter(texts[1])).total()
    is_shifted = equal_count < (1 - MAX_UNMATCHED_SHARE) * shared_count
    if differing_count > equal_count or (is_shifted and shared_count >= MIN_SHARED_TEXTS):
        raise GivennessError(
            f"in '{doc}', equal positions give different words in A and B; "
            "give one of them with its text, as a table with `words` or as CoNLL-U"
        )
    return options[index]


def _count_equal_texts(spans: list[np.ndarray], texts: list[list[str]]) -> Counter[bool]:
    """Count the spans that have a text on both sides, by whether the two are equal."""
    first, second = (
        {tuple(span): text for span, text in zip(side.tolist(), side_texts, strict=True) if text}
        for side, side_texts in zip(spans, texts, strict=True)
    )
    return Counter(first[span] == second[span] for span in first.keys() & second.keys())

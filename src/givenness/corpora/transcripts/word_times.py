"""Give the words of an utterance the times of the same words in a word tier or a word list."""

import re
from bisect import bisect_left
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from givenness.corpora.record import Times, Utterance

PIECE = re.compile(r"[^\W_]+")  # Aligners lowercase words, and split them in different ways.
MAX_ALIGNED_PIECES = 5000  # In one utterance; matching is quadratic in the worst case.


def align_tier(utterances: list[Utterance], words: list[Utterance]) -> int:
    """Time `utterances` by `words` if most words match, and return how many do; otherwise 0."""
    words = sorted(words, key=_get_midpoint)
    all_matches, word_count = [], 0
    for utterance in utterances:
        first = bisect_left(words, utterance.start_time or 0, key=_get_midpoint)
        last = bisect_left(words, utterance.end_time or 0, key=_get_midpoint)
        all_matches.append(_match_words(utterance.text, words[first:last]))
        word_count += max(len(all_matches[-1]), last - first)
    match_count = len({id(word) for matches in all_matches for match in matches for word in match})
    if 2 * match_count <= word_count:
        return 0
    for utterance, matches in zip(utterances, all_matches, strict=True):
        utterance.word_times = _fill_word_times(utterance, matches)
    return match_count


def split_at_speakers(utterance: Utterance, words: list[Utterance]) -> list[Utterance]:
    """Return `utterance` with the times of `words`, split wherever their speaker changes."""
    matches = _match_words(utterance.text, words)
    times = _fill_word_times(utterance, matches)
    runs: list[tuple[str, list[str], list[Times]]] = []
    speaker = utterance.speaker
    for item, match, item_times in zip(utterance.text.split(), matches, times, strict=True):
        speaker = (match and match[0].speaker) or speaker
        if not runs or runs[-1][0] != speaker:
            runs.append((speaker, [], []))
        runs[-1][1].append(item)
        runs[-1][2].append(item_times)
    return [
        replace(
            utterance,
            text=" ".join(items),
            speaker=name,
            start_time=times[0][0],
            end_time=times[-1][1],
            word_times=times,
        )
        for name, items, times in runs
    ]


def _match_words(text: str, words: list[Utterance]) -> list[list[Utterance]]:
    """Return the `words` that match each item of `text.split()`."""
    items = text.split()
    pieces, word_pieces = _split_pieces(items), _split_pieces([word.text for word in words])
    matches: list[list[Utterance]] = [[] for _ in items]
    forms, word_forms = (
        [form for form, _ in side[:MAX_ALIGNED_PIECES]] for side in (pieces, word_pieces)
    )
    for start, word_start, size in SequenceMatcher(None, forms, word_forms).get_matching_blocks():
        for offset in range(size):
            matches[pieces[start + offset][1]].append(words[word_pieces[word_start + offset][1]])
    return matches


def _fill_word_times(utterance: Utterance, matches: list[list[Utterance]]) -> list[Times]:
    """A word without `matches` lasts from the previous word that has any until the next."""
    ends = accumulate(
        matches, lambda t, m: m[-1].end_time if m else t, initial=utterance.start_time
    )
    starts = list(
        accumulate(
            matches[::-1], lambda t, m: m[0].start_time if m else t, initial=utterance.end_time
        )
    )
    return [
        (match[0].start_time, match[-1].end_time) if match else (previous_end, next_start)
        for match, previous_end, next_start in zip(matches, ends, starts[-2::-1], strict=False)
    ]


def _split_pieces(items: list[str]) -> list[tuple[str, int]]:
    return [(p, index) for index, item in enumerate(items) for p in PIECE.findall(item.casefold())]


def _get_midpoint(word: Utterance) -> float:
    return ((word.start_time or 0) + (word.end_time or 0)) / 2

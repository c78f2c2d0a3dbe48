"""Selects the mentions that each mention is compared with."""

import numpy as np

from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.word_table import MAX_WORD_DISTANCE, NO_STEM, SECOND

# Neighbours on each side. Later ones give context, but are no antecedents.
LATER_COUNT, RECENT_COUNT = 6, 84
PAD_INDEX = -1


def select_candidates(mentions: MentionArrays) -> np.ndarray:
    """Return (mentions, candidates): later and recent neighbours, then distant lexical matches.

    The number of candidates is fixed, which keeps the cost of a long document linear.
    """
    count, head = len(mentions.start), mentions.head_stem[None]
    neighbours = np.arange(count)[:, None] + np.r_[LATER_COUNT:0:-1, -1 : -RECENT_COUNT - 1 : -1]
    neighbours[(neighbours < 0) | (neighbours >= count)] = PAD_INDEX
    is_participant = (mentions.pronoun >= 0) & (mentions.pronoun <= SECOND)
    voice = np.where(is_participant, mentions.speaker * (SECOND + 1) + mentions.pronoun, NO_STEM)
    searches = [
        (mentions.content_id[None], mentions.content_id[None], 2),
        (voice[None], voice[None], 2),
        (head, head, 6),
        (mentions.acronym_stem[None], head, 1),
        (head, mentions.acronym_stem[None], 1),
        (head, mentions.content_stems[1:4], 2),
        (mentions.content_stems, mentions.content_stems[:4], 4),
    ]
    distant = np.hstack([_find_latest_matches(*search) for search in searches])
    distant = -np.sort(-distant)
    distant[:, 1:][distant[:, 1:] == distant[:, :-1]] = PAD_INDEX
    is_persistent = (mentions.is_name[:, None] & mentions.is_name[distant]) | (
        (voice[:, None] == voice[distant]) & is_participant[distant]
    )
    is_too_far = mentions.start[:, None] - mentions.start[distant] > MAX_WORD_DISTANCE
    distant[is_too_far & ~is_persistent] = PAD_INDEX
    return np.hstack([neighbours, distant])


def _find_latest_matches(keys: np.ndarray, query_keys: np.ndarray, depth: int) -> np.ndarray:
    """Return the last `depth` mention indices whose `keys` match each of `query_keys`.

    Both have the shape (keys, mentions). Recent neighbours are skipped.
    """
    count = keys.shape[1]
    index = np.arange(count)
    postings = np.concatenate([[-1], np.sort((keys.astype(int) * count + index)[keys >= 0])])
    queries = query_keys.T.astype(int) * count + (index - RECENT_COUNT).clip(0)[:, None]
    hits = postings[(postings.searchsorted(queries)[..., None] - 1 - np.arange(depth)).clip(0)]
    is_match = (hits >= 0) & (hits // count == query_keys.T[..., None])
    return np.where(is_match, hits % count, PAD_INDEX).reshape(count, len(query_keys) * depth)

"""Features of mentions and of mention pairs, from spelling, position and speaker.

`xp` is `numpy` or `torch`: training computes these on its device, which is faster than sending
them there. New features go last, because a model reads as many as it was trained with.
"""

from types import ModuleType
from typing import Any

from givenness.neural.inputs.candidates import LATER_COUNT, PAD_INDEX
from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.word_table import MAX_WORD_DISTANCE, SECOND

type Array = Any

MENTION_FEATURE_COUNT, PAIR_FEATURE_COUNT = 10, 44


def compute_mention_features(mentions: MentionArrays, xp: ModuleType) -> Array:
    """Return an array (mentions, MENTION_FEATURE_COUNT)."""
    width = mentions.end - mentions.start
    features = [
        _scale_logarithmically(width, 60, xp),
        width == 1,
        mentions.head == mentions.end - 1,
        (mentions.content_stems >= 0).sum(0) / len(mentions.content_stems),
        _scale_logarithmically(mentions.start, 600, xp),
        mentions.sentence == 0,
        mentions.speaker > 0,
        mentions.is_capitalized,
        mentions.quotation > 0,
        mentions.is_reported,
    ]
    return _stack_features(features, xp).T


def compute_pair_features(
    mentions: MentionArrays, rows: Array, candidates: Array, xp: ModuleType
) -> Array:
    """Return (PAIR_FEATURE_COUNT, rows, candidates) for mention indices `rows` (rows,).

    `candidates` has the shape (rows, candidates). Pairs with PAD_INDEX have arbitrary values.
    """
    rows = rows[:, None]
    mention = MentionArrays._make(column[..., rows] for column in mentions)
    other = MentionArrays._make(column[..., candidates] for column in mentions)
    is_earlier = candidates != PAD_INDEX
    is_earlier[:, :LATER_COUNT] = False
    features = [
        *_compare_spelling(mention, other, is_earlier),
        *_compare_positions(mention, other, rows - candidates, xp),
        *_compare_speakers(mention, other),
        *_compare_genders(mention, other),
        *_compare_quotations(mention, other),
    ]
    return _stack_features(features, xp)


def _compare_spelling(
    mention: MentionArrays, other: MentionArrays, is_earlier: Array
) -> list[Array]:
    def keep_nearest(matches: Array) -> Array:
        matches = matches & is_earlier
        return matches & (matches.cumsum(1) == 1)

    stems, other_stems = mention.content_stems, other.content_stems
    shared = sum((other_stems == stem).any(0) & (stem >= 0) for stem in stems)
    size, other_size = (stems >= 0).sum(0), (other_stems >= 0).sum(0)
    same_head = mention.head_stem == other.head_stem
    same_content = mention.content_id == other.content_id
    return [
        mention.string_id == other.string_id,
        same_content,
        same_head,
        same_head & (size > 0),
        keep_nearest(same_head),
        keep_nearest(same_content),
        mention.head_form == other.head_form,
        mention.first_form == other.first_form,
        mention.last_stem == other.last_stem,
        (other_stems == mention.head_stem).any(0),
        (stems == other.head_stem).any(0),
        shared / size.clip(1),
        shared / other_size.clip(1),
        shared / 3,
        (shared == size) & (size > 0),
        (shared == other_size) & (other_size > 0),
        same_head & (shared < size) & (shared < other_size),
        (mention.acronym_stem == other.head_stem) | (other.acronym_stem == mention.head_stem),
    ]


def _compare_positions(
    mention: MentionArrays, other: MentionArrays, mention_distance: Array, xp: ModuleType
) -> list[Array]:
    sentence_distance = abs(mention.sentence - other.sentence)
    gap = xp.maximum(mention.start - other.end, other.start - mention.end)
    return [
        mention_distance < 0,
        (other.start <= mention.start) & (mention.end <= other.end),
        (mention.start <= other.start) & (other.end <= mention.end),
        mention.start == other.start,
        mention.end == other.end,
        sentence_distance == 0,
        sentence_distance == 1,
        _scale_logarithmically(sentence_distance, 60, xp),
        _scale_logarithmically(abs(mention_distance), 300, xp),
        _scale_logarithmically(gap, MAX_WORD_DISTANCE // 2, xp),
        (gap >= 0) & (gap <= 1),
        (gap >= 0) & (gap <= 3),
    ]


def _compare_speakers(mention: MentionArrays, other: MentionArrays) -> list[Array]:
    is_participant = (mention.pronoun >= 0) & (mention.pronoun <= SECOND)
    other_is_participant = (other.pronoun >= 0) & (other.pronoun <= SECOND)
    both_participants = is_participant & other_is_participant
    same_speaker, same_person = mention.speaker == other.speaker, mention.pronoun == other.pronoun
    one_is_hearer = (mention.pronoun == SECOND) != (other.pronoun == SECOND)
    return [
        ~same_speaker,
        both_participants & same_speaker & same_person,
        both_participants & ~same_speaker & same_person,
        both_participants & ~same_speaker & one_is_hearer,
        is_participant & (mention.speaker_stem == other.head_stem),
        other_is_participant & (other.speaker_stem == mention.head_stem),
    ]


def _compare_genders(mention: MentionArrays, other: MentionArrays) -> list[Array]:
    both_known = (mention.gender >= 0) & (other.gender >= 0)
    same_gender = mention.gender == other.gender
    return [both_known & same_gender, both_known & ~same_gender]


def _compare_quotations(mention: MentionArrays, other: MentionArrays) -> list[Array]:
    is_quoted, other_is_quoted = mention.quotation > 0, other.quotation > 0
    quotation_distance = abs(mention.quotation - other.quotation)
    turn_distance = abs(mention.turn - other.turn)
    return [
        is_quoted != other_is_quoted,
        is_quoted & (quotation_distance == 0),
        is_quoted & other_is_quoted & (quotation_distance == 1),
        is_quoted & other_is_quoted & (quotation_distance == 2),
        turn_distance == 0,
        turn_distance == 1,
    ]


def _scale_logarithmically(values: Array, limit: int, xp: ModuleType) -> Array:
    """`limit` is where the training documents end, beyond which a value must not grow."""
    return xp.log1p(xp.asarray(values.clip(0, limit), dtype=xp.float32)) / 3


def _stack_features(features: list[Array], xp: ModuleType) -> Array:
    stacked = xp.empty(
        (len(features), *features[0].shape), dtype=xp.float32, device=features[0].device
    )
    for index, feature in enumerate(features):
        stacked[index] = feature
    return stacked

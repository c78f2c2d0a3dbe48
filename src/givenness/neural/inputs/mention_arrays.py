"""The surface attributes of a document's mentions, from which pair features are computed."""

from typing import NamedTuple

import numpy as np

from givenness.neural.inputs.spans import MAX_SPAN_WIDTH
from givenness.neural.inputs.word_table import (
    HE,
    NO_STEM,
    PRONOUN_STEMS,
    SHE,
    WordTable,
    assign_ids,
    get_stem,
)
from givenness.wordlists import word_list

CONTENT_STEM_COUNT = 6
SAMPLED_WORD_COUNT = 6
NO_GENDER = -1

_GENDERS = dict.fromkeys(word_list("neural_male_words"), HE)
_GENDERS |= dict.fromkeys(word_list("neural_female_words"), SHE)
_CONJUNCTIONS = frozenset(["and", "or", "&", "/"])
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "sir", "madame", "aunt", "uncle"])


class MentionArrays(NamedTuple):
    """The last axis of every array is the mention. Ids are only comparable within a document."""

    start: np.ndarray
    end: np.ndarray
    head: np.ndarray
    sentence: np.ndarray
    speaker: np.ndarray
    turn: np.ndarray
    quotation: np.ndarray
    is_reported: np.ndarray
    is_capitalized: np.ndarray  # Of the head.
    is_name: np.ndarray
    first_form: np.ndarray
    head_form: np.ndarray
    head_stem: np.ndarray
    last_stem: np.ndarray
    content_stems: np.ndarray  # (CONTENT_STEM_COUNT, mentions), those nearest the head first.
    string_id: np.ndarray
    content_id: np.ndarray  # Equal for mentions with the same content words.
    acronym_stem: np.ndarray
    speaker_stem: np.ndarray  # Of the last word of the speaker's name.
    pronoun: np.ndarray  # The index of the head in PRONOUN_STEMS, or NO_STEM.
    gender: np.ndarray  # HE, SHE or NO_GENDER.


def build_mention_table(words: WordTable, spans: np.ndarray, heads: np.ndarray) -> MentionArrays:
    """`spans` (mentions, 2) are in reading order, and `heads` (mentions,) are word indices."""
    stem_ids, form_ids = words.stem_id.tolist(), words.form_id.tolist()
    is_content, is_capitalized = words.is_content.tolist(), words.is_capitalized.tolist()
    content_stems, strings, contents, acronyms, genders = [], [], [], [], []
    padding = [NO_STEM] * CONTENT_STEM_COUNT
    for (start, end), head in zip(spans.tolist(), heads.tolist(), strict=True):
        end = min(end, start + MAX_SPAN_WIDTH)
        indices = [index for index in range(start, end) if is_content[index]]
        acronym = NO_STEM
        if len(indices) > 1:
            if is_capitalized[head]:
                initials = "".join(words.forms[index][0] for index in indices).lower()
                acronym = words.stem_ids.get(get_stem(initials), NO_STEM)
            indices.sort(key=lambda index: abs(index - head))
        stems = [*{stem_ids[index]: None for index in indices}, *padding][:CONTENT_STEM_COUNT]
        content_stems.append(stems)
        strings.append(tuple(form_ids[start:end]))
        contents.append(frozenset([*stems, stem_ids[head]]))
        acronyms.append(acronym)
        genders.append(_get_gender(words, start, end, head))
    starts, ends = spans.T.astype(np.int32)
    speaker_stems = [
        words.stem_ids.get(get_stem(name.lower().rpartition(" ")[2]), NO_STEM)
        for name in words.speaker_names
    ]
    head_stem = words.stem_id[heads]
    pronoun = np.where(head_stem < len(PRONOUN_STEMS), head_stem, NO_STEM)
    return MentionArrays(
        start=starts,
        end=ends,
        head=heads.astype(np.int32),
        sentence=words.sentence[starts],
        speaker=words.speaker[heads],
        turn=words.turn[heads],
        quotation=words.quotation[heads],
        is_reported=words.is_reported[heads],
        is_capitalized=words.is_capitalized[heads],
        is_name=words.is_capitalized[heads] & words.is_content[heads],
        first_form=words.form_id[starts],
        head_form=words.form_id[heads],
        head_stem=head_stem,
        last_stem=words.stem_id[ends - 1],
        content_stems=np.array(content_stems, np.int32).reshape(-1, CONTENT_STEM_COUNT).T.copy(),
        string_id=assign_ids(strings, {}),
        content_id=assign_ids(contents, {}),
        acronym_stem=np.array(acronyms, np.int32),
        speaker_stem=np.array(speaker_stems, np.int32)[words.speaker[heads]],
        pronoun=pronoun,
        gender=np.where((pronoun == HE) | (pronoun == SHE), pronoun, np.array(genders, np.int32)),
    )


def select_mention_words(mentions: MentionArrays) -> np.ndarray:
    """Return (mentions, 3 + SAMPLED_WORD_COUNT): the first, last and head word, then a sample."""
    fractions = (np.arange(SAMPLED_WORD_COUNT) + 0.5) / SAMPLED_WORD_COUNT
    start, end = mentions.start, mentions.end
    sample = start[:, None] + ((end - start)[:, None] * fractions).astype(int)
    return np.column_stack([start, end - 1, mentions.head, sample])


def _get_gender(words: WordTable, start: int, end: int, head: int) -> int:
    if not _CONJUNCTIONS.isdisjoint(words.lowercase_forms[head:end]):
        return NO_GENDER
    form = words.lowercase_forms[head].rstrip(".")
    if not words.is_capitalized[head]:
        return _GENDERS.get(form, NO_GENDER)
    # A capitalized head can be a surname, such as *Son*, so only a title decides.
    title = words.lowercase_forms[head - 1].rstrip(".") if head > start else form
    return _GENDERS[title] if title in _TITLES else NO_GENDER

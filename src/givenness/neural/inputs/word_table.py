"""A document as arrays with one entry for each word."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

import numpy as np

from givenness.corpora.document import Document
from givenness.corpora.segmentation.quotations import Quotation, find_quotations
from givenness.neural.inputs.reported_speech import find_reported_speech
from givenness.wordlists import word_list

NO_STEM = -1
# The length of a training document. Beyond it only names count as repeated: in a novel, nearly
# every common noun has occurred before.
MAX_WORD_DISTANCE = 1500
PRONOUN_STEMS = ("i", "we", "you", "he", "she", "it", "they")  # They have the first stem ids.
FIRST_SINGULAR, FIRST_PLURAL, SECOND, HE, SHE, IT, THEY = range(len(PRONOUN_STEMS))

_FUNCTION_WORDS = word_list("neural_function_words")
_PRONOUNS = {
    form: line.split()[0] for line in word_list("neural_pronouns") for form in line.split()
}
_STRAIGHT_QUOTES = str.maketrans({"‘": "'", "’": "'", "´": "'", "“": '"', "”": '"'})


@dataclass(slots=True)
class WordTable:
    """Every array has the shape (words,)."""

    forms: list[str]
    lowercase_forms: list[str]
    speaker_names: list[str]  # By speaker id. Id 0 is the unnamed speaker.
    stem_ids: dict[str, int]
    quotations: list[Quotation]
    sentence: np.ndarray
    paragraph: np.ndarray  # All 0 if the input has no paragraphs.
    speaker: np.ndarray
    turn: np.ndarray
    quotation: np.ndarray  # An index into `quotations` plus 1, and 0 outside them.
    is_reported: np.ndarray
    form_id: np.ndarray  # Ignores case.
    stem_id: np.ndarray
    is_content: np.ndarray
    is_capitalized: np.ndarray


def build_word_table(document: Document) -> WordTable:
    """A sentence in capitals is read in sentence case."""
    forms = [_normalize_form(word.form) for word in document.words]
    lowercase_forms = [form.lower() for form in forms]
    for sentence in document.sentences:
        span = slice(sentence.start, sentence.end)
        if "".join(forms[span]).isupper() and sum(len(form) > 1 for form in forms[span]) > 1:
            forms[span] = convert_to_sentence_case(lowercase_forms[span])
    lengths = [sentence.end - sentence.start for sentence in document.sentences]
    sentence_ids = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
    speaker_ids = {"": 0}
    stem_ids = {stem: index for index, stem in enumerate(PRONOUN_STEMS)}
    speaker = assign_ids((s.speaker for s in document.sentences), speaker_ids)[sentence_ids]
    turn = (np.diff(speaker, prepend=0) != 0).cumsum(dtype=np.int32)
    quotations, quotation_ids = find_quotations(document), np.zeros(len(forms), np.int32)
    for number, quotation in enumerate(quotations, 1):
        quotation_ids[quotation.start : quotation.end] = number
    return WordTable(
        forms=forms,
        lowercase_forms=lowercase_forms,
        speaker_names=list(speaker_ids),
        stem_ids=stem_ids,
        quotations=quotations,
        sentence=sentence_ids,
        paragraph=np.cumsum([s.starts_paragraph for s in document.sentences])[sentence_ids],
        speaker=speaker,
        turn=turn,
        quotation=quotation_ids,
        is_reported=find_reported_speech(lowercase_forms, sentence_ids),
        form_id=assign_ids(lowercase_forms, {}),
        stem_id=assign_ids(map(get_stem, lowercase_forms), stem_ids),
        is_content=np.array(
            [form[:1].isalnum() and form not in _FUNCTION_WORDS for form in lowercase_forms], bool
        ),
        is_capitalized=np.array([form[:1].isupper() for form in forms], bool),
    )


def convert_to_sentence_case(lowercase_forms: list[str]) -> list[str]:
    first = next((index for index, form in enumerate(lowercase_forms) if form[:1].isalpha()), 0)
    return [
        form.capitalize() if index == first or form == "i" else form
        for index, form in enumerate(lowercase_forms)
    ]


def assign_ids(items: Iterable[Hashable], ids: dict) -> np.ndarray:
    """Return the id of each of `items`, adding unseen ones to `ids`."""
    return np.array([ids.setdefault(item, len(ids)) for item in items], np.int32)


@lru_cache(2**16)
def get_stem(form: str) -> str:
    """A crude stem of a lowercase `form`: inflections need only match often, not always."""
    if form in _PRONOUNS:
        return _PRONOUNS[form]
    form = form.replace(".", "") or form
    if len(form) <= 3 or not form.isalpha():
        return form
    for suffix in ("ies", "ing", "ed", "es", "s", "e", "y"):
        if form.endswith(suffix) and len(form) - len(suffix) >= 3 and not form.endswith("ss"):
            return form.removesuffix(suffix)[:7]
    return form[:7]


def _normalize_form(form: str) -> str:
    return form if form.isascii() else normalize("NFC", form).translate(_STRAIGHT_QUOTES)

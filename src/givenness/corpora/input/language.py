"""Detect text that is plainly not English."""

from functools import cache
from itertools import batched
from typing import Any

from givenness.corpora.document import Document, join_words
from givenness.wordlists import word_list

ENGLISH_WORDS = word_list("english_markers")
SAMPLE_WORDS = 600
WINDOW_WORDS = 50
MIN_BYTES = 20  # Of letters in UTF-8, so that a short Chinese sentence counts.
MIN_MARKER_SHARE = 0.12  # English has about 0.3. Above this, the classifier is not even loaded.
MAX_ENGLISH_PROBABILITY = 1e-4
MIN_LANGUAGE_PROBABILITY = 0.5


def detect_foreign_language(document: Document) -> str | None:
    """Return the ISO 639 code of the document's language, if it is plainly not English."""
    words, size = document.words, SAMPLE_WORDS // 3
    if len(words) > SAMPLE_WORDS:
        middle = len(words) // 2
        words = words[:size] + words[middle : middle + size] + words[-size:]
    forms = [word.form.lower() for word in words if word.form.isalpha()]
    if sum(len(form.encode()) for form in forms) < MIN_BYTES:
        return None
    # One English passage is enough, as in a short biography with a long foreign bibliography.
    window_size = min(WINDOW_WORDS, len(forms))
    marker_counts = (
        sum(form in ENGLISH_WORDS for form in w) for w in batched(forms, window_size, strict=False)
    )
    if max(marker_counts) >= MIN_MARKER_SHARE * window_size:
        return None
    ranking = _load_classifier().rank(join_words(words).lower())
    language, probability = ranking[0]
    is_foreign = dict(ranking)["en"] < MAX_ENGLISH_PROBABILITY
    return language if is_foreign and probability > MIN_LANGUAGE_PROBABILITY else None


@cache
def _load_classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

"""Nissim's (2006) seven string-matching and grammatical features, for the baseline of Table 7."""

from collections.abc import Iterator

from givenness.features.phrase_context import Context
from givenness.phrases.phrase import Phrase

ROLES = {"nsubj": "subject", "nsubj:pass": "passive subject", "obl": "pp", "nmod": "pp"}
TYPES = {"pronoun": "pronoun", "name": "proper", "clause": "other"}


def features(phrase: Phrase, context: Context) -> Iterator[str]:
    yield f"full previous mentions {min(context.repeats, 10)}"
    yield f"mention time {min(context.repeats, 2)}"
    yield f"partial previous mention {context.seen_nouns > 0}"
    yield f"determiner {phrase.form if phrase.determiner else 'none'}"
    yield f"length {min(len(phrase.words), 10)}"
    yield f"role {ROLES.get(phrase.role, 'other')}"
    yield f"type {TYPES.get(phrase.form, 'common')}"

import pytest
from document_builder import build_document

from givenness.corpora.document import MentionSpan
from givenness.phrases.describe import describe_phrases
from givenness.phrases.detect import detect_noun_phrases

LEMMAS = {"said": "say", "became": "become", "is": "be", "dogs": "dog", "days": "day"}
NER = {"Ann": "PERSON", "Lee": "PERSON", "Bob": "PERSON", "Leeds": "GPE", "days": "DATE"}


@pytest.fixture(scope="session")
def parsed():
    """Describe the noun phrases and `clauses` of sentences such as `Ann: (S …)`."""

    def build(*sentences, clauses=()):
        document = build_document(*sentences, lemmas=LEMMAS, ner=NER)
        mentions = detect_noun_phrases(document) + [MentionSpan(*span) for span in clauses]
        document.mentions = sorted(mentions, key=lambda mention: (mention.start, -mention.end))
        return describe_phrases(document)

    return build

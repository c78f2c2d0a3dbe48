"""The sieve's representation of a phrase, and of the partial entity that it belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass

from givenness.coref.agreement_features import (
    AgreementFeatures,
    extract_agreement,
    get_pronoun_paradigm,
)
from givenness.coref.names import Name, extract_name
from givenness.coref.participants import assign_participants
from givenness.phrases.phrase import ParsedDocument, Phrase

CONTENT_TAGS = {"NOUN", "PROPN", "ADJ", "NUM", "VERB", "X", "SYM"}
AMOUNT_ENTITY_TYPES = {"DATE", "TIME", "CARDINAL", "QUANTITY", "MONEY", "PERCENT"}


@dataclass(slots=True, eq=False)
class Entity:
    members: list[Markable]
    first_index: int
    agreement: AgreementFeatures


@dataclass(slots=True, eq=False)
class Markable:
    index: int
    phrase: Phrase
    pronoun: str
    participant: str
    name: Name
    modifiers: frozenset[str]  # The lemmas of its content words, except the head.
    is_first_conjunct: bool  # "salt" in "salt and pepper"; both have the same head.
    agreement: AgreementFeatures
    entity: Entity

    @property
    def is_coordination(self) -> bool:
        return "conj" in self.phrase.postmodifiers

    @property
    def is_amount(self) -> bool:
        return self.phrase.ner in AMOUNT_ENTITY_TYPES or self.phrase.head_pos == "CD"

    @property
    def is_unlinked_clause(self) -> bool:
        """A clause is annotated as a mention only if it has an anaphor, so it expects one."""
        return self.phrase.form == "clause" and len(self.entity.members) == 1

    def contains(self, other: Markable) -> bool:
        return self.phrase.start <= other.phrase.start and other.phrase.end <= self.phrase.end

    def get_sentence_distance(self, other: Markable) -> int:
        return self.phrase.sentence - other.phrase.sentence


def build_markables(parsed: ParsedDocument, quoted_speakers: dict[int, int]) -> Iterator[Markable]:
    """Yield a markable for each phrase of `parsed`, each in a singleton entity."""
    pronouns = [get_pronoun_paradigm(parsed, phrase) for phrase in parsed.phrases]
    coordination_heads = {
        phrase.head
        for phrase in parsed.phrases
        if "conj" in phrase.postmodifiers and phrase.form != "clause"
    }
    for index, participant in enumerate(assign_participants(parsed, pronouns, quoted_speakers)):
        phrase = parsed.phrases[index]
        words = parsed.words[phrase.start : phrase.end]
        lemmas = frozenset(
            (word.lemma or word.form).lower() for word in words if word.upos in CONTENT_TAGS
        )
        agreement = extract_agreement(phrase, pronouns[index])
        markable = Markable(
            index=index,
            phrase=phrase,
            pronoun=pronouns[index],
            participant=participant,
            name=extract_name(parsed, phrase),
            modifiers=lemmas - {phrase.head_lemma},
            is_first_conjunct=phrase.head in coordination_heads
            and "conj" not in phrase.postmodifiers,
            agreement=agreement,
            entity=Entity([], index, agreement),
        )
        markable.entity.members.append(markable)
        yield markable

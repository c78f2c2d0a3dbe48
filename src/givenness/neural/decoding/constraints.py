"""What is known of a mention and of an entity, and how that weighs against a link."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import numpy as np

from givenness.neural.decoding.name_clusters import Person
from givenness.neural.inputs.mention_arrays import NO_GENDER, MentionArrays
from givenness.neural.inputs.word_table import (
    FIRST_PLURAL,
    FIRST_SINGULAR,
    HE,
    IT,
    NO_STEM,
    SECOND,
    SHE,
    THEY,
    WordTable,
)

# Factors on the weight of a link, chosen on dev.
PRONOUN_CHANGE_FACTOR = 0.05  # *It* or *they* for an entity that was *he* or *she*, or the reverse.
TYPE_CHANGE_FACTOR = 0.05  # *It* for a person.
ALIAS_FACTOR = 0.2  # A new name for someone who has another.
MAX_ALIAS_COUNT = 5  # Two names that both occur more often are two people's.

_INDEPENDENT_POSSESSIVES = frozenset(["mine", "yours", "ours", "hers", "theirs"])
_RIVAL_PRONOUNS = {
    HE: (IT, THEY, FIRST_PLURAL),
    SHE: (IT, THEY, FIRST_PLURAL),
    IT: (HE, SHE, FIRST_SINGULAR, SECOND),
    THEY: (HE, SHE, FIRST_SINGULAR),
    FIRST_PLURAL: (HE, SHE, FIRST_SINGULAR),
}


@dataclass(slots=True)
class MentionTraits:
    """The default values constrain nothing."""

    sentence: int = 0
    p_person: float = 0.0
    pronoun: int = NO_STEM
    gender: int = NO_GENDER
    is_possessum: bool = False  # *Mine* is a thing of the speaker's, except in *a friend of mine*.
    speaker: str | None = None  # Who says this. It is None in quoted or reported speech.
    people: tuple[Person, ...] = ()  # Those who have this name.
    # Mentions with one identity are one entity: a `Person`, a speaker's label, or a number.
    identity: Hashable | None = None
    p_identity: float = 1.0
    excluded_identities: tuple[Hashable, ...] = ()


def build_mention_traits(
    words: WordTable, mentions: MentionArrays, p_person: np.ndarray, first_sentence: int
) -> Iterator[MentionTraits]:
    # Where a sentence has quotation marks, they show what a verb of speech reports.
    has_marks = np.isin(mentions.sentence, words.sentence[words.quotation > 0])
    is_direct = (mentions.quotation == 0) & (has_marks | ~mentions.is_reported)
    columns = mentions.start, mentions.end, mentions.sentence, mentions.speaker, is_direct
    for start, end, sentence, speaker, direct, pronoun, gender, probability in zip(
        *(array.tolist() for array in (*columns, mentions.pronoun, mentions.gender, p_person)),
        strict=True,
    ):
        traits = MentionTraits(first_sentence + sentence, probability, gender=gender)
        traits.speaker = words.speaker_names[speaker] if direct else None
        previous = words.lowercase_forms[start - 1] if start else ""
        # *The mine* and *the US* are no pronouns, and *you guys* is not just *you*.
        if end - start == 1 and words.forms[start] not in ("US", "IT"):
            if words.lowercase_forms[start] in _INDEPENDENT_POSSESSIVES and previous != "of":
                traits.is_possessum, traits.gender = True, NO_GENDER
            else:
                traits.pronoun = pronoun
        if traits.pronoun == FIRST_SINGULAR:
            traits.identity = traits.speaker
        yield traits


@dataclass(slots=True)
class EntityTraits:
    """What the mentions of an entity have established about it."""

    gender: int = NO_GENDER
    person: Person | None = None
    speaker: str | None = None  # The speaker who says *I* of it.
    other_speakers: set[str] = field(default_factory=set)  # Those who say *you* or *we* of it.
    pronoun_counts: Counter[int] = field(default_factory=Counter)
    mention_count: int = 0
    person_count: float = 0.0  # The sum of its mentions' `p_person`.
    last_sentence: int = 0

    def weigh_mention(self, mention: MentionTraits) -> float:
        """Return the factor on a link from `mention`, from 0 for a veto to 1."""
        if not self.accepts_speaker(mention):
            return 0.0
        if NO_GENDER != self.gender != mention.gender != NO_GENDER:
            return 0.0
        counts, factor = self.pronoun_counts, self._weigh_name(mention)
        if counts and mention.is_possessum:
            factor *= not any(counts[pronoun] for pronoun in counts if pronoun not in (IT, THEY))
        if counts and (rivals := _RIVAL_PRONOUNS.get(mention.pronoun)):
            rival_count = sum(counts[pronoun] for pronoun in rivals)
            factor *= PRONOUN_CHANGE_FACTOR if rival_count > counts[mention.pronoun] else 1
        if mention.pronoun == IT or mention.is_possessum:
            factor *= 1 - (1 - TYPE_CHANGE_FACTOR) * self.person_count / self.mention_count
        return factor

    def accepts_speaker(self, mention: MentionTraits) -> bool:
        """Two speakers' *I* are two entities, and neither is its own speaker's *you* or *we*."""
        if mention.speaker is None or not FIRST_SINGULAR <= mention.pronoun <= SECOND:
            return True
        if mention.pronoun == FIRST_SINGULAR:
            is_available = self.speaker in (None, mention.speaker)
            return is_available and mention.speaker not in self.other_speakers
        return self.speaker != mention.speaker

    def _weigh_name(self, mention: MentionTraits) -> float:
        people = (mention.identity,) if isinstance(mention.identity, Person) else mention.people
        if self.person is None or not people or self.person in people:
            return 1.0
        person, *others = people
        is_alias = (
            not others
            and bool(mention.people)
            and min(person.mention_count, self.person.mention_count) <= MAX_ALIAS_COUNT
            and not any(self.person.has_conflict(name, person.gender) for name in person.names)
        )
        return ALIAS_FACTOR if is_alias and mention.sentence == self.last_sentence else 0.0

    def add_mention(self, mention: MentionTraits) -> None:
        self.mention_count += 1
        self.person_count += mention.p_person
        self.last_sentence = mention.sentence
        if self.gender == NO_GENDER:
            self.gender = mention.gender
        if self.person is None and isinstance(mention.identity, Person):
            self.person = mention.identity
        if mention.pronoun == NO_STEM:
            return
        self.pronoun_counts[mention.pronoun] += 1
        if mention.speaker is not None and mention.pronoun == FIRST_SINGULAR:
            self.speaker = mention.speaker
        elif mention.speaker is not None and mention.pronoun <= SECOND:
            self.other_speakers.add(mention.speaker)

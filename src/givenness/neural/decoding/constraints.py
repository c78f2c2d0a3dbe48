"""Hard constraints on which mentions can belong to one entity."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from givenness.neural.inputs.mention_arrays import NO_GENDER, MentionArrays
from givenness.neural.inputs.word_table import (
    FIRST_SINGULAR,
    NO_STEM,
    SECOND,
    THEY,
    WordTable,
)


class MentionTraits(NamedTuple):
    """The default values constrain nothing."""

    pronoun: int = NO_STEM
    gender: int = NO_GENDER  # HE, SHE or THEY.
    speaker: str | None = None  # Whose *I*, *we* or *you* this is; None in reported speech.


def get_mention_traits(words: WordTable, mentions: MentionArrays) -> Iterator[MentionTraits]:
    is_direct = (mentions.quotation == 0) & ~mentions.is_reported
    columns = mentions.start, mentions.end, mentions.pronoun, mentions.gender, mentions.speaker
    for start, end, pronoun, gender, speaker, direct in zip(
        *(column.tolist() for column in (*columns, is_direct)), strict=True
    ):
        # *The mine* and *the US* are no pronouns, and *you guys* is not just *you*.
        if end - start > 1 or words.forms[start] in ("US", "IT"):
            pronoun = NO_STEM
        gender = THEY if pronoun == THEY else gender
        is_participant = direct and FIRST_SINGULAR <= pronoun <= SECOND
        yield MentionTraits(
            pronoun, gender, words.speaker_names[speaker] if is_participant else None
        )


@dataclass(slots=True)
class EntityTraits:
    """What the mentions of an entity have established about it."""

    gender: int = NO_GENDER
    speaker: str | None = None  # The speaker who says *I* of it.
    other_speakers: set[str] = field(default_factory=set)  # Those who say *you* or *we* of it.

    def accepts_mention(self, mention: MentionTraits) -> bool:
        if NO_GENDER != self.gender != mention.gender != NO_GENDER:
            return False
        if mention.speaker is None:
            return True
        if mention.pronoun == FIRST_SINGULAR:
            is_available = self.speaker in (None, mention.speaker)
            return is_available and mention.speaker not in self.other_speakers
        return self.speaker != mention.speaker

    def add_mention(self, mention: MentionTraits) -> None:
        if mention.gender != NO_GENDER:
            self.gender = mention.gender
        if mention.speaker is not None and mention.pronoun == FIRST_SINGULAR:
            self.speaker = mention.speaker
        elif mention.speaker is not None:
            self.other_speakers.add(mention.speaker)

"""Decides on entities: names first, then the speakers of quotations, then every other link."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from givenness.neural.decoding.chain_builder import ChainBuilder, ChainDecision
from givenness.neural.decoding.constraints import MentionTraits, build_mention_traits
from givenness.neural.decoding.message_participants import find_message_participants
from givenness.neural.decoding.name_clusters import NameClusters
from givenness.neural.decoding.quotation_cues import CueCollector, Speech
from givenness.neural.decoding.speaker_attribution import (
    Choice,
    Chooser,
    attribute_speeches,
    choose_entity,
)
from givenness.neural.inputs.mention_arrays import NO_GENDER, MentionArrays
from givenness.neural.inputs.word_table import FIRST_SINGULAR, HE, SECOND, SHE, WordTable
from givenness.neural.outputs import TASK_LABELS

UNNAMED_SPEAKER = ""
P_HEADER = 0.95  # That a message's *I* and *you* are its author and its recipient.
P_SAME_NAME = 0.98  # That two mentions of a name are one person.


_PERSON, _ANIMAL = map(TASK_LABELS["entity_type"].index, ("person", "animal"))

type Participant = tuple[Hashable, float]  # An identity, and its probability.


@dataclass
class LinkEvidence:
    """The network's calibrated opinion of `mentions`. Rows count through the whole document."""

    words: WordTable
    mentions: MentionArrays
    first_sentence: int
    p_new: list[float]
    antecedents: list[list[int]]
    weights: list[list[float]]
    distributions: dict[str, np.ndarray]  # By task.


class EntityResolver:
    """Holds the entities of a document so far."""

    def __init__(self, choose: Chooser = choose_entity) -> None:
        self.chains = ChainBuilder()
        # These two describe the last call. The entities count from its first row.
        self.speeches: list[Speech] = []
        self.provisional_entities: list[int] = []
        self._choose = choose
        self._names = NameClusters()

    def resolve_mentions(self, evidence: LinkEvidence) -> list[ChainDecision]:
        first_row = len(self.chains.entities)
        local_rows = (np.array(evidence.antecedents) - first_row).clip(-1).tolist()
        links = [
            [(row, (1 - p_new) * w) for row, w in zip(rows, weights, strict=True) if row >= 0]
            for p_new, rows, weights in zip(
                evidence.p_new, local_rows, evidence.weights, strict=True
            )
        ]
        traits = self._describe_mentions(evidence, links)
        quoted_pronouns = evidence.mentions.pronoun[evidence.mentions.quotation > 0]
        if np.isin(quoted_pronouns, (FIRST_SINGULAR, SECOND, HE, SHE)).any():
            # A speaker can be named after the quotation, so attribution needs chains of its own.
            provisional = ChainBuilder()
            _add_mentions(provisional, traits, replace(evidence, antecedents=local_rows))
            self._identify_participants(evidence, traits, links, provisional)
        return _add_mentions(self.chains, traits, evidence)

    def _describe_mentions(
        self, evidence: LinkEvidence, links: list[list[tuple[int, float]]]
    ) -> list[MentionTraits]:
        words, mentions = evidence.words, evidence.mentions
        types = evidence.distributions["entity_type"]
        all_traits = list(
            build_mention_traits(words, mentions, types[:, _PERSON], evidence.first_sentence)
        )
        p_name = evidence.distributions["form"][:, TASK_LABELS["form"].index("name")]
        p_animate = types[:, _PERSON] + types[:, _ANIMAL]
        all_people = self._names.assign_people(words, mentions, p_animate, p_name, links)
        for traits, people in zip(all_traits, all_people, strict=True):
            traits.people = people
            if len(people) == 1:
                traits.identity, traits.p_identity = people[0], P_SAME_NAME
                traits.gender = people[0].gender if traits.gender == NO_GENDER else traits.gender
            elif traits.pronoun in (HE, SHE) and traits.speaker is not None:
                traits.excluded_identities = (traits.speaker,)
        return all_traits

    def _identify_participants(
        self,
        evidence: LinkEvidence,
        traits: list[MentionTraits],
        links: list[list[tuple[int, float]]],
        provisional: ChainBuilder,
    ) -> None:
        """Set the identity of each quoted *I* and *you* in `traits`, and that of its tag."""
        is_subject = evidence.distributions["role"].argmax(1) == TASK_LABELS["role"].index(
            "subject"
        )
        self.provisional_entities = entities = provisional.entities
        collector = CueCollector(
            evidence.words, evidence.mentions, traits, entities, is_subject.tolist(), links
        )
        self.speeches = speeches = collector.collect_speeches()

        def identify_entity(choice: Choice, row: int | None) -> Participant | None:
            """`row` is a mention of the entity outside the quotation."""
            if choice.entity is None:
                return None
            known = provisional.traits[choice.entity]
            identity: Hashable = known.person if known.speaker is None else known.speaker
            if identity is None:  # The row of its first mention in the document.
                identity = len(self.chains.entities) + choice.entity
            if row is not None and _can_be_identified(traits[row]):
                traits[row].identity, traits[row].p_identity = identity, choice.probability
            return identity, choice.probability

        for speech, pair in zip(speeches, attribute_speeches(speeches, self._choose), strict=True):
            speaker, addressee = (
                identify_entity(choice, speech.nearest_rows.get(choice.entity)) for choice in pair
            )
            _set_participants([traits[row] for row in speech.rows], speaker, addressee)
        messages = find_message_participants(evidence.words, evidence.mentions, traits)
        for rows, *pair_rows in messages:
            author, recipient = (
                None if row is None else identify_entity(Choice(entities[row], P_HEADER), row)
                for row in pair_rows
            )
            # Without a header, the text that quotes a message is its recipient's.
            _set_participants(traits[rows], author, recipient or (UNNAMED_SPEAKER, P_HEADER))


def _set_participants(
    quoted: list[MentionTraits], speaker: Participant | None, addressee: Participant | None
) -> None:
    identities = tuple(participant[0] for participant in (speaker, addressee) if participant)
    for traits in quoted:
        if participant := {FIRST_SINGULAR: speaker, SECOND: addressee}.get(traits.pronoun):
            traits.identity, traits.p_identity = participant
        elif traits.pronoun in (FIRST_SINGULAR, SECOND, HE, SHE):
            traits.excluded_identities = identities


def _can_be_identified(traits: MentionTraits) -> bool:
    """A speaker's own *I* and *you* keep their constraints."""
    is_participant = FIRST_SINGULAR <= traits.pronoun <= SECOND
    return traits.identity is None and not is_participant


def _add_mentions(
    chains: ChainBuilder, traits: list[MentionTraits], evidence: LinkEvidence
) -> list[ChainDecision]:
    rows = zip(traits, evidence.p_new, evidence.antecedents, evidence.weights, strict=True)
    return [chains.add_mention(*row) for row in rows]
